//! What surrounds a client: who builds it, and the broker that it talks to.

use crate::knowledge::keys::producer::COMPRESSION_TYPE;
use crate::knowledge::{Implementation, Key, Role, Value};
use crate::rules::prelude::*;

/// Whether more than the lack of other signs says that the Java client reads this.
pub fn surely_java(client: &Reader) -> bool {
    let shown = || client.kind().implementation_shown_by(&client.keys().collect::<Vec<_>>());
    client.is_packaged()
        || client.is_written_in_code()
        || built_by_framework(client)
        || client.kind().role() == Role::Processor
        || client.is_part_of_worker()
        || client.is_part_of_streams()
        || shown() == Some(Implementation::Java)
}

pub fn built_by_framework(client: &Reader) -> bool {
    let hosts = [Kind::Spring, Kind::Micronaut, Kind::QuarkusIncoming, Kind::QuarkusOutgoing];
    hosts.into_iter().any(|kind| client.linked(kind).is_some())
}

pub fn built_by_spring(client: &Reader) -> bool {
    client.linked(Kind::Spring).is_some()
}

/// Whether the config gives the key a value that is not blank.
pub fn filled_in(client: &Reader, key: &str) -> Result<bool, Silent> {
    if !client.has(key) || client.era(key).is_none() {
        return Ok(false);
    }
    Ok(client.text(key)?.is_some_and(|text| !text.is_empty()))
}

/// Whether records may shrink on their way to the broker. A library with no such key chooses for itself.
pub fn may_compress(producer: &Reader) -> Result<bool, Silent> {
    let codec = producer.quietly(|| producer.optional(COMPRESSION_TYPE))?;
    Ok(!producer.knows(COMPRESSION_TYPE) || codec.is_some_and(|it| !it.eq_ignore_ascii_case("none")))
}

/// A limit that the broker imposes on its clients.
pub struct Limit<T> {
    pub value: T,
    /// It is the linked broker's own, and not merely the default.
    pub seen: bool,
    /// It is among the finding's evidence, so advice on its key goes to the broker.
    pub is_evidence: bool,
    key: &'static str,
}

impl<T: Value + std::fmt::Display> Limit<T> {
    pub fn read(client: &Reader, key: Key<T>) -> Result<Self, Silent> {
        let broker = client.linked(Kind::KafkaBroker);
        // A default is no evidence for having been seen from afar: the finding keeps its fingerprint when the
        // broker's file comes into sight.
        let is_evidence = broker.is_some_and(|it| client.is_beside(&it) || it.is_set(key));
        let value = match broker {
            Some(broker) if is_evidence => broker.get(key)?,
            Some(broker) => client.quietly(|| broker.get(key))?,
            None => {
                // The client's version says nothing of the broker's.
                let newest = Product::Kafka.releases().last().map(|release| release.version);
                let era = newest.and_then(|version| Kind::KafkaBroker.era(key.name, version));
                era.and_then(|era| key.parse(era.default()?)).ok_or(Silent::NotApplicable)?
            }
        };
        Ok(Self { value, seen: broker.is_some(), is_evidence, key: key.name })
    }

    /// Reports that `what` breaks the limit: at the page's level if the broker is seen, else at `unseen`.
    pub fn broken(&self, what: &str, unseen: Level) -> Report {
        let Self { value, key, .. } = self;
        match self.seen {
            true => Report::new(format!("{what} the broker's {key} of {value}")).about(key),
            false => {
                Report::new(format!("{what} a broker's default {key} of {value}")).about(key).level(unseen)
            }
        }
    }
}
