//! Plain `key=value` files: Kafka's clients and broker, the Pulsar broker and the bookie.

mod commons;
mod connector;
mod librdkafka;
mod load;
mod recognise;
mod worker;

use std::sync::Arc;

pub use self::load::apply_edit;
use self::load::{load, named};
pub use self::recognise::{Identity, identify};
use super::output::Output;
use crate::formats::properties::KeyValue;
use crate::formats::summary::Properties;
use crate::knowledge::Table;
use crate::model::{Cause, Component, Declared, Kind};
use crate::resolve::build::packaging_module;
use crate::resolve::{Graph, Input};
use crate::source::{SyntaxError, Text};
use crate::syntax::properties::{self, Dialect, Entry, Parsed};
use crate::syntax::template;

pub fn of_file(graph: &Graph, properties: &Properties) -> Output {
    let Properties { name, text, parsed, forced } = properties;
    let (mut output, file) = (Output::default(), &text.span().file);
    if let Some(error) = parsed.error.as_ref().filter(|error| error.past_limit) {
        output.notes.errors.push(error.clone());
        return output;
    }
    let Some(first) = parsed.entries.first() else { return output };
    if let Some(connector) = connector::of(properties) {
        return of_connector(graph, properties, connector);
    }
    let keys: Vec<&str> = parsed.entries.iter().map(|entry| entry.key.as_str()).collect();
    let identity =
        forced.or_else(|| worker::kind(name, &keys)).map_or_else(|| identify(name, &keys), Identity::One);
    let nulls = parsed.entries.iter().filter(|entry| entry.value.trim() == "null").count();
    if forced.is_none() && recognise::is_listing(name, identity, nulls) {
        output
            .notes
            .skip(file, "its `null` values show a listing of the settings in force, not a file to load");
        return output;
    }
    let kinds = match identity {
        Identity::One(kind) => vec![kind],
        Identity::BothClients => vec![Kind::KafkaConsumer, Kind::KafkaProducer],
        Identity::Standalone => vec![Kind::PulsarBroker, Kind::Bookie],
        Identity::Librdkafka if packaging_module(&file.path).is_none() => {
            return Output::of(librdkafka::clients(graph, properties));
        }
        Identity::Librdkafka => {
            output.notes.skip(file, "it has librdkafka's keys, and lies among a Java module's resources");
            return output;
        }
        Identity::Other(what) => {
            output.notes.skip(file, format!("it configures {what}, which mqlint does not judge"));
            return output;
        }
        Identity::Unknown => return output,
    };
    for &kind in &kinds {
        let anchor = first.key.span().to(&first.value.span());
        let mut component =
            Component::new(kind, name.split('.').next().unwrap_or_default(), anchor, Arc::new(KeyValue));
        component.implementation = recognise::implementation(kind, name, &keys);
        if let Err(error) = fill(graph.input, &mut component, text, Some(parsed), identity) {
            output.notes.errors.push(error);
            break;
        }
        if packaging_module(&file.path).is_some() {
            component.add_gap(Cause::Packaged);
        }
        if identity == Identity::Standalone {
            stand_alone(&mut component);
        }
        if matches!(kind, Kind::KafkaConsumer | Kind::KafkaProducer | Kind::KafkaClient | Kind::KafkaStreams)
        {
            component.declared = graph.builds.packaging(file).declared();
        }
        if component.written().next().is_some() {
            graph.edits.of(&file.path).iter().for_each(|edit| apply_edit(&mut component, edit));
            output.components.push(named(component));
        }
    }
    output
}

fn of_connector(graph: &Graph, properties: &Properties, mut connector: Component) -> Output {
    let (mut output, identity) = (Output::default(), Identity::One(connector.kind));
    let path = &properties.text.span().file.path;
    if packaging_module(path).is_some() {
        connector.add_gap(Cause::Packaged);
    }
    match fill(graph.input, &mut connector, &properties.text, Some(&properties.parsed), identity) {
        Ok(()) => {
            graph.edits.of(path).iter().for_each(|edit| apply_edit(&mut connector, edit));
            output.components.push(connector);
        }
        Err(error) => output.notes.errors.push(error),
    }
    output
}

/// Loads a file that is mounted in a server's container, over whatever the server has already.
pub fn mounted(
    input: &Input,
    server: &mut Component,
    text: &Text,
    standalone: bool,
) -> Result<(), SyntaxError> {
    let identity = if standalone { Identity::Standalone } else { Identity::One(server.kind) };
    let variables = std::mem::replace(&mut server.notation, Arc::new(KeyValue));
    let filled = fill(input, server, text, None, identity);
    server.notation = variables;
    filled
}

/// `parsed` is the text in Java's syntax, if that is at hand.
fn fill(
    input: &Input,
    component: &mut Component,
    text: &Text,
    parsed: Option<&Parsed>,
    identity: Identity,
) -> Result<(), SyntaxError> {
    let kind = component.kind;
    let (entries, error) = match kind {
        Kind::Bookie => commons::entries(input, text),
        _ => {
            let parsed = parsed.cloned().unwrap_or_else(|| properties::parse(text, Dialect::Java));
            (parsed.entries, parsed.error)
        }
    };
    error.map_or(Ok(()), Err)?;
    let given = input.declared(&text.span().file, &Declared::default()).variables();
    let entries = entries.into_iter().filter(|entry| belongs(&entry.key, kind, identity));
    load(
        component,
        text,
        entries.map(|entry| Entry { value: template::fill(&entry.value, &given), ..entry }),
    );
    Ok(())
}

/// Whether this half of a standalone server takes the key.
pub fn in_standalone(key: &str, kind: Kind) -> bool {
    belongs(key, kind, Identity::Standalone)
}

/// In a file that two components share, each takes its own keys, and the first also those of neither.
fn belongs(key: &str, kind: Kind, identity: Identity) -> bool {
    let own = kind
        .key_info(key)
        .is_some_and(|info| info.eras().is_empty() || info.eras().iter().any(|era| !era.unread));
    match (identity, kind) {
        (Identity::BothClients, Kind::KafkaConsumer) => own || !Table::KafkaProducer.has(key),
        (Identity::Standalone, Kind::PulsarBroker) => own || !Table::Bookie.has(key),
        (Identity::BothClients | Identity::Standalone, _) => own,
        _ => true,
    }
}

/// A standalone server is a cluster of its own, whatever else is in its folder.
pub fn stand_alone(component: &mut Component) {
    component.group = component.anchor.file.path.clone();
    component.development = Some("a standalone server".into());
    if component.kind == Kind::Bookie {
        component.add_gap(Cause::StandaloneLauncher);
    }
}
