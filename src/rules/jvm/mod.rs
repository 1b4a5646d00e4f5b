//! Rules for JVM flags and memory.

mod direct_memory_over_half_limit;
mod memory;
mod memory_over_limit;

pub(super) const RULES: &[super::Rule] =
    &[rule!(direct_memory_over_half_limit: Jvm), rule!(memory_over_limit: Jvm)];
