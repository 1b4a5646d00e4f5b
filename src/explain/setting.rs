//! What is known of one setting.

use std::collections::BTreeSet;

use super::history::history;
use super::markdown::{code, codes, section};
use super::places::places;
use super::{rule, ties};
use crate::knowledge::{notes, spring};
use crate::model::Kind;

/// One kind for each table of the catalogue that rules read.
pub const KINDS: [Kind; 7] = [
    Kind::KafkaConsumer,
    Kind::KafkaProducer,
    Kind::KafkaBroker,
    Kind::Spring,
    Kind::PulsarBroker,
    Kind::Bookie,
    Kind::Jvm,
];

/// Every setting, by its upstream name.
pub fn settings() -> Vec<(Kind, String)> {
    KINDS.into_iter().flat_map(|kind| keys(kind).into_iter().map(move |key| (kind, key))).collect()
}

pub fn keys(kind: Kind) -> BTreeSet<String> {
    let catalogued = kind.tables()[0].keys().iter().filter_map(|key| match key.eras.last() {
        Some(era) => Some(kind.setting_name(key.name, era)),
        None => (kind != Kind::Jvm).then(|| key.name.to_owned()),
    });
    catalogued.chain(notes::of(kind.to_string()).map(|(key, _)| key.to_owned())).collect()
}

/// The catalogue has no record of a JVM's `-X` options and system properties, so any of those counts.
pub fn exists(kind: Kind, key: &str) -> bool {
    kind.key_info(key).is_some() || (kind == Kind::Jvm && key.starts_with('-') && !key.starts_with("-XX:"))
}

pub fn note(kind: Kind, key: &str) -> Option<&'static str> {
    let own = notes::of(kind.to_string()).find(|(name, _)| *name == key).map(|(_, note)| note);
    // A key that both clients have is noted once, for the consumer.
    let own = if kind == Kind::KafkaProducer { own.or_else(|| note(Kind::KafkaConsumer, key)) } else { own };
    own.or_else(|| client_properties(kind, key).into_iter().find_map(|(kind, key)| note(kind, key)))
}

/// The client properties that a key of Spring's sets.
pub fn client_properties(kind: Kind, key: &str) -> Vec<(Kind, &str)> {
    let Some(property) = spring::client_key(key).filter(|_| kind == Kind::Spring) else { return Vec::new() };
    [(Kind::KafkaConsumer, spring::PRODUCER_GROUP), (Kind::KafkaProducer, spring::CONSUMER_GROUP)]
        .into_iter()
        .filter(|(client, other_group)| !key.starts_with(other_group) && exists(*client, property))
        .map(|(client, _)| (client, property))
        .collect()
}

/// `key` is an upstream name; `kind` may be any component's.
pub fn setting(kind: Kind, key: &str) -> String {
    let speaks_for = |own: &Kind| kind.tables().contains(&own.tables()[0]) && exists(*own, key);
    let kind = KINDS.into_iter().find(speaks_for).unwrap_or(kind);
    let mut text = format!("# {} ({kind})\n\n", code(key));
    text.extend(note(kind, key).map(|note| format!("{note}\n\n")));
    let properties = client_properties(kind, key);
    text.extend(properties.first().map(|(_, key)| format!("It sets the client property {}.\n\n", code(key))));
    text.extend(kind.key_info(key).map(|info| section("By release", &history(kind.product(), info))));
    // What Spring passes on is judged, and has its default, as the client's property.
    let (judged, name) = properties.first().copied().unwrap_or((kind, key));
    if let Some(info) = judged.key_info(name).filter(|_| judged != kind) {
        text += &section(&format!("{} by release", code(name)), &history(judged.product(), info));
    }
    text += &section("Where to write it", &places(judged, name));
    let mut pages = ties::rules_of(kind, key);
    pages.extend(properties.iter().flat_map(|&(kind, key)| ties::rules_of(kind, key)));
    let lines: indexmap::IndexSet<String> = pages.into_iter().map(|it| rule::item(it) + "\n").collect();
    text += &section("Rules", &lines.into_iter().collect::<String>());
    text += &section("Judged together with", &codes(ties::related(judged, name)));
    text + &format!("Upstream's documentation: <{}>\n", reference(judged))
}

fn reference(kind: Kind) -> &'static str {
    match kind {
        Kind::KafkaConsumer => "https://kafka.apache.org/documentation.html#consumerconfigs",
        Kind::KafkaProducer | Kind::KafkaClient => "https://kafka.apache.org/documentation/#producerconfigs",
        Kind::KafkaBroker => "https://kafka.apache.org/documentation/#brokerconfigs",
        Kind::Spring => "https://docs.spring.io/spring-boot/appendix/application-properties/index.html",
        Kind::PulsarBroker | Kind::PulsarNamespace | Kind::PulsarTopic => "https://pulsar.apache.org",
        Kind::Bookie => "https://bookkeeper.apache.org/docs/reference/config",
        Kind::Jvm => "https://docs.oracle.com/en/java/javase/17/docs/specs/man/java.html",
    }
}
