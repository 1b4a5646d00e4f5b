//! The sizes that a Pulsar broker takes from its direct memory.

use super::Derived;
use crate::knowledge::Size;
use crate::knowledge::keys::jvm::MAX_DIRECT_MEMORY;
use crate::knowledge::keys::pulsar::{MANAGED_LEDGER_CACHE_SIZE_MB, MAX_MESSAGE_PUBLISH_BUFFER_SIZE_IN_MB};
use crate::model::Reader;

pub const SMALLEST_SHARE: Size = Size::mib(64);

pub(super) fn derive(broker: &Reader, key: &str) -> Derived {
    let shares = [(MANAGED_LEDGER_CACHE_SIZE_MB, 5), (MAX_MESSAGE_PUBLISH_BUFFER_SIZE_IN_MB, 2)];
    let Some((key, divisor)) = shares.into_iter().find(|(sized, _)| sized.name == key) else {
        return Ok(None);
    };
    Ok(Some(key.write(&(broker.jvm()?.get(MAX_DIRECT_MEMORY)? / divisor).max(SMALLEST_SHARE))))
}
