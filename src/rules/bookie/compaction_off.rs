//! Neither compaction pass runs.

use super::compaction::{MAJOR, MINOR};
use crate::knowledge::keys::bookie::ENTRY_LOG_PER_LEDGER_ENABLED;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if MINOR.is_on(cx)? || MAJOR.is_on(cx)? || cx.quietly(|| cx.get(ENTRY_LOG_PER_LEDGER_ENABLED))? {
        return Ok(());
    }
    cx.report(Report::new("both minor and major compaction are off").help(
        "One live entry then keeps a whole entry log on disk, so deleting ledgers frees little space. Give one \
         pass an interval and a threshold above 0.",
    ))
}
