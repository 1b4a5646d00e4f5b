//! Resolves `${name}` and `${name:default}` against the documents in force.

use super::document::{Document, Property};
use super::name::Name;
use crate::model::Assignment;
use crate::source::{Doubt, Text};
use crate::syntax::template;

const MAX_DEPTH: usize = 32;
/// For one value: how many placeholders are resolved, and how long a referenced value may be.
const MAX_STEPS: usize = 256;
const MAX_REFERENCED_BYTES: usize = 16 << 10;

/// A placeholder with no value stays in the text, unknown. `documents` are weakest first.
pub fn resolve(value: &Text, documents: &[&Document]) -> Text {
    Resolver { documents, steps: 0 }.text(value, 0)
}

/// Adds one more of a list's items to its value, after a comma.
pub fn append_item(list: &mut Assignment, item: &Property, documents: &[&Document]) {
    list.value.push(&Text::new(",", item.value_span.clone()));
    list.value.push(&resolve(&item.value, documents));
    list.value_span = list.value_span.to(&item.value_span);
}

/// The uniform names that a value's placeholders look up.
pub fn references(value: &str) -> impl Iterator<Item = String> {
    value
        .split("${")
        .skip(1)
        .filter_map(|rest| rest.split([':', '}']).next())
        .map(|name| Name::parse(name).uniform)
}

struct Resolver<'d> {
    documents: &'d [&'d Document],
    steps: usize,
}

/// Where the `${` that `text` starts with closes, and where its first colon outside inner braces is.
fn extent(text: &str) -> Option<(usize, Option<usize>)> {
    let (mut depth, mut colon) = (0, None);
    for (at, letter) in text.bytes().enumerate() {
        match letter {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some((at, colon)),
            b'}' => depth -= 1,
            b':' if depth == 1 => colon = colon.or(Some(at)),
            _ => {}
        }
    }
    None
}

impl Resolver<'_> {
    fn text(&mut self, value: &Text, depth: usize) -> Text {
        let (mut resolved, mut done) = (value.slice(0..0), 0);
        while let Some(start) = value[done..].find("${").map(|at| done + at)
            && let Some((close, colon)) = extent(&value[start..])
        {
            resolved.push(&template::mark_foreign(&value.slice(done..start)));
            done = start + close + 1;
            resolved.push(&self.placeholder(&value.slice(start..done), colon, depth));
        }
        resolved.push(&template::mark_foreign(&value.slice(done..value.len())));
        value.doubt().into_iter().cloned().fold(resolved, Text::doubted)
    }

    fn placeholder(&mut self, whole: &Text, colon: Option<usize>, depth: usize) -> Text {
        let unknown = |what: &str| whole.clone().doubted(Doubt::Unknown(what.into()));
        self.steps += 1;
        if depth >= MAX_DEPTH || self.steps > MAX_STEPS {
            return unknown("placeholders that never end");
        }
        let end = whole.len() - 1;
        let name = self.text(&whole.slice("${".len()..colon.unwrap_or(end)), depth + 1);
        if name.is_unknown() {
            return unknown("a computed placeholder");
        }
        let uniform = Name::parse(&name).uniform;
        let mut found = self.documents.iter().rev().filter_map(|document| document.get(&uniform));
        match (found.next().filter(|target| target.name.uniform == uniform), colon) {
            (Some(target), _) if target.value.len() <= MAX_REFERENCED_BYTES => {
                self.text(&target.value, depth + 1)
            }
            (None, Some(colon)) => {
                let default = self.text(&whole.slice(colon + 1..end), depth + 1);
                default.doubted(Doubt::Assumed(format!("{} is not set", name.trim()).into()))
            }
            _ => unknown(&format!("${{{}}}", name.trim())),
        }
    }
}
