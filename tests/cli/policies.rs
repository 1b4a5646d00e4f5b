//! Pulsar's namespace policies.
