//! A quota is set, but the task that enforces it is off.

use super::{backlog, policy};
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if cx.get(BACKLOG_QUOTA_CHECK_ENABLED)? {
        return Ok(());
    }
    let bounded = policy::namespaces_where(cx, |it| Ok(!backlog::lacks_quota(it)?)).unwrap_or_default();
    let owner = if cx.quietly(|| backlog::lacks_quota(cx))? { bounded.first().unwrap_or(cx) } else { cx };
    let limit = match backlog::size_quota(owner)? {
        Some(size) => size.to_string(),
        None => backlog::time_quota(owner)?.ok_or(Silent::NotApplicable)?.to_string(),
    };
    cx.report(
        Report::new(format!("the backlog quota of {limit} is not enforced while the quota check is off"))
            .at(BACKLOG_QUOTA_CHECK_ENABLED)
            .help("Nothing is evicted, and connected producers go on writing past the quota.")
            .set(BACKLOG_QUOTA_CHECK_ENABLED, true),
    )
}
