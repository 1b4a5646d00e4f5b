//! The default TTL is negative, which older releases take for a deadline that has passed.

use super::policy;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

const OFF_SINCE: &str = "4.0.7";

pub fn check(cx: &Context) -> Check {
    policy::own(cx, &[TTL_DURATION_DEFAULT_IN_SECONDS.name])?;
    let ttl = cx.get(TTL_DURATION_DEFAULT_IN_SECONDS)?;
    if ttl >= Duration::ZERO {
        return Ok(());
    }
    if cx.kind().is_policy() {
        let report = Report::new(format!("a TTL of {ttl} is negative")).at(TTL_DURATION_DEFAULT_IN_SECONDS);
        let report = policy::refused(report, ". For no TTL, it takes 0.");
        return cx.report(report.set(TTL_DURATION_DEFAULT_IN_SECONDS, Duration::ZERO));
    }
    // Undeclared, the release may well be an older one.
    let release = cx.version_in_force(Product::Pulsar);
    let harms = release.candidates.iter().chain([&release.version]).any(|it| it.before(OFF_SINCE));
    cx.report(
        Report::new(format!("a TTL of {ttl} expires every message on Pulsar before {OFF_SINCE}"))
            .level(if harms { Level::Warning } else { Level::Note })
            .at(TTL_DURATION_DEFAULT_IN_SECONDS)
            .help("There, each expiry check acknowledges all backlog, read or not. On every release, 0 means no TTL.")
            .set(TTL_DURATION_DEFAULT_IN_SECONDS, Duration::ZERO),
    )
}
