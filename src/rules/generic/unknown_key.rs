//! A key that nothing reads, and that is a slip away from one that the component does read.

use std::cell::LazyCell;

use super::library_key::{self, Fault};
use super::names::{can_move, is_application_file, is_catalogued, is_known_key, is_stock};
use crate::model::Assignment;
use crate::rules::prelude::*;
use crate::spelling::{Difference, KeyName};

pub fn check(cx: &Context) -> Check {
    if let Some(library) = cx.library() {
        return library_key::check(cx, library, Fault::Unknown);
    }
    // MirrorMaker's workers and connectors answer for the keys that it hands on.
    if is_application_file(cx) || matches!(cx.kind(), Kind::KafkaTopic | Kind::KafkaMirror) {
        return Ok(());
    }
    let known = LazyCell::new(|| candidates(cx));
    let unknown_keys =
        cx.user_lines().filter(|it| !is_known_key(cx.kind(), &it.key) && !is_stock(cx.kind(), it));
    cx.each(unknown_keys, |assignment| {
        if !is_catalogued(cx) {
            return Ok(());
        }
        let (difference, meant) = meant(cx.kind(), &assignment.key, &known).ok_or(Silent::NotApplicable)?;
        if meant.iter().any(|key| is_application_key(cx, assignment, key)) {
            return Ok(());
        }
        let message = format!(
            "{} is not a {} setting; did you mean {}?",
            assignment.key,
            cx.kind().product(),
            meant.join(" or ")
        );
        let report = meant.iter().fold(Report::new(message).on(assignment), |report, key| report.about(key));
        let help = "A key that is not known is ignored, so this line does nothing.";
        cx.report(match meant[..] {
            [key] if difference != Difference::Unit && lists_the_default(cx, assignment, key) => report
                .level(Level::Note)
                .help("The line is ignored. Its value is the default, so only an edit to it would be lost.")
                .rename(assignment, key),
            _ if difference == Difference::Unit => {
                report.help(format!("{help} The value needs converting too."))
            }
            [key] if can_move(cx, assignment, key) => report.help(help).rename(assignment, key),
            _ => report.help(help),
        })
    })
}

/// An application often keeps its own keys in a client's file. One beside the real key is no attempt at it.
fn is_application_key(cx: &Context, assignment: &Assignment, meant: &str) -> bool {
    cx.kind().is_client() && assignment.alias.is_none() && cx.user_line(meant).is_some()
}

/// Pulsar's and BookKeeper's files list most keys at their defaults, and old releases shipped some misspelt.
fn lists_the_default(cx: &Context, assignment: &Assignment, meant: &str) -> bool {
    !cx.kind().facts().shipped.is_empty()
        && cx.line(meant).is_none()
        && cx.era(meant).is_some_and(|era| era.default() == Some(assignment.value.trim()))
}

/// The keys that this release reads. A client's file may serve every role.
fn candidates(cx: &Context) -> Vec<(&'static str, KeyName)> {
    let tables = cx.kind().file_tables();
    let infos = tables.iter().flat_map(|table| {
        let version = cx.version(table.product());
        table
            .keys()
            .iter()
            .filter(move |info| info.era(version).is_some_and(|era| !era.unread && !era.internal))
    });
    // A connector that we do not know may have a `topic` of its own, but hardly a near miss of these.
    let is_the_framework_s = |key: &str| key.starts_with("errors.") || key.starts_with("tasks.");
    let read = infos.filter(|info| !cx.kind().has_unknown_class() || is_the_framework_s(info.name()));
    read.filter_map(|info| Some((info.name(), KeyName::new(info.name())?))).collect()
}

/// The keys that are nearest, all by the same difference.
fn meant(
    kind: Kind,
    typed: &str,
    known: &[(&'static str, KeyName)],
) -> Option<(Difference, Vec<&'static str>)> {
    if let Some(replacement) = kind.key_info(typed).and_then(|info| info.replacement()) {
        return Some((Difference::Style, vec![replacement]));
    }
    let name = KeyName::new(typed)?;
    // Many of the Pulsar broker's keys start with a word that is easy to drop.
    let prefixed = (kind == Kind::PulsarBroker).then(|| KeyName::new(&format!("broker.{typed}"))).flatten();
    let difference = |other| {
        name.difference(other)
            .or_else(|| prefixed.as_ref()?.difference(other).filter(|it| *it == Difference::Style))
    };
    let mut near: Vec<_> = known.iter().filter_map(|(key, other)| Some((difference(other)?, *key))).collect();
    near.sort_unstable();
    near.dedup();
    let least = near.first()?.0;
    Some((least, near.into_iter().filter(|it| it.0 == least).map(|it| it.1).collect()))
}
