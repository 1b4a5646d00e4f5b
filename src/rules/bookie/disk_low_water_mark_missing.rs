//! The bookie takes writes again at the very usage at which it stops.

use super::disk::{exceeds, is_share, step_below};
use crate::knowledge::keys::bookie::{DISK_USAGE_LWM_THRESHOLD, DISK_USAGE_THRESHOLD};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (full, low) = (cx.get(DISK_USAGE_THRESHOLD)?, cx.get(DISK_USAGE_LWM_THRESHOLD)?);
    if !is_share(full) || exceeds(full, low) || exceeds(low, full) {
        return Ok(());
    }
    cx.report(
        Report::new(format!(
            "the bookie turns read-only at {full} of its disk, and writable again just below it"
        ))
        .at(DISK_USAGE_LWM_THRESHOLD)
        .at(DISK_USAGE_THRESHOLD)
        .help("A nearly full bookie keeps changing state, and each change makes clients replace it.")
        .set(DISK_USAGE_LWM_THRESHOLD, step_below(full)),
    )
}
