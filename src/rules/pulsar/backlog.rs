//! What bounds a backlog, by default or by policy, and which of those bounds reach a replication cursor.

use crate::knowledge::Version;
use crate::knowledge::keys::pulsar::*;
use crate::model::policy::TIME_QUOTA_POLICY;
use crate::rules::prelude::*;

/// Only an example: the right quota depends on the disks and the number of partitions.
pub const EXAMPLE_QUOTA: Size = Size::mib(10 << 10);

pub const EVICTION: &str = "consumer_backlog_eviction";

/// The releases whose expiry check passes over replicators.
const TTL_SKIPS_REPLICATORS: [(&str, &str); 3] =
    [("3.0.3", "3.0.10"), ("3.1.3", "3.3.5"), ("4.0.0", "4.0.3")];

/// The size quota. The older key, in GiB, wins when it is positive, and is the only one in 2.8.
pub fn size_quota(broker: &Reader) -> Result<Option<Size>, Silent> {
    let broker = broker.holder(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES.name)?;
    if broker.kind().is_policy() {
        return Ok(Some(broker.get(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES)?).filter(|&limit| limit >= Size::ZERO));
    }
    let bytes = broker.optional(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES)?;
    let older = broker.optional(BACKLOG_QUOTA_DEFAULT_LIMIT_GB)?;
    Ok(older.filter(|&limit| limit > Size::ZERO).or(bytes).or(older).filter(|&limit| limit >= Size::ZERO))
}

pub fn time_quota(broker: &Reader) -> Result<Option<Duration>, Silent> {
    Ok(broker.optional(BACKLOG_QUOTA_DEFAULT_LIMIT_SECOND)?.filter(|&limit| limit > Duration::ZERO))
}

pub fn lacks_quota(broker: &Reader) -> Result<bool, Silent> {
    Ok(size_quota(broker)?.is_none() && time_quota(broker)?.is_none())
}

pub fn ttl(broker: &Reader) -> Result<Option<Duration>, Silent> {
    Ok(Some(broker.get(TTL_DURATION_DEFAULT_IN_SECONDS)?).filter(|&ttl| ttl > Duration::ZERO))
}

pub fn ttl_skips_replicators(version: Version) -> bool {
    TTL_SKIPS_REPLICATORS.iter().any(|(first, last)| version.within(first, last))
}

/// Whether a topic at its size quota drops messages, and does not stop its producers.
pub fn evicts(broker: &Reader) -> Result<bool, Silent> {
    Ok(broker.get(BACKLOG_QUOTA_DEFAULT_RETENTION_POLICY)? == EVICTION)
}

/// The same at its time quota.
pub fn evicts_by_time(broker: &Reader) -> Result<bool, Silent> {
    let holder = broker.holder(TIME_QUOTA_POLICY.name)?;
    if holder.kind().is_policy() { Ok(holder.get(TIME_QUOTA_POLICY)? == EVICTION) } else { evicts(&holder) }
}

/// Precise eviction by time expires each subscription in turn, and no replicator.
pub fn time_quota_skips_replicators(broker: &Reader) -> Result<bool, Silent> {
    Ok(evicts_by_time(broker)? && broker.get(PRECISE_TIME_BASED_BACKLOG_QUOTA_CHECK)?)
}
