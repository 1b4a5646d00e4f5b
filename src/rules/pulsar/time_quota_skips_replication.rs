//! Precise eviction by time is the only bound on a replicated backlog, and it spares replication cursors.

use super::{backlog, policy};
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let limit = backlog::time_quota(cx)?.ok_or(Silent::NotApplicable)?;
    if !backlog::time_quota_skips_replicators(cx)?
        || cx.quietly(|| Ok(backlog::size_quota(cx)?.is_some() || backlog::ttl(cx)?.is_some()))?
        || policy::all_have_a_size_quota(cx)
        || !policy::is_replicated(cx)?
    {
        return Ok(());
    }
    cx.report(
        Report::new(format!("precise eviction after {limit} does not move replication cursors"))
            .at(PRECISE_TIME_BASED_BACKLOG_QUOTA_CHECK)
            .help(
                "While a remote cluster is unreachable, its backlog grows until the bookies are full. Add a size \
                 quota, or evict by whole ledgers.",
            )
            .set(PRECISE_TIME_BASED_BACKLOG_QUOTA_CHECK, false),
    )
}
