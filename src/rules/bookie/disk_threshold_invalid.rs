//! The full-disk threshold is no fraction, or lies below the warning threshold or the low-water mark.

use super::disk::{exceeds, is_share, step_below};
use crate::knowledge::Key;
use crate::knowledge::keys::bookie::{
    DISK_USAGE_LWM_THRESHOLD, DISK_USAGE_THRESHOLD, DISK_USAGE_WARN_THRESHOLD,
};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let full = cx.get(DISK_USAGE_THRESHOLD)?;
    if !is_share(full) {
        let report = Report::new(format!("diskUsageThreshold is {full}, but must be above 0 and below 1"))
            .at(DISK_USAGE_THRESHOLD)
            .help("It is a fraction of the disk. The bookie refuses to start.");
        let is_percentage = full > 1.0 && full < 100.0;
        return cx.report(if is_percentage {
            report.set(DISK_USAGE_THRESHOLD, full / 100.0)
        } else {
            report
        });
    }
    let above = |key: Key<f64>| {
        let share = cx.get(key)?;
        let report = Report::new(format!("{} is {share}, above the diskUsageThreshold of {full}", key.name));
        let report = report.at(key).at(DISK_USAGE_THRESHOLD).set(key, step_below(full));
        exceeds(share, full).then_some(report).ok_or(Silent::NotApplicable)
    };
    cx.attempt(|| cx.report(above(DISK_USAGE_WARN_THRESHOLD)?.help("The bookie refuses to start.")));
    let report = above(DISK_USAGE_LWM_THRESHOLD)?;
    cx.report(match cx.version(Product::Bookkeeper).since("4.15.1") {
        true => report.help("The bookie refuses to start."),
        false => report.level(Level::Warning).help(
            "Between the two, the bookie flips between read-only and writable at every disk check. From \
             BookKeeper 4.15.1 it refuses to start.",
        ),
    })
}
