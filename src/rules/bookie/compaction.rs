//! The two passes that rewrite entry logs to free the space of deleted ledgers.

use crate::knowledge::Key;
use crate::knowledge::keys::bookie::{
    MAJOR_COMPACTION_INTERVAL, MAJOR_COMPACTION_THRESHOLD, MINOR_COMPACTION_INTERVAL,
    MINOR_COMPACTION_THRESHOLD,
};
use crate::rules::prelude::*;

#[derive(Clone, Copy)]
pub struct Pass {
    pub interval: Key<Duration>,
    pub threshold: Key<f64>,
}

pub const MINOR: Pass = Pass { interval: MINOR_COMPACTION_INTERVAL, threshold: MINOR_COMPACTION_THRESHOLD };
pub const MAJOR: Pass = Pass { interval: MAJOR_COMPACTION_INTERVAL, threshold: MAJOR_COMPACTION_THRESHOLD };

impl Pass {
    pub fn is_on(self, bookie: &Reader) -> Result<bool, Silent> {
        Ok(bookie.get(self.interval)? > Duration::ZERO && bookie.get(self.threshold)? > 0.0)
    }
}
