//! A key under `spring.kafka` that no release of Boot binds.

use std::collections::HashSet;

use super::{binding, meant};
use crate::knowledge::Table;
use crate::model::RemarkKind;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if !Table::Spring.covers(cx.version(Product::SpringBoot)) {
        return Ok(());
    }
    let unread = binding::remarked(cx.component, |it| matches!(it, RemarkKind::NotReadByCode));
    let unread: HashSet<_> = unread.map(|it| &it.key).collect();
    // A heading with nothing under it sets nothing.
    let unbound = binding::left_to_boot(cx.component)
        .filter(|it| !Table::Spring.has(&it.key) && !binding::is_map_entry(&it.key) && !it.value.is_empty());
    cx.each(unbound, |assignment| {
        let meant = meant::key(cx, &assignment.key);
        let question = meant.as_ref().map(|key| format!("; did you mean `{key}`?")).unwrap_or_default();
        let report =
            Report::new(format!("Spring Boot does not bind `{}`{question}", assignment.key)).on(assignment);
        let report = match unread.contains(&assignment.key) {
            true => report.help("This module's source does not read it either, so it has no effect."),
            false => {
                report.level(Level::Note).help("It has no effect unless the application reads it itself.")
            }
        };
        cx.report(match meant {
            Some(key) => binding::advise_key(cx, report, assignment, &key),
            None => report,
        })
    })
}
