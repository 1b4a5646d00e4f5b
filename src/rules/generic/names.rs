//! What the rules on a key's name share: who reads a key, and which lines are upstream's own.

use std::sync::Arc;

use crate::knowledge::{Era, KeyInfo, Version, connect, connectors, streams};
use crate::model::{Assignment, value};
use crate::rules::prelude::*;

/// Plugins and vendors own these, and what follows may well resemble a key of ours.
const PREFIXES: [&str; 5] = ["listener.name.", "confluent.", "config.providers.", "bookkeeper_", "spring."];

/// Whether the client's settings are a few among an application's own, whose names are not ours to judge.
pub fn is_application_file(cx: &Context) -> bool {
    let plain = || cx.user_lines().filter(|it| it.alias.is_none());
    let unknown_keys = || plain().filter(|it| !is_known_key(cx.kind(), &it.key)).count();
    cx.kind().is_client() && unknown_keys() > 5.max(cx.user_lines().count() / 2)
}

/// Whether any component of this kind's family, or a known plugin, has ever read the key.
pub fn is_known_key(kind: Kind, key: &str) -> bool {
    // A key that is catalogued only because a shipped file holds it may be upstream's own misspelling.
    let real =
        |info: &KeyInfo| info.plugin || info.until.is_some() || info.eras().iter().any(|era| !era.unread);
    kind.product().related_tables().filter_map(|table| table.key(key)).any(real)
        || (kind == Kind::KafkaStreams && streams::is_passed_on(key))
        || (kind.is_worker() && connect::is_passed_on(key))
        || (kind.is_connector() && connectors::is_for_driver(key))
        || PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

pub fn own_version(cx: &Context) -> Version {
    cx.version(cx.kind().product())
}

/// Whether the catalogue has every key of this release, so that one which it lacks is truly not read.
pub fn is_catalogued(cx: &Context) -> bool {
    let version = own_version(cx);
    let on_line = cx.kind().product().releases().iter().rfind(|it| it.version.line() == version.line());
    // Pulsar and BookKeeper add keys in patch releases.
    let newer_patch = on_line.is_some_and(|release| !release.version.reaches(version));
    // Not every line of a connector is catalogued.
    let is_skipped = on_line.is_none() && cx.kind().is_connector();
    !is_skipped
        && cx.kind().tables()[0].covers(version)
        && (cx.kind().product() == Product::Kafka || !newer_patch)
}

/// The user's lines whose key the component has on some release, but which nothing reads on this one.
pub fn keys_of_other_releases<'a>(cx: &Context<'a, '_>) -> Vec<(&'a Arc<Assignment>, &'static KeyInfo)> {
    // The proxy also hands its file to the broker's classes, so its own names do not tell when a key is read.
    if cx.kind() == Kind::PulsarProxy {
        return Vec::new();
    }
    let unread = |assignment: &'a Arc<Assignment>| {
        let info = cx.kind().key_info(&assignment.key).filter(|info| !info.plugin)?;
        let tables = if assignment.shared { cx.kind().file_tables() } else { cx.kind().tables() };
        let mut eras = tables.iter().filter_map(|table| table.era(info.name(), cx.version(table.product())));
        (eras.all(|era| era.unread) && !is_stock(cx.kind(), assignment)).then_some((assignment, info))
    };
    cx.user_lines().filter_map(unread).collect()
}

/// The eras that tell of a key's line in the files that upstream ships for this kind.
pub fn shipped_eras(kind: Kind, key: &str) -> impl Iterator<Item = &'static Era> {
    kind.facts().shipped.iter().filter_map(move |table| table.key(key)).flat_map(|info| info.eras())
}

/// Whether the line says nothing of the user's: it is as a release of Pulsar or BookKeeper shipped it, or
/// blank in their manner. A placeholder may stand for either.
pub fn is_stock(kind: Kind, assignment: &Assignment) -> bool {
    let value = assignment.value.trim();
    let is_shipped = |shipped| shipped == value || assignment.value.is_unknown();
    !kind.facts().shipped.is_empty()
        && (value.is_empty()
            || shipped_eras(kind, &assignment.key).filter_map(|era| era.shipped()).any(is_shipped))
}

/// Whether renaming the line to `key` would neither repeat that key nor give it a value that it refuses.
pub fn can_move(cx: &Context, assignment: &Assignment, key: &str) -> bool {
    let suits =
        |era| assignment.value.is_unknown() || value::read(cx.kind(), key, era, &assignment.value).is_ok();
    cx.user_line(key).is_none() && cx.era(key).is_some_and(suits)
}

/// Advises on a key that is gone or going, by what replaces it on this version.
pub fn advise_replacement(
    cx: &Context,
    report: Report,
    assignment: &Arc<Assignment>,
    info: &KeyInfo,
    help: &str,
) -> Report {
    let replacement =
        info.replacement().or_else(|| info.eras().iter().rev().find_map(|era| era.replacement()));
    match replacement.filter(|key| cx.era(key).is_some()) {
        Some(key) if info.renamed && can_move(cx, assignment, key) => {
            report.help(help).rename(assignment, key)
        }
        Some(key) if cx.user_line(key).is_some() => {
            report.help(format!("{help} Its successor, {key}, is set already.")).about(key)
        }
        Some(key) => report.help(format!("{help} Use {key} instead.")).about(key),
        None => report.help(help),
    }
}
