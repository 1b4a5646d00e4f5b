//! What Commons Configuration, which loads a bookie's file, does beyond scanning it: includes,
//! `${key}` references, commas and repeated keys.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::knowledge::{Table, Type};
use crate::model::{Assignment, Cause, Component, RemarkKind};
use crate::resolve::Input;
use crate::source::limits::{self, Limits, MAX_FOLLOWED, MAX_SETTINGS};
use crate::source::{SourceFile, SyntaxError, Text};
use crate::syntax::properties::{self, Dialect, Entry};

/// A file's entries, with included files in place and references resolved.
pub fn entries(input: &Input, text: &Text) -> (Vec<Entry>, Option<SyntaxError>) {
    let parsed = properties::parse(text, Dialect::Commons);
    let mut error = parsed.error;
    let mut pending: Vec<Entry> = parsed.entries.into_iter().rev().collect();
    let home = text.span().file;
    let mut included = HashSet::from([home.path.clone()]);
    let mut entries = Vec::new();
    while let Some(entry) = pending.pop() {
        if !entry.key.eq_ignore_ascii_case("include") {
            entries.push(entry);
            continue;
        }
        let span = entry.value.span();
        match input.include(&span.file, entry.value.trim()) {
            Some(file) if included.insert(file.path.clone()) => {
                let parsed = properties::parse(&Text::whole(&file), Dialect::Commons);
                error = error.or(parsed.error);
                pending.extend(parsed.entries.into_iter().rev());
                let refuse = |reason| (Vec::new(), Some(SyntaxError::past_limit(text.span(), reason)));
                if included.len() > MAX_FOLLOWED + 1 {
                    return refuse(limits::follows_too_many("includes"));
                } else if entries.len() + pending.len() > MAX_SETTINGS {
                    return refuse(limits::too_many_settings());
                }
            }
            Some(_) => {}
            // It stays, for `assign` to see that there is a gap.
            None => entries.push(entry),
        }
    }
    entries.iter_mut().for_each(|entry| entry.value = without_comma_escapes(&entry.value));
    resolve_references(&mut entries, &input.limits, &home);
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
fn resolve_references(entries: &mut [Entry], limits: &Limits, home: &SourceFile) {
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
            match target {
                Some(target) if !limits.affords(home, target) => return,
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
        bookie.gaps.push(Cause::Include.at(assignment.span()));
        return;
    }
    let value_type =
        Table::Bookie.key(&assignment.key).and_then(|key| key.eras().iter().find_map(|era| era.value_type));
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
