//! How the JVM sizes the heap and direct memory when no flag does.

use super::Derived;
use crate::knowledge::Size;
use crate::knowledge::keys::jvm::{
    INITIAL_HEAP, MAX_DIRECT_MEMORY, MAX_HEAP, MAX_RAM, MAX_RAM_FRACTION, MAX_RAM_PERCENTAGE,
    MIN_RAM_PERCENTAGE,
};
use crate::model::{Reader, Silent, facts};

/// HotSpot's built-in maximum heap. Ergonomics go below it only on a very small machine.
const BUILT_IN_HEAP: Size = Size::mib(126);

pub(super) fn derive(jvm: &Reader, key: &str) -> Derived {
    Ok(match key {
        _ if key == MAX_HEAP.name => Some(MAX_HEAP.write(&ergonomic_heap(jvm)?)),
        _ if key == MAX_DIRECT_MEMORY.name => Some(MAX_DIRECT_MEMORY.write(&jvm.get(MAX_HEAP)?)),
        _ => None,
    })
}

fn ergonomic_heap(jvm: &Reader) -> Result<Size, Silent> {
    let memory = if jvm.is_set(MAX_RAM) { jvm.get(MAX_RAM)? } else { *jvm.fact(facts::CONTAINER_MEMORY)? };
    let share = match jvm.is_set(MAX_RAM_FRACTION) && !jvm.is_set(MAX_RAM_PERCENTAGE) {
        true => 1.0 / jvm.get(MAX_RAM_FRACTION)?.max(1.0),
        false => jvm.get(MAX_RAM_PERCENTAGE)? / 100.0,
    };
    let small = memory.scaled(jvm.quietly(|| jvm.get(MIN_RAM_PERCENTAGE))? / 100.0);
    let heap = if small < BUILT_IN_HEAP { small } else { memory.scaled(share).max(BUILT_IN_HEAP) };
    let initial = if jvm.is_set(INITIAL_HEAP) { jvm.get(INITIAL_HEAP)? } else { Size::ZERO };
    Ok(heap.max(initial))
}
