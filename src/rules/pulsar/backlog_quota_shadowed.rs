//! Both size quotas are set, and the deprecated one wins.

use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (bytes, older) =
        (cx.get(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES)?, cx.get(BACKLOG_QUOTA_DEFAULT_LIMIT_GB)?);
    if older <= Size::ZERO || bytes < Size::ZERO || bytes == older {
        return Ok(());
    }
    cx.report(
        Report::new(format!(
            "the quota of {bytes} is not used: backlogQuotaDefaultLimitGB sets {older}, and wins"
        ))
        .at(BACKLOG_QUOTA_DEFAULT_LIMIT_GB)
        .at(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES)
        .help("The deprecated key decides whenever it is above 0.")
        .set_text(BACKLOG_QUOTA_DEFAULT_LIMIT_GB.name, "-1"),
    )
}
