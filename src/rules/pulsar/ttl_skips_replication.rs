//! A TTL is the only bound on a replicated backlog, on a release where it spares replication cursors.

use super::{backlog, policy};
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let ttl = backlog::ttl(cx)?.ok_or(Silent::NotApplicable)?;
    let bounded = cx.quietly(|| {
        Ok(backlog::size_quota(cx)?.is_some()
            || (backlog::time_quota(cx)?.is_some() && !backlog::time_quota_skips_replicators(cx)?))
    })?;
    let release = cx.version_in_force(Product::Pulsar);
    let affected =
        release.candidates.iter().chain([&release.version]).any(|&it| backlog::ttl_skips_replicators(it));
    if bounded || !affected || policy::all_have_a_size_quota(cx) || !policy::is_replicated(cx)? {
        return Ok(());
    }
    let (level, releases) = if release.is_inferred() {
        (Level::Note, "3.0.3 to 3.0.10, 3.1.3 to 3.3.5 and 4.0.0 to 4.0.3".to_owned())
    } else {
        (Level::Warning, release.version.to_string())
    };
    cx.report(
        Report::new(format!("the TTL of {ttl} does not move replication cursors on Pulsar {releases}"))
            .level(level)
            .at(TTL_DURATION_DEFAULT_IN_SECONDS)
            .help(format!(
                "While a remote cluster is unreachable, its backlog grows until the bookies are full. Upgrade to \
                 3.0.11, 3.3.6, 4.0.4 or later, or add a size quota, such as `{}`.",
                cx.spell(BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES, &backlog::EXAMPLE_QUOTA)
            )),
    )
}
