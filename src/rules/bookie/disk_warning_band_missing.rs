//! The warning threshold equals the full threshold, so nothing happens before the bookie turns read-only.

use super::disk::{exceeds, is_share, step_below};
use crate::knowledge::keys::bookie::{DISK_USAGE_THRESHOLD, DISK_USAGE_WARN_THRESHOLD};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (full, warn) = (cx.get(DISK_USAGE_THRESHOLD)?, cx.get(DISK_USAGE_WARN_THRESHOLD)?);
    if !is_share(full) || exceeds(full, warn) || exceeds(warn, full) {
        return Ok(());
    }
    cx.report(
        Report::new(format!("the bookie warns of a filling disk only at {full}, where it turns read-only"))
            .at(DISK_USAGE_WARN_THRESHOLD)
            .at(DISK_USAGE_THRESHOLD)
            .help("There is no stretch in which it still takes writes and collects garbage early.")
            .set(DISK_USAGE_WARN_THRESHOLD, step_below(full)),
    )
}
