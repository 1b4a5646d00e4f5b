//! Compaction settings that contradict one another or the garbage collector's period.

use super::compaction::{MAJOR, MINOR, Pass};
use crate::knowledge::keys::bookie::{
    ENTRY_LOCATION_COMPACTION_INTERVAL, ENTRY_LOG_PER_LEDGER_ENABLED, GC_WAIT_TIME,
    USE_TRANSACTIONAL_COMPACTION,
};
use crate::rules::prelude::*;

const REFUSED: &str = "The bookie refuses to start.";

pub fn check(cx: &Context) -> Check {
    // One long gcWaitTime outlasts both intervals, and is one cause.
    cx.attempt(|| {
        let short = [MINOR, MAJOR].into_iter().find(|&pass| cx.quietly(|| too_short(cx, pass)).is_ok());
        cx.report(too_short(cx, short.ok_or(Silent::NotApplicable)?)?)
    });
    cx.each([MINOR, MAJOR], |pass| threshold(cx, pass))?;
    cx.each([order, index_interval, transactional], |part| part(cx))
}

fn too_short(cx: &Context, pass: Pass) -> Result<Report, Silent> {
    let (interval, wait, name) = (cx.get(pass.interval)?, cx.get(GC_WAIT_TIME)?, pass.interval.name);
    let millis = (interval / Duration::seconds(1)).wrapping_mul(1000);
    if interval > wait && Duration::millis(millis) < wait && cx.version(Product::Bookkeeper).since("4.15.1") {
        let report = Report::new(format!("{name} overflows when it is turned into milliseconds"));
        let help = format!("{REFUSED} To switch the pass off, set {} to 0.", pass.threshold.name);
        return Ok(report.at(pass.interval).help(help));
    }
    if interval > wait {
        return Err(Silent::NotApplicable);
    }
    let version = cx.version(Product::Bookkeeper);
    let is_on = cx.quietly(|| pass.is_on(cx));
    // The oldest releases check only a pass that is on, and want it longer. The next ones check even one that is off.
    let refused = if version.before("4.14.6") || version.within("4.15.0", "4.15.0") {
        is_on?
    } else {
        interval < wait && (interval > Duration::ZERO || version.before("4.16"))
    };
    let report = if interval > Duration::ZERO {
        let relation = if interval < wait { "shorter than" } else { "no longer than" };
        Report::new(format!("{name} is {interval}, {relation} the gcWaitTime of {wait}")).help(format!(
            "{REFUSED} Lengthen the interval, which is in seconds, or shorten gcWaitTime, which is in milliseconds."
        ))
    } else {
        Report::new(format!("this release does not let a {name} of 0 or less switch the pass off"))
            .help(format!("{REFUSED} Keep a normal interval, and set {} to 0.", pass.threshold.name))
    };
    refused.then(|| report.at(pass.interval).at(GC_WAIT_TIME)).ok_or(Silent::NotApplicable)
}

fn threshold(cx: &Context, pass: Pass) -> Check {
    let share = cx.get(pass.threshold)?;
    if share <= 1.0 || !cx.quietly(|| pass.is_on(cx))? {
        return Ok(());
    }
    cx.report(
        Report::new(format!("{} is {share}, but must be at most 1", pass.threshold.name))
            .at(pass.threshold)
            .help(format!("It is the fraction of an entry log that is still live. {REFUSED}")),
    )
}

fn order(cx: &Context) -> Check {
    if !cx.quietly(|| Ok::<_, Silent>(MINOR.is_on(cx)? && MAJOR.is_on(cx)?))? {
        return Ok(());
    }
    cx.attempt(|| {
        let (minor, major) = (cx.get(MINOR.interval)?, cx.get(MAJOR.interval)?);
        if minor < major || cx.quietly(|| too_short(cx, MAJOR)).is_ok() {
            return Ok(());
        }
        let message =
            format!("minor compaction, every {minor}, must run more often than major, every {major}");
        cx.report(Report::new(message).at(MINOR.interval).at(MAJOR.interval).help(REFUSED))
    });
    let (minor, major) = (cx.get(MINOR.threshold)?, cx.get(MAJOR.threshold)?);
    if minor < major || minor > 1.0 || minor.is_nan() {
        return Ok(());
    }
    let message = format!("the minor compaction threshold, {minor}, must be below the major one, {major}");
    cx.report(Report::new(message).at(MINOR.threshold).at(MAJOR.threshold).help(REFUSED))
}

fn index_interval(cx: &Context) -> Check {
    let key = ENTRY_LOCATION_COMPACTION_INTERVAL;
    let (interval, wait) = (cx.get(key)?, cx.get(GC_WAIT_TIME)?);
    if interval <= Duration::ZERO || interval >= wait {
        return Ok(());
    }
    let message = format!("{} is {interval}, shorter than the gcWaitTime of {wait}", key.name);
    cx.report(Report::new(message).at(key).help(REFUSED))
}

fn transactional(cx: &Context) -> Check {
    if !(cx.get(USE_TRANSACTIONAL_COMPACTION)? && cx.get(ENTRY_LOG_PER_LEDGER_ENABLED)?) {
        return Ok(());
    }
    cx.report(
        Report::new("transactional compaction cannot be used with an entry log per ledger")
            .at(USE_TRANSACTIONAL_COMPACTION)
            .help(REFUSED)
            .set(USE_TRANSACTIONAL_COMPACTION, false),
    )
}
