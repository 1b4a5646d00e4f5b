//! The journal's alignment is no whole number of sectors, or is more than it preallocates.

use crate::knowledge::keys::bookie::{JOURNAL_ALIGNMENT_SIZE, JOURNAL_PRE_ALLOC_SIZE_MB};
use crate::rules::prelude::*;

const SECTOR: i64 = 512;

pub fn check(cx: &Context) -> Check {
    let alignment = cx.get(JOURNAL_ALIGNMENT_SIZE)?;
    if alignment < SECTOR || alignment % SECTOR != 0 {
        return cx.report(
            Report::new(format!(
                "journalAlignmentSize is {alignment}, but must be a positive multiple of {SECTOR}"
            ))
            .at(JOURNAL_ALIGNMENT_SIZE)
            .help("The bookie refuses to start. Use the disk's sector size, usually 512 or 4096."),
        );
    }
    let preallocation = cx.get(JOURNAL_PRE_ALLOC_SIZE_MB)?;
    // The bookie works this out in 32 bits.
    let seen = Size::bytes(((preallocation / Size::bytes(1)) as i32).into());
    if Size::bytes(alignment) <= seen {
        return Ok(());
    }
    let message = match seen == preallocation {
        true => format!(
            "the journal's alignment of {alignment} bytes is more than its {preallocation} preallocation"
        ),
        false => format!("a journal preallocation of {preallocation} overflows; it must be below 2 GiB"),
    };
    cx.report(
        Report::new(message)
            .at(JOURNAL_PRE_ALLOC_SIZE_MB)
            .at(JOURNAL_ALIGNMENT_SIZE)
            .help("The bookie refuses to start."),
    )
}
