//! The entry cache and the publish buffer together take all direct memory.

use super::start;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let direct = start::direct_memory(cx)?;
    let (cache_key, buffer_key) = (MANAGED_LEDGER_CACHE_SIZE_MB, MAX_MESSAGE_PUBLISH_BUFFER_SIZE_IN_MB);
    let (cache, buffer) = (cx.get(cache_key)?.max(Size::ZERO), cx.get(buffer_key)?.max(Size::ZERO));
    if cache + buffer < direct {
        return Ok(());
    }
    let report = Report::new(format!(
        "{cache} entry cache + {buffer} publish buffer is {}, but direct memory is {direct}",
        cache + buffer
    ))
    .help(
        "Under load they leave nothing for reads and connections, and the broker runs out of direct memory. Raise \
         that limit, or shrink them.",
    );
    // The shares that Pulsar itself would give them.
    let shares = [(cache_key, cache, direct / 5), (buffer_key, buffer, direct / 2)];
    let over = shares.into_iter().filter(|&(_, size, share)| size > share && share >= Size::mib(1));
    cx.report(over.fold(report, |report, (key, _, share)| report.at(key).set(key, share)))
}
