//! The broker sets no default backlog quota, by size or by time.

use super::backlog;
use crate::knowledge::keys::pulsar::{BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES, BACKLOG_QUOTA_DEFAULT_LIMIT_GB};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if backlog::size_quota(cx)?.is_some() || backlog::time_quota(cx)?.is_some() {
        return Ok(());
    }
    let has_bytes_key = cx.era(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES.name).is_some();
    let key = if has_bytes_key { BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES } else { BACKLOG_QUOTA_DEFAULT_LIMIT_GB };
    cx.report(Report::new("no backlog quota by default: one stalled cursor can fill the bookies").at(key).help(format!(
        "An offline subscription or a broken replication link pins every later message, until the bookies turn \
         read-only and all writes fail. A namespace policy may supply a quota. If none does, give each partition \
         a size that the disks can hold, such as `{}`.",
        cx.spell(key, &backlog::EXAMPLE_QUOTA)
    )))
}
