//! A key that still works, but that upstream means to remove.

use super::names::{advise_replacement, is_stock, shipped_eras};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    cx.each(cx.user_lines(), |assignment| {
        let (kind, key) = (cx.kind(), assignment.key.as_str());
        let info = kind.key_info(key).ok_or(Silent::NotApplicable)?;
        // What upstream's newest file still sets would be a note on every config.
        let still_shipped = || {
            shipped_eras(kind, key)
                .any(|era| era.until.is_none() && era.shipped().is_some_and(|it| !it.is_empty()))
        };
        if !cx.era(key).is_some_and(|era| era.deprecated) || is_stock(kind, assignment) || still_shipped() {
            return Ok(());
        }
        let fate = if kind == Kind::KafkaTopic { "refuse" } else { "ignore" };
        let help = match info.eras().iter().rfind(|era| !era.unread).and_then(|era| era.until) {
            Some(until) => format!("{} {until} {fate}s it.", kind.product()),
            None => format!("A later release may {fate} it."),
        };
        cx.report(advise_replacement(
            cx,
            Report::new(format!("{key} is deprecated")).on(assignment),
            assignment,
            info,
            &help,
        ))
    })
}
