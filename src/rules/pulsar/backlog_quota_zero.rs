//! The size quota is zero, which every topic has reached.

use super::{backlog, policy};
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    policy::own(cx, &[BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES.name])?;
    if backlog::size_quota(cx)? != Some(Size::ZERO) {
        return Ok(());
    }
    let outcome = if cx.quietly(|| backlog::evicts(cx))? {
        "Each check evicts all unacknowledged messages."
    } else {
        "The broker refuses producers."
    };
    cx.report(
        Report::new("a backlog quota of 0 is always exceeded")
            .at(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES)
            .at(BACKLOG_QUOTA_DEFAULT_LIMIT_GB)
            .help(format!("{outcome} Give a size that the disks can hold, or -1 for no quota.")),
    )
}
