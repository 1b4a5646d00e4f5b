//! Quick fixes, and the comment that ignores a finding.

use std::collections::HashMap;

use gen_lsp_types::{CodeAction, CodeActionKind, TextEdit, WorkspaceEdit};

use super::documents::Documents;
use super::workspace::Workspace;
use super::{diagnostics, ignore};
use crate::fix::{self, Edit};
use crate::rules::Finding;
use crate::safe::printable;
use crate::source::Span;

/// The actions for the findings on the lines of `selection`: the fixes first.
pub fn at(workspace: &Workspace, selection: &Span) -> Vec<CodeAction> {
    let (documents, mut fixes, mut ignores) = (&workspace.documents, Vec::new(), Vec::new());
    let is_selected = |span: &Span| {
        span.same_file(selection)
            && span.start().line <= selection.end().line
            && selection.start().line <= span.end().line
    };
    for (analysis, finding) in
        diagnostics::findings(workspace).filter(|(_, it)| is_selected(&it.primary.span))
    {
        // Editors log and preview edits, so one that would carry a secret is left to `check --fix`.
        if let Some(fix) = fix::of(&analysis.world, finding).filter(|fix| !fix.shows_secret) {
            let action = action(documents, finding, &fix.title, &fix.edits);
            fixes.push(CodeAction { is_preferred: Some(fix.safe), ..action });
        }
        let title = format!("Ignore {} here, with a reason", finding.rule.id);
        ignores.extend(ignore::comment(finding).map(|edit| action(documents, finding, &title, &[edit])));
    }
    fixes.extend(ignores);
    fixes
}

fn action(documents: &Documents, finding: &Finding, title: &str, edits: &[Edit]) -> CodeAction {
    let mut changes: HashMap<_, Vec<TextEdit>> = HashMap::new();
    for Edit { span, text } in edits {
        let edit = TextEdit { range: documents.range(span), new_text: text.clone() };
        changes.entry(documents.uri(&span.file.path)).or_default().push(edit);
    }
    CodeAction {
        title: printable(title).into_owned(),
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostics::of(documents, finding)]),
        edit: Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }),
        ..CodeAction::default()
    }
}
