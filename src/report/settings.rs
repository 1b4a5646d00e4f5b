//! The settings in force and where each came from, for `mqlint show`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::json::{self, Location};
use super::{View, unread};
use crate::knowledge::Product;
use crate::model::{Assignment, Component, Kind, Origin, Read, Reader, Trail, World, policy};
use crate::rules;
use crate::safe;
use crate::source::Doubt;

/// What decides whether records survive a fault. Each is shown, set or not, for any component that has such a key.
const DURABILITY: [&str; 17] = [
    "acks",
    "enable.idempotence",
    "retries",
    "delivery.timeout.ms",
    "enable.auto.commit",
    "auto.offset.reset",
    "processing.guarantee",
    "replication.factor",
    "default.replication.factor",
    "offsets.topic.replication.factor",
    "min.insync.replicas",
    "unclean.leader.election.enable",
    "retention.ms",
    "managedLedgerDefaultEnsembleSize",
    "managedLedgerDefaultWriteQuorum",
    "managedLedgerDefaultAckQuorum",
    "journalSyncData",
];

#[derive(Serialize, JsonSchema)]
pub struct Shown<'a> {
    schema_version: u32,
    components: Vec<ComponentSettings<'a>>,
    skipped: Vec<json::Skipped<'a>>,
    unread: Vec<unread::Entry>,
}

#[derive(Serialize, JsonSchema)]
struct ComponentSettings<'a> {
    #[serde(flatten)]
    component: json::Component<'a>,
    versions: BTreeMap<Product, VersionShown>,
    settings: Vec<Row>,
}

#[derive(Serialize, JsonSchema)]
struct VersionShown {
    version: String,
    inferred: bool,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Row {
    pub key: String,
    /// In upstream's own unit; null if there is none or it is unknown.
    pub value: Option<String>,
    pub origin: Origin,
    pub location: Option<Location>,
    /// What was assumed, what is unknown, or whose default this is.
    pub detail: Option<String>,
    /// The assignments that this one overrides, weakest first.
    pub shadows: Vec<Location>,
}

/// The written keys, then the defaults that matter: those for durability, and those that rules consult. `all` adds the rest.
fn keys(world: &World, component: &Component, all: bool) -> IndexSet<String> {
    let mut keys: IndexSet<String> =
        component.settings.keys().chain(component.gaps.hidden_keys()).cloned().collect();
    let trail = Trail::default();
    let reader = Reader::new(world, component, &trail);
    for rule in rules::all().filter(|rule| rule.kinds.contains(&component.kind)) {
        rule.consult(reader);
    }
    if component.kind != Kind::KafkaClient {
        let own = DURABILITY.into_iter().map(|key| component.own_key(key));
        keys.extend(own.filter(|key| reader.era(key).is_some_and(|era| !era.unread)).map(String::from));
    }
    let reads = trail.reads.take().into_iter().filter_map(|read| match read {
        Read::Setting { component: owner, key, resolved } if std::ptr::eq(owner, component) => {
            resolved.value.and(Some(key))
        }
        _ => None,
    });
    keys.extend(reads.collect::<std::collections::BTreeSet<_>>());
    if component.kind == Kind::PulsarNamespace {
        let in_force = policy::KEYS.into_iter().filter(|key| reader.resolve(key).value.is_some());
        keys.extend(in_force.map(String::from));
    }
    if all && component.kind != Kind::KafkaClient && !component.kind.is_policy() {
        let version = reader.version(component.kind.product());
        let table = component.kind.tables()[0];
        let live = table.keys().iter().filter_map(|key| Some((key.name(), table.era(key.name(), version)?)));
        keys.extend(
            live.filter(|(_, era)| !era.unread && !era.ignored)
                .map(|(name, era)| component.kind.setting_name(name, era)),
        );
    }
    keys
}

pub(super) fn rows(view: View, component: &Component, all: bool) -> Vec<Row> {
    let trail = Trail::default();
    let reader = Reader::new(&view.analysis.world, component, &trail);
    let place = |assignment: &Assignment| {
        (!assignment.is_builtin()).then(|| Location::new(&assignment.span(), view.base))
    };
    let row = |key: String| {
        let resolved = reader.resolve(&key);
        let detail = match (&resolved.doubt, &resolved.assignment) {
            // What looks like a placeholder may be a part of the secret.
            (Some(Doubt::Unknown(_)), _) if safe::is_secret_key(&key) => None,
            (Some(Doubt::Assumed(what)), _) => Some(format!("if {what}")),
            (Some(Doubt::Unknown(what)), _) => Some(format!("from {what}")),
            (None, Some(builtin)) if builtin.is_builtin() => {
                Some(builtin.key_span.file.path.display().to_string())
            }
            _ => None,
        };
        let shadowed = component.settings.get(&key).map_or(&[][..], |setting| setting.shadowed());
        // A secret that runs on with no backslash is read as more keys.
        let is_stray =
            component.kind != Kind::Jvm
                && component.kind.key_info(&key).is_none()
                && resolved.assignment.as_ref().map(|it| &it.key_span).is_some_and(|span| {
                    safe::is_secret_line(&span.file, span.file.line_of(span.range().start))
                });
        let shown = |text: Cow<str>| if is_stray { safe::HIDDEN.into() } else { text.into_owned() };
        Row {
            value: resolved.value.as_ref().map(|value| shown(safe::value(&key, value))),
            origin: resolved.origin(),
            location: resolved.assignment.as_deref().and_then(place),
            detail: detail.map(|detail| safe::prose(&detail).into_owned()),
            shadows: shadowed.iter().filter_map(|assignment| place(assignment)).collect(),
            key: shown(safe::prose(&key)),
        }
    };
    keys(&view.analysis.world, component, all).into_iter().map(row).collect()
}

pub fn json(view: View<'_>, all: bool) -> Shown<'_> {
    let shown = |component| ComponentSettings {
        component: json::Component::new(component, view.base),
        versions: (component.versions.iter())
            .map(|(&product, it)| {
                (product, VersionShown { version: it.version.to_string(), inferred: it.is_inferred() })
            })
            .collect(),
        settings: rows(view, component, all),
    };
    Shown {
        schema_version: json::SCHEMA_VERSION,
        components: view.components().map(shown).collect(),
        skipped: json::skipped(view),
        unread: unread::entries(view),
    }
}
