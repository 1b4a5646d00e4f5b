//! The memtable's largest allocation does not fit one of its chunks.

use crate::knowledge::keys::bookie::{SKIP_LIST_ARENA_CHUNK_SIZE, SKIP_LIST_ARENA_MAX_ALLOC_SIZE};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (chunk, largest) = (cx.get(SKIP_LIST_ARENA_CHUNK_SIZE)?, cx.get(SKIP_LIST_ARENA_MAX_ALLOC_SIZE)?);
    if chunk >= largest {
        return Ok(());
    }
    cx.report(
        Report::new(format!("an allocation of up to {largest} bytes does not fit a chunk of {chunk} bytes"))
            .at(SKIP_LIST_ARENA_CHUNK_SIZE)
            .at(SKIP_LIST_ARENA_MAX_ALLOC_SIZE)
            .help("The bookie refuses to start, whichever ledger storage it uses.")
            .set(SKIP_LIST_ARENA_CHUNK_SIZE, largest),
    )
}
