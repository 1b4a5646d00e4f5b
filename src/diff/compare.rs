//! The changes between two states of one component.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::value::{Reading, Value};
use crate::knowledge::keys::{bookie, broker, jvm, topic};
use crate::knowledge::{Product, Role, Version, notes};
use crate::model::derived::broker::DURATION_FALLBACKS;
use crate::model::{Component, Kind, Read, Reader, Trail, World, policy};
use crate::source::Span;

/// Why a value in force changed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// A line that sets it was added, changed or removed.
    Edited,
    /// Another version has another default, or reads other keys.
    Default,
    /// It is worked out from other settings, or inherited.
    Derived,
}

pub struct Change<'a> {
    /// In its later state.
    pub component: &'a Component,
    /// The profile that changes, which may have settings of its own in one state only.
    pub profile: Option<&'a str>,
    pub key: String,
    pub before: Reading,
    pub after: Reading,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub struct Side<'a, 'p> {
    pub world: &'a World,
    pub component: &'a Component,
    /// As [`lines_passed_on`].
    pub passed_on: &'p HashSet<Span>,
}

/// The lines that reach a component as its own settings, and not only as text to hand to another.
pub fn lines_passed_on(world: &World) -> HashSet<Span> {
    let mut lines = HashSet::new();
    for component in &world.components {
        let own = component.settings.iter().filter(|(key, _)| !may_pass_on(component.kind, key));
        for line in own.flat_map(|(_, it)| it.shadowed().iter().chain([it.winner()])) {
            lines.insert(line.key_span.clone());
            lines.extend(line.source.iter().map(|it| it.key_span.clone()));
        }
    }
    lines
}

fn may_pass_on(kind: Kind, key: &str) -> bool {
    match kind.role() {
        Role::Application | Role::Channel => true,
        Role::Processor | Role::Resource => kind.key_info(key).is_none(),
        _ => false,
    }
}

/// The declared versions that differ. An inferred one moves with the keys that are written, so it says nothing.
pub fn versions(old: &Component, new: &Component) -> Vec<(Product, Version, Version)> {
    let both =
        new.versions.iter().filter_map(|(&product, new)| Some((product, old.versions.get(&product)?, new)));
    both.filter(|(_, old, new)| !old.is_inferred() && !new.is_inferred() && old.version != new.version)
        .map(|(product, old, new)| (product, old.version, new.version))
        .collect()
}

pub fn changes<'a>(old: Side<'a, '_>, new: Side<'a, '_>) -> Vec<Change<'a>> {
    let is_upgrade = !versions(old.component, new.component).is_empty();
    let profile = new.component.profile.as_deref().or(old.component.profile.as_deref());
    let change = |key: String| {
        let (before, after) = (old.read(&key, new.component), new.read(&key, old.component));
        let cause = cause(&key, (old, &before), (new, &after), is_upgrade)?;
        let is_passed_on = |side: Side, reading: &Reading| {
            reading.line.as_ref().is_none_or(|it| side.passed_on.contains(&it.key_span))
        };
        let shows_elsewhere = cause == Cause::Edited
            && may_pass_on(new.component.kind, &key)
            && is_passed_on(old, &before)
            && is_passed_on(new, &after);
        (!shows_elsewhere).then_some(Change { component: new.component, profile, key, before, after, cause })
    };
    let mut changes: Vec<Change> =
        keys(old.component, new.component).into_iter().filter_map(change).collect();
    drop_synonyms(new.component.kind, &mut changes);
    changes
}

fn keys(old: &Component, new: &Component) -> IndexSet<String> {
    let mut keys: IndexSet<String> = new.settings.keys().chain(old.settings.keys()).cloned().collect();
    let kind = new.kind;
    match kind {
        _ if old.kind != kind || kind.role() == Role::Client => {}
        // Hundreds of a JVM's flags are internals that move with every release.
        Kind::Jvm => {
            keys.extend([jvm::MAX_HEAP.name, jvm::MAX_DIRECT_MEMORY.name].map(String::from));
            keys.extend(notes::of(kind.to_string()).map(|(key, _)| key.to_owned()));
        }
        _ if kind.is_policy() => keys.extend(policy::KEYS.map(String::from)),
        _ => keys.extend(kind.tables().iter().flat_map(|it| it.keys()).map(|it| it.name().to_owned())),
    }
    if kind == Kind::KafkaTopic {
        keys.extend([topic::PARTITIONS.name, topic::REPLICATION_FACTOR.name].map(String::from));
    }
    keys
}

