//! Merges the documents in force into the `spring.kafka.*` keys that Boot binds.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::spelling;
use crate::formats::spring::document::{Document, Property};
use crate::formats::spring::layout;
use crate::formats::spring::name::Binding;
use crate::formats::spring::notation::{Style, notation};
use crate::knowledge::spring::ROOT;
use crate::knowledge::{Era, Table, Type};
use crate::model::{Assignment, Component, RemarkKind};
use crate::resolve::sources::ApplicationCode;
use crate::resolve::spring::application::{Application, LEGACY_CONDITION, ON_PROFILE, Source};
use crate::resolve::spring::{placeholders, profiles};
use crate::source::{Span, Text};

/// How many spellings of one name are compared.
const MAX_ALIKE: usize = 8;

/// Typed keys go by their canonical name, a map's entries by the map's and their own, and the rest as written.
pub fn bind(spring: &mut Component, sources: &[&Source], code: &ApplicationCode) {
    let documents: Vec<&Document> = sources.iter().map(|source| &source.document).collect();
    let values = documents.iter().flat_map(|document| &document.properties);
    let referenced: HashSet<String> = values.flat_map(|it| placeholders::key_references(&it.value)).collect();
    for source in sources {
        let binder = Binder { document: &source.document, documents: &documents };
        spring
            .gaps
            .extend(source.document.gap.clone().map(|it| it.at(Span::first_line(&source.document.file))));
        binder.assign(spring, &referenced, code);
    }
}

/// Boot parses and checks a file whole, with the documents of other profiles.
pub struct WholeFiles<'a> {
    legacy: bool,
    /// An import names these, so a profile in the name of one does not make it that profile's.
    imported: HashSet<&'a Path>,
    /// Only the first profile to load a file speaks for all of it, or the work would grow with their square.
    unseen: HashMap<&'a Path, Vec<&'a Source>>,
}

impl<'a> WholeFiles<'a> {
    pub fn of(applications: impl Iterator<Item = &'a Application>) -> Self {
        let (mut unseen, mut legacy) = (HashMap::<_, Vec<_>>::new(), false);
        let mut imported = HashSet::new();
        let (mut known_applications, mut known_sources) = (HashSet::new(), HashSet::new());
        for application in applications.filter(|&it| known_applications.insert(std::ptr::from_ref(it))) {
            legacy |= application.legacy;
            imported.extend(application.imports.named.iter().map(PathBuf::as_path));
            // What a workload adds belongs to that workload alone.
            let own = application.sources.iter().filter(|it| it.place != layout::strongest());
            for source in own.filter(|&it| known_sources.insert(Arc::as_ptr(it))) {
                unseen.entry(source.path()).or_default().push(&**source);
            }
        }
        Self { legacy, imported, unseen }
    }

    /// Remarks on the flaws of the files that hold `sources`.
    pub fn check(&mut self, spring: &mut Component, sources: &[&Source]) {
        let documents: Vec<&Document> = sources.iter().map(|source| &source.document).collect();
        let mut checked: Vec<&Source> = sources
            .iter()
            .copied()
            .filter(|it| it.place == layout::strongest() || !self.unseen.contains_key(it.path()))
            .collect();
        checked.extend(sources.iter().filter_map(|it| self.unseen.remove(it.path())).flatten());
        for source in checked {
            let binder = Binder { document: &source.document, documents: &documents };
            binder.remark_on_duplicates(spring);
            if !self.legacy {
                let own_file = source.place.profile.is_some() && !self.imported.contains(source.path());
                binder.remark_on_profiles(spring, own_file);
            }
        }
    }
}

struct Binder<'a> {
    document: &'a Document,
    documents: &'a [&'a Document],
}

fn key_of(property: &Property) -> String {
    match property.name.binding() {
        Binding::Typed(key) | Binding::Item(key) => key.name().to_owned(),
        Binding::Entry(map, key) => format!("{}.{key}", map.name()),
        Binding::Unbound => property.written.clone(),
    }
}

/// The source matters only for a key that some release does not bind, or for a deserializer.
fn use_in_code(property: &Property, code: &ApplicationCode) -> Option<RemarkKind> {
    if property.name.uniform.ends_with("deserializer") && !matches!(property.name.binding(), Binding::Unbound)
    {
        return code.bypasses_deserializers().then_some(RemarkKind::DeserializerBypassed);
    }
    let oldest = Table::Spring.product().releases()[0].version;
    match property.name.binding() {
        Binding::Entry(..) | Binding::Item(_) => None,
        Binding::Typed(key) if key.era(oldest).is_some() && key.eras().iter().all(|era| !era.ignored) => None,
        _ if code.reads(&property.name) => Some(RemarkKind::ReadElsewhere),
        _ => code.is_seen().then_some(RemarkKind::NotReadByCode),
    }
}

