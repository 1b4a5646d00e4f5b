//! Eviction or a TTL moves replication cursors, so a remote cluster can miss messages.

use super::backlog;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let report = match (cx.quietly(|| evicted_at(cx))?, cx.quietly(|| backlog::ttl(cx))?) {
        (Some(limit), _) => {
            Report::new(format!("eviction at a backlog of {limit} also drops unreplicated messages"))
                .about(BACKLOG_QUOTA_DEFAULT_RETENTION_POLICY.name)
                .at(BACKLOG_QUOTA_DEFAULT_RETENTION_POLICY)
        }
        (None, Some(ttl)) if !backlog::ttl_skips_replicators(cx.version(Product::Pulsar)) => {
            Report::new(format!("the TTL of {ttl} also expires unreplicated messages"))
                .about(TTL_DURATION_DEFAULT_IN_SECONDS.name)
                .at(TTL_DURATION_DEFAULT_IN_SECONDS)
        }
        _ => return Ok(()),
    };
    // A trade-off is no reason to ask for the fact.
    if !cx.fact(facts::GEO_REPLICATION).is_ok_and(|&replicated| replicated) {
        return Ok(());
    }
    cx.report(report.help(
        "After a longer outage of the link, the remote cluster has a gap that nothing refills. Where it must get \
         every message, rely on a quota that holds producers.",
    ))
}

/// The backlog at which a replication cursor is moved on.
fn evicted_at(broker: &Reader) -> Result<Option<String>, Silent> {
    if !backlog::evicts(broker)? || !broker.get(BACKLOG_QUOTA_CHECK_ENABLED)? {
        return Ok(None);
    }
    let by_time =
        if backlog::time_quota_skips_replicators(broker)? { None } else { backlog::time_quota(broker)? };
    Ok(backlog::size_quota(broker)?.map(|size| size.to_string()).or(by_time.map(|time| time.to_string())))
}
