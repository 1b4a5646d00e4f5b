//! Reads the value in force, and leaves a trail of what was read.
//!
//! A finding's certainty, `settings` and labels all follow from that trail, so no rule handles them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Assignment, Component, FactKey, Gap, Kind, VersionInForce, World, derived, value, versions};
use crate::knowledge::{Era, Key, Product, Type, Value, Version};
use crate::source::{Doubt, Span};

/// A reason for a rule to say nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Silent {
    /// The key does not exist on this version, has no value, or has one that upstream refuses.
    NotApplicable,
    /// The user could supply this fact.
    WantsFact { name: &'static str, example: &'static str },
    /// A placeholder hides this key's value.
    Unknown { key: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Written,
    Default,
    Derived,
    Assumed,
    Unknown,
}

/// The value in force for one key.
#[derive(Clone)]
pub struct Resolved {
    /// Canonical, in upstream's unit; `None` for null or unknown. A refused value is kept as written.
    pub value: Option<String>,
    /// `Written`, `Default` or `Derived`, whatever the doubt.
    pub source: Origin,
    pub doubt: Option<Doubt>,
    pub assignment: Option<Arc<Assignment>>,
    /// Why a rule cannot use the value.
    pub unusable: Option<Silent>,
}

impl Resolved {
    pub fn origin(&self) -> Origin {
        match (&self.doubt, &self.unusable) {
            (_, Some(Silent::Unknown { .. } | Silent::WantsFact { .. })) => Origin::Unknown,
            (Some(_), _) => Origin::Assumed,
            _ => self.source,
        }
    }
}

#[derive(Clone)]
pub enum Read<'a> {
    Setting {
        component: &'a Component,
        key: String,
        resolved: Resolved,
    },
    /// A fact, with its place if a deployment file shows it.
    Fact {
        name: &'static str,
        value: String,
        span: Option<Span>,
    },
    /// Something that a finding rests on without being about it.
    Doubt(Doubt),
}

#[derive(Default)]
pub struct Trail<'a> {
    pub reads: RefCell<Vec<Read<'a>>>,
    /// The products whose inferred version was consulted, with the releases that would fit as well.
    pub guessed: RefCell<BTreeMap<Product, Vec<Version>>>,
    /// The facts that were asked for, known or not: of which component, by what name, and an example.
    pub facts: RefCell<Vec<(&'a Component, &'static str, &'static str)>>,
    /// Stands in for an inferred version, to see whether a finding holds on another release.
    pub suppose: Option<(Product, Version)>,
    quiet: Cell<bool>,
    /// The keys whose values are being derived. A condition that reads one of them gets its plain default.
    pub(super) deriving: RefCell<Vec<String>>,
    /// If asked for: every key that was looked at, and whether by a guard.
    watched: Option<RefCell<Vec<(Kind, String, bool)>>>,
}

impl<'a> Trail<'a> {
    pub fn supposing(suppose: Option<(Product, Version)>) -> Self {
        Self { suppose, ..Self::default() }
    }

    #[cfg(test)]
    pub fn watched() -> Self {
        Self { watched: Some(RefCell::default()), ..Self::default() }
    }

    #[cfg(test)]
    pub fn into_watched(self) -> Vec<(Kind, String, bool)> {
        self.watched.unwrap_or_default().into_inner()
    }

    fn watch(&self, kind: Kind, key: &str) {
        if let Some(watched) = &self.watched {
            watched.borrow_mut().push((kind, key.to_owned(), self.quiet.get()));
        }
    }

    fn record(&self, read: impl FnOnce() -> Read<'a>, doubt: Option<&Doubt>) {
        let mut reads = self.reads.borrow_mut();
        reads.extend(doubt.cloned().map(Read::Doubt));
        if !self.quiet.get() {
            reads.push(read());
        }
    }
}

#[derive(Clone, Copy)]
pub struct Reader<'a, 't> {
    pub(super) world: &'a World,
    pub(super) component: &'a Component,
    /// Other components that a link could as well mean. A value counts only if they all agree.
    pub(super) peers: &'a [usize],
    pub(super) trail: &'t Trail<'a>,
}

impl<'a, 't> Reader<'a, 't> {
    pub fn new(world: &'a World, component: &'a Component, trail: &'t Trail<'a>) -> Self {
        Self { world, component, peers: &[], trail }
    }

