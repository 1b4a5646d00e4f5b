//! The rules: one file each, in a folder per product. docs/adding-a-rule.md shows how to write one.

/// One registry line: the rule's module, which names its page, and the kinds that it judges.
macro_rules! rule {
    ($module:ident: $($kind:ident)|+) => {
        crate::rules::Rule {
            page: &crate::knowledge::pages::$module,
            kinds: &[$(crate::model::Kind::$kind),+],
            check: $module::check,
        }
    };
}

pub mod bookie;
mod context;
mod describe;
mod durability;
mod finding;
mod generic;
pub mod jvm;
mod kafka_broker;
pub mod kafka_client;
pub mod pulsar;
mod report;
mod spring;

#[cfg(test)]
pub mod page_tests;

pub use context::{Check, Context};
pub use finding::{Finding, Intent, Label};

use crate::knowledge::Page;
use crate::model::Kind;

pub struct Rule {
    pub page: &'static Page,
    pub kinds: &'static [Kind],
    pub check: fn(&Context) -> Check,
}

pub fn all() -> impl Iterator<Item = &'static Rule> {
    generic::RULES.iter().chain(particular())
}

/// The rules about certain settings, as against those that judge any key.
pub fn particular() -> impl Iterator<Item = &'static Rule> {
    [kafka_client::RULES, kafka_broker::RULES, spring::RULES, pulsar::RULES, bookie::RULES, jvm::RULES]
        .into_iter()
        .flatten()
}

/// What nearly every rule needs.
mod prelude {
    pub use super::report::Report;
    pub use super::{Check, Context};
    pub use crate::knowledge::{Duration, Level, Product, Size};
    pub use crate::model::{Kind, Reader, Silent, facts};
}
