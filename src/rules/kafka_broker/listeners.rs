//! A broker's listeners, read as Kafka reads them. Each reader is silent on text that Kafka cannot parse,
//! which `listener-malformed` reports once.

use std::sync::LazyLock;

use indexmap::{IndexMap, IndexSet};
use regex::Regex;

use crate::knowledge::Key;
use crate::knowledge::keys::broker::{ADVERTISED_LISTENERS, LISTENER_SECURITY_PROTOCOL_MAP};
use crate::model::derived::broker::controller_names;
use crate::rules::prelude::*;

pub const PROTOCOLS: [&str; 4] = ["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"];

/// Listener names, in the order written.
pub type Names = IndexSet<String>;

#[derive(PartialEq)]
pub struct Listener {
    /// In upper case.
    pub name: String,
    pub host: String,
    pub port: i32,
}

impl Listener {
    pub fn parse(entry: &str) -> Option<Self> {
        static FORM: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(.*)://\[?([0-9a-zA-Z%._:-]*)\]?:(-?[0-9]+)$").expect("a valid pattern")
        });
        let (_, [name, host, port]) = FORM.captures(entry)?.extract();
        Some(Self { name: name.to_uppercase(), host: host.to_owned(), port: port.parse().ok()? })
    }
}

/// Whether a start script is likely to rewrite this text, as with `$HOST` or `_{PORT_COMMAND}`.
pub fn awaits_a_script(text: &str) -> bool {
    text.contains(['$', '{', '<', '`'])
}

pub fn read(broker: &Reader, key: Key<Vec<String>>) -> Result<Vec<Listener>, Silent> {
    let mut entries = broker.get(key)?;
    if broker.version(Product::Kafka).since("4.2") {
        entries = entries.into_iter().collect::<IndexSet<_>>().into_iter().collect();
    }
    let parse = |entry: &String| Listener::parse(entry).filter(|_| !awaits_a_script(entry));
    entries.iter().map(parse).collect::<Option<_>>().ok_or(Silent::NotApplicable)
}

pub fn names(broker: &Reader, key: Key<Vec<String>>) -> Result<Names, Silent> {
    Ok(read(broker, key)?.into_iter().map(|listener| listener.name).collect())
}

pub fn controllers(broker: &Reader) -> Result<Names, Silent> {
    Ok(controller_names(broker)?.into_iter().collect())
}

/// What clients and other brokers are told: the advertised listeners, less the controller's.
pub fn for_clients(broker: &Reader) -> Result<Vec<Listener>, Silent> {
    let controllers = broker.quietly(|| controllers(broker))?;
    let mut advertised = read(broker, ADVERTISED_LISTENERS)?;
    advertised.retain(|listener| !controllers.contains(&listener.name));
    Ok(advertised)
}

/// One `NAME:PROTOCOL` entry of the protocol map.
pub fn mapping(entry: &str) -> Option<(&str, &'static str)> {
    let (name, protocol) = entry.rsplit_once(':')?;
    Some((name.trim(), PROTOCOLS.into_iter().find(|known| known.eq_ignore_ascii_case(protocol.trim()))?))
}

pub fn map_entries(map: &str) -> impl Iterator<Item = &str> {
    let map = map.trim_end_matches([',', ' ']);
    map.split(',').map(str::trim).filter(move |_| !map.is_empty())
}

/// The security protocol of each listener name.
pub fn protocols(broker: &Reader) -> Result<IndexMap<String, &'static str>, Silent> {
    // Kafka adds the controller's names to the default map without raising their case.
    let written = broker.is_set(LISTENER_SECURITY_PROTOCOL_MAP);
    let normalise = |name: &str| if written { name.to_uppercase() } else { name.to_owned() };
    map_entries(&broker.get(LISTENER_SECURITY_PROTOCOL_MAP)?)
        .map(|entry| mapping(entry).map(|(name, protocol)| (normalise(name), protocol)))
        .collect::<Option<_>>()
        .ok_or(Silent::NotApplicable)
}

/// Names for a message.
pub fn list(names: &Names) -> String {
    match names.is_empty() {
        true => "none".to_owned(),
        false => names.iter().map(String::as_str).collect::<Vec<_>>().join(", "),
    }
}
