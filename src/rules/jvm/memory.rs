//! What a JVM takes of its container's memory.

use crate::knowledge::keys::jvm::MAX_DIRECT_MEMORY;
use crate::rules::prelude::*;

/// Advice is rounded down to this.
pub const STEP: Size = Size::mib(16);

/// The direct memory to reckon with. Left unset it equals the heap, but only Pulsar and bookies use that much.
pub fn direct(jvm: &Reader) -> Result<Option<Size>, Silent> {
    let fills_it = matches!(jvm.component.runs, Some(Kind::PulsarBroker | Kind::Bookie));
    (fills_it || jvm.component.winner(MAX_DIRECT_MEMORY.name).is_some())
        .then(|| jvm.get(MAX_DIRECT_MEMORY))
        .transpose()
}

/// Room for metaspace, threads, compiled code and the collector's own tables.
pub fn overhead(limit: Size) -> Size {
    (limit / 10).max(Size::mib(256))
}
