//! The delivery timeout does not cover one attempt to send.

use crate::knowledge::keys::producer::{DELIVERY_TIMEOUT_MS, LINGER_MS, REQUEST_TIMEOUT_MS};
use crate::model::derived::producer::one_attempt;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if !cx.is_set(DELIVERY_TIMEOUT_MS) {
        return Ok(());
    }
    let (delivery, attempt) = (cx.get(DELIVERY_TIMEOUT_MS)?, one_attempt(cx)?);
    if delivery >= attempt {
        return Ok(());
    }
    let (linger, request) = (cx.get(LINGER_MS)?, cx.get(REQUEST_TIMEOUT_MS)?);
    cx.report(
        Report::new(format!(
            "a delivery timeout of {delivery} does not cover {linger} of linger and a request of {request}"
        ))
        .at(DELIVERY_TIMEOUT_MS)
        .help("The client refuses to build this producer.")
        .set(DELIVERY_TIMEOUT_MS, attempt),
    )
}
