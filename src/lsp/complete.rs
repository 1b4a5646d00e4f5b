//! Completes keys: those of the component's kind and version, spelt as the file spells them.

use std::collections::BTreeMap;
use std::sync::Arc;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTag, CompletionItemTextEdit, InsertTextMode, TextEdit,
};
use serde_json::{Value, json};

use super::lines::{Line, is_yaml};
use super::workspace::Workspace;
use crate::explain;
use crate::knowledge::Era;
use crate::model::{Component, Form, Kind, Notation, Reader, Trail, World};
use crate::source::{SourceFile, Span};

/// The name that is being typed.
struct Typed<'a> {
    word: Span,
    line: Line<'a>,
    /// The line's text before the word, without indentation and dashes.
    lead: &'a str,
    /// The YAML keys that lead to the line.
    parents: Vec<&'a str>,
}

/// By the name to write: the kind, the upstream key and its facts.
type Offers = BTreeMap<String, (Kind, String, &'static Era)>;

pub fn at(workspace: &Workspace, cursor: &Span) -> Option<Vec<CompletionItem>> {
    let current = workspace.analysis_of(&cursor.file.path)?;
    let typed = Typed::at(cursor)?;
    // The half-typed line may not parse, and must not sway the version that is inferred.
    let settled = workspace.suppose(typed.file_without_line());
    let mut offers = settled.iter().chain([current]).map(|it| typed.offers(&it.world));
    let range = workspace.documents.range(&typed.word);
    let item = |(name, (kind, key, era)): (String, (Kind, String, &Era))| CompletionItem {
        kind: Some(CompletionItemKind::Property),
        detail: era.default().map(|default| format!("default: {default}")),
        tags: era.deprecated.then(|| vec![CompletionItemTag::Deprecated]),
        text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: name.clone() })),
        data: Some(json!([kind, key])),
        insert_text_mode: name.contains('\n').then_some(InsertTextMode::AsIs),
        label: name.split(":\n").map(str::trim_start).collect::<Vec<_>>().join("."),
        ..CompletionItem::default()
    };
    Some(offers.find(|offers| !offers.is_empty())?.into_iter().map(item).collect())
}

/// Adds the explanation, which is too long to send with every item.
pub fn resolve(mut item: Value) -> Value {
    if let Ok((kind, key)) = serde_json::from_value::<(Kind, String)>(item["data"].clone()) {
        item["documentation"] = json!({"kind": "markdown", "value": explain::setting(kind, &key)});
    }
    item
}

impl<'a> Typed<'a> {
    /// `None` in a comment.
    fn at(cursor: &'a Span) -> Option<Self> {
        let (file, offset) = (&cursor.file, cursor.range().start);
        let mut line = Line::new(file, file.line_of(offset));
        let (before, after) = line.text.split_at(offset - file.line_range(line.number).start);
        let in_name = |letter: char| letter.is_ascii_alphanumeric() || "._-+%".contains(letter);
        let lead = before.trim_end_matches(in_name);
        let lead = lead.strip_suffix("-XX:").unwrap_or(lead);
        let rest = after.len() - after.trim_start_matches(in_name).len();
        let word = Span::new(file, offset - (before.len() - lead.len())..offset + rest);
        line.text = lead;
        let parents = line.parents().filter(|_| is_yaml(file)).filter_map(|it| Some(it.entry()?.0));
        let mut parents: Vec<&str> = parents.collect();
        parents.reverse();
        let lead = line.content();
        let is_comment = ["#", "!", "//"].iter().any(|start| lead.starts_with(start));
        (!is_comment).then_some(Self { word, line, lead, parents })
    }

    /// The line is blanked, so that every other keeps its place.
    fn file_without_line(&self) -> Arc<SourceFile> {
        let (file, line) = (&self.word.file, self.word.file.line_range(self.line.number));
        let mut text = file.text.clone();
        text.replace_range(line.clone(), &" ".repeat(line.len()));
        SourceFile::decode(&file.path, text.as_bytes())
    }

    fn offers(&self, world: &World) -> Offers {
        let mut offers = Offers::new();
        for (component, notation) in self.components(world) {
            let trail = Trail::default();
            let (reader, kind) = (Reader::new(world, component, &trail), component.kind);
            let keys = kind.tables().iter().flat_map(|table| {
                let version = reader.version(table.product());
                table.keys().iter().filter_map(move |key| Some((key.name(), table.era(key.name(), version)?)))
            });
            for (name, era) in keys.filter(|(_, era)| !(era.unread || era.ignored || era.internal)) {
                let key = kind.setting_name(name, era);
                // One Spring file may set a key again for each profile.
                let is_set = notation.form() != Form::Path
                    && component.winner(&key).is_some_and(|it| it.key_span.same_file(&self.word));
                if let Some(name) = self.spell(notation, &key).filter(|it| !is_set && !it.is_empty()) {
                    offers.entry(name).or_insert((kind, key, era));
                }
            }
        }
        offers
    }

