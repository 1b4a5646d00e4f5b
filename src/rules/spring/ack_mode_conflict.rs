//! An acknowledgement mode with which the listener container refuses to start.

use crate::knowledge::keys::consumer::ENABLE_AUTO_COMMIT;
use crate::knowledge::keys::spring::{LISTENER_ACK_COUNT, LISTENER_ACK_MODE, LISTENER_TYPE};
use crate::rules::prelude::*;

const REFUSED: &str = "The listener container refuses to start.";

pub fn check(cx: &Context) -> Check {
    let spring = cx.linked(Kind::Spring).ok_or(Silent::NotApplicable)?;
    let mode = spring.get(LISTENER_ACK_MODE)?;
    let report =
        |message: &str| Report::new(format!("ack mode {mode} {message}")).at(LISTENER_ACK_MODE).help(REFUSED);
    match mode.as_str() {
        "manual" | "manual_immediate" if cx.get(ENABLE_AUTO_COMMIT)? => {
            cx.report(report("cannot be used with auto commit").set(ENABLE_AUTO_COMMIT, false))
        }
        "record" if spring.get(LISTENER_TYPE)? == "batch" => cx.report(
            report("cannot be used with a batch listener").set(LISTENER_ACK_MODE, "batch".to_owned()),
        ),
        "count" | "count_time"
            if !spring.is_set(LISTENER_ACK_COUNT) && spring.version(Product::SpringBoot).before("2.3") =>
        {
            cx.report(
                report("needs an `ack-count` before Spring Boot 2.3")
                    .about(LISTENER_ACK_COUNT.name)
                    .level(Level::Warning),
            )
        }
        _ => Ok(()),
    }
}
