//! The producer never retries a send.

use super::idempotence::{self, Obstacle};
use crate::knowledge::keys::producer::RETRIES;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if !Obstacle::Retries.is_tolerated(cx)? {
        return Ok(());
    }
    let report = Report::new("with retries=0 a send fails at the first passing error").at(RETRIES);
    // Before the delivery timeout of Kafka 2.1, nothing else ends the retries.
    let retries = if cx.version(Product::Kafka).since("2.1") { i32::MAX } else { 10 };
    let help = "Every change of leader, as in a rolling restart, then loses records unless the application sends them again.";
    cx.report(idempotence::with_side_effect(cx, report.set(RETRIES, retries.into()), help))
}
