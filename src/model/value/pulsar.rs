//! Where Pulsar's `FieldParser` departs from the common reading.

use crate::knowledge::keys::pulsar::*;

/// The `Optional` and boxed fields that have a default. A blank empties them, and leaves any other number as it is.
const CLEARED_BY_BLANK: [&str; 3] =
    [BROKER_SERVICE_PORT.name, WEB_SERVICE_PORT.name, BROKER_DEDUPLICATION_SNAPSHOT_INTERVAL_SECONDS.name];

pub(super) fn is_cleared_by_blank(key: &str) -> bool {
    CLEARED_BY_BLANK.contains(&key)
}

/// Java's `split` drops the empty items at the end.
pub(super) fn list(text: &str) -> String {
    text.trim_end_matches(',').split(',').map(str::trim).collect::<Vec<_>>().join(",")
}
