//! An idle connection is closed before a rebalance has to end.

use super::{group, poll_interval_long};
use crate::knowledge::keys::consumer::{CONNECTIONS_MAX_IDLE_MS, MAX_POLL_INTERVAL_MS};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    group::classic_protocol(cx)?;
    let (idle, interval) = (cx.get(CONNECTIONS_MAX_IDLE_MS)?, cx.get(MAX_POLL_INTERVAL_MS)?);
    if idle < Duration::ZERO || idle >= interval || cx.quietly(|| poll_interval_long::applies(cx))? {
        return Ok(());
    }
    cx.report(
        Report::new(format!(
            "a rebalance may take {interval}, but an idle connection is closed after {idle}"
        ))
        .at(CONNECTIONS_MAX_IDLE_MS)
        .at(MAX_POLL_INTERVAL_MS)
        .help(
            "A consumer that waits that long for its group has to join again. Raise connections.max.idle.ms \
                 to the poll interval, here and on the broker, or shorten the interval.",
        ),
    )
}
