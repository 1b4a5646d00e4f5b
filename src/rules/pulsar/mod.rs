//! Rules for the Pulsar broker.

mod backlog;
mod backlog_quota_missing;
mod message_ttl_missing;

pub(super) const RULES: &[super::Rule] =
    &[rule!(backlog_quota_missing: PulsarBroker), rule!(message_ttl_missing: PulsarBroker)];
