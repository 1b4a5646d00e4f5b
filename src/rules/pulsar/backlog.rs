//! What bounds a backlog by default.

use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

/// The size quota. The older key, in GiB, wins when it is positive.
pub fn size_quota(broker: &Reader) -> Result<Option<Size>, Silent> {
    let bytes = broker.optional(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES)?.filter(|&limit| limit >= Size::ZERO);
    Ok(broker.optional(BACKLOG_QUOTA_DEFAULT_LIMIT_GB)?.filter(|&limit| limit > Size::ZERO).or(bytes))
}

pub fn time_quota(broker: &Reader) -> Result<Option<Duration>, Silent> {
    Ok(broker.optional(BACKLOG_QUOTA_DEFAULT_LIMIT_SECOND)?.filter(|&limit| limit > Duration::ZERO))
}
