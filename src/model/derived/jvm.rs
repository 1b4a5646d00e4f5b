//! How the JVM sizes the heap and direct memory when no flag does.

use super::Derived;
use crate::knowledge::Size;
use crate::knowledge::keys::jvm::{INITIAL_HEAP, MAX_DIRECT_MEMORY, MAX_HEAP, MAX_RAM, MAX_RAM_PERCENTAGE};
use crate::model::{Reader, Silent, facts};

/// The share of memory that the heap gets where the release has no flag for it.
const DEFAULT_HEAP_PERCENTAGE: f64 = 25.0;

pub(super) fn derive(jvm: &Reader, key: &str) -> Derived {
    Ok(match key {
        _ if key == MAX_HEAP.name => Some(MAX_HEAP.write(&ergonomic_heap(jvm)?)),
        _ if key == MAX_DIRECT_MEMORY.name => Some(MAX_DIRECT_MEMORY.write(&jvm.get(MAX_HEAP)?)),
        _ => None,
    })
}

fn ergonomic_heap(jvm: &Reader) -> Result<Size, Silent> {
    let memory = if jvm.is_set(MAX_RAM) { jvm.get(MAX_RAM)? } else { *jvm.fact(facts::CONTAINER_MEMORY)? };
    let percentage = jvm.optional(MAX_RAM_PERCENTAGE)?.unwrap_or(DEFAULT_HEAP_PERCENTAGE);
    let initial = if jvm.is_set(INITIAL_HEAP) { jvm.get(INITIAL_HEAP)? } else { Size::ZERO };
    Ok(memory.scaled(percentage / 100.0).max(initial))
}
