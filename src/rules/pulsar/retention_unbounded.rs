//! Both retention limits are lifted, and nothing is offloaded.

use super::policy;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    policy::own(cx, &[DEFAULT_RETENTION_TIME_IN_MINUTES.name, DEFAULT_RETENTION_SIZE_IN_MB.name])?;
    if cx.get(DEFAULT_RETENTION_TIME_IN_MINUTES)? >= Duration::ZERO
        || cx.get(DEFAULT_RETENTION_SIZE_IN_MB)? >= Size::ZERO
        || cx.quietly(|| cx.optional(MANAGED_LEDGER_OFFLOAD_DRIVER))?.is_some()
    {
        return Ok(());
    }
    cx.report(Report::new("retention has no limit by time or by size: no message is ever deleted").help(
        "The ledger disks fill even while consumers keep up, and no quota or TTL frees them. Set one of the two \
         limits, or offload to tiered storage.",
    ))
}
