//! An acknowledgement mode that auto commit makes idle.

use crate::knowledge::keys::consumer::ENABLE_AUTO_COMMIT;
use crate::knowledge::keys::spring::{LISTENER_ACK_MODE, LISTENER_TYPE};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let spring = cx.linked(Kind::Spring).ok_or(Silent::NotApplicable)?;
    let mode = spring.get(LISTENER_ACK_MODE)?;
    // These do not start at all.
    let conflicts = mode.starts_with("manual")
        || (mode == "record" && cx.quietly(|| spring.get(LISTENER_TYPE))? == "batch");
    if conflicts || !cx.get(ENABLE_AUTO_COMMIT)? {
        return Ok(());
    }
    cx.report(
        Report::new(format!("ack mode {mode} has no effect while auto commit is on"))
            .at(LISTENER_ACK_MODE)
            .help("The client commits on its timer, and the container commits nothing.")
            .set(ENABLE_AUTO_COMMIT, false),
    )
}
