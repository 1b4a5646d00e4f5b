//! A key does nothing, because another for the same thing outranks it.

use crate::knowledge::keys::broker::{LOG_DIR, LOG_DIRS};
use crate::knowledge::{Key, Value};
use crate::model::derived::broker::DURATION_FALLBACKS;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    for (finest, coarser) in DURATION_FALLBACKS {
        let mut set = std::iter::once(finest).chain(coarser.iter().copied()).filter(|key| cx.is_set(*key));
        let Some(winner) = set.next() else { continue };
        let say =
            |time: Duration| if time < Duration::ZERO { "no limit".to_owned() } else { time.to_string() };
        cx.each(set, |loser| shadowed(cx, winner, loser, say))?;
    }
    if cx.is_set(LOG_DIRS) {
        shadowed(cx, LOG_DIRS, LOG_DIR, |dirs| dirs.join(","))?;
    }
    Ok(())
}

fn shadowed<T: Value>(cx: &Context, winner: Key<T>, loser: Key<T>, say: impl Fn(T) -> String) -> Check {
    let Some(line) = cx.user_line(loser.name) else { return Ok(()) };
    let (ignored, in_force) = (cx.get(loser)?, say(cx.get(winner)?));
    // The shipped file spells out some defaults, and people add their own line without removing those.
    let is_stock = cx.era(loser.name).and_then(|era| era.default()) == Some(&loser.write(&ignored));
    let ignored = say(ignored);
    if ignored == in_force {
        return Ok(());
    }
    let message =
        format!("{} ({ignored}) is ignored, as {} ({in_force}) outranks it", loser.name, winner.name);
    let report = Report::new(message)
        .level(if is_stock { Level::Note } else { Level::Warning })
        .help(format!("If you meant {ignored}, say so in {}.", winner.name));
    cx.report(report.on(line).remove(line))
}
