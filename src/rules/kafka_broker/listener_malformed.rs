//! A listener, or an entry of the protocol map, that Kafka cannot parse.

use super::listeners::{self, Listener, PROTOCOLS};
use super::node::refusal;
use crate::knowledge::keys::broker::{ADVERTISED_LISTENERS, LISTENER_SECURITY_PROTOCOL_MAP, LISTENERS};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    cx.attempt(|| protocol_map(cx));
    cx.each([LISTENERS, ADVERTISED_LISTENERS].into_iter().filter(|key| cx.is_set(*key)), |key| {
        let entries = cx.get(key)?;
        let broken = |entry: &&String| Listener::parse(entry).is_none() && !listeners::awaits_a_script(entry);
        let Some(entry) = entries.iter().find(broken) else { return Ok(()) };
        let message = format!("`{entry}` in {} is not of the form NAME://host:port", key.name);
        cx.report(refusal(message, cause(entry)).at(key))
    })
}

fn cause(entry: &str) -> &'static str {
    match entry.split_once("://") {
        _ if entry.contains('#') => "A `#` starts a comment only at the start of a line.",
        _ if entry.contains(['"', '\'']) => "The quotes are part of the value; remove them.",
        None => "Start it with the listener's name, as in `PLAINTEXT://`.",
        Some((_, address)) if !address.contains(':') => "End it with a port, as in `:9092`.",
        Some(_) => "Separate listeners with commas, and end each with its port.",
    }
}

fn protocol_map(cx: &Context) -> Check {
    if !cx.is_set(LISTENER_SECURITY_PROTOCOL_MAP) {
        return Ok(());
    }
    let map = cx.get(LISTENER_SECURITY_PROTOCOL_MAP)?;
    let broken = |entry: &&str| listeners::mapping(entry).is_none() && !listeners::awaits_a_script(entry);
    let Some(entry) = listeners::map_entries(&map).find(broken) else { return Ok(()) };
    let message = format!("`{entry}` in listener.security.protocol.map is not of the form NAME:PROTOCOL");
    let remedy = format!("The protocols are {}.", PROTOCOLS.join(", "));
    cx.report(refusal(message, &remedy).at(LISTENER_SECURITY_PROTOCOL_MAP))
}