impl Binder<'_> {
    fn assignment(&self, key: &str, property: &Property) -> Assignment {
        let written = Text::new(property.written.as_str(), property.key_span.clone());
        let value = placeholders::resolve(&property.value, self.documents);
        let assignment = Assignment::new(&written, value, &notation(self.document.style, ROOT));
        Assignment { value_span: property.value_span.clone(), ..assignment }.renamed(key)
    }

    fn assign(&self, spring: &mut Component, referenced: &HashSet<String>, code: &ApplicationCode) {
        let mut by_key: IndexMap<String, Vec<&Property>> = IndexMap::new();
        for property in self.document.properties.iter().filter(|it| it.name.is_messaging()) {
            by_key.entry(key_of(property)).or_default().push(property);
        }
        for (key, properties) in by_key {
            let (items, plain): (Vec<&Property>, Vec<_>) =
                properties.iter().partition(|it| matches!(it.name.binding(), Binding::Item(_)));
            // Of several names for one map entry, the first is taken.
            let Some(first) = plain.first() else {
                spring.assign(self.joined(&key, &items));
                continue;
            };
            let spellings = plain.iter().copied().filter(|it| it.name.uniform == first.name.uniform);
            let kept = spelling::looked_up(&key, spellings).unwrap_or(first);
            let mut winner = self.assignment(&key, kept);
            // A map keeps keys that differ only in case or dashes apart, yet looks their values up as one.
            let alike =
                self.document.all(&kept.name.uniform).filter(|it| it.name.uniform == kept.name.uniform);
            if matches!(kept.name.binding(), Binding::Entry(..))
                && !kept.written.contains('[')
                && let Some(other) =
                    spelling::looked_up(&key.to_lowercase().replace('_', ""), alike.take(MAX_ALIKE))
                && key_of(other) != key
                && !other.written.contains('[')
            {
                winner.value = self.assignment(&key, other).value;
            }
            let winner = Arc::new(winner);
            for other in plain.iter().filter(|other| !std::ptr::eq(**other, kept)) {
                let repeated = RemarkKind::Repeated { winner: Arc::clone(&winner) };
                spring.remark(&Arc::new(self.assignment(&key, other)), repeated);
            }
            if kept.retyped || self.is_number_for_boolean(kept) {
                spring.remark(&winner, RemarkKind::Retyped);
            }
            if self.document.style == Style::Properties && kept.key_span.follows_mark() {
                spring.remark(&winner, RemarkKind::AfterByteOrderMark);
            }
            if referenced.contains(&kept.name.uniform) {
                spring.remark(&winner, RemarkKind::ReadElsewhere);
            } else if let Some(kind) = use_in_code(kept, code) {
                spring.remark(&winner, kind);
            }
            spring.assign(winner);
        }
    }

    /// Boot converts the text "1" to a boolean, but not YAML's number.
    fn is_number_for_boolean(&self, property: &Property) -> bool {
        let is_boolean = |era: &Era| era.value_type == Some(Type::Boolean);
        self.document.style == Style::Yaml
            && matches!(property.value_span.text(), "0" | "1")
            && matches!(property.name.binding(), Binding::Typed(key) if key.eras().iter().any(is_boolean))
    }

    /// A list's items as one value with commas.
    fn joined(&self, key: &str, items: &[&Property]) -> Assignment {
        let mut list = self.assignment(key, items[0]);
        for item in &items[1..] {
            placeholders::append_item(&mut list, item, self.documents);
        }
        let name = list.written().rsplit_once('[').map_or(list.written(), |(name, _)| name);
        list.alias = (name != key).then(|| name.to_owned());
        list
    }

    fn remark_on_profiles(&self, spring: &mut Component, own_file: bool) {
        let mut remark = |property: &Property, kind| {
            spring.remark(&Arc::new(self.assignment(&key_of(property), property)), kind)
        };
        if let Some(property) = self.document.get(LEGACY_CONDITION).filter(|it| !it.value.is_empty()) {
            remark(property, RemarkKind::LegacyProfileKey);
        }
        let activating = profiles::ACTIVATING_KEYS.iter().filter_map(|key| self.document.get(key));
        // A document for one cloud platform may activate profiles.
        let is_selected = [ON_PROFILE, LEGACY_CONDITION].iter().any(|key| self.document.get(key).is_some());
        for property in activating.filter(|_| own_file || is_selected) {
            remark(property, RemarkKind::ActivationInProfile { own_file });
        }
    }

    fn remark_on_duplicates(&self, spring: &mut Component) {
        if self.document.duplicates.is_empty() {
            return;
        }
        let leaves: IndexMap<_, _> = self.document.properties.iter().map(|it| (&it.key_span, it)).collect();
        for duplicate in &self.document.duplicates {
            let span = duplicate.again.span();
            let about = match leaves.get(&span) {
                Some(property) => self.assignment(&key_of(property), property),
                None => Assignment::new(&duplicate.again, Text::new("", span), &spring.notation),
            };
            spring.remark(&Arc::new(about), RemarkKind::RepeatedInMapping { first: duplicate.first.span() });
        }
    }
}
