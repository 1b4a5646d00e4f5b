//! A full batch is larger than the broker accepts.

use super::setup::Limit;
use crate::knowledge::keys::broker::MESSAGE_MAX_BYTES;
use crate::knowledge::keys::producer::{BATCH_SIZE, BUFFER_MEMORY};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (batch, limit) = (cx.get(BATCH_SIZE)?, Limit::read(cx, MESSAGE_MAX_BYTES)?);
    // A batch that outgrows the buffer is never sent, which is another rule's finding.
    if batch <= limit.value || cx.quietly(|| cx.get(BUFFER_MEMORY)).is_ok_and(|buffer| batch > buffer) {
        return Ok(());
    }
    cx.report(
        limit
            .broken(&format!("a batch of {batch} is larger than"), Level::Note)
            .at(BATCH_SIZE)
            .help(
                "Unless the topic allows more, the broker refuses each full batch. \
                 Before Kafka 4.2 the client splits it to the same size, and sends it again until it expires.",
            )
            .set(BATCH_SIZE, (limit.value / 2).floor(Size::bytes(1024))),
    )
}
