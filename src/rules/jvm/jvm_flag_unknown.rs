//! No release of Java has this flag.

use super::fault::{self, Fault, REFUSED, quote};
use super::options;
use super::options::catalogue_name;
use crate::knowledge::{Table, Type};
use crate::model::Assignment;
use crate::rules::prelude::*;
use crate::spelling;

/// A name within so many edits of a real one is a slip, not another vendor's flag.
const MOST_EDITS: usize = 2;

pub fn check(cx: &Context) -> Check {
    fault::each(cx, |flag, fault| {
        let Fault::Unknown = fault else { return Ok(()) };
        let (start, near) = (options::miswritten(&flag.key), nearest(cx, flag));
        let edits = |name: &str| {
            strsim::osa_distance(&name.to_lowercase(), &catalogue_name(&flag.key).to_lowercase())
        };
        let slip = near.filter(|name| edits(name) <= MOST_EDITS);
        let hint = start.map(|start| format!("; it must start with `{start}`"));
        let hint = hint.or(near.map(|name| format!("; did you mean `{name}`?"))).unwrap_or_default();
        let report = Report::new(format!("{} is not a flag of the JVM{hint}", quote(flag))).on(flag);
        let is_slip = start.is_some() || slip.is_some();
        let report = if fault::is_lenient(cx)? {
            let level = if is_slip { Level::Warning } else { Level::Note };
            report.level(level).help("The JVM is told to ignore such flags, so it does nothing.")
        } else if is_slip || !fault::is_guessed(cx) {
            report.help(REFUSED)
        } else {
            report.level(Level::Warning).help("OpenJDK's builds of Java 8 and later refuse to start with it.")
        };
        let prefix = if flag.key.starts_with("-XX:+") { "-XX:+" } else { "-XX:" };
        cx.report(
            slip.into_iter().fold(report, |report, name| report.rename(flag, &format!("{prefix}{name}"))),
        )
    })
}

/// The nearest `-XX` flag of the same shape: a switch for a switch.
fn nearest(jvm: &Reader, flag: &Assignment) -> Option<&'static str> {
    let (java, is_switch) = (jvm.version(Product::Java), flag.key.starts_with("-XX:+"));
    let fitting = Table::Jvm.keys().iter().filter(|key| {
        key.era(java).and_then(|era| era.value_type).is_some_and(|it| (it == Type::Boolean) == is_switch)
    });
    spelling::nearest(catalogue_name(&flag.key), fitting.map(|key| key.name()))
        .filter(|_| flag.key.starts_with("-XX:"))
}
