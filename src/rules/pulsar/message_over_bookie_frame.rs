//! The broker accepts messages that its bookies cannot receive.

use super::ledger::FRAME_PADDING;
use crate::knowledge::keys::bookie::NETTY_MAX_FRAME_SIZE_BYTES;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let bookie = cx.linked(Kind::Bookie).ok_or(Silent::NotApplicable)?;
    let (message, frame) = (cx.get(MAX_MESSAGE_SIZE)?, bookie.get(NETTY_MAX_FRAME_SIZE_BYTES)?);
    let needed = message + FRAME_PADDING;
    // The two defaults are equal, and so short by the padding.
    let stock = !cx.is_set(MAX_MESSAGE_SIZE) && !bookie.is_set(NETTY_MAX_FRAME_SIZE_BYTES);
    if needed <= frame || stock {
        return Ok(());
    }
    let report = if message > frame {
        Report::new(format!("the broker accepts messages of {message}, but a bookie's frame holds {frame}"))
    } else {
        Report::new(format!(
            "a bookie's frame of {frame} lacks {FRAME_PADDING} for the headers of a {message} message"
        ))
        .level(Level::Note)
    };
    cx.report(
        report
            .at(NETTY_MAX_FRAME_SIZE_BYTES)
            .at(MAX_MESSAGE_SIZE)
            .help("A bookie rejects a larger write, and the topic stalls on it. Raise the frame size on every bookie.")
            .set(NETTY_MAX_FRAME_SIZE_BYTES, needed),
    )
}
