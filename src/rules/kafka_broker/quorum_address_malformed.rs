//! A controller's address that Kafka cannot parse.

use std::sync::LazyLock;

use regex::Regex;

use super::listeners::awaits_a_script;
use super::node::{refusal, since};
use crate::knowledge::keys::broker::{CONTROLLER_QUORUM_BOOTSTRAP_SERVERS, CONTROLLER_QUORUM_VOTERS};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let voter: fn(&Reader, &str) -> bool = |node, entry| voter_id(node, entry).is_some();
    let forms = [
        (CONTROLLER_QUORUM_VOTERS, "id@host:port", voter),
        (CONTROLLER_QUORUM_BOOTSTRAP_SERVERS, "host:port", is_address),
    ];
    cx.each(forms, |(key, form, parses)| {
        let entries = cx.optional(key)?.unwrap_or_default();
        let Some(entry) = entries.iter().find(|entry| !parses(cx, entry) && !awaits_a_script(entry)) else {
            return Ok(());
        };
        let message = format!("`{entry}` in {} is not of the form {form}", key.name);
        cx.report(refusal(message, "List the controllers in that form, with commas between them.").at(key))
    })
}

/// The id in a well-formed `id@host:port`.
pub fn voter_id(node: &Reader, entry: &str) -> Option<i64> {
    let (id, address) = entry.split_once('@')?;
    id.parse::<i32>().ok().filter(|_| !address.contains('@') && is_address(node, address)).map(i64::from)
}

fn is_address(node: &Reader, address: &str) -> bool {
    static STRICT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:[0-9a-zA-Z%._-]*://)?\[?[0-9a-zA-Z%._:-]*\]?:[0-9]+$").expect("a valid pattern")
    });
    // Older releases skip whatever stands before a host.
    let has_port = address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    has_port && (STRICT.is_match(address) || !since(node, "4.0"))
}
