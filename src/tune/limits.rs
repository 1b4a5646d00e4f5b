//! What bounds the backlog of a broker's topics, or of one namespace's.

use super::capacity::Capacity;
use crate::knowledge::keys::pulsar::*;
use crate::knowledge::{Duration, Size};
use crate::model::{Reader, Silent};
use crate::rules::pulsar::backlog::{self, EVICTION};

const HOLD: &str = "producer_request_hold";
const LONGEST_TTL: Duration = Duration::seconds(i32::MAX as i64);
const MIB: Size = Size::mib(1);
const LARGEST_RETENTION: Size = Size::mib(i32::MAX as i64);

#[derive(Clone, PartialEq)]
pub struct Limits {
    /// For each partition.
    pub quota: Option<Size>,
    pub policy: String,
    /// Zero is none.
    pub ttl: Duration,
    pub retention: Size,
}

impl Limits {
    pub fn read(owner: &Reader) -> Result<Self, Silent> {
        Ok(Self {
            quota: backlog::size_quota(owner)?,
            policy: owner.get(BACKLOG_QUOTA_DEFAULT_RETENTION_POLICY)?,
            ttl: owner.get(TTL_DURATION_DEFAULT_IN_SECONDS)?,
            retention: owner.get(DEFAULT_RETENTION_SIZE_IN_MB)?,
        })
    }

    /// Keeps whatever already protects the disks and holds the outage. `best` is the quota to give otherwise.
    pub fn fitted(&self, capacity: &Capacity, best: Size) -> Self {
        let load = capacity.load;
        let enough = load.quota_needed().min(best)..=capacity.largest_quota();
        // Pulsar refuses a quota that is not below a retention size.
        let below_retention = |quota: &Size| self.retention <= Size::ZERO || *quota < self.retention;
        let candidates = self.quota.into_iter().chain([best, self.retention - MIB]);
        let quota = candidates.filter(|quota| enough.contains(quota)).find(below_retention).unwrap_or(best);
        let retention =
            if below_retention(&quota) { self.retention } else { (quota + MIB).min(LARGEST_RETENTION) };
        let policy = match (load.drops, self.policy.as_str()) {
            (true, _) => EVICTION,
            (false, EVICTION) => HOLD,
            (false, blocking) => blocking,
        };
        let ttl = if self.ttl >= load.outage.min(LONGEST_TTL) {
            self.ttl
        } else if load.drops || self.ttl > Duration::ZERO {
            // As long again, for the cursor to catch up.
            (load.outage * 2).min(LONGEST_TTL)
        } else {
            Duration::ZERO
        };
        Self { quota: Some(quota), policy: policy.to_owned(), ttl, retention }
    }
}
