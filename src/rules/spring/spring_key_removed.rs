//! A typed key that this Boot no longer binds.

use super::binding;
use crate::knowledge::Table;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    cx.each(binding::read_only_by_boot(cx), |assignment| {
        let key = assignment.key.as_str();
        let info = Table::Spring.key(key).ok_or(Silent::NotApplicable)?;
        let end = info
            .eras()
            .iter()
            .rfind(|era| !era.ignored)
            .and_then(|era| era.until)
            .ok_or(Silent::NotApplicable)?;
        if !cx.version(Product::SpringBoot).reaches(end) || binding::is_bound_by_any_spelling(cx, key) {
            return Ok(());
        }
        let report = Report::new(format!("Spring Boot stopped binding `{key}` in {end}")).on(assignment);
        let dropped = "The line is dropped without a message.";
        cx.report(match cx.era(key).and_then(|era| era.replacement()) {
            Some(new) => binding::advise_key(
                cx,
                report.help(format!("{dropped} `{new}` replaces it.")),
                assignment,
                new,
            ),
            None => report.help(dropped).remove(assignment),
        })
    })
}
