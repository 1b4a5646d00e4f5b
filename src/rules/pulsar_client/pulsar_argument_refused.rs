//! A builder's method throws on its argument.

use std::sync::Arc;

use super::settings::{builder_remarks, compares_pending_limits, is_given};
use crate::knowledge::keys::pulsar_consumer::*;
use crate::knowledge::pulsar_client::Method;
use crate::knowledge::{Era, Type};
use crate::model::{Assignment, BuilderRemark, value};
use crate::rules::prelude::*;

const THROWS: &str = "The builder throws, whatever is set later.";
/// The releases of each line that first checked the count.
const COUNT_CHECKED: [(&str, &str); 2] = [("2.8.4", "2.8"), ("2.9.3", "999")];

pub fn check(cx: &Context) -> Check {
    cx.attempt(|| redeliveries(cx));
    cx.each(builder_remarks(cx), |(line, remark)| match *remark {
        BuilderRemark::Argument { method, count } => argument(cx, line, method, count),
        BuilderRemark::AfterPendingLimit(limit) => across_partitions(cx, line, limit),
        BuilderRemark::NoBatchLimit => {
            cx.value_of(line).map_err(|_| Silent::NotApplicable)?;
            let message = "the batch receive policy limits neither messages, bytes nor time";
            cx.report(Report::new(message).on(line).help(THROWS))
        }
        _ => Ok(()),
    })
}

fn argument(cx: &Context, line: &Arc<Assignment>, method: Method, count: Option<i64>) -> Check {
    let text = cx.value_of(line).map_err(|_| Silent::NotApplicable)?;
    // What no way of setting the key accepts is `invalid-value`.
    let wins = cx.line(&line.key).is_some_and(|winner| Arc::ptr_eq(winner, line));
    if wins && cx.era(&line.key).is_some_and(|era| value::read(cx.kind(), &line.key, era, text).is_err()) {
        return Ok(());
    }
    let (name, era) = (method.name(), method.on(Some(cx.version(Product::PulsarClient))));
    let is_list = era.value_type == Some(Type::List);
    if era.non_empty && text.split(|it| is_list && it == ',').any(|it| it.trim().is_empty()) {
        return cx.report(Report::new(format!("{name} is given a blank")).on(line).help(THROWS));
    }
    let (Some(Ok(least)), Ok(number)) = (era.min().map(str::parse::<i64>), text.parse::<i64>()) else {
        return Ok(());
    };
    // A sign, and whether the number is 0, is checked before the unit is applied.
    let count = count.unwrap_or(number);
    let is_special = era.allowed().iter().any(|it| it.parse() == Ok(count.signum()));
    if is_special || (if least <= 1 { count } else { number }) >= least {
        return Ok(());
    }
    let or = match era.allowed() {
        ["0"] => ", or 0 for none",
        ["-1"] => ", or a negative number for none",
        _ => "",
    };
    let message =
        format!("{name} is given {}, but takes at least {}{or}", amount(era, number), amount(era, least));
    cx.report(Report::new(message).on(line).help(THROWS))
}

fn across_partitions(cx: &Context, line: &Arc<Assignment>, limit: i64) -> Check {
    let across = cx.value_of(line).ok().and_then(|it| it.parse::<i64>().ok()).ok_or(Silent::NotApplicable)?;
    if across >= limit || !compares_pending_limits(cx) {
        return Ok(());
    }
    let message = format!("{} is {across}, below the {limit} of maxPendingMessages", line.key);
    cx.report(Report::new(message).on(line).help(THROWS))
}

fn amount(era: &Era, number: i64) -> String {
    era.unit().map_or_else(|| number.to_string(), |unit| format!("{number} {}", unit.replace('u', "µ")))
}

fn redeliveries(cx: &Context) -> Check {
    if !cx.has(DEAD_LETTER_POLICY.name) || !is_given(cx, DEAD_LETTER_POLICY)? {
        return Ok(());
    }
    let count = cx.optional(DEAD_LETTER_POLICY_MAX_REDELIVER_COUNT)?;
    let version = || cx.version(Product::PulsarClient);
    if count.is_some_and(|it| it > 0)
        || !COUNT_CHECKED.iter().any(|(first, last)| version().within(first, last))
    {
        return Ok(());
    }
    let count = count.map_or("unset".into(), |it| it.to_string());
    cx.report(
        Report::new(format!("the dead letter policy's maxRedeliverCount is {count}, but must be at least 1"))
            .at(DEAD_LETTER_POLICY_MAX_REDELIVER_COUNT)
            .at(DEAD_LETTER_POLICY)
            .help(THROWS),
    )
}