    pub(super) fn of(&self, component: &'a Component) -> Self {
        Self::new(self.world, component, self.trail)
    }

    pub fn trail(&self) -> &'t Trail<'a> {
        self.trail
    }

    pub fn kind(&self) -> Kind {
        self.component.kind
    }

    /// The value in force: written, derived or the version's default.
    pub fn get<T: Value>(&self, key: Key<T>) -> Result<T, Silent> {
        key.parse(&self.text(key.name)?.ok_or(Silent::NotApplicable)?).ok_or(Silent::NotApplicable)
    }

    /// The same, with `None` for null, blank or a key that this version lacks.
    pub fn optional<T: Value>(&self, key: Key<T>) -> Result<Option<T>, Silent> {
        if self.kind() != Kind::Jvm && self.era(self.component.own_key(key.name)).is_none() {
            return Ok(None);
        }
        let text = self.text(key.name)?.filter(|text| !text.is_empty());
        text.map(|text| key.parse(&text).ok_or(Silent::NotApplicable)).transpose()
    }

    /// The value in force of any key, catalogued or not, as text. A library outside the JVM answers for a key of the
    /// Java client's with its own key, in Java's values and units.
    pub fn text(&self, key: &str) -> Result<Option<String>, Silent> {
        match self.kind().library().map(|it| it.concept(key)) {
            Some(Some(concept)) => Ok(self.own_text(concept.key())?.map(|it| concept.shared(&it))),
            Some(None) if self.kind().key_info(key).is_none() => Err(Silent::NotApplicable),
            _ => self.own_text(key),
        }
    }

    /// The same, for a key and a value as the component itself has them.
    pub fn own_text(&self, key: &str) -> Result<Option<String>, Silent> {
        self.trail.watch(self.kind(), key);
        let holder = self.holder(key)?;
        if !std::ptr::eq(holder.component, self.component) {
            return holder.text(key);
        }
        let resolved = self.resolve(key);
        let read =
            || Read::Setting { component: self.component, key: key.to_owned(), resolved: resolved.clone() };
        self.trail.record(read, resolved.doubt.as_ref());
        let scratch = Trail::supposing(self.trail.suppose);
        let peer_value = |&peer: &usize| {
            Reader::new(self.world, &self.world.components[peer], &scratch).resolve(key).value
        };
        match resolved.unusable {
            Some(silent) => Err(silent),
            None if self.peers.iter().map(peer_value).any(|value| value != resolved.value) => {
                Err(Silent::NotApplicable)
            }
            None => Ok(resolved.value),
        }
    }

    /// Whether the config gives the key a value, even the default one or an unknown one.
    pub fn is_set<T>(&self, key: Key<T>) -> bool {
        self.trail.watch(self.kind(), key.name);
        let set = self.component.has(self.component.own_key(key.name));
        if !set {
            self.rest_on_gaps();
        }
        set
    }

    /// Whether all the config is visible, so that a missing key is truly missing.
    pub fn sees_all(&self) -> bool {
        self.component.gaps.are_none()
    }

    /// Whether a gap puts the defaults in doubt.
    pub fn has_unread_input(&self) -> bool {
        self.component.gaps.doubt().is_some()
    }

    /// Makes any finding that follows assume that no unread input changes it.
    pub fn rest_on_gaps(&self) {
        self.rest_on(self.component.gaps.doubt().as_ref());
    }

