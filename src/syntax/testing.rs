//! What the parsers' tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::source::{SourceFile, Text};

pub fn text(content: &str) -> Text {
    // The mark in front keeps one that opens `content` from being taken off.
    Text::whole(&SourceFile::decode("test", format!("\u{feff}{content}").as_bytes()))
}

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
