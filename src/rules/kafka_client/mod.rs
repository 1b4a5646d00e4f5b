//! Rules for Kafka's Java consumer and producer.

mod budget;
mod group;
mod heartbeat_not_below_session;
mod heartbeat_session_ratio;
mod poll_budget_exceeded;
mod poll_budget_tight;
mod poll_budget_untuned;

pub(super) const RULES: &[super::Rule] = &[
    rule!(heartbeat_not_below_session: KafkaConsumer),
    rule!(heartbeat_session_ratio: KafkaConsumer),
    rule!(poll_budget_exceeded: KafkaConsumer),
    rule!(poll_budget_tight: KafkaConsumer),
    rule!(poll_budget_untuned: KafkaConsumer),
];
