//! The keys that a client library outside the JVM does not read. Most such libraries refuse them, where Java ignores them.

use std::sync::Arc;

use super::names::{can_move, is_catalogued, own_version};
use crate::knowledge::libraries::{Library, Treatment};
use crate::model::{Assignment, value};
use crate::rules::prelude::*;
use crate::spelling::{Difference, KeyName};

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Unknown,
    /// Only a client of another role reads it.
    Misplaced,
    TooNew,
    Removed,
}

/// Reports the lines that have one fault, each of which has a rule of its own.
pub fn check(cx: &Context, library: &'static Library, wanted: Fault) -> Check {
    let binding = cx.binding().unwrap_or(library);
    let made_by = cx.code().and_then(|it| it.constructor);
    let lines = cx.user_lines().filter(|it| ![binding, library].iter().any(|by| by.owns(&it.key, made_by)));
    if wanted == Fault::Misplaced {
        cx.each(cx.code().iter().flat_map(|it| &it.strays), |(line, reader)| {
            let message = format!("{} is an option of {reader}(), and is ignored here", line.key);
            cx.report(Report::new(message).on(line).help(format!("Pass it to {reader}().")))
        })?;
    }
    cx.each(lines.filter(|_| binding.unknown_keys != Treatment::Compiler), |line| {
        let (fault, message) = fault(cx, &line.key)
            .filter(|it| it.0 == wanted && is_catalogued(cx))
            .ok_or(Silent::NotApplicable)?;
        let is_of_other_role = fault == Fault::Misplaced;
        let treatment = library.other_role_keys.filter(|_| is_of_other_role).unwrap_or(binding.unknown_keys);
        let is_refused = treatment == Treatment::Refused && cx.era(&line.key).is_none();
        let (report, outcome) = match is_refused {
            false if is_of_other_role && library.other_role_keys.is_some() && has_bad_value(cx, line) => (
                Report::new(message).level(Level::Error),
                format!(
                    "Its value is checked all the same, so {} fails to start.",
                    cx.kind().facts().subject
                ),
            ),
            true => (
                Report::new(message).level(Level::Error),
                format!("With this key {} fails to start.", cx.kind().facts().subject),
            ),
            false if is_of_other_role && line.shared => return Ok(()),
            false => (Report::new(message), "It is ignored.".to_owned()),
        };
        // A key that other code may take out again is not sure to arrive.
        if is_refused && !cx.sees_all() {
            cx.rest_on(line.value.doubt().filter(|_| !line.value.is_unknown()));
        }
        let report = report.on(line);
        cx.report(match advice(cx, library, line).filter(|_| !is_of_other_role) {
            Some(Advice::Said(sentence)) => report.help(format!("{outcome} {sentence}")),
            Some(Advice::Key(key, true)) if can_move(cx, line, key) => report.help(outcome).rename(line, key),
            Some(Advice::Key(key, _)) => report.help(format!("{outcome} Its name here is {key}.")).about(key),
            None if fault == Fault::Unknown && !is_refused => return Ok(()),
            None => report.help(outcome),
        })
    })
}

/// Whether the role that has the key refuses the line's value.
fn has_bad_value(cx: &Context, line: &Assignment) -> bool {
    let mut kinds = Kind::ALL.into_iter().filter(|it| it.product() == cx.kind().product());
    let era = kinds.find_map(|it| it.era(&line.key, own_version(cx)));
    let is_bad = |era| value::read(cx.kind(), &line.key, era, &line.value).is_err();
    era.is_some_and(is_bad) && cx.value_of(line).is_ok()
}

fn fault(cx: &Context, key: &str) -> Option<(Fault, String)> {
    let (kind, product) = (cx.kind(), cx.kind().product());
    let Some(info) = kind.key_info(key) else {
        let has_it = |it: &Kind| {
            it.product() == product
                && it.role() != crate::knowledge::Role::Client
                && it.key_info(key).is_some()
        };
        return Some(match Kind::ALL.into_iter().find(has_it) {
            Some(other) if other.era(key, own_version(cx)).is_some() => (
                Fault::Misplaced,
                format!(
                    "{key} is a setting of {}, and not of {}",
                    other.facts().subject,
                    kind.facts().subject
                ),
            ),
            _ => (Fault::Unknown, format!("{product} has no setting {key}")),
        });
    };
    if let Some(era) = cx.era(key) {
        return era
            .ignored
            .then(|| (Fault::Unknown, format!("{key} has no effect on {}", kind.facts().subject)));
    }
    let version = own_version(cx);
    Some(match info.eras().iter().find(|era| !version.reaches(era.since)) {
        // What a much later release added for another purpose was not what the line meant.
        Some(_) if cx.library()?.instead.contains_key(key) => {
            (Fault::Unknown, format!("{product} {} has no setting {key}", version.line()))
        }
        Some(era) => {
            (Fault::TooNew, format!("{key} needs {product} {}, and this is {}", era.since, version.line()))
        }
        None => (Fault::Removed, format!("{key} was removed in {product} {}", info.eras().last()?.until?)),
    })
}

enum Advice {
    Said(&'static str),
    /// With whether it takes the same value.
    Key(&'static str, bool),
}

fn advice(cx: &Context, library: &'static Library, line: &Arc<Assignment>) -> Option<Advice> {
    let last = line.key.rsplit('.').next().unwrap_or_default();
    let as_java = |it: &str| {
        it.chars()
            .flat_map(|it| it.is_uppercase().then_some('.').into_iter().chain(it.to_lowercase()))
            .collect::<String>()
            .replace('_', ".")
    };
    let spellings = [line.key.clone(), as_java(&line.key), as_java(last)];
    let said = spellings.iter().find_map(|key| cx.binding()?.instead.get(key).or(library.instead.get(key)));
    let by_concept = || {
        let concept =
            spellings.iter().find_map(|key| library.concept(key)).filter(|it| cx.era(it.key()).is_some())?;
        let is_plain = !concept.key().contains('.') || library.language.is_none();
        Some(Advice::Key(concept.key(), is_plain && concept.own(&line.value) == *line.value))
    };
    let by_spelling = || {
        let (typed, version) = (KeyName::new(&line.key)?, own_version(cx));
        let keys = cx.kind().tables().iter().flat_map(|it| it.keys()).filter(|it| it.era(version).is_some());
        let (difference, key) =
            keys.filter_map(|it| Some((typed.difference(&KeyName::new(it.name())?)?, it.name()))).min()?;
        Some(Advice::Key(key, difference != Difference::Unit))
    };
    said.map(|it| Advice::Said(it)).or_else(by_concept).or_else(by_spelling)
}
