//! Closing inactive topics is on, beside a setting for deleting them that it rules out.

use super::start;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

const ONLY_MODE: &str = "delete_when_no_subscriptions";

pub fn check(cx: &Context) -> Check {
    if !cx.get(BROKER_CLOSE_INACTIVE_TOPICS_ENABLED)? {
        return Ok(());
    }
    cx.attempt(|| {
        if !cx.get(BROKER_DELETE_INACTIVE_TOPICS_ENABLED)? {
            return Ok(());
        }
        cx.report(
            Report::new("inactive topics are to be both closed and deleted")
                .at(BROKER_DELETE_INACTIVE_TOPICS_ENABLED)
                .help(start::EXITS)
                .set(BROKER_DELETE_INACTIVE_TOPICS_ENABLED, false),
        )
    });
    let mode = cx.get(BROKER_DELETE_INACTIVE_TOPICS_MODE)?;
    if mode == ONLY_MODE {
        return Ok(());
    }
    cx.report(
        Report::new(format!("inactive topics cannot be closed in the mode {mode}"))
            .at(BROKER_DELETE_INACTIVE_TOPICS_MODE)
            .help(start::EXITS)
            .set(BROKER_DELETE_INACTIVE_TOPICS_MODE, ONLY_MODE.to_owned()),
    )
}
