//! The shares of a ledger disk at which the bookies warn, turn read-only and take writes again.

use super::Advice;
use crate::knowledge::keys::bookie::{
    DISK_USAGE_LWM_THRESHOLD, DISK_USAGE_THRESHOLD, DISK_USAGE_WARN_THRESHOLD,
};
use crate::model::{Kind, Reader, Silent};
use crate::rules::bookie::disk::{exceeds, is_share, step_below};

#[derive(Clone, Copy)]
pub struct Thresholds {
    pub full: f64,
    pub warn: f64,
}

const STOCK: Thresholds = Thresholds { full: 0.95, warn: 0.9 };

/// Tunes each of a broker's bookies, and gives the lowest thresholds that will be in force.
pub fn tune<'a>(broker: &Reader<'a, '_>, advice: &mut Advice<'a>) -> Result<Thresholds, Silent> {
    let each: Result<Vec<_>, _> =
        broker.each_linked(Kind::Bookie).map(|bookie| one(&bookie, advice)).collect();
    let lowest =
        |a: Thresholds, b: Thresholds| Thresholds { full: a.full.min(b.full), warn: a.warn.min(b.warn) };
    Ok(each?.into_iter().reduce(lowest).unwrap_or_else(|| {
        advice
            .cautions
            .push("No bookie's config is in sight, so the stock disk thresholds are assumed.".into());
        STOCK
    }))
}

fn one<'a>(bookie: &Reader<'a, '_>, advice: &mut Advice<'a>) -> Result<Thresholds, Silent> {
    let written = bookie.get(DISK_USAGE_THRESHOLD)?;
    let meant = [written, written / 100.0].into_iter().find(|&share| is_share(share) && written != 1.0);
    let full = meant.unwrap_or(STOCK.full);
    advice.value(bookie, DISK_USAGE_THRESHOLD, &written, &full);
    let mut below_full = |key| {
        let now = bookie.get(key)?;
        let then = if now > 0.0 && exceeds(full, now) { now } else { step_below(full) };
        advice.value(bookie, key, &now, &then);
        Ok(then)
    };
    let warn = below_full(DISK_USAGE_WARN_THRESHOLD)?;
    below_full(DISK_USAGE_LWM_THRESHOLD)?;
    Ok(Thresholds { full, warn })
}
