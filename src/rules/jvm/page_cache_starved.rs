//! The JVM of a Kafka broker or a bookie leaves little of its container to the page cache.

use super::memory;
use crate::knowledge::keys::jvm::MAX_HEAP;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if !memory::needs_page_cache(cx) {
        return Ok(());
    }
    let asked = cx.get(MAX_HEAP)? + memory::direct(cx)?.map_or(Size::ZERO, |(_, direct)| direct);
    let limit = *cx.fact(facts::CONTAINER_MEMORY)?;
    // Past the limit, it is memory-over-limit's finding.
    if asked <= memory::most_beside_page_cache(limit) || asked + memory::overhead(limit) > limit {
        return Ok(());
    }
    cx.report(
        Report::new(format!("the JVM may take {asked} of the {limit} container limit, which leaves little page cache"))
            .at(MAX_HEAP)
            .help("The page cache counts toward the limit, so reads that it would serve go to disk. Raise the limit, or shrink the JVM."),
    )
}
