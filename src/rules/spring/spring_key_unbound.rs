//! A key under `spring.kafka` that no release of Boot binds.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{binding, meant};
use crate::knowledge::Table;
use crate::knowledge::spring::{CONSUMER_GROUP, PRODUCER_GROUP};
use crate::model::{Assignment, RemarkKind};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if !Table::Spring.covers(cx.version(Product::SpringBoot)) {
        return Ok(());
    }
    let unread = cx.remarked(|it| matches!(it, RemarkKind::NotReadByCode));
    let unread: HashSet<_> = unread.map(|it| &it.key).collect();
    // A heading with nothing under it sets nothing.
    let unbound = binding::read_only_by_boot(cx)
        .filter(|it| !Table::Spring.has(&it.key) && !binding::is_map_entry(&it.key) && !it.value.is_empty());
    // A section of the application's own keys has one cause.
    let mut sections: IndexMap<(&str, bool), (Vec<_>, Option<String>)> = IndexMap::new();
    for assignment in unbound {
        let meant = meant::key(cx, &assignment.key);
        let name = if meant.is_some() { &assignment.key } else { section(&assignment.key) };
        sections
            .entry((name, unread.contains(&assignment.key)))
            .or_insert((Vec::new(), meant))
            .0
            .push(assignment);
    }
    cx.each(sections, |((name, unread), (assignments, meant))| {
        let first = assignments[0];
        let subject = match (&meant, assignments.len()) {
            (Some(key), _) => format!("`{}`; did you mean `{key}`?", first.key),
            (None, 1) => format!("`{}`", first.key),
            (None, count) => format!("{count} keys under `{name}`"),
        };
        let report = Report::new(format!("Spring Boot does not bind {subject}")).on(first);
        let report = assignments.iter().skip(1).fold(report, |report, it| report.about(&it.key));
        let report = match unread {
            true => {
                report.help("Nothing in this module's source reads such a key either, so it has no effect.")
            }
            false => report
                .level(Level::Note)
                .help("Such a key has no effect unless the application reads it itself."),
        };
        let is_harmless = assignments.iter().all(|it| is_in_force_anyway(cx, it, meant.as_deref()));
        let report = if is_harmless { report.level(Level::Note) } else { report };
        cx.report(match meant {
            Some(key) => binding::advise_key(cx, report, first, &key),
            None => report,
        })
    })
}

/// The client has that value without the line, or the line mirrors one that Boot binds for the other client.
fn is_in_force_anyway(cx: &Context, line: &Assignment, meant: Option<&str>) -> bool {
    let clients = [
        (CONSUMER_GROUP, PRODUCER_GROUP, Kind::KafkaConsumer),
        (PRODUCER_GROUP, CONSUMER_GROUP, Kind::KafkaProducer),
    ];
    clients.into_iter().any(|(group, other, kind)| match meant {
        Some(key) => cx.aside(|cx| {
            let property = key.strip_prefix(group).and_then(|it| it.strip_prefix("properties."));
            let value = property.and_then(|key| cx.linked(kind)?.text(key).ok()?);
            value.is_some_and(|it| it == line.value.as_str())
        }),
        None => {
            let twin = line.key.strip_prefix(group).map(|rest| format!("{other}{rest}"));
            let twin = twin.filter(|key| Table::Spring.has(key)).and_then(|key| cx.user_line(&key));
            twin.is_some_and(|it| it.value.as_str() == line.value.as_str())
        }
    })
}

/// The shortest prefix of a key under which Boot has nothing.
fn section(key: &str) -> &str {
    let is_boot_prefix = |prefix: &str| Table::Spring.keys().iter().any(|it| it.name().starts_with(prefix));
    key.match_indices('.').find(|(end, _)| !is_boot_prefix(&key[..=*end])).map_or(key, |(end, _)| &key[..end])
}
