//! Whether Boot binds a key, and who else may read it.

use std::collections::HashSet;
use std::sync::Arc;

use crate::knowledge::spring::client_key;
use crate::knowledge::{Era, Table, Type};
use crate::model::{Assignment, RemarkKind, value};
use crate::rules::prelude::*;

/// The keys that only Boot could read, as far as we know: no placeholder or source file names them.
pub fn read_only_by_boot<'a>(spring: &Reader<'a, '_>) -> impl Iterator<Item = &'a Arc<Assignment>> + use<'a> {
    let read: HashSet<_> =
        spring.remarked(|it| matches!(it, RemarkKind::ReadElsewhere)).map(|it| &it.key).collect();
    spring.user_lines().filter(move |it| !read.contains(&it.key))
}

/// The facts of a typed key that this release binds.
pub fn bound(spring: &Reader, key: &str) -> Option<&'static Era> {
    spring.era(key).filter(|era| !era.ignored)
}

/// Whether the key is an entry of one of Boot's maps.
pub fn is_map_entry(key: &str) -> bool {
    let is_map = |name| {
        Table::Spring
            .key(name)
            .is_some_and(|it| it.eras().iter().any(|era| era.value_type == Some(Type::Map)))
    };
    key.match_indices('.').take(8).any(|(end, _)| is_map(&key[..end]))
}

/// A name as Boot compares it, and without its dots as well.
pub fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}

/// Boot renamed some keys by moving a dash, which binding does not tell apart.
pub fn is_bound_by_any_spelling(spring: &Reader, key: &str) -> bool {
    let plain = key.replace('-', "");
    Table::Spring
        .keys()
        .iter()
        .any(|it| it.name().replace('-', "") == plain && bound(spring, it.name()).is_some())
}

/// Whether the Kafka client would take this text for a property. One that it does not know takes any.
pub fn kafka_accepts(cx: &Context, key: &str, text: &str) -> bool {
    let era = Kind::KafkaClient.era(key, cx.version_in_force(Product::Kafka).version);
    era.is_none_or(|era| value::read(Kind::KafkaClient, key, era, text).is_ok())
}

/// Whether Boot would take this text for a key, and the client too if it is a map's entry.
pub fn accepts(cx: &Context, key: &str, text: &str) -> bool {
    match bound(cx, key) {
        Some(era) => value::read(Kind::Spring, key, era, text).is_ok(),
        None => client_key(key).is_none_or(|key| kafka_accepts(cx, key, text)),
    }
}

/// Advises another key: as an edit, if the value suits it as it stands and nothing sets it yet.
pub fn advise_key(cx: &Context, report: Report, assignment: &Arc<Assignment>, to: &str) -> Report {
    let report = client_key(to).into_iter().fold(report.about(to), Report::about);
    let fits = !assignment.value.is_unknown() && accepts(cx, to, &assignment.value);
    if fits && cx.line(to).is_none() { report.rename(assignment, to) } else { report }
}
