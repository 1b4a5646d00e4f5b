//! The consumer of a `@PulsarListener`, whose attributes beat Boot's keys.

use std::sync::Arc;

use super::arguments::{self, unknown};
use super::builder::Filler;
use super::name;
use super::notation::Converted;
use crate::knowledge::Version;
use crate::knowledge::keys::pulsar_consumer::*;
use crate::knowledge::pulsar_client::{Builder, CONCURRENCY};
use crate::model::{Assignment, Component, Notation};
use crate::products::code::site::text_of;
use crate::resolve::code::{Marked, Trace};
use crate::source::{Doubt, Text};
use crate::syntax::properties::{self, Dialect};

/// Each attribute that is text, with its key.
const TEXTS: [(&str, &str); 4] = [
    ("subscriptionName", SUBSCRIPTION_NAME.name),
    ("topics", TOPIC_NAMES.name),
    ("topicPattern", TOPICS_PATTERN.name),
    ("concurrency", CONCURRENCY),
];

pub fn all<'t, 'a>(trace: &'t Trace<'a>) -> impl Iterator<Item = &'t Marked<'a>> {
    trace.marked.iter().filter(|it| it.annotation.name == "PulsarListener")
}

/// `component` is what Boot's keys give every listener, and `resolve` fills placeholders in.
pub fn consumer<'a>(
    trace: &Trace<'a>,
    listener: &Marked<'a>,
    component: Component,
    version: Option<Version>,
    resolve: &dyn Fn(&Text) -> Text,
) -> Component {
    let mut filler = Filler { trace, builder: Builder::Consumer, version, component, doubt: None };
    let resolved = |text: &Text| match resolve(text) {
        text if text.contains("#{") => text.doubted(Doubt::Unknown("a Spring expression".into())),
        text => text,
    };
    let notation: Arc<dyn Notation> = Arc::new(Converted);
    let set = |filler: &mut Filler, name: &Text, key: &str, value: Text, written: &Text| {
        let assignment = Assignment { value_span: written.span(), ..Assignment::new(name, value, &notation) };
        let assignment = filler.placed(assignment.renamed(key), true);
        filler.component.assign(assignment);
    };
    let mut entries = Vec::new();
    for attribute in &listener.attributes {
        let (name, span) = (attribute.name.unwrap_or_default(), &attribute.span);
        let (place, items) = (Text::new(name, span.clone()), listener.items(name));
        match (name, items, TEXTS.iter().find(|it| it.0 == name)) {
            (_, [], _) => {}
            (.., Some((_, key))) => {
                let value = resolved(&text_of(&attribute.value, span));
                if !value.is_empty() {
                    set(&mut filler, &place, key, value, &place);
                }
            }
            ("subscriptionType", [item], _) => {
                let allowed = filler.era(SUBSCRIPTION_TYPE.name).map_or(&[][..], |it| it.allowed());
                let value = arguments::named(trace, item, allowed, span).unwrap_or_else(|| unknown(span));
                set(&mut filler, &place, SUBSCRIPTION_TYPE.name, value, &place);
            }
            ("deadLetterPolicy", [item], _) => {
                let bean = item.str().and_then(|it| trace.beans.get(it)).unwrap_or(item);
                set(&mut filler, &place, name, place.rewritten(super::OBJECT), &place);
                filler.policy(DEAD_LETTER_POLICY.name, bean, span, true);
            }
            ("properties", ..) => entries.extend(items.iter().map(|it| text_of(it, span))),
            _ => {}
        }
    }
    let is_unread = entries.iter().any(|it| it.is_unknown() || it.trim_start().starts_with(['#', '$']));
    for entry in entries.iter().flat_map(|it| properties::parse(it, Dialect::Java).entries) {
        set(&mut filler, &entry.key, &entry.key, resolved(&entry.value), &entry.value);
    }
    if is_unread || ["consumerCustomizer", "containerFactory"].iter().any(|it| !listener.items(it).is_empty())
    {
        filler.lose_sight();
    }
    name(&mut filler.component);
    filler.component
}
