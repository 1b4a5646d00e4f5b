//! A key of another component, which this one ignores.

use super::library_key::{self, Fault};
use super::names::{can_move, is_application_file, is_catalogued};
use crate::knowledge::Table;
use crate::model::Assignment;
use crate::model::derived::topic::broker_key;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if let Some(library) = cx.library() {
        return library_key::check(cx, library, Fault::Misplaced);
    }
    let kind = cx.kind();
    if kind == Kind::KafkaTopic {
        return Ok(());
    }
    if is_application_file(cx) {
        return Ok(());
    }
    cx.each(cx.user_lines().filter(|it| kind.key_info(&it.key).is_none()), |assignment| {
        let key = assignment.key.as_str();
        let (table, owner) = owner(cx, assignment).ok_or(Silent::NotApplicable)?;
        if !is_catalogued(cx) || assignment.value.trim().is_empty() {
            return Ok(());
        }
        let mut report =
            Report::new(format!("{key} is {owner} setting, and does nothing here")).on(assignment);
        if may_be_application_key(cx, assignment, table) || is_leftover(cx, key) {
            report = report.level(Level::Note);
        }
        cx.report(match counterpart(cx, key) {
            Some(own) if can_move(cx, assignment, own) => {
                report.help("It has another name here.").rename(assignment, own)
            }
            Some(own) if cx.user_line(own).is_none() => {
                report.help(format!("Its name here is {own}.")).about(own)
            }
            _ => report.help(format!("It takes effect only in {owner} configuration.")),
        })
    })
}

/// The component that reads a key which this one does not know.
fn owner(cx: &Context, assignment: &Assignment) -> Option<(Table, &'static str)> {
    use Table::*;
    const CONSUMER: (Table, &str) = (KafkaConsumer, "a consumer's");
    const PRODUCER: (Table, &str) = (KafkaProducer, "a producer's");
    const BROKER: (Table, &str) = (KafkaBroker, "a broker's");
    const TOPIC: (Table, &str) = (KafkaTopic, "a topic's");
    const STREAMS: (Table, &str) = (KafkaStreams, "a Streams application's");
    // The second list has the readers that are handed the same settings, or the same file.
    let (owners, companions): (&[_], &[Table]) = match (cx.kind(), assignment.shared) {
        (kind, true) if kind.is_client() && kind.product() == Product::Kafka => {
            (&[BROKER, TOPIC], &[KafkaConsumer, KafkaProducer, KafkaAdmin, KafkaStreams])
        }
        (_, true) => return None,
        (Kind::KafkaConsumer, _) => (&[PRODUCER, BROKER, TOPIC, STREAMS], &[KafkaAdmin]),
        (Kind::KafkaProducer, _) => (&[CONSUMER, BROKER, TOPIC, STREAMS], &[KafkaAdmin]),
        (Kind::KafkaClient, _) => (&[BROKER, TOPIC], &[KafkaStreams]),
        (Kind::KafkaBroker, _) => (&[TOPIC, PRODUCER, CONSUMER], &[KafkaAdmin]),
        (Kind::PulsarBroker, _) => (&[(Bookie, "a bookie's")], &[PulsarProxy]),
        (Kind::Bookie, _) => (&[(PulsarBroker, "a Pulsar broker's")], &[BookkeeperClient, PulsarBookieFile]),
        _ => return None,
    };
    let key = assignment.key.as_str();
    let owner = owners.iter().copied().find(|&(table, _)| is_current(table, key))?;
    (!companions.iter().any(|table| table.has(key))).then_some(owner)
}

/// Names that were dropped, such as `port`, are too likely to be someone else's.
fn is_current(table: Table, key: &str) -> bool {
    let last = table.key(key).and_then(|info| info.eras().last());
    last.is_some_and(|era| era.until.is_none() && !era.unread)
}

/// Code that creates topics may read their settings from the client's file. A key that a topic shares with the
/// broker, as `min.insync.replicas`, is the known mistake.
fn may_be_application_key(cx: &Context, assignment: &Assignment, owner: Table) -> bool {
    let mistaken = is_current(Table::KafkaTopic, &assignment.key) && owner == Table::KafkaBroker;
    cx.kind().is_client()
        && assignment.alias.is_none()
        && matches!(owner, Table::KafkaBroker | Table::KafkaTopic | Table::KafkaStreams)
        && !mistaken
        && counterpart(cx, &assignment.key).is_none()
}

/// A line that came along with a block copied from the other kind of client, and from which nothing is expected.
fn is_leftover(cx: &Context, key: &str) -> bool {
    match (cx.kind(), key.split_once('.')) {
        (Kind::KafkaProducer, Some(("group", "id"))) => true,
        (Kind::KafkaProducer, Some((part, "deserializer"))) => {
            cx.user_line(&format!("{part}.serializer")).is_some()
        }
        (Kind::KafkaConsumer, Some((part, "serializer"))) => {
            cx.user_line(&format!("{part}.deserializer")).is_some()
        }
        _ => false,
    }
}

/// This component's own key for the same thing.
fn counterpart(cx: &Context, key: &str) -> Option<&'static str> {
    match (cx.kind(), key) {
        (Kind::KafkaBroker, _) => broker_key(key).filter(|_| Table::KafkaTopic.has(key)),
        (Kind::KafkaProducer, "message.max.bytes" | "max.message.bytes") => Some("max.request.size"),
        (Kind::KafkaConsumer, "auto.create.topics.enable") => Some("allow.auto.create.topics"),
        _ => None,
    }
}
