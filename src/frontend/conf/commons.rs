//! What Commons Configuration, which loads a bookie's file, does beyond scanning it: includes,
//! `${key}` references, commas and repeated keys.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::frontend::Input;
use crate::knowledge::{Table, Type};
use crate::model::{Assignment, Component, RemarkKind};
use crate::source::{Doubt, SyntaxError, Text};
use crate::syntax::properties::{self, Dialect, Entry};

const MAX_INCLUDES: usize = 64;
/// A longer value is not copied into a reference, which bounds the growth of references to references.
const MAX_REFERENCED_BYTES: usize = 1024;

/// A file's entries, with included files in place and references resolved.
pub fn entries(input: &Input, text: &Text) -> (Vec<Entry>, Option<SyntaxError>) {
    let parsed = properties::parse(text, Dialect::Commons);
    let mut error = parsed.error;
    let mut pending: Vec<Entry> = parsed.entries.into_iter().rev().collect();
    let mut included = HashSet::from([text.span().file.path.clone()]);
    let mut entries = Vec::new();
    while let Some(entry) = pending.pop() {
        if !entry.key.eq_ignore_ascii_case("include") {
            entries.push(entry);
            continue;
        }
        let span = entry.value.span();
        match input.follow(&span.file, entry.value.trim()) {
            Ok(_) if included.len() > MAX_INCLUDES => {
                error = Some(SyntaxError::past_limit(span, format!("more than {MAX_INCLUDES} includes")));
                break;
            }
            Ok(file) if included.insert(file.path.clone()) => {
                let parsed = properties::parse(&Text::whole(&file), Dialect::Commons);
                error = error.or(parsed.error);
                pending.extend(parsed.entries.into_iter().rev());
            }
            Ok(_) => {}
            // It stays, for `assign` to see that input is unread.
            Err(_) => entries.push(entry),
        }
    }
    entries.iter_mut().for_each(|entry| entry.value = without_comma_escapes(&entry.value));
    resolve_references(&mut entries);
    (entries, error)
}

/// The bookie copies what it has loaded into a second configuration, which splits even at an escaped comma.
fn without_comma_escapes(value: &Text) -> Text {
    let (mut plain, mut done) = (value.slice(0..0), 0);
    for (at, _) in value.match_indices("\\,") {
        plain.push(&value.slice(done..at));
        done = at + 1;
    }
    plain.push(&value.slice(done..value.len()));
    plain
}

/// Replaces each `${key}` that names a key of the file. The rest are left for the caller to mark unknown.
fn resolve_references(entries: &mut [Entry]) {
    if !entries.iter().any(|entry| entry.value.contains("${")) {
        return;
    }
    let mut first: HashMap<String, usize> = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        first.entry(entry.key.to_string()).or_insert(index);
    }
    for index in 0..entries.len() {
        let value = &entries[index].value;
        let (mut resolved, mut done) = (value.slice(0..0), 0);
        while let Some((before, rest)) = value[done..].split_once("${")
            && let Some((name, _)) = rest.split_once('}')
        {
            let (start, end) = (done + before.len(), done + before.len() + name.len() + "${}".len());
            let target = first.get(name).map(|&other| &entries[other].value);
            match target.filter(|target| target.len() <= MAX_REFERENCED_BYTES) {
                Some(target) => {
                    resolved.push(&value.slice(done..start));
                    resolved.push(&Text::new(target.as_str(), value.span_of(start..end)));
                }
                None => resolved.push(&value.slice(done..end)),
            }
            done = end;
        }
        resolved.push(&value.slice(done..value.len()));
        entries[index].value = resolved;
    }
}

/// Lists are joined across repeats; of a single value the first wins, up to its first comma.
pub fn assign(bookie: &mut Component, mut assignment: Assignment, earlier: Option<Arc<Assignment>>) {
    if assignment.key.eq_ignore_ascii_case("include") {
        bookie.unread =
            Some(Doubt::Assumed("the included file, which is not in the project, sets nothing".into()));
        return;
    }
    let value_type =
        Table::Bookie.key(&assignment.key).and_then(|key| key.eras.iter().find_map(|era| era.value_type));
    match (earlier, value_type) {
        (Some(first), Some(Type::List)) => {
            let mut joined = Text::new(format!("{},", first.value.as_str()), first.value_span.clone());
            joined = first.value.doubt().into_iter().cloned().fold(joined, Text::doubted);
            joined.push(&assignment.value);
            bookie.remark(&Arc::new(assignment.clone()), RemarkKind::Joined { first });
            assignment.value = joined;
            bookie.assign(assignment);
        }
        (Some(winner), _) => bookie.remark(&Arc::new(assignment), RemarkKind::Repeated { winner }),
        (None, Some(Type::List) | None) => bookie.assign(assignment),
        (None, Some(_)) => {
            if let Some(comma) = assignment.value.find(',').filter(|_| !assignment.value.is_unknown()) {
                bookie.remark(&Arc::new(assignment.clone()), RemarkKind::CutAtComma);
                assignment.value = assignment.value.slice(0..comma);
            }
            bookie.assign(assignment);
        }
    }
}
