//! One batch is larger than the producer's whole buffer.

use crate::knowledge::keys::producer::{BATCH_SIZE, BUFFER_MEMORY};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (batch, buffer) = (cx.get(BATCH_SIZE)?, cx.get(BUFFER_MEMORY)?);
    if batch <= buffer {
        return Ok(());
    }
    cx.report(
        Report::new(format!("a batch of {batch} does not fit in a buffer of {buffer}"))
            .at(BUFFER_MEMORY)
            .at(BATCH_SIZE)
            .help("The producer starts, and then every send throws. The buffer should hold a batch for each partition in use."),
    )
}
