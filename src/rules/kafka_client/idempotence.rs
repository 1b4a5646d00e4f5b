//! What an idempotent producer requires, shared by the rules that must not repeat one another.

use crate::knowledge::Key;
use crate::knowledge::keys::producer::*;
use crate::model::derived::producer::{MAX_IDEMPOTENT_IN_FLIGHT, idempotent_by_default, waits_for_all};
use crate::rules::prelude::*;

/// A setting that rules idempotence out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    Acks,
    Retries,
    InFlight,
}

impl Obstacle {
    pub const ALL: [Self; 3] = [Self::Acks, Self::Retries, Self::InFlight];

    pub fn key(self) -> &'static str {
        match self {
            Self::Acks => ACKS.name,
            Self::Retries => RETRIES.name,
            Self::InFlight => MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION.name,
        }
    }

    /// Only a value that is set stands in the way: a default gives way to idempotence.
    pub fn is_present(self, producer: &Reader) -> Result<bool, Silent> {
        Ok(producer.line(producer.own_key(self.key())).is_some()
            && match self {
                Self::Acks => !waits_for_all(&producer.get(ACKS)?),
                Self::Retries => producer.get(RETRIES)? == 0,
                Self::InFlight => {
                    producer.get(MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION)? > most_in_flight(producer)
                }
            })
    }

    /// What asks for idempotence so firmly that this obstacle stops the producer, if anything does.
    pub fn refused_for(self, producer: &Reader) -> Result<Option<&'static str>, Silent> {
        if producer.is_set(ENABLE_IDEMPOTENCE) {
            return Ok(producer.get(ENABLE_IDEMPOTENCE)?.then_some("enable.idempotence=true"));
        }
        if producer.is_set(TRANSACTIONAL_ID) {
            return Ok(Some("a transactional.id"));
        }
        let by_default = self == Self::InFlight && producer.version(Product::Kafka).since("4.0");
        Ok(by_default.then_some("idempotence, which is on by default,"))
    }

    /// Whether the producer starts in spite of this obstacle.
    pub fn is_tolerated(self, producer: &Reader) -> Result<bool, Silent> {
        if producer.library().is_some() {
            return Ok(
                self.is_present(producer)? && !producer.is_refused_over(Key::<String>::new(self.key(), 1))
            );
        }
        Ok(self.is_present(producer)? && producer.quietly(|| self.refused_for(producer))?.is_none())
    }
}

pub fn most_in_flight(producer: &Reader) -> i64 {
    if producer.library().is_none() && producer.version(Product::Kafka).before("1.0") {
        1
    } else {
        MAX_IDEMPOTENT_IN_FLIGHT
    }
}

/// Whether an obstacle switches off an idempotence that the producer would otherwise have.
pub fn is_switched_off(producer: &Reader) -> bool {
    let by_default = || match producer.library().and_then(|it| it.concept(ENABLE_IDEMPOTENCE.name)) {
        Some(concept) => {
            producer
                .era(concept.key())
                .and_then(|era| era.default())
                .is_some_and(|it| concept.shared(it) == "true")
                && producer.aside(|it| it.get(ENABLE_IDEMPOTENCE)) == Ok(false)
        }
        None => producer.library().is_none() && idempotent_by_default(producer.version(Product::Kafka)),
    };
    !producer.is_set(ENABLE_IDEMPOTENCE) && by_default()
}

/// Ends a rule's help with that side effect, where it applies.
pub fn with_side_effect(producer: &Reader, report: Report, help: &str) -> Report {
    match is_switched_off(producer) {
        true => report
            .about(producer.key_name(ENABLE_IDEMPOTENCE))
            .help(format!("{help} It also switches idempotence off.")),
        false => report.help(help),
    }
}
