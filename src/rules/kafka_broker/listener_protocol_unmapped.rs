//! A listener's name has no security protocol.

use super::listeners::{self, Names};
use super::node::{self, Role, refusal, since};
use crate::knowledge::keys::broker::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let unmapped = unmapped(cx)?;
    let Some(first) = unmapped.first() else { return Ok(()) };
    let mut remedy = format!("Add an entry such as `{first}:SSL` or `{first}:PLAINTEXT` to the map.");
    if first.contains("CONTROLLER") && !cx.is_set(CONTROLLER_LISTENER_NAMES) {
        remedy += " A controller's listener must also be named in controller.listener.names.";
    }
    let message =
        format!("listener.security.protocol.map has no protocol for {}", listeners::list(&unmapped));
    cx.report(refusal(message, &remedy).at(LISTENER_SECURITY_PROTOCOL_MAP).at(LISTENERS))
}

/// The names in use that the map lacks. A name that no listener has is left to the rule for that fault.
pub fn unmapped(broker: &Reader) -> Result<Names, Silent> {
    let protocols = listeners::protocols(broker)?;
    let lacking = |mut names: Names| {
        names.retain(|name| !protocols.contains_key(name));
        names
    };
    let bound = lacking(listeners::names(broker, LISTENERS)?);
    if !bound.is_empty() {
        return Ok(bound);
    }
    let role = node::role(broker)?;
    if role == Role::Broker && since(broker, "3.1") {
        return Ok(lacking(listeners::controllers(broker)?.iter().map(|name| name.to_uppercase()).collect()));
    }
    // Even a node that is only a controller looks up these names, though it has no such listener.
    let mut names = Names::new();
    if role == Role::Controller {
        if broker.is_set(INTER_BROKER_LISTENER_NAME) {
            names.insert(broker.get(INTER_BROKER_LISTENER_NAME)?.to_uppercase());
        }
        if broker.is_set(ADVERTISED_LISTENERS) && since(broker, "3.9") {
            names.extend(listeners::names(broker, ADVERTISED_LISTENERS)?);
        }
    }
    Ok(lacking(names))
}
