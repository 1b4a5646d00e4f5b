//! A key under `topic.` is no setting of a topic, so the broker refuses Streams' internal topics.

use crate::knowledge::Table;
use crate::knowledge::streams::TOPIC_PREFIX;
use crate::rules::prelude::*;
use crate::spelling::KeyName;

/// Vendors' brokers have topic settings of their own.
const VENDORS: [&str; 3] = ["confluent.", "redpanda.", "remote."];
const REFUSAL: &str =
    "Streams gives every key under `topic.` to its internal topics, and stops when the broker refuses one.";

pub fn check(cx: &Context) -> Check {
    let is_unknown = |key: &str| !Table::KafkaTopic.has(key) && !VENDORS.iter().any(|it| key.starts_with(it));
    let lines = cx.user_lines().filter_map(|it| Some((it, it.key.strip_prefix(TOPIC_PREFIX)?)));
    cx.each(lines.filter(|(_, key)| is_unknown(key)), |(line, key)| {
        let report =
            Report::new(format!("{} reaches the broker as {key}, which no topic has", line.key)).on(line);
        match meant(key) {
            Some(meant) => cx.report(report.help(format!("{REFUSAL} Did you mean {meant}?")).about(&meant)),
            None if line.shared => cx.report(report.level(Level::Note).help(format!(
                "{REFUSAL} The framework hands it this key too, so give the key another name."
            ))),
            None if line.alias.is_some() || cx.is_written_in_code() => cx.report(report.help(REFUSAL)),
            // Applications keep the names of their topics in such a file, and may not pass on all of it.
            None => cx.report(report.level(Level::Note).help(format!(
                "{REFUSAL} If the application hands it this whole file, give the key another name."
            ))),
        }
    })
}

fn meant(key: &str) -> Option<String> {
    let typed = KeyName::new(key)?;
    let near = Table::KafkaTopic
        .keys()
        .iter()
        .filter_map(|it| Some((typed.difference(&KeyName::new(it.name())?)?, it.name())));
    near.min().map(|(_, name)| format!("{TOPIC_PREFIX}{name}"))
}
