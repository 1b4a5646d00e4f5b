//! What a connector must have to itself, and the links between connectors that claim the same.

use std::collections::HashMap;

use super::link::{Link, Relation};
use super::{Component, Kind};
use crate::source::Doubt;

pub struct Claim {
    pub key: &'static str,
    /// The keys that say on which server.
    pub place: &'static [&'static str],
    kinds: &'static [Kind],
}

const DATABASE: &[&str] = &["database.hostname", "database.port"];
const WITH_HISTORY: &[Kind] = &[Kind::DebeziumMysql, Kind::DebeziumSqlserver, Kind::DebeziumOracle];

const CLAIMS: [Claim; 4] = [
    Claim { key: "slot.name", place: DATABASE, kinds: &[Kind::DebeziumPostgres] },
    Claim { key: "database.server.id", place: DATABASE, kinds: &[Kind::DebeziumMysql] },
    Claim {
        key: "schema.history.internal.kafka.topic",
        place: &["schema.history.internal.kafka.bootstrap.servers"],
        kinds: WITH_HISTORY,
    },
    Claim {
        key: "database.history.kafka.topic",
        place: &["database.history.kafka.bootstrap.servers"],
        kinds: WITH_HISTORY,
    },
];

pub fn of(kind: Kind) -> impl Iterator<Item = &'static Claim> {
    CLAIMS.iter().filter(move |claim| claim.kinds.contains(&kind))
}

fn value<'c>(connector: &'c Component, key: &str) -> Option<&'c str> {
    match connector.winner(key) {
        Some(line) => (!line.value.is_unknown()).then(|| line.value.trim()),
        None => connector.kind.key_info(key)?.eras().last()?.default(),
    }
}

/// A config that is sent to a connector's own address has no name, and may be another version of any connector.
fn is_named(connector: &Component) -> bool {
    connector.winner("name").map_or(connector.cluster.is_some(), |line| !line.value.is_unknown())
}

/// From each connector to the first in its group with the same claim. Two of one name are one connector.
pub(super) fn links(components: &[Component]) -> Vec<Link> {
    let (mut holders, mut links) = (HashMap::new(), Vec::new());
    for (from, own) in components.iter().enumerate().filter(|(_, it)| is_named(it)) {
        for claim in of(own.kind) {
            let values = claim.place.iter().chain([&claim.key]).map(|key| value(own, key));
            let Some(values) = values.collect::<Option<Vec<_>>>() else { continue };
            let to = *holders.entry((&own.group, &own.profile, claim.key, values)).or_insert(from);
            if components[to].name != own.name {
                let doubt = Some(Doubt::Assumed("both connectors run".into()));
                let span = components[to].anchor.clone();
                links.push(Link {
                    relation: Relation::Rivals,
                    from: Some(from),
                    to,
                    span,
                    doubt,
                    route: None,
                });
            }
        }
    }
    links
}