    /// The text of one assignment, winning or not. Silent if it is unknown.
    pub fn value_of<'v>(&self, assignment: &'v Assignment) -> Result<&'v str, Silent> {
        if assignment.value.is_unknown() {
            return Err(Silent::Unknown { key: assignment.key.clone() });
        }
        self.rest_on(assignment.value.doubt());
        Ok(assignment.value.as_str())
    }

    /// Makes any finding that follows rest on this doubt.
    pub fn rest_on(&self, doubt: Option<&Doubt>) {
        self.trail.reads.borrow_mut().extend(doubt.cloned().map(Read::Doubt));
    }

    /// For guards: what `read` reads counts toward certainty, but the finding does not name it.
    pub fn quietly<T>(&self, read: impl FnOnce() -> T) -> T {
        let before = self.trail.quiet.replace(true);
        let result = read();
        self.trail.quiet.set(before);
        result
    }

    /// For advice: what `read` reads is no part of the finding, nor of its certainty.
    pub fn aside<T>(&self, read: impl FnOnce(&Reader<'a, '_>) -> T) -> T {
        read(&Reader { trail: &Trail::supposing(self.trail.suppose), ..*self })
    }

    pub fn fact<T>(&self, key: FactKey<T>) -> Result<&'a T, Silent> {
        self.trail.facts.borrow_mut().push((self.component, key.name, key.example));
        let wanted = Silent::WantsFact { name: key.name, example: key.example };
        let fact = (key.get)(self.component.facts()).as_ref().ok_or(wanted)?;
        let read =
            || Read::Fact { name: key.name, value: (key.canonical)(&fact.value), span: fact.span.clone() };
        self.trail.record(read, fact.doubt.as_ref());
        Ok(&fact.value)
    }

    pub fn version_in_force(&self, product: Product) -> VersionInForce {
        self.component.versions.get(&product).cloned().unwrap_or_else(|| versions::unconstrained(product))
    }

    pub fn version(&self, product: Product) -> Version {
        let known = self.component.versions.get(&product);
        if let Some(declared) = known.filter(|known| !known.is_inferred()) {
            return declared.version;
        }
        self.trail
            .guessed
            .borrow_mut()
            .entry(product)
            .or_insert_with(|| self.version_in_force(product).candidates);
        match (self.trail.suppose, known) {
            (Some((supposed, version)), _) if supposed == product => version,
            (_, Some(inferred)) => inferred.version,
            _ => versions::unconstrained(product).version,
        }
    }

    /// A key's facts on this component's version; `None` if that version lacks it.
    pub fn era(&self, key: &str) -> Option<&'static Era> {
        self.kind().era(key, self.version(self.kind().product_of(key)))
    }

    /// Works out the value in force. Only the inputs of a derived value join the trail.
    pub fn resolve(&self, key: &str) -> Resolved {
        match self.holder(key) {
            Ok(holder) => holder.resolve_own(key),
            Err(silent) => Resolved {
                value: None,
                source: Origin::Default,
                doubt: None,
                assignment: None,
                unusable: Some(silent),
            },
        }
    }

    fn resolve_own(&self, key: &str) -> Resolved {
        let era = self.era(key);
        let assignment = self.component.winner(key).cloned();
        let mut resolved =
            Resolved { value: None, source: Origin::Default, doubt: None, assignment, unusable: None };
        if let Some(assignment) = &resolved.assignment {
            resolved.doubt = assignment.value.doubt().cloned();
            let text = assignment.value.as_str();
            // As in `${JAAS_CONFIG:}`, where the blank stands for a secret that is supplied elsewhere.
            let is_secret = era.is_some_and(|era| era.value_type == Some(Type::Password));
            if is_secret && text.trim().is_empty() && resolved.doubt.is_some() {
                resolved.doubt = Some(Doubt::Unknown("a variable".into()));
            }
            match era.map_or(Ok(Some(text.trim().to_owned())), |era| value::read(self.kind(), key, era, text))
            {
                Ok(value) => resolved.value = value,
                Err(_) => {
                    (resolved.value, resolved.unusable) = (Some(text.to_owned()), Some(Silent::NotApplicable))
                }
            }
            if resolved.value.is_some() && !assignment.is_builtin() {
                resolved.source = Origin::Written;
            }
            // A key that only other releases have does nothing on this one.
            if era.is_none() && self.kind().key_info(key).is_some_and(|info| !info.plugin) {
                resolved.unusable = Some(Silent::NotApplicable);
            }
        }
        if resolved.source == Origin::Default {
            let gaps = &self.component.gaps;
            resolved.doubt = resolved.doubt.max(gaps.hiding(key).map(Gap::unknown).or_else(|| gaps.doubt()));
        }
        if matches!(resolved.doubt, Some(Doubt::Unknown(_))) {
            (resolved.value, resolved.unusable) = (None, Some(Silent::Unknown { key: key.to_owned() }));
        } else if resolved.value.is_none() {
            self.fill_in(key, era, &mut resolved);
        }
        resolved
    }

    fn fill_in(&self, key: &str, era: Option<&Era>, resolved: &mut Resolved) {
        match derived::derive(self, key) {
            Ok(Some(value)) => (resolved.value, resolved.source) = (Some(value), Origin::Derived),
            Ok(None) => resolved.value = era.and_then(|era| era.default()).map(String::from),
            Err(silent) => resolved.unusable = Some(silent),
        }
    }
}