    /// Those whose settings stand nearest to the line, each with its way of writing them. A dotted path
    /// names its component itself, so all of a Spring file's count.
    fn components<'w>(&self, world: &'w World) -> Vec<(&'w Component, &'w dyn Notation)> {
        let (file, block) = (&self.word.file, self.block());
        let distance = |span: &Span| {
            let line = span.same_file(&self.word).then(|| file.line_of(span.range().start))?;
            block.contains(&line).then(|| (line > self.line.number, line.abs_diff(self.line.number)))
        };
        let mut near = Vec::new();
        for component in world.components.iter().filter(|it| !it.kind.is_policy()) {
            let own = &*component.notation;
            if own.form() == Form::Path && component.files.iter().any(|it| it.path == file.path) {
                near.push(((false, 0), component, own));
                continue;
            }
            let written = component.written().filter_map(|it| Some((distance(&it.key_span)?, &*it.notation)));
            let is_its_own_file = component.anchor.same_file(&self.word) && !is_yaml(file);
            let nearest = written.min_by_key(|(distance, _)| *distance);
            let nearest = nearest.or(is_its_own_file.then_some(((true, usize::MAX), own)));
            near.extend(nearest.map(|(distance, notation)| (distance, component, notation)));
        }
        near.retain(|(_, _, notation)| self.takes(notation.form()));
        let least = near.iter().map(|(distance, ..)| *distance).min();
        near.into_iter()
            .filter(|it| Some(it.0) == least)
            .map(|(_, component, notation)| (component, notation))
            .collect()
    }

    /// The lines that may hold the line's siblings.
    fn block(&self) -> std::ops::Range<usize> {
        let is_outside = |it: &Line| is_yaml(&self.word.file) && it.indent() < self.line.indent();
        let start = self.line.above().find(is_outside).map_or(0, |it| it.number);
        start..self.line.below().find(is_outside).map_or(usize::MAX, |it| it.number)
    }

    /// Whether a key of this form may start where the word does.
    fn takes(&self, form: Form) -> bool {
        let lead = self.lead.trim_end_matches(['"', '\'']).trim_end();
        match form {
            Form::Flag => self.word.text().starts_with('-'),
            _ if self.word.text().starts_with('-') => false,
            Form::Pair => matches!(lead, "" | "export" | "name:"),
            Form::Path => lead.is_empty(),
            Form::Call => lead.ends_with('('),
            Form::Entry => self.lead.trim().is_empty(),
            Form::Option | Form::Link | Form::Statement | Form::Fixed => false,
        }
    }

    /// What to write for an upstream key, if it belongs here.
    fn spell(&self, notation: &dyn Notation, key: &str) -> Option<String> {
        match notation.form() {
            Form::Call if self.lead.ends_with('"') => Some(key.to_owned()),
            Form::Path => {
                // In a map of client properties, even a key that Spring has a name for keeps Kafka's.
                let in_map = format!("{}{key}", notation.name(""));
                let is_map = self.parents.last().is_some_and(|it| it.ends_with("properties"));
                let rest = self.below_parents(&if is_map { in_map } else { notation.name(key) })?;
                if notation.nests_fully() { self.nested(&rest) } else { Some(rest) }
            }
            _ => Some(notation.name(key)),
        }
    }

    /// A dotted name with each part on a line of its own. A profile is left to the user, as YAML needs it quoted.
    fn nested(&self, name: &str) -> Option<String> {
        let deeper = |(depth, part)| {
            if depth == 0 { String::from(part) } else { format!("{}{part}", "  ".repeat(depth)) }
        };
        let lines: Vec<String> = name.split('.').enumerate().map(deeper).collect();
        (!name.contains(['%', '"'])).then(|| lines.join(&format!(":\n{}", " ".repeat(self.line.indent()))))
    }

    /// The rest of a dotted name, if it starts with the parents in any spelling that Spring binds.
    fn below_parents(&self, name: &str) -> Option<String> {
        let relaxed = |part: &str| part.replace(['-', '_'], "").to_lowercase();
        let mut rest = name;
        for parent in self.parents.iter().flat_map(|it| it.split('.')) {
            rest = rest.split_once('.').filter(|(part, _)| relaxed(part) == relaxed(parent))?.1;
        }
        Some(rest.to_owned())
    }
}
