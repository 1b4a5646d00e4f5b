//! The bookie acknowledges entries that are not safe in its journal.

use crate::knowledge::keys::bookie::{JOURNAL_SYNC_DATA, JOURNAL_WRITE_DATA};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (key, message, loss) = if !cx.quietly(|| cx.get(JOURNAL_WRITE_DATA))? {
        (
            JOURNAL_WRITE_DATA,
            "entries bypass the journal, and are acknowledged from memory",
            "A crash of the process",
        )
    } else if !cx.get(JOURNAL_SYNC_DATA)? {
        (
            JOURNAL_SYNC_DATA,
            "entries are acknowledged before the journal is synced",
            "A power cut or kernel crash",
        )
    } else {
        return Ok(());
    };
    cx.get(key)?;
    cx.report(
        Report::new(message)
            .at(key)
            .help(format!(
                "{loss} loses this bookie's latest entries; they survive only if another replica stays up."
            ))
            .set(key, true),
    )
}
