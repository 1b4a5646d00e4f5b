//! `advertisedListeners` is malformed, or does not fit the keys beside it.

use std::collections::{HashMap, HashSet};

use super::start;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

const SCHEMES: [&str; 4] = ["pulsar", "pulsar+ssl", "http", "https"];
const FORM: &str = "Each entry has the form `name:pulsar://host:port`.";

/// The release that reworked the checks, and makes up a missing internal listener from the ports.
const REWORKED: &str = "5.0";

struct Listener<'t> {
    entry: &'t str,
    name: &'t str,
    url: &'t str,
}

impl<'t> Listener<'t> {
    fn parse(entry: &'t str) -> Self {
        let (name, url) = entry.split_once(':').unwrap_or_default();
        Self { entry: entry.trim(), name: name.trim(), url: url.trim() }
    }

    /// The scheme, if it is one that Pulsar uses.
    fn scheme(&self) -> Option<&'static str> {
        let (written, _) = self.url.split_once(':')?;
        SCHEMES.into_iter().find(|scheme| scheme.eq_ignore_ascii_case(written))
    }

    /// Host and port as `java.net.URI` finds them. It finds none in a name with an underscore.
    fn address(&self) -> Option<&'t str> {
        let address = self.url.split_once("//")?.1.split(['/', '?', '#']).next()?;
        (!address.is_empty() && !address.contains('_')).then_some(address)
    }

    /// Whether `java.net.URI` takes the text at all.
    fn is_uri(&self) -> bool {
        let scheme = self.url.split('/').next().and_then(|start| Some(start.split_once(':')?.0));
        let is_scheme = |text: &str| {
            text.starts_with(|it: char| it.is_ascii_alphabetic())
                && text.chars().all(|it| it.is_ascii_alphanumeric() || "+-.".contains(it))
        };
        scheme.is_none_or(is_scheme)
            && !self.url.contains(|it: char| it.is_whitespace() || "\"<>\\^`{|}".contains(it))
    }
}

pub fn check(cx: &Context) -> Check {
    let text = cx.optional(ADVERTISED_LISTENERS)?.ok_or(Silent::NotApplicable)?;
    let version = cx.version(Product::Pulsar);
    let reworked = version.since(REWORKED);
    let entries = text.split(',').filter(|entry| !if reworked { entry.trim() } else { entry }.is_empty());
    let listeners: Vec<_> = entries.map(Listener::parse).collect();
    let refuse = |report: Report, advice: &str| {
        cx.report(report.at(ADVERTISED_LISTENERS).help(format!("{} {advice}", start::EXITS)))
    };
    if let Some(fault) = malformed(&listeners, reworked) {
        return refuse(Report::new(fault), FORM);
    }
    if let Some(fault) = clash(&listeners, reworked) {
        return refuse(Report::new(fault), "Give each listener addresses of its own, one for each scheme.");
    }
    if version.before("2.9") && cx.optional(ADVERTISED_ADDRESS)?.is_some() {
        return refuse(
            Report::new("Pulsar 2.8 takes advertisedListeners or advertisedAddress, not both"),
            "Remove one.",
        );
    }
    if !reworked
        && let Some(internal) = cx.optional(INTERNAL_LISTENER_NAME)?
        && !listeners.iter().any(|it| it.name == internal)
    {
        let report =
            Report::new(format!("the internal listener {internal} is not among advertisedListeners"));
        return refuse(report.at(INTERNAL_LISTENER_NAME), "Name one of them, or add it to the list.");
    }
    let unusable = listeners.iter().find(|it| it.scheme().is_none()).ok_or(Silent::NotApplicable)?;
    cx.report(
        Report::new(format!(
            "`{}` gives the listener {} no address that Pulsar uses",
            unusable.entry, unusable.name
        ))
        .level(Level::Warning)
        .at(ADVERTISED_LISTENERS)
        .help(format!(
            "The broker takes the text before the first colon for a name, and ignores the rest. {FORM}"
        )),
    )
}

fn malformed(listeners: &[Listener], reworked: bool) -> Option<String> {
    let is_plain = |name: &str| name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
    listeners.iter().find_map(|it| {
        let fault = if it.name.is_empty() {
            "has no listener name"
        } else if !it.is_uri() || (reworked && it.address().is_none()) {
            "has no valid URL after its name"
        } else if reworked && !is_plain(it.name) {
            "has a name with more than letters, digits, `_` and `-`"
        } else {
            return None;
        };
        Some(format!("the listener `{}` {fault}", it.entry))
    })
}

fn clash(listeners: &[Listener], reworked: bool) -> Option<String> {
    let most = if reworked { SCHEMES.len() } else { 2 };
    let (mut counts, mut schemes, mut owners) = (HashMap::new(), HashSet::new(), HashMap::new());
    listeners.iter().find_map(|it| {
        let name = it.name;
        let owner = *owners.entry(it.address()).or_insert(name);
        if *counts.entry(name).and_modify(|count| *count += 1).or_insert(1) > most {
            Some(format!("the listener {name} has more than {most} addresses"))
        } else if let Some(scheme) = it.scheme().filter(|&scheme| !schemes.insert((name, scheme))) {
            Some(format!("the listener {name} has two {scheme} addresses"))
        } else {
            (owner != name).then(|| match it.address() {
                Some(address) => format!("the listeners {owner} and {name} share {address}"),
                None => format!(
                    "the listeners {owner} and {name} have no valid host name, and so count as one address"
                ),
            })
        }
    })
}
