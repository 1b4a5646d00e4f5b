//! Turns the words of a command line into a JVM's settings.

use std::sync::Arc;

use crate::knowledge::keys::jvm::{INITIAL_HEAP, MAX_HEAP};
use crate::knowledge::{Table, Type};
use crate::model::{Assignment, Cause, Component, Form, Kind, Notation};
use crate::source::{Doubt, Span, Text};
use crate::syntax::jvm_flags::{self, Flag};

struct Flags;

impl Notation for Flags {
    fn form(&self) -> Form {
        Form::Flag
    }

    fn spell(&self, key: &str, _: Option<&str>, value: &str) -> String {
        let sized = jvm_flags::is_sized(key) || has_type(key, Type::Size);
        let value =
            value.parse().ok().filter(|_| sized).map_or_else(|| value.to_owned(), jvm_flags::spell_size);
        match key.strip_prefix("-XX:+") {
            Some(name) => format!("-XX:{}{name}", if value == "true" { '+' } else { '-' }),
            None if jvm_flags::is_sized(key) || value.is_empty() => format!("{key}{value}"),
            None => format!("{key}={value}"),
        }
    }
}

/// Whether only a JVM takes such a flag.
pub fn is_distinctive(key: &str) -> bool {
    key.to_ascii_uppercase().starts_with("-X")
}

fn has_type(key: &str, wanted: Type) -> bool {
    let info = key.strip_prefix("-XX:").and_then(|name| Table::Jvm.key(name));
    info.is_some_and(|info| info.eras().iter().any(|era| era.value_type == Some(wanted)))
}

/// Whether a word's very name is unknown, so that it may stand for any flags.
fn is_opaque(word: &Text) -> bool {
    word.is_unknown() && (!word.starts_with('-') || jvm_flags::flag(word).name.is_unknown())
}

/// A JVM that is given these words, weakest first. `None` if the user wrote no flag among them.
pub fn component(name: &str, words: &[Text]) -> Option<Component> {
    let written = |word: &&Text| word.starts_with('-') && !word.span().file.builtin;
    Some(anchored(name, words.iter().find(written)?.span(), words))
}

pub fn anchored(name: &str, anchor: Span, words: &[Text]) -> Component {
    let mut jvm = Component::new(Kind::Jvm, name, anchor, Arc::new(Flags));
    let last_opaque = words.iter().rposition(is_opaque);
    if let Some(Doubt::Unknown(source)) = last_opaque.and_then(|at| words[at].doubt()) {
        jvm.add_gap(Cause::Flags(Arc::clone(source)));
    }
    for (at, word) in
        words.iter().enumerate().filter(|(_, word)| word.starts_with(['-', '@']) && !is_opaque(word))
    {
        let mut assignment = assignment(word, &jvm.notation);
        if let Some(doubt) = jvm.gaps.doubt().filter(|_| Some(at) < last_opaque) {
            assignment.value = assignment.value.doubted(doubt);
        }
        jvm.assign(assignment);
    }
    jvm
}

fn assignment(word: &Text, notation: &Arc<dyn Notation>) -> Assignment {
    let Flag { key, name, value } = jvm_flags::flag(word);
    let key = match key.as_str() {
        "-XX:MaxHeapSize" => MAX_HEAP.name,
        "-XX:InitialHeapSize" => INITIAL_HEAP.name,
        other => other,
    };
    let mut assignment = Assignment::new(&name, value, notation).renamed(key);
    // Every integer flag takes a suffix. A malformed value stays as written.
    let counts =
        jvm_flags::is_sized(key) || [Type::Size, Type::Long, Type::Int].iter().any(|&it| has_type(key, it));
    if let Some(bytes) = jvm_flags::size(&assignment.value).filter(|_| counts) {
        assignment.value = assignment.value.rewritten(bytes.to_string());
    }
    assignment
}
