//! A full poll takes at least as long as the poll interval allows.

use super::budget::{Budget, EVICTION};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let budget = Budget::read(cx)?;
    let record_time = *cx.fact(facts::RECORD_TIME)?;
    if record_time * budget.records < budget.interval {
        return Ok(());
    }
    let message =
        format!("{}, but max.poll.interval.ms allows {}", budget.work(record_time), budget.interval);
    let report = Report::new(message).help(format!("A full poll overruns the interval. {EVICTION}"));
    cx.report(budget.advise(report, record_time))
}
