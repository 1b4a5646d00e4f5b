//! A bookie's derived values.

use super::Derived;
use crate::knowledge::keys::bookie::{
    COMPACTION_RATE, COMPACTION_RATE_BY_ENTRIES, DB_STORAGE_READ_AHEAD_CACHE_MAX_SIZE_MB,
    DB_STORAGE_WRITE_CACHE_MAX_SIZE_MB, DISK_USAGE_LWM_THRESHOLD, DISK_USAGE_THRESHOLD, JOURNAL_DIRECTORIES,
    JOURNAL_DIRECTORY, JOURNAL_MAX_MEMORY_SIZE_MB,
};
use crate::knowledge::keys::jvm::MAX_DIRECT_MEMORY;
use crate::knowledge::{Key, Size};
use crate::model::Reader;

/// Keys that take another's value.
const FOLLOWERS: [(&str, &str); 3] = [
    (JOURNAL_DIRECTORIES.name, JOURNAL_DIRECTORY.name),
    (DISK_USAGE_LWM_THRESHOLD.name, DISK_USAGE_THRESHOLD.name),
    (COMPACTION_RATE_BY_ENTRIES.name, COMPACTION_RATE.name),
];

/// Keys that take one part in so many of direct memory.
const SHARES: [(Key<Size>, i64); 3] = [
    (DB_STORAGE_WRITE_CACHE_MAX_SIZE_MB, 4),
    (DB_STORAGE_READ_AHEAD_CACHE_MAX_SIZE_MB, 4),
    (JOURNAL_MAX_MEMORY_SIZE_MB, 20),
];

pub(super) fn derive(bookie: &Reader, key: &str) -> Derived {
    if let Some((_, leader)) = FOLLOWERS.iter().find(|(follower, _)| *follower == key) {
        return bookie.text(leader);
    }
    match (SHARES.iter().find(|(share, _)| share.name == key), bookie.jvm()) {
        (Some(&(share, parts)), Ok(jvm)) => Ok(Some(share.write(&(jvm.get(MAX_DIRECT_MEMORY)? / parts)))),
        _ => Ok(None),
    }
}
