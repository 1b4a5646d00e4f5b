//! Rules that hold for any key, and follow from the catalogue.

mod invalid_value;
mod slip;
mod wording;

pub(super) const RULES: &[super::Rule] = &[
    rule!(invalid_value: KafkaConsumer | KafkaProducer | KafkaClient | KafkaBroker | Spring | PulsarBroker | Bookie),
];
