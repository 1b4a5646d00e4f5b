//! The broker sets no default time to live.

use super::{backlog, policy};
use crate::knowledge::keys::pulsar::TTL_DURATION_DEFAULT_IN_SECONDS;
use crate::rules::prelude::*;

const EXAMPLE_TTL: Duration = Duration::seconds(3 * 24 * 3600);

pub fn check(cx: &Context) -> Check {
    if cx.get(TTL_DURATION_DEFAULT_IN_SECONDS)? != Duration::ZERO {
        return Ok(());
    }
    if policy::namespaces_where(cx, |it| Ok(backlog::ttl(it)?.is_none())).is_some_and(|bare| bare.is_empty())
    {
        return Ok(());
    }
    cx.report(Report::new("no message TTL by default: unacknowledged messages never expire").help(format!(
        "An abandoned subscription keeps its backlog for good, unless a namespace policy sets a TTL. \
         Where old messages may be dropped, set one, such as `{}` for {EXAMPLE_TTL}.",
        cx.spell(TTL_DURATION_DEFAULT_IN_SECONDS, &EXAMPLE_TTL)
    )))
}
