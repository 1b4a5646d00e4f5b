//! A typed key that only a later Boot binds.

use super::binding;
use crate::knowledge::Table;
use crate::knowledge::spring::{client_key, map_entry_for};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    cx.each(binding::read_only_by_boot(cx), |assignment| {
        let key = assignment.key.as_str();
        let first =
            Table::Spring.key(key).and_then(|info| info.eras().first()).ok_or(Silent::NotApplicable)?.since;
        let boot = cx.version(Product::SpringBoot);
        if boot.reaches(first) || !Table::Spring.covers(boot) || binding::is_bound_by_any_spelling(cx, key) {
            return Ok(());
        }
        let report = Report::new(format!("Spring Boot binds `{key}` only from {first}, and this is {boot}"))
            .on(assignment);
        let report = client_key(key).into_iter().fold(report, Report::about);
        let Some(entry) = map_entry_for(key) else {
            return cx.report(report.help("The line is dropped without a message."));
        };
        let report =
            report.help(format!("The line is dropped without a message. `{entry}` works on this release."));
        // The map takes Kafka's own unit.
        let era = Table::Spring.era(key, first).ok_or(Silent::NotApplicable)?;
        cx.report(match crate::model::value::read(Kind::Spring, key, era, &assignment.value) {
            Ok(Some(value)) if value != assignment.value.as_str() && cx.line(&entry).is_none() => {
                report.remove(assignment).set_text(&entry, value)
            }
            _ => binding::advise_key(cx, report, assignment, &entry),
        })
    })
}
