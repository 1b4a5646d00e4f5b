//! The initial heap is larger than the maximum.

use super::fault::REFUSED;
use crate::knowledge::keys::jvm::{INITIAL_HEAP, MAX_HEAP};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    // An unset maximum grows to fit.
    if !cx.is_set(MAX_HEAP) {
        return Ok(());
    }
    let (initial, max) = (cx.get(INITIAL_HEAP)?, cx.get(MAX_HEAP)?);
    // A maximum of a few bytes is an invalid flag.
    if initial <= max || max < Size::mib(2) {
        return Ok(());
    }
    cx.report(
        Report::new(format!("the initial heap of {initial} is larger than the maximum of {max}"))
            .at(INITIAL_HEAP)
            .at(MAX_HEAP)
            .help(REFUSED)
            .set(INITIAL_HEAP, max),
    )
}
