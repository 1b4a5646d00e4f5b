//! The least time before a ledger rolls over exceeds the most.

use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

/// The minimum is applied first, and so is also compared with the library's own maximum.
const BUILT_IN_MAXIMUM: Duration = Duration::seconds(4 * 3600);

pub fn check(cx: &Context) -> Check {
    let (min_key, max_key) =
        (MANAGED_LEDGER_MIN_LEDGER_ROLLOVER_TIME_MINUTES, MANAGED_LEDGER_MAX_LEDGER_ROLLOVER_TIME_MINUTES);
    let (min, max) = (cx.get(min_key)?, cx.get(max_key)?);
    let allowed = max.min(BUILT_IN_MAXIMUM);
    if min <= allowed {
        return Ok(());
    }
    let bound = if max == allowed { "the maximum" } else { "the built-in limit" };
    let report = Report::new(format!(
        "the minimum rollover time of {} minutes exceeds {bound} of {}",
        min_key.write(&min),
        max_key.write(&allowed)
    ))
    .at(min_key)
    .help("The broker starts, but no persistent topic can be loaded.");
    cx.report(if allowed > Duration::ZERO { report.set(min_key, allowed) } else { report })
}
