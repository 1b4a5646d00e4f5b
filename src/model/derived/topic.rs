//! A Kafka topic takes each value that it does not set from its brokers.

use super::Derived;
use crate::knowledge::keys::topic::{PARTITIONS, REPLICATION_FACTOR};
use crate::knowledge::{Product, Table};
use crate::model::{ClusterRef, Kind, Reader, Silent};
use crate::source::Doubt;

/// A topic's key and the broker's default for it, where that is not the same name, alone or after `log.` or `log.cleaner.`.
const BROKER_DEFAULTS: [(&str, &str); 10] = [
    ("file.delete.delay.ms", "log.segment.delete.delay.ms"),
    ("flush.messages", "log.flush.interval.messages"),
    ("flush.ms", "log.flush.interval.ms"),
    ("max.message.bytes", "message.max.bytes"),
    ("min.cleanable.dirty.ratio", "log.cleaner.min.cleanable.ratio"),
    ("segment.index.bytes", "log.index.size.max.bytes"),
    ("segment.jitter.ms", "log.roll.jitter.ms"),
    ("segment.ms", "log.roll.ms"),
    (PARTITIONS.name, "num.partitions"),
    (REPLICATION_FACTOR.name, "default.replication.factor"),
];

/// The broker's key that gives a topic's its default.
pub fn broker_key(key: &str) -> Option<&'static str> {
    let listed = BROKER_DEFAULTS.iter().find(|(topic, _)| *topic == key).map(|it| it.1);
    let prefixed = |prefix: &&str| Some(Table::KafkaBroker.key(&format!("{prefix}{key}"))?.name());
    listed.or_else(|| ["log.", "log.cleaner.", ""].iter().find_map(prefixed))
}

pub(super) fn derive(topic: &Reader, key: &str) -> Derived {
    let Some(default) = broker_key(key) else { return Ok(None) };
    if let Some(broker) = topic.linked(Kind::KafkaBroker) {
        return broker.text(default);
    } else if matches!(topic.component.cluster, Some(ClusterRef::Managed)) || !Table::KafkaTopic.has(key) {
        return Err(Silent::NotApplicable);
    }
    topic.rest_on(Some(&Doubt::Assumed(format!("the cluster keeps Kafka's default for {default}").into())));
    let version = topic.version(Product::Kafka);
    let of = |key: &str| Table::KafkaBroker.era(key, version)?.default();
    let from_hours =
        || Some((of(&default.replace(".ms", ".hours"))?.parse::<i64>().ok()? * 3_600_000).to_string());
    Ok(of(default).map(String::from).or_else(from_hours))
}
