//! One retention limit is set and the other is 0, which cancels it.

use super::policy;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    policy::own(cx, &[DEFAULT_RETENTION_TIME_IN_MINUTES.name, DEFAULT_RETENTION_SIZE_IN_MB.name])?;
    let (time, size) = (cx.get(DEFAULT_RETENTION_TIME_IN_MINUTES)?, cx.get(DEFAULT_RETENTION_SIZE_IN_MB)?);
    let (by_time, by_size) = (DEFAULT_RETENTION_TIME_IN_MINUTES, DEFAULT_RETENTION_SIZE_IN_MB);
    let (zero, wanted, report) = match (time == Duration::ZERO, size == Size::ZERO) {
        (false, true) => {
            let wanted = (time > Duration::ZERO).then(|| time.to_string());
            (by_size.name, wanted.clone(), cancelled("time", wanted, "size").at(by_size).at(by_time))
        }
        (true, false) => {
            let wanted = (size > Size::ZERO).then(|| size.to_string());
            (by_time.name, wanted.clone(), cancelled("size", wanted, "time").at(by_time).at(by_size))
        }
        _ => return Ok(()),
    };
    let advice = ": both limits must be 0, or neither. For no limit, it takes -1.";
    let report = if cx.kind().is_policy() { policy::refused(report, advice) } else { report };
    // Lifting both limits would fill the disks, so that choice is the user's.
    cx.report(if wanted.is_some() { report.set_text(zero, "-1") } else { report })
}

fn cancelled(kind: &str, limit: Option<String>, other: &str) -> Report {
    let limit = limit
        .map_or_else(|| format!("an unlimited retention {kind}"), |it| format!("a retention {kind} of {it}"));
    Report::new(format!("{limit} retains nothing, because the retention {other} is 0")).help(format!(
        "Acknowledged messages are deleted as soon as either limit is passed. Give the {other} a limit too, or -1 \
         for none."
    ))
}
