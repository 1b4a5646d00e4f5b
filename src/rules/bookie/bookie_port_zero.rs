//! The bookie's port is 0, and ephemeral ports are not allowed.

use crate::knowledge::keys::bookie::{ALLOW_EPHEMERAL_PORTS, BOOKIE_PORT};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if cx.get(BOOKIE_PORT)? != 0 || cx.get(ALLOW_EPHEMERAL_PORTS)? {
        return Ok(());
    }
    cx.report(
        Report::new("bookiePort is 0, but ephemeral ports are not allowed")
            .at(BOOKIE_PORT)
            .help("The bookie refuses to start, since its port is a part of its identity.")
            .set(BOOKIE_PORT, 3181),
    )
}
