//! Builds one of Streams' clients: its presets, then the keys with no prefix, then those under each of its prefixes.

use std::sync::Arc;

use super::prefixed;
use crate::knowledge::keys::consumer::{BOOTSTRAP_SERVERS, CLIENT_ID, GROUP_ID};
use crate::knowledge::keys::streams::{APPLICATION_ID, PROCESSING_GUARANTEE};
use crate::knowledge::streams::{self, Client, Preset, Yields};
use crate::knowledge::{Table, Version};
use crate::model::{Assignment, Component, Gap, Kind, RemarkKind, Setting};
use crate::source::Doubt;

const STREAMS: &str = "Kafka Streams";
/// Of no use to a consumer that joins no group.
const MEMBERSHIP: [&str; 5] =
    ["group.", "heartbeat.", "session.", "max.poll.interval.", "partition.assignment."];

struct Builder<'a> {
    streams: &'a Component,
    role: Client,
    version: Version,
    presets: Vec<Preset>,
    /// Why it is not sure that the presets of exactly-once apply.
    guarantee_doubt: Option<Doubt>,
    client: Component,
}

/// The main consumer and the producer always exist. Another client does where a key is for it alone.
pub fn build(streams: &Component, role: Client, version: Version) -> Option<Component> {
    let own_prefix = role.prefixes().last()?;
    let name = match role {
        Client::Main | Client::Producer => streams.name.clone(),
        _ => {
            streams.settings.keys().find(|key| key.starts_with(own_prefix))?;
            format!("{}-{}", streams.name, own_prefix.split('.').next()?)
        }
    };
    let usual_prefix = if role == Client::Main { role.prefixes()[0] } else { own_prefix };
    let notation = prefixed::for_new_lines(&streams.notation, usual_prefix);
    let mut client = Component::new(role.kind(), name, streams.anchor.clone(), notation);
    client.run_with(streams);
    client.versions.clone_from(&streams.versions);

    let guarantee_doubt = doubt_about(streams, PROCESSING_GUARANTEE.name);
    let is_transactional = matches!(guarantee_doubt, Some(Doubt::Unknown(_)))
        || streams.winner(PROCESSING_GUARANTEE.name).is_some_and(|it| streams::is_exactly_once(&it.value));
    let mut presets = streams::presets(role, version);
    presets.retain(|it| is_transactional || !it.transactional);
    Some(Builder { streams, role, version, presets, guarantee_doubt, client }.build())
}

fn doubt_about(streams: &Component, key: &str) -> Option<Doubt> {
    match streams.winner(key) {
        Some(line) => line.value.doubt().cloned(),
        None => streams.gaps.hiding(key).map(Gap::unknown),
    }
}

impl Builder<'_> {
    fn build(mut self) -> Component {
        for preset in &self.presets {
            let doubt = self.guarantee_doubt.clone().filter(|_| preset.transactional);
            give(&mut self.client, preset.key, preset.value, doubt);
        }
        if self.role == Client::Main {
            self.join_group();
        }
        let streams = self.streams;
        for prefix in std::iter::once("").chain(self.role.prefixes().iter().copied()) {
            for (name, setting) in &streams.settings {
                if let Some(key) = name.strip_prefix(prefix).filter(|key| self.takes(prefix, key)) {
                    self.lay(setting, prefix, key);
                }
            }
            for remark in streams.remarks.iter().filter(|it| matches!(it.kind, RemarkKind::JavaObject { .. }))
            {
                if let Some(key) = remark.about.key.strip_prefix(prefix).filter(|key| self.takes(prefix, key))
                {
                    self.client.remark(&passed(&remark.about, prefix, key), remark.kind.clone());
                }
            }
            for gap in streams.gaps.iter() {
                let keys = gap.keys.iter().flatten().filter_map(|it| it.strip_prefix(prefix));
                let keys: Vec<_> = keys.filter(|_| !prefix.is_empty()).map(String::from).collect();
                if !keys.is_empty() {
                    self.client.hide(keys, gap.cause.clone(), gap.span.clone());
                }
            }
        }
        self.client
    }

    fn join_group(&mut self) {
        let id = self.streams.winner(APPLICATION_ID.name).map_or("", |it| it.value.trim());
        // Streams' own rules speak of an id that is missing or blank.
        let missing = id.is_empty().then(|| Doubt::Unknown(APPLICATION_ID.name.into()));
        give(&mut self.client, GROUP_ID.name, id, missing.or(doubt_about(self.streams, APPLICATION_ID.name)));
    }

    fn is_own_prefix(&self, prefix: &str) -> bool {
        self.role.prefixes().len() > 1 && self.role.prefixes().last() == Some(&prefix)
    }

    fn takes(&self, prefix: &str, key: &str) -> bool {
        let joins_no_group = matches!(self.role, Client::Restore | Client::Global);
        if key == CLIENT_ID.name || (joins_no_group && MEMBERSHIP.iter().any(|it| key.starts_with(it))) {
            return false;
        }
        if !prefix.is_empty() {
            return true;
        }
        let is_read = |table: &Table| table.era(key, self.version).is_some();
        let info = self.role.table().key(key);
        match Kind::KafkaStreams.file_tables().iter().any(is_read) {
            // From Kafka 4.1 this name is a setting of Streams' own.
            true if key == "group.protocol" && is_read(&Table::KafkaStreams) => false,
            true => is_read(&self.role.table()),
            // A schema registry's client reads some of the TLS keys, which rules allow for.
            false => info.is_some_and(|it| !it.eras().is_empty()) || key.contains("registry"),
        }
    }

    /// Whether Streams puts a value of its own in the place of the user's.
    fn overrules(&self, prefix: &str, key: &str) -> bool {
        let yields = match self.presets.iter().rfind(|it| it.key == key) {
            Some(preset) => preset.yields,
            None if key == GROUP_ID.name && self.role == Client::Main => Yields::Never,
            None if key == BOOTSTRAP_SERVERS.name && !prefix.is_empty() && self.role != Client::Admin => {
                Yields::ToOwnPrefix
            }
            None => Yields::ToAny,
        };
        yields == Yields::Never || (yields == Yields::ToOwnPrefix && !self.is_own_prefix(prefix))
    }

    fn lay(&mut self, setting: &Setting, prefix: &'static str, key: &str) {
        let pass = |line| passed(line, prefix, key);
        if !self.overrules(prefix, key) {
            setting.shadowed().iter().chain([setting.winner()]).for_each(|it| self.client.assign(pass(it)));
        } else if self.role == Client::Main || self.role == Client::Producer || self.is_own_prefix(prefix) {
            let remark = RemarkKind::OverruledByStreams { prefixed: !prefix.is_empty() };
            self.client.remark(&pass(setting.winner()), remark);
        }
    }
}

/// A line as it reaches a client.
fn passed(line: &Arc<Assignment>, prefix: &'static str, key: &str) -> Arc<Assignment> {
    // What a framework shares among clients is not written under the prefix that it arrives with.
    let notation = prefixed::of_line(&line.notation, if line.shared { "" } else { prefix });
    Arc::new(Assignment { notation, ..Assignment::clone(line) }.renamed(key))
}

fn give(client: &mut Component, key: &str, value: &str, doubt: Option<Doubt>) {
    let mut line = Assignment::builtin(STREAMS, key, value, &client.notation);
    if let Some(doubt) = doubt {
        line.value = line.value.doubted(doubt);
    }
    client.assign(line);
}
