//! A key that earlier releases read, and this one ignores.

use std::sync::Arc;

use super::library_key::{self, Fault};
use super::names::{advise_replacement, is_application_file, keys_of_other_releases};
use crate::knowledge::{KeyInfo, Version};
use crate::model::Assignment;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if let Some(library) = cx.library() {
        return library_key::check(cx, library, Fault::Removed);
    }
    // A topic refuses the key, which is another rule's finding.
    if is_application_file(cx) || cx.kind() == Kind::KafkaTopic {
        return Ok(());
    }
    cx.each(keys_of_other_releases(cx), |(assignment, info)| {
        let product = cx.kind().product_of(info.name());
        let removal = removal(info, cx.version(product)).ok_or(Silent::NotApplicable)?;
        if let Some(report) = of_another_mirror_connector(cx, assignment) {
            return cx.report(report);
        }
        // Tools that hold a client of no clear role read `zookeeper.connect` and its like themselves.
        let may_be_read_by_tool = cx.kind() == Kind::KafkaClient && info.eras().is_empty();
        if may_be_read_by_tool || needs_migration(cx, removal) || confluent_keeps(cx, info.name()) {
            return Ok(());
        }
        let message = format!("{} was removed in {product} {removal}, and does nothing", info.name());
        let help = format!(
            "With this line {} still starts, but runs as if it were absent.",
            cx.kind().facts().subject
        );
        let report = advise_replacement(cx, Report::new(message).on(assignment), assignment, info, &help);
        let report = if loses_nothing(cx, assignment, info) { report.level(Level::Note) } else { report };
        // Without a successor in place, the line is the only record of what was wanted.
        let spent = info.replacement().is_none_or(|key| cx.user_line(key).is_some());
        cx.report(if spent { report.remove(assignment) } else { report })
    })
}

/// MirrorMaker's connectors once shared their keys. One that another of them still reads is not removed.
fn of_another_mirror_connector(cx: &Context, assignment: &Arc<Assignment>) -> Option<Report> {
    const CONNECTORS: [(Kind, &str); 3] = [
        (Kind::MirrorSourceConnector, "source"),
        (Kind::MirrorCheckpointConnector, "checkpoint"),
        (Kind::MirrorHeartbeatConnector, "heartbeat"),
    ];
    CONNECTORS.iter().find(|it| it.0 == cx.kind())?;
    let (key, version) = (assignment.key.as_str(), cx.version(Product::Kafka));
    let (kind, name) =
        CONNECTORS.into_iter().find(|it| it.0.era(key, version).is_some_and(|era| !era.unread))?;
    let report = Report::new(format!("{key} is a setting of the {name} connector, and does nothing here"))
        .on(assignment);
    Some(match cx.each_linked(kind).any(|it| it.has(key)) {
        true => report.level(Level::Note).help("That connector has it too."),
        false => report.help(format!("Set it in the {name} connector's config.")),
    })
}

/// Its successor is set, or it names the converter that Connect now always uses for its own topics.
fn loses_nothing(cx: &Context, assignment: &Assignment, info: &KeyInfo) -> bool {
    let is_converter = ["internal.key.converter", "internal.value.converter"].contains(&info.name());
    info.replacement().is_some_and(|key| cx.user_line(key).is_some())
        || (is_converter && assignment.value.as_str().trim() == "org.apache.kafka.connect.json.JsonConverter")
}

/// The release that dropped the key, unless a later one has it again.
fn removal(info: &KeyInfo, version: Version) -> Option<Version> {
    let last_read = info.eras().iter().rfind(|era| !era.unread);
    last_read.map_or(info.until, |era| era.until).filter(|&until| version.reaches(until))
}

/// A broker that has no KRaft role does not start at all on 4.0, which is another rule's finding.
fn needs_migration(cx: &Context, removal: Version) -> bool {
    let has_role = cx.line("process.roles").is_some_and(|it| !it.value.trim().is_empty());
    let uses_zookeeper = || cx.keys().any(|key| key.starts_with("zookeeper."));
    cx.kind() == Kind::KafkaBroker && removal.since("4.0") && !has_role && uses_zookeeper()
}

/// Confluent Server, which shows by its own keys, encrypts the credentials of cluster links with these.
fn confluent_keeps(cx: &Context, key: &str) -> bool {
    key.starts_with("password.encoder.") && cx.keys().any(|it| it.starts_with("confluent."))
}
