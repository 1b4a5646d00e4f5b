//! Rules for Spring Boot's binding and Spring Kafka's listener containers.

pub(super) const RULES: &[super::Rule] = &[];
