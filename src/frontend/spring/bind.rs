//! Merges the documents in force into the `spring.kafka.*` keys that Boot binds.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::application::{LEGACY_CONDITION, Source};
use super::document::{Document, Property};
use super::name::Binding;
use super::notation::notation;
use super::{placeholders, profiles};
use crate::knowledge::spring::ROOT;
use crate::model::{Assignment, Component, RemarkKind};
use crate::source::Text;

/// Typed keys go by their canonical name, a map's entries by the map's and their own, and the rest as written.
pub fn bind(spring: &mut Component, sources: &[&Source]) {
    let documents: Vec<&Document> = sources.iter().map(|source| &source.document).collect();
    let values = documents.iter().flat_map(|document| &document.properties);
    let referenced: HashSet<String> = values.flat_map(|it| placeholders::references(&it.value)).collect();
    for source in sources {
        let binder = Binder { document: &source.document, documents: &documents };
        if let Some(unread) = &source.document.unread {
            spring.unread = Some(unread.clone());
        }
        binder.assign(spring, &referenced);
        binder.remark_on_structure(spring, source);
    }
}

struct Binder<'a> {
    document: &'a Document,
    documents: &'a [&'a Document],
}

fn key_of(property: &Property) -> String {
    match property.name.binding() {
        Binding::Typed(key) | Binding::Item(key) => key.name.to_owned(),
        Binding::Entry(map, key) => format!("{}.{key}", map.name),
        Binding::Unbound => property.written.clone(),
    }
}

impl Binder<'_> {
    fn assignment(&self, key: &str, property: &Property) -> Assignment {
        let written = Text::new(property.written.as_str(), property.key_span.clone());
        let value = placeholders::resolve(&property.value, self.documents);
        let assignment = Assignment::new(&written, value, &notation(self.document.style, ROOT));
        Assignment { value_span: property.value_span.clone(), ..assignment }.renamed(key)
    }

    fn assign(&self, spring: &mut Component, referenced: &HashSet<String>) {
        let mut by_key: IndexMap<String, Vec<&Property>> = IndexMap::new();
        for property in self.document.properties.iter().filter(|it| it.name.is_kafka()) {
            by_key.entry(key_of(property)).or_default().push(property);
        }
        for (key, properties) in by_key {
            let (items, plain): (Vec<&Property>, Vec<_>) =
                properties.iter().partition(|it| matches!(it.name.binding(), Binding::Item(_)));
            // The canonical spelling is looked up first. Of one spelling, the last line is kept.
            let Some(first) = plain.iter().find(|it| it.written == key).or(plain.first()) else {
                spring.assign(self.joined(&key, &items));
                continue;
            };
            let kept = plain.iter().rfind(|it| it.written == first.written).unwrap_or(first);
            let winner = Arc::new(self.assignment(&key, kept));
            for other in plain.iter().filter(|other| !std::ptr::eq(**other, *kept)) {
                let repeated = RemarkKind::Repeated { winner: Arc::clone(&winner) };
                spring.remark(&Arc::new(self.assignment(&key, other)), repeated);
            }
            if kept.retyped {
                spring.remark(&winner, RemarkKind::Retyped);
            }
            if referenced.contains(&kept.name.uniform) {
                spring.remark(&winner, RemarkKind::ReadElsewhere);
            }
            spring.assign(winner);
        }
    }

    /// A list's items as one value with commas.
    fn joined(&self, key: &str, items: &[&Property]) -> Assignment {
        let mut list = self.assignment(key, items[0]);
        for item in &items[1..] {
            list.value.push(&Text::new(",", item.value_span.clone()));
            list.value.push(&placeholders::resolve(&item.value, self.documents));
            list.value_span = list.value_span.to(&item.value_span);
        }
        let name = list.written().rsplit_once('[').map_or(list.written(), |(name, _)| name);
        list.alias = (name != key).then(|| name.to_owned());
        list
    }

    /// What stops Boot from loading the file, whichever keys it is about.
    fn remark_on_structure(&self, spring: &mut Component, source: &Source) {
        let mut remark = |property: &Property, kind| {
            spring.remark(&Arc::new(self.assignment(&key_of(property), property)), kind)
        };
        if let Some(property) = self.document.get(LEGACY_CONDITION).filter(|it| !it.value.is_empty()) {
            remark(property, RemarkKind::LegacyProfileKey);
        }
        let activating = profiles::ACTIVATING_KEYS.iter().filter_map(|key| self.document.get(key));
        for property in activating.filter(|_| source.is_for_a_profile()) {
            remark(property, RemarkKind::ActivationInProfile);
        }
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
