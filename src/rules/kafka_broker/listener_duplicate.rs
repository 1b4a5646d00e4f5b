//! Two listeners share a name or a port.

use std::collections::HashSet;
use std::net::IpAddr;

use indexmap::IndexMap;

use super::listeners::{self, Listener};
use super::node::{refusal, since};
use crate::knowledge::keys::broker::{ADVERTISED_LISTENERS, LISTENERS};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    cx.each([LISTENERS, ADVERTISED_LISTENERS].into_iter().filter(|key| cx.is_set(*key)), |key| {
        let listeners = listeners::read(cx, key)?;
        let mut names = HashSet::new();
        if let Some(repeat) = listeners.iter().find(|listener| !names.insert(&listener.name)) {
            let message = format!("{} has two listeners named {}", key.name, repeat.name);
            let remedy = "Give each its own name, and map the names in listener.security.protocol.map.";
            return cx.report(refusal(message, remedy).at(key));
        }
        let mut by_port: IndexMap<i32, Vec<&Listener>> = IndexMap::new();
        // Port 0 asks the system for any free one.
        for listener in listeners.iter().filter(|listener| listener.port != 0) {
            by_port.entry(listener.port).or_default().push(listener);
        }
        let clash = |sharing: &[&Listener]| {
            sharing.len() > 1
                && (key.name == LISTENERS.name || !since(cx, "2.7"))
                && !(is_dual_stack(sharing) && since(cx, "3.6"))
        };
        let Some((port, sharing)) = by_port.iter().find(|(_, sharing)| clash(sharing)) else { return Ok(()) };
        let message =
            format!("{} and {} in {} share port {port}", sharing[0].name, sharing[1].name, key.name);
        cx.report(refusal(message, "Give each listener its own port, even where their hosts differ.").at(key))
    })
}

/// Exactly one IPv4 and one IPv6 address.
fn is_dual_stack(sharing: &[&Listener]) -> bool {
    let is_ipv4 = |listener: &Listener| {
        let without_zone = listener.host.split('%').next()?;
        Some(without_zone.parse::<IpAddr>().ok()?.is_ipv4())
    };
    matches!(sharing, [one, other] if is_ipv4(one).zip(is_ipv4(other)).is_some_and(|(a, b)| a != b))
}
