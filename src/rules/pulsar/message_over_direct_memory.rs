//! The largest message does not fit in direct memory.

use super::ledger::FRAME_PADDING;
use super::start;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (direct, message) = (start::direct_memory(cx)?, cx.get(MAX_MESSAGE_SIZE)?);
    if message + FRAME_PADDING < direct {
        return Ok(());
    }
    cx.report(
        Report::new(format!(
            "a {message} message and {FRAME_PADDING} of headers do not fit in {direct} of direct memory"
        ))
        .at(MAX_MESSAGE_SIZE)
        .help(format!("{} Lower the message size, or raise direct memory to many times it.", start::EXITS)),
    )
}
