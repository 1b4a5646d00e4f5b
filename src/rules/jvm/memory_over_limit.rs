//! The heap, direct memory and the JVM's own overhead do not fit the container's limit.

use super::memory;
use crate::knowledge::keys::jvm::{INITIAL_HEAP, MAX_DIRECT_MEMORY, MAX_HEAP};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (heap, direct) = (cx.get(MAX_HEAP)?, memory::direct(cx)?);
    let limit = *cx.fact(facts::CONTAINER_MEMORY)?;
    let overhead = memory::overhead(limit);
    let asked = heap + direct.map_or(Size::ZERO, |(_, direct)| direct);
    if asked + overhead <= limit {
        return Ok(());
    }
    let direct_term = direct.map(|(_, direct)| format!(" + {direct} direct")).unwrap_or_default();
    let report = Report::new(format!(
        "{heap} heap{direct_term} + {overhead} JVM overhead is {}, but the container limit is {limit}",
        asked + overhead
    ))
    .at(MAX_HEAP)
    .at(MAX_DIRECT_MEMORY);
    // In a small container, whether the usual quarter is enough for the overhead depends on the application.
    let report = if asked <= limit * 3 / 4 { report.level(Level::Note) } else { report };
    let killed = "Once the JVM uses what it may, the kernel kills it, with no Java error in the log.";
    let Some((less_heap, less_direct)) = memory::shrink(heap, asked - heap, limit - overhead) else {
        return cx.report(report.help(format!("{killed} Raise the limit.")));
    };
    let mut report =
        report.help(format!("{killed} Raise the limit, or shrink the JVM.")).set(MAX_HEAP, less_heap);
    if cx.quietly(|| cx.optional(INITIAL_HEAP)).is_ok_and(|initial| initial > Some(less_heap)) {
        report = report.set(INITIAL_HEAP, less_heap);
    }
    cx.report(direct.into_iter().fold(report, |report, (key, _)| report.set(key, less_direct)))
}
