//! Tells whether a file seems to hold Kafka or Pulsar settings, in any language or format, without parsing it.

mod form;
mod keys;
mod lines;
mod paths;
mod reason;
mod signs;
mod spot;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::LazyLock;

pub use self::form::Form;
pub use self::paths::wants;
pub use self::reason::Reason;
use crate::knowledge::coverage::{CONTENTS, GATE, GATE_EXACT};
use crate::source::{MAX_HANDWRITTEN_BYTES, SourceFile, Words};

/// Where a binary or a generator gives itself away.
const HEAD_BYTES: usize = 1024;

/// The first sign of settings in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// "Kafka" or "Pulsar".
    pub product: &'static str,
    /// The bytes of the key, constructor, image, resource kind or command. They hold no value.
    pub range: Range<usize>,
    pub form: Form,
    /// Why such a file gives no settings, if it gives none, and what would work.
    pub reason: Reason,
}

/// A quick test that most files fail.
pub fn may_hold_settings(file: &SourceFile) -> bool {
    static GATE_WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(GATE, GATE_EXACT));
    file.text.len() as u64 <= MAX_HANDWRITTEN_BYTES
        && (GATE_WORDS.any_in(&file.text) || GATE_WORDS.any_in(file.name()))
}

pub fn scan(file: &SourceFile) -> Option<Sighting> {
    if !may_hold_settings(file) {
        return None;
    }
    let head = &file.text[..file.text.floor_char_boundary(HEAD_BYTES)];
    if head.contains('\0')
        || CONTENTS.generated.iter().any(|mark| head.contains(mark))
        || CONTENTS.schemas.iter().any(|mark| file.text.contains(mark))
    {
        return None;
    }
    let form = Form::of(file);
    let (product, range) = signs::first(file, form)?;
    Some(Sighting { product, range, form, reason: Reason::of(file, form) })
}
