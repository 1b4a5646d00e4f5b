//! A topic that Kafka refuses to create, for its name, its numbers, a key that its release lacks or keys that conflict.

use std::sync::Arc;

use super::conflicts::{self, REFUSED};
use crate::knowledge::Table;
use crate::knowledge::keys::topic::{IN_CONFIG, PARTITIONS, REPLICATION_FACTOR};
use crate::model::Assignment;
use crate::model::derived::topic::broker_key;
use crate::rules::prelude::*;
use crate::spelling::KeyName;

const LONGEST_NAME: usize = 249;

pub fn check(cx: &Context) -> Check {
    let name = cx.name();
    let is_template = name.contains(['$', '{', '<', '%', '@', '?']);
    let is_legal = name.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it));
    if !is_template && (!is_legal || name.len() > LONGEST_NAME || [".", ".."].contains(&name)) {
        let help = format!(
            "{REFUSED} A name has up to {LONGEST_NAME} ASCII letters, digits, dots, underscores and hyphens."
        );
        cx.report(Report::new("the topic's name is not one that Kafka takes").help(help))?;
    }
    // -1 asks for the broker's default.
    cx.each(
        [PARTITIONS, REPLICATION_FACTOR].into_iter().filter(|it| cx.user_line(it.name).is_some()),
        |key| match cx.get(key) {
            Ok(count @ (0 | ..=-2)) => cx.report(
                Report::new(format!("{} is {count}, but must be at least 1", key.name)).at(key).help(REFUSED),
            ),
            _ => Ok(()),
        },
    )?;
    let is_number = |key: &str| [PARTITIONS.name, REPLICATION_FACTOR.name].contains(&key);
    cx.each(cx.user_lines().filter(|it| !is_number(&it.key) && !it.key.starts_with("confluent.")), |line| {
        if Table::KafkaTopic.has(&line.key) { of_another_release(cx, line) } else { unknown(cx, line) }
    })?;
    // The release is the linked cluster's, so what follows rests on the link.
    cx.linked(Kind::KafkaBroker);
    conflicts::check(cx)
}

fn of_another_release(cx: &Context, line: &Arc<Assignment>) -> Check {
    let (key, version) = (line.key.as_str(), cx.version(Product::Kafka));
    let info = Table::KafkaTopic.key(key).filter(|_| cx.era(key).is_none()).ok_or(Silent::NotApplicable)?;
    cx.linked(Kind::KafkaBroker);
    let message = match (info.eras().iter().find(|it| !version.reaches(it.since)), info.eras().last()) {
        // A patch release may have it earlier than the catalogue's first of its line.
        (Some(era), _) if Table::KafkaTopic.covers(version) && era.since.line() != version.line() => {
            format!("{key} needs Kafka {}, and the cluster has {}", era.since, version.line())
        }
        (None, Some(last)) if let Some(until) = last.until => format!("{key} was removed in Kafka {until}"),
        _ => return Ok(()),
    };
    let help = format!("{REFUSED} Unlike a broker's file, a topic may have no key that its release lacks.");
    cx.report(Report::new(message).on(line).help(help))
}

/// Vendors add keys of their own, so only a known mistake is reported.
fn unknown(cx: &Context, line: &Arc<Assignment>) -> Check {
    let key = line.key.strip_prefix(IN_CONFIG).unwrap_or(&line.key);
    let report = Report::new(format!("a topic has no setting {key}")).on(line);
    let of_number = |number: &&str| *number == key || broker_key(number) == Some(key);
    if [PARTITIONS.name, REPLICATION_FACTOR.name].iter().any(of_number) {
        return cx.report(
            report.help(format!("{REFUSED} Its partitions and replicas are given apart from its config.")),
        );
    }
    let names = || Table::KafkaTopic.keys().iter().map(|it| it.name());
    let in_millis = key.replace(".hours", ".ms").replace(".minutes", ".ms");
    let of_broker = names().find(|it| broker_key(it) == Some(&in_millis) || *it == in_millis);
    let typed = KeyName::new(key);
    let near = || names().filter_map(|it| Some((typed.as_ref()?.difference(&KeyName::new(it)?)?, it))).min();
    if let Some(meant) = of_broker.or_else(|| Some(near()?.1)) {
        let unit = if in_millis == key { "" } else { ", in milliseconds" };
        return cx.report(report.about(meant).help(format!("{REFUSED} Write {meant}{unit}.")));
    }
    let owners = [
        (Table::KafkaBroker, "broker"),
        (Table::KafkaProducer, "producer"),
        (Table::KafkaConsumer, "consumer"),
    ];
    let (_, owner) = owners.iter().find(|it| it.0.has(key)).ok_or(Silent::NotApplicable)?;
    cx.report(report.help(format!("{REFUSED} The key is a {owner}'s.")))
}
