//! Compaction is suspended when the disk fills, which is when it is needed.

use crate::knowledge::keys::bookie::IS_FORCE_GC_ALLOW_WHEN_NO_SPACE;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if cx.get(IS_FORCE_GC_ALLOW_WHEN_NO_SPACE)? {
        return Ok(());
    }
    cx.report(
        Report::new("compaction stops once the ledger disk passes its thresholds")
            .at(IS_FORCE_GC_ALLOW_WHEN_NO_SPACE)
            .help("A full bookie then frees only entry logs with no live entry, and may stay read-only.")
            .set(IS_FORCE_GC_ALLOW_WHEN_NO_SPACE, true),
    )
}
