//! The log cleaner is off.

use super::node;
use crate::knowledge::keys::broker::LOG_CLEANER_ENABLE;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    node::serves_clients(cx)?;
    if cx.get(LOG_CLEANER_ENABLE)? {
        return Ok(());
    }
    cx.report(
        Report::new("the log cleaner is off, so compacted topics grow without end")
            .at(LOG_CLEANER_ENABLE)
            .help("The offsets topic is one of them: it fills the disk, and groups wait ever longer for it to load.")
            .set(LOG_CLEANER_ENABLE, true),
    )
}