impl Side<'_, '_> {
    /// Where a version is inferred, both states are read on one release.
    fn read(&self, key: &str, other: &Component) -> Reading {
        let kind = self.component.kind;
        let product = kind.product_of(key);
        let both = [self.component, other].into_iter().filter_map(|it| it.versions.get(&product));
        let shared = both.min_by_key(|it| (it.is_inferred(), it.version.major(), it.version.minor()));
        let trail = Trail::supposing(shared.map(|it| (product, it.version)));
        let reader = Reader::new(self.world, self.component, &trail);
        let mut resolved = reader.resolve(key);
        // What a namespace takes from its broker is no line of its own.
        let is_inherited = resolved.assignment.is_some() && !self.component.settings.contains_key(key);
        resolved.assignment.take_if(|_| is_inherited);
        let mut reading = Reading::new(kind, key, reader.era(key), resolved);
        reading.is_derived |= is_inherited;
        let is_guess = self.component.versions.get(&product).is_none_or(|it| it.is_inferred());
        if let (Value::Ignored, Some(line), true) = (&reading.value, &reading.line, is_guess) {
            reading.value = Value::Known(line.value.trim().to_owned());
        }
        let input = |read| match read {
            Read::Setting { key, .. } => Some(key),
            Read::Fact { name, .. } => Some(name.to_owned()),
            Read::Doubt(_) => None,
        };
        reading.inputs = trail.reads.take().into_iter().filter_map(input).collect();
        reading
    }
}

/// `None` where nothing is known to change.
fn cause(
    key: &str,
    (old, before): (Side, &Reading),
    (new, after): (Side, &Reading),
    is_upgrade: bool,
) -> Option<Cause> {
    if before.value == after.value || before.meaning(key) == after.meaning(key) {
        return None;
    }
    let is_unknown = |it: &Reading| matches!(it.value, Value::Unknown(_));
    let is_ignored = |it: &Reading| it.value == Value::Ignored;
    let text = |it: &Reading| it.line.as_ref().map(|line| line.value.trim().to_owned());
    match (&before.line, &after.line) {
        (None, None) => {
            let is_live = |it: &Reading| {
                !is_unknown(it) && !is_ignored(it) && it.era.is_none_or(|era| !era.unread && !era.internal)
            };
            // A framework's release may only start to document a default that it always had.
            if may_pass_on(new.component.kind, key)
                && [before, after].iter().any(|it| it.value == Value::Unset)
            {
                return None;
            }
            let is_default = is_upgrade && !before.is_derived && !after.is_derived;
            (is_live(before) && is_live(after)).then_some(if is_default {
                Cause::Default
            } else {
                Cause::Derived
            })
        }
        (Some(_), Some(_)) if text(before) == text(after) => {
            (is_ignored(before) != is_ignored(after)).then_some(Cause::Default)
        }
        _ => {
            // A value that only went out of our sight, or came into it, may well be the same.
            let is_hidden = |it: &Reading, side: Side, other: Side| {
                let is_new_gap =
                    side.component.has(key) || side.component.gaps.doubt() != other.component.gaps.doubt();
                is_unknown(it) && it.line.is_none() && is_new_gap
            };
            let are_unknown = [before, after].iter().all(|it| is_unknown(it) && it.line.is_some())
                && [before, after].iter().any(|it| it.value == Value::Unknown(None));
            (!is_hidden(before, old, new) && !is_hidden(after, new, old) && !are_unknown)
                .then_some(Cause::Edited)
        }
    }
}

/// Each key that decides, with those that only stand in for it when it is unset.
fn synonyms(kind: Kind) -> Vec<(&'static str, Vec<&'static str>)> {
    match kind {
        Kind::KafkaBroker => (DURATION_FALLBACKS.iter())
            .map(|(finest, coarser)| (finest.name, coarser.iter().map(|it| it.name).collect()))
            .chain([(broker::LOG_DIRS.name, vec![broker::LOG_DIR.name])])
            .collect(),
        Kind::Bookie => vec![(bookie::JOURNAL_DIRECTORIES.name, vec![bookie::JOURNAL_DIRECTORY.name])],
        _ => Vec::new(),
    }
}

/// One change is shown once: under the key that was edited, and not at all if another key keeps the value.
fn drop_synonyms(kind: Kind, changes: &mut Vec<Change>) {
    let has =
        |changes: &[Change], key: &str, cause| changes.iter().any(|it| it.key == key && it.cause == cause);
    for (decides, stand_ins) in synonyms(kind) {
        let edited = stand_ins.iter().filter(|it| has(changes, it, Cause::Edited)).count();
        if edited == 1 && has(changes, decides, Cause::Derived) {
            changes.retain(|it| it.key != decides);
        } else {
            changes.retain(|it| !stand_ins.contains(&it.key.as_str()));
        }
    }
    let ids = [broker::NODE_ID.name, broker::BROKER_ID.name];
    if kind == Kind::KafkaBroker && ids.iter().any(|it| has(changes, it, Cause::Edited)) {
        changes.retain(|it| it.cause == Cause::Edited || !ids.contains(&it.key.as_str()));
    }
}
