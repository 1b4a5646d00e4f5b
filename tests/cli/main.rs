//! End-to-end tests: each runs the binary on a scratch project. They share one test binary, which links once.

mod bookie_rules;
mod build_versions;
mod cases;
mod check;
mod compose;
mod conf;
mod config;
mod docs;
mod fix;
mod generic_rules;
mod helm;
mod images;
mod java;
mod jvm;
mod jvm_rules;
mod kafka_broker_rules;
mod kafka_client_rules;
mod kubernetes;
mod picker;
mod policies;
mod pulsar_rules;
mod spring;
mod spring_rules;
mod support;
mod tune;
mod tune_properties;
