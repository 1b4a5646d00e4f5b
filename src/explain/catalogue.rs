//! The settings that can be explained, and our note on each.

use std::collections::BTreeSet;

use crate::knowledge::{notes, pulsar_client, spring};
use crate::model::Kind;

/// Every setting, by its upstream name.
pub fn settings() -> Vec<(Kind, String)> {
    Kind::catalogued().flat_map(|kind| keys(kind).into_iter().map(move |key| (kind, key))).collect()
}

pub fn keys(kind: Kind) -> BTreeSet<String> {
    let catalogued = kind.tables()[0].keys().iter().filter_map(|key| match key.eras().last() {
        Some(era) => Some(kind.setting_name(key.name(), era)),
        None => (kind != Kind::Jvm).then(|| key.name().to_owned()),
    });
    catalogued.chain(notes::of(kind.to_string()).map(|(key, _)| key.to_owned())).collect()
}

/// The catalogue has no record of a JVM's `-X` options and system properties, so any of those counts.
pub fn exists(kind: Kind, key: &str) -> bool {
    kind.key_info(key).is_some() || (kind == Kind::Jvm && key.starts_with('-') && !key.starts_with("-XX:"))
}

pub fn note(kind: Kind, key: &str) -> Option<&'static str> {
    let own = notes::of(kind.to_string()).find(|(name, _)| *name == key).map(|(_, note)| note);
    // A key that several clients have is noted once, for the consumer.
    let own = if matches!(kind, Kind::KafkaProducer | Kind::KafkaStreams) {
        own.or_else(|| note(Kind::KafkaConsumer, key))
    } else {
        own
    };
    let own =
        if kind == Kind::PulsarProducer { own.or_else(|| note(Kind::PulsarConsumer, key)) } else { own };
    own.or_else(|| client_properties(kind, key).into_iter().find_map(|(kind, key)| note(kind, key)))
}

/// The client properties that a key of Spring's sets.
pub fn client_properties(kind: Kind, key: &str) -> Vec<(Kind, &str)> {
    if let Some(set) = pulsar_client::key_of_spring(key) {
        return vec![set];
    }
    let Some(property) = spring::client_key(key).filter(|_| kind == Kind::Spring) else { return Vec::new() };
    if key.starts_with(spring::STREAMS_GROUP) && exists(Kind::KafkaStreams, property) {
        return vec![(Kind::KafkaStreams, property)];
    }
    [(Kind::KafkaConsumer, spring::PRODUCER_GROUP), (Kind::KafkaProducer, spring::CONSUMER_GROUP)]
        .into_iter()
        .filter(|(client, other_group)| !key.starts_with(other_group) && exists(*client, property))
        .map(|(client, _)| (client, property))
        .collect()
}
