//! A full disk shuts the bookie down instead of making it read-only.

use crate::knowledge::keys::bookie::READ_ONLY_MODE_ENABLED;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if cx.get(READ_ONLY_MODE_ENABLED)? {
        return Ok(());
    }
    cx.report(
        Report::new("the bookie shuts down when its ledger disks fill")
            .at(READ_ONLY_MODE_ENABLED)
            .help("It then serves no reads and deletes nothing, so it cannot free the space itself.")
            .set(READ_ONLY_MODE_ENABLED, true),
    )
}
