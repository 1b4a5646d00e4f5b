//! The setting under the cursor: its value in force, where that comes from, and what it means.

use std::sync::Arc;

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind};
use indexmap::IndexSet;

use super::workspace::Workspace;
use crate::explain::{self, code};
use crate::model::{Assignment, Component, Kind, Origin, Reader, Trail, World};
use crate::safe::{self, printable};
use crate::source::{Doubt, Span, relative};

pub fn at(workspace: &Workspace, cursor: &Span) -> Option<Hover> {
    let world = &workspace.analysis_of(&cursor.file.path)?.world;
    let offset = cursor.range().start;
    let holds =
        |span: &Span| (span.range().start..=span.range().end).contains(&offset) && span.same_file(cursor);
    let mut found: Vec<(&Component, &Arc<Assignment>)> = Vec::new();
    for component in &world.components {
        let all = component.settings.values().flat_map(|it| it.shadowed().iter().chain([it.winner()]));
        // An unknown key may be a stray part of a secret, and there is nothing to say of it.
        let is_known = |key: &str| component.kind == Kind::Jvm || component.kind.key_info(key).is_some();
        let here = all.filter(|it| (holds(&it.key_span) || holds(&it.value_span)) && is_known(&it.key));
        found.extend(here.map(|assignment| (component, assignment)));
    }
    // A flag lies inside the value of a variable, which may be a setting too.
    let &(first, innermost) = found.iter().min_by_key(|(_, it)| it.span().range().len())?;
    let same = found.iter().filter(|(_, it)| it.key_span == innermost.key_span);
    let lines: IndexSet<String> =
        same.map(|(component, here)| in_force(workspace, world, component, here)).collect();
    let explanation = explain::setting(first.kind, &shown(&innermost.key));
    let value = format!("{}\n{explanation}", lines.into_iter().collect::<String>());
    let span = if holds(&innermost.key_span) { &innermost.key_span } else { &innermost.value_span };
    Some(Hover {
        contents: Contents::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value }),
        range: Some(workspace.documents.range(span)),
    })
}

fn shown(text: &str) -> String {
    printable(&safe::prose(text)).into_owned()
}

/// One item of a list.
fn in_force(workspace: &Workspace, world: &World, component: &Component, here: &Assignment) -> String {
    let trail = Trail::default();
    let resolved = Reader::new(world, component, &trail).resolve(&here.key);
    let value = match resolved.value.as_deref() {
        Some("") => "empty".to_owned(),
        Some(value) => code(&printable(&safe::value(&here.key, value))),
        None if resolved.origin() == Origin::Unknown => "unknown".to_owned(),
        None => "no value".to_owned(),
    };
    let origin = match (resolved.source, &resolved.assignment) {
        (Origin::Derived, _) => "derived from other settings".to_owned(),
        (_, Some(winner)) if winner.key_span == here.key_span => "written here".to_owned(),
        (_, Some(winner)) if winner.is_builtin() => format!("from {}", winner.key_span.file.path.display()),
        (_, Some(winner)) => {
            let path = relative(&winner.key_span.file.path, &workspace.options.folder);
            let place = format!("{path}:{}", winner.key_span.start().line);
            format!("written at {}, which overrides this line", code(&printable(&place)))
        }
        (_, None) => "the default".to_owned(),
    };
    let doubt = match &resolved.doubt {
        // The doubt may quote a placeholder's fallback, which is then the secret.
        _ if safe::is_secret_key(&here.key) => String::new(),
        Some(Doubt::Assumed(what)) => format!(", assuming that {}", code(&shown(what))),
        Some(Doubt::Unknown(what)) => format!(", from {}", code(&shown(what))),
        None => String::new(),
    };
    let profile = component.profile.as_ref().map(|name| format!(", profile {}", code(&shown(name))));
    let (kind, name, profile) = (component.kind, code(&shown(&component.name)), profile.unwrap_or_default());
    format!("- **In force: {value}** for {kind} {name}{profile}: {origin}{doubt}\n")
}
