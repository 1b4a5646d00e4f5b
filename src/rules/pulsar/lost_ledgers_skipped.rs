//! Cursors skip data that cannot be read.

use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if !cx.get(AUTO_SKIP_NON_RECOVERABLE_DATA)? {
        return Ok(());
    }
    cx.report(
        Report::new("cursors skip ledgers that cannot be read")
            .help(
                "Consumers miss those messages with no error, even if the data is restored later. Turn this on only \
                 to get past a known loss.",
            )
            .set(AUTO_SKIP_NON_RECOVERABLE_DATA, false),
    )
}
