//! Eviction or a TTL moves replication cursors, so a remote cluster can miss messages.

use super::{backlog, policy};
use crate::knowledge::Key;
use crate::knowledge::keys::pulsar::*;
use crate::model::policy::TIME_QUOTA_POLICY;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    // With no broker in sight, the quota may be unknown while the TTL is not.
    let evicted = cx.quietly(|| evicted_at(cx));
    let report =
        if let Some((limit, key)) = if cx.kind().is_policy() { evicted.ok().flatten() } else { evicted? } {
            cx.get(key)?;
            Report::new(format!("eviction at a backlog of {limit} also drops unreplicated messages")).at(key)
        } else {
            let ttl = backlog::ttl(cx)?.ok_or(Silent::NotApplicable)?;
            if backlog::ttl_skips_replicators(cx.version(Product::Pulsar)) {
                return Ok(());
            }
            Report::new(format!("the TTL of {ttl} also expires unreplicated messages"))
                .at(TTL_DURATION_DEFAULT_IN_SECONDS)
        };
    // A trade-off is no reason to ask for the fact.
    if policy::is_replicated(cx) != Ok(true) {
        return Ok(());
    }
    cx.report(report.help(
        "After a longer outage of the link, the remote cluster has a gap that nothing refills. Where it must get \
         every message, rely on a quota that holds producers.",
    ))
}

/// The backlog at which a replication cursor is moved on, and the key that asks for it.
fn evicted_at(reader: &Reader) -> Result<Option<(String, Key<String>)>, Silent> {
    if !reader.get(BACKLOG_QUOTA_CHECK_ENABLED)? {
        return Ok(None);
    }
    if backlog::evicts(reader) == Ok(true)
        && let Some(size) = backlog::size_quota(reader)?
    {
        return Ok(Some((size.to_string(), BACKLOG_QUOTA_DEFAULT_RETENTION_POLICY)));
    }
    if !backlog::evicts_by_time(reader)? || backlog::time_quota_skips_replicators(reader)? {
        return Ok(None);
    }
    let by_policy = reader.holder(TIME_QUOTA_POLICY.name)?.kind().is_policy();
    let key = if by_policy { TIME_QUOTA_POLICY } else { BACKLOG_QUOTA_DEFAULT_RETENTION_POLICY };
    Ok(backlog::time_quota(reader)?.map(|time| (time.to_string(), key)))
}
