//! A file for librdkafka. That has no loader: kcat reads one, and so do many programs, each in its own way.

use std::sync::Arc;

use super::load::{apply_edit, load, named};
use crate::formats::properties::KeyValue;
use crate::formats::summary::Properties;
use crate::knowledge::libraries::Library;
use crate::knowledge::{Product, Table};
use crate::model::{Cause, Component, Declared, Kind};
use crate::resolve::Graph;
use crate::source::Doubt;
use crate::spelling::{Difference, KeyName};
use crate::syntax::properties::Entry;
use crate::syntax::template;

const KCAT: [&str; 2] = ["kcat", "kafkacat"];
/// kcat takes these out: it skips the first, and turns a PLAIN login in the second into a name and a password.
const KCAT_KEYS: [&str; 2] = ["ssl.endpoint.identification.algorithm", JAAS];
const JAAS: &str = "sasl.jaas.config";
/// Such a file often serves the Schema Registry client too.
const REGISTRY: [&str; 2] = ["schema.registry.", "basic.auth."];

fn is_kcat(name: &str) -> bool {
    KCAT.iter().any(|word| name.contains(word))
}

/// Whether a file's name, in lower case, says that it is librdkafka's.
pub fn is_named(name: &str) -> bool {
    is_kcat(name) || name.contains("rdkafka")
}

/// A client for each role that the file has keys of.
pub fn clients(graph: &Graph, properties: &Properties) -> Vec<Component> {
    let Properties { name, text, parsed, .. } = properties;
    let (lower, file) = (name.to_lowercase(), &text.span().file);
    // Another loader may take what Java's refuses.
    let Some(first) = parsed.entries.first().filter(|_| parsed.error.is_none()) else { return Vec::new() };
    let given = graph.input.declared(file, &Declared::default()).variables();
    let entries: Vec<Entry> = (parsed.entries.iter())
        .map(|entry| Entry { value: template::fill(&entry.value.trimmed(), &given), ..entry.clone() })
        .filter_map(|entry| handed_on(&lower, entry))
        .collect();
    let roles = [Kind::LibrdkafkaConsumer, Kind::LibrdkafkaProducer];
    let is_for = |kind: &Kind, entry: &Entry| kind.tables()[0].has(&entry.key);
    let mut kinds: Vec<Kind> =
        roles.into_iter().filter(|kind| entries.iter().any(|it| is_for(kind, it))).collect();
    if kinds.is_empty() {
        kinds.push(Kind::LibrdkafkaClient);
    }
    let client = |kind: Kind| {
        let anchor = first.key.span().to(&first.value.span());
        let mut client =
            Component::new(kind, name.split('.').next().unwrap_or_default(), anchor, Arc::new(KeyValue));
        let is_own = |entry: &&Entry| !roles.iter().any(|role| *role != kind && is_for(role, entry));
        load(&mut client, text, entries.iter().filter(is_own).cloned());
        for setting in client.settings.values_mut() {
            let line = Arc::make_mut(setting.winner_mut());
            line.alias = Some(line.key_span.text().to_owned()).filter(|it| *it != line.key);
        }
        if let Some(login) = parsed.entries.iter().find(|it| is_kcat(&lower) && it.key.as_str() == JAAS) {
            client.hide(
                ["sasl.username", "sasl.password"].map(String::from).into(),
                Cause::OtherClient,
                login.key.span(),
            );
        }
        // The program, or kcat's -X, may give the rest.
        client.add_gap(Cause::Code);
        graph.edits.of(&file.path).iter().for_each(|edit| apply_edit(&mut client, edit));
        named(client)
    };
    kinds.into_iter().map(client).filter(|it| it.written().next().is_some()).collect()
}

/// A line under the catalogue's name for its key, or `None` if whatever loads the file keeps it for itself.
fn handed_on(name: &str, entry: Entry) -> Option<Entry> {
    let Entry { key, value, .. } = entry.clone();
    let aliases = &Library::of(Product::Librdkafka)?.aliases;
    let key = aliases.get(key.as_str()).map_or(key.clone(), |it| key.rewritten(it));
    let is_known = Kind::LibrdkafkaClient.key_info(&key).is_some();
    let assumption = match is_kcat(name) {
        _ if REGISTRY.iter().any(|prefix| key.starts_with(prefix)) => return None,
        true if KCAT_KEYS.contains(&key.as_str()) => return None,
        true => None,
        false if is_known && is_named(name) => None,
        false if is_known || is_meant_for_kafka(&key) => Some("a program hands this line to librdkafka"),
        false => return None,
    };
    let value = assumption.into_iter().fold(value, |value, it| value.doubted(Doubt::Assumed(it.into())));
    Some(Entry { key, value, ..entry })
}

/// Whether it is a key of the Java client's, or a slip for one of librdkafka's.
fn is_meant_for_kafka(key: &str) -> bool {
    let is_slip =
        |known: &str| Some(KeyName::new(key)?.difference(&KeyName::new(known)?)? != Difference::Style);
    let mut known = Kind::LibrdkafkaClient.tables().iter().flat_map(|table| table.keys());
    [Table::KafkaConsumer, Table::KafkaProducer].iter().any(|table| table.has(key))
        || (key.contains('.') && known.any(|it| is_slip(it.name()) == Some(true)))
}
