//! Rules for the Kafka broker.

pub(super) const RULES: &[super::Rule] = &[];
