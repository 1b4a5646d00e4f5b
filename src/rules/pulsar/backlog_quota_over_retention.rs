//! A backlog quota is not below the retention limit of the same kind.

use super::{backlog, policy, start};
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

/// The first release that checks this as it starts.
const CHECKED_SINCE: &str = "2.11";

pub fn check(cx: &Context) -> Check {
    cx.attempt(|| by_size(cx));
    cx.attempt(|| by_time(cx));
    Ok(())
}

fn by_size(cx: &Context) -> Check {
    policy::own(cx, &[BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES.name, DEFAULT_RETENTION_SIZE_IN_MB.name])?;
    let (quota, retention) =
        (cx.get(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES)?, cx.get(DEFAULT_RETENTION_SIZE_IN_MB)?);
    if retention <= Size::ZERO || quota < retention {
        return Ok(());
    }
    let report =
        Report::new(format!("the backlog quota of {quota} is not below the retention size of {retention}"));
    let raised = (quota * 2).max(Size::mib(2));
    let fits = raised <= Size::mib(i32::MAX.into());
    let report = if fits { report.set(DEFAULT_RETENTION_SIZE_IN_MB, raised) } else { report };
    refuse(cx, report.at(DEFAULT_RETENTION_SIZE_IN_MB))
}

fn by_time(cx: &Context) -> Check {
    policy::own(cx, &[BACKLOG_QUOTA_DEFAULT_LIMIT_SECOND.name, DEFAULT_RETENTION_TIME_IN_MINUTES.name])?;
    let quota = backlog::time_quota(cx)?.ok_or(Silent::NotApplicable)?;
    let retention = cx.get(DEFAULT_RETENTION_TIME_IN_MINUTES)?;
    // Upstream turns the minutes into seconds in 32 bits.
    let compared = Duration::seconds(((retention / Duration::seconds(1)) as i32).into());
    if retention <= Duration::ZERO || quota < compared {
        return Ok(());
    }
    let report = if quota < retention {
        Report::new(format!(
            "the retention time of {retention} overflows, and so counts as below the {quota} quota"
        ))
        .set_text(DEFAULT_RETENTION_TIME_IN_MINUTES.name, "-1")
    } else {
        let report = Report::new(format!(
            "the backlog quota of {quota} is not below the retention time of {retention}"
        ));
        let fits = quota * 2 <= Duration::seconds(i32::MAX.into());
        if fits { report.set(DEFAULT_RETENTION_TIME_IN_MINUTES, quota * 2) } else { report }
    };
    refuse(cx, report.at(DEFAULT_RETENTION_TIME_IN_MINUTES))
}

fn refuse(cx: &Context, report: Report) -> Check {
    let advice = "Lower the quota, or retain more.";
    cx.report(if cx.kind().is_policy() {
        policy::refused(report, &format!(" or the quota, whichever is set last. {advice}"))
    } else if cx.version(Product::Pulsar).since(CHECKED_SINCE) {
        report.help(format!("{} {advice}", start::EXITS))
    } else {
        report
            .level(Level::Note)
            .help(format!("From Pulsar {CHECKED_SINCE} on, the broker refuses to start. {advice}"))
    })
}
