//! One channel of SmallRye's Kafka connector: its attributes, and the client that the connector builds from them.

use std::sync::{Arc, LazyLock};

use super::process::{
    Lines, Process, is_client_key, is_for_another_role, is_placed, leave_to_code, serializer_keys,
    set_default,
};
use crate::knowledge::channels::{self, CONNECTOR, KAFKA_CONNECTOR};
use crate::knowledge::keys::consumer::{BOOTSTRAP_SERVERS, ENABLE_AUTO_COMMIT, GROUP_ID};
use crate::knowledge::keys::incoming::{COMMIT_STRATEGY, FAILURE_STRATEGY};
use crate::knowledge::keys::producer::{ACKS, ENABLE_IDEMPOTENCE, TRANSACTIONAL_ID};
use crate::knowledge::{Table, Type};
use crate::model::{Assignment, Cause, Component, Kind, RemarkKind};
use crate::resolve::framework::Property;
use crate::source::{Doubt, Span};
use crate::spelling::KeyName;
use crate::syntax::yaml::java_double;

const SMALLRYE: &str = "SmallRye's Kafka connector";
const QUARKUS: &str = "Quarkus's defaults";
const TABLES: [Table; 2] = [Table::QuarkusIncoming, Table::QuarkusOutgoing];

/// What every channel falls back on, weakest first.
pub struct Shared<'p> {
    pub common: Vec<(String, Lines<'p>)>,
    pub connector: Vec<(String, Lines<'p>)>,
    /// The YAML lines that are meant for either, and reach no channel.
    pub quoted: Vec<(&'p str, &'p Arc<Property>)>,
}

pub struct Channel<'p> {
    pub kind: Kind,
    /// As in `mp.messaging.incoming.orders.`.
    pub prefix: &'p str,
    pub own: Vec<(String, Lines<'p>)>,
    /// The YAML lines that are meant for it, and do not reach it.
    pub quoted: Vec<(&'p str, &'p Arc<Property>)>,
    /// Where a channel of the other direction has its name.
    pub namesake: Option<Span>,
}

impl<'p> Channel<'p> {
    pub fn new(prefix: &'p str) -> Self {
        let is_incoming = prefix.starts_with(channels::INCOMING_PREFIX);
        let kind = if is_incoming { Kind::QuarkusIncoming } else { Kind::QuarkusOutgoing };
        Self { kind, prefix, own: Vec::new(), quoted: Vec::new(), namesake: None }
    }

    pub fn name(&self) -> &'p str {
        self.prefix.splitn(4, '.').last().unwrap_or_default().trim_end_matches('.').trim_matches('"')
    }

    /// With no connector of its own, the line that gives the Kafka connector to a longer name.
    pub fn split_name(&self, process: &Process) -> Option<(&str, &'p Arc<Property>)> {
        let lines = self.own.iter().filter_map(|(key, lines)| Some((key.as_str(), lines.last()?)));
        let mut connectors = lines.filter(|(key, line)| key.ends_with(".connector") && is_placed(line));
        let has_own = process.stack.value(&format!("{}{CONNECTOR}", self.prefix)).is_some();
        connectors.find(|(_, line)| !has_own && line.value.as_str() == KAFKA_CONNECTOR)
    }

    fn is_enabled(&self, process: &Process) -> bool {
        let value = process.stack.value(&format!("{}enabled", self.prefix));
        // A switch that a variable may turn on is there to be turned on.
        value.is_none_or(|it| it.doubt().is_some() || it.is_empty() || channels::is_true(&it))
    }

    pub fn first(&self) -> Option<&'p Arc<Property>> {
        self.own.iter().flat_map(|(_, lines)| *lines).chain(self.quoted.iter().map(|it| it.1)).find(is_placed)
    }
}

/// The channel, and then its client.
pub fn components(process: &Process, fallbacks: &Shared, channel: &Channel) -> Vec<Component> {
    let Some(first) = channel.first() else { return Vec::new() };
    let role = if channel.kind == Kind::QuarkusIncoming { Kind::KafkaConsumer } else { Kind::KafkaProducer };
    let [attributes, client] =
        [channel.kind, role].map(|it| process.component(it, channel.name(), channel.prefix, first));
    let mut built = Builder { process, attributes, client };
    if let Some((key, line)) = channel.split_name(process) {
        built.attributes.remark(&process.assignment(line, key).into(), RemarkKind::ChannelNameSplit);
        return vec![built.attributes];
    }
    if let Some(other) = channel.namesake.clone() {
        let line = process.assignment(first, &first.name[channel.prefix.len()..]);
        built.attributes.remark(&line.into(), RemarkKind::ChannelNameTaken { other });
    }
    if !channel.is_enabled(process) {
        return Vec::from_iter(Some(built.attributes).filter(|it| !it.remarks.is_empty()));
    }
    let (respelt_for_all, for_connector) = split_respelt(&fallbacks.connector);
    let (respelt, own) = split_respelt(&channel.own);
    let own_layer = Layer::Own { has_producer: has_producer(process, fallbacks, channel) };
    built.layer(&respelt_for_all, Layer::Connector);
    built.layer(&respelt, own_layer);
    built.layer(&fallbacks.common, Layer::Common);
    built.layer(&for_connector, Layer::Connector);
    if role == Kind::KafkaProducer {
        built.transactions();
    }
    built.layer(&own, own_layer);
    for &(key, line) in fallbacks.quoted.iter().chain(&channel.quoted) {
        built.holder(key).remark(&process.assignment(line, key).into(), RemarkKind::QuotedInYaml);
    }
    built.defaults(!fallbacks.common.is_empty());
    vec![built.attributes, built.client]
}

type Keys<'p> = Vec<(String, Lines<'p>)>;

/// The client keys that are spelt as variables are, under their real names, and then the rest. The connector takes the
/// former where no layer has the real name, but for the two that it looks up itself.
fn split_respelt<'p>(keys: &Keys<'p>) -> (Keys<'p>, Keys<'p>) {
    keys.iter().cloned().fold(Default::default(), |(mut respelt, mut rest), (key, lines)| {
        let real = key.to_lowercase().replace('_', ".");
        let is_like_variable = key.contains('_') || key == key.to_uppercase();
        match is_like_variable && is_client_key(&real) && ![GROUP_ID.name, ACKS.name].contains(&&*real) {
            true => respelt.push((real, lines)),
            false => rest.push((key, lines)),
        }
        (respelt, rest)
    })
}

/// Whether an incoming channel sends failed records on, with a producer that takes the channel's keys too.
fn has_producer(process: &Process, fallbacks: &Shared, channel: &Channel) -> bool {
    let all = fallbacks.common.iter().chain(&fallbacks.connector).chain(&channel.own);
    let line = all.filter(|(key, _)| key == FAILURE_STRATEGY.name).flat_map(|(_, lines)| *lines).last();
    line.is_some_and(|it| !["fail", "ignore"].contains(&process.stack.expand(&it.value).as_str()))
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Common,
    Connector,
    Own { has_producer: bool },
}

struct Builder<'p> {
    process: &'p Process<'p>,
    attributes: Component,
    client: Component,
}

/// Whether the key is one of the connector's attributes, or a slip away from one.
fn is_attribute(key: &str) -> bool {
    static NAMES: LazyLock<Vec<KeyName>> = LazyLock::new(|| {
        TABLES.iter().flat_map(|it| it.keys()).filter_map(|it| KeyName::new(it.name())).collect()
    });
    let is_slip =
        || KeyName::new(key).is_some_and(|typed| NAMES.iter().any(|it| typed.difference(it).is_some()));
    TABLES.iter().any(|table| table.has(key)) || (!is_client_key(key) && is_slip())
}

impl Builder<'_> {
    fn holder(&mut self, key: &str) -> &mut Component {
        if is_attribute(key) { &mut self.attributes } else { &mut self.client }
    }

    fn layer(&mut self, keys: &[(String, Lines)], layer: Layer) {
        let (process, role, direction) = (self.process, self.client.kind, self.attributes.kind);
        for (key, lines) in keys {
            let is_own = matches!(layer, Layer::Own { .. });
            let is_for_others = is_for_another_role(role, key)
                || (direction.key_info(key).is_none() && TABLES.iter().any(|table| table.has(key)));
            let Some(value) = lines.last().map(|line| process.stack.expand(&line.value)) else { continue };
            // A blank unsets a property. Only the map of `kafka.*` keeps it, and hands it to the client.
            let is_unset = value.is_empty() && (layer != Layer::Common || is_attribute(key));
            if (is_for_others && !is_own) || (is_unset && value.doubt().is_none()) {
                continue;
            }
            let holder = self.holder(key);
            let (is_client, is_shared) = (
                holder.kind == role,
                !is_own || (is_for_others && layer == Layer::Own { has_producer: true }),
            );
            process.lay(holder, key, lines, |mut assignment| {
                if is_unset {
                    assignment.value = assignment.value.doubted(Doubt::Unknown("a variable".into()));
                } else if is_client && let Some(number) = as_number(role, key, &assignment.value) {
                    assignment.value = assignment.value.rewritten(number);
                }
                Assignment { shared: is_shared, ..assignment }
            });
            if is_client
                && value.trim().parse::<i64>().is_ok_and(|it| i32::try_from(it).is_err())
                && is_long(role, key)
            {
                let winner = holder.winner(key).cloned().expect("it has just been laid");
                holder.remark(&winner, RemarkKind::PassedAsDouble);
            }
        }
    }

    /// Quarkus gives a channel that is injected as `KafkaTransactions` what transactions need.
    fn transactions(&mut self) {
        let transactional = self.process.mentions.transactional.as_ref();
        if transactional.is_some_and(|names| names.contains(self.client.name.as_str())) {
            let doubt = Doubt::Assumed("the channel is injected as KafkaTransactions".into());
            for (key, value) in [(ACKS.name, "all"), (ENABLE_IDEMPOTENCE.name, "true")] {
                let mut assignment = Assignment::builtin(QUARKUS, key, value, &self.client.notation);
                assignment.value = assignment.value.doubted(doubt.clone());
                self.client.assign(assignment);
            }
        }
    }

    fn defaults(&mut self, has_common_keys: bool) {
        let Self { process, attributes, client } = self;
        if attributes.has("kafka-configuration") || process.mentions.configures(&client.name) {
            [&mut *attributes, &mut *client].into_iter().for_each(|it| it.add_gap(Cause::Code));
        }
        // Quarkus picks them by the types in the code.
        leave_to_code(client, serializer_keys(client.kind));
        // Dev Services start a broker where none is named.
        if matches!(process.stack.profile.as_deref(), Some("dev" | "test")) {
            leave_to_code(client, &[BOOTSTRAP_SERVERS.name]);
        }
        set_default(client, SMALLRYE, BOOTSTRAP_SERVERS.name, "localhost:9092");
        set_default(client, SMALLRYE, "reconnect.backoff.max.ms", "10000");
        match client.kind {
            Kind::KafkaConsumer => self.consumer_defaults(has_common_keys),
            _ => self.producer_defaults(),
        }
    }

    fn producer_defaults(&mut self) {
        let Self { process, client, .. } = self;
        let is_unseen_transaction = !process.code.is_seen() && client.has(TRANSACTIONAL_ID.name);
        if is_unseen_transaction || process.mentions.transactional.is_some() {
            leave_to_code(client, &[ACKS.name]);
        }
        set_default(client, SMALLRYE, ACKS.name, "1");
    }

    fn consumer_defaults(&mut self, has_common_keys: bool) {
        let Self { process, attributes, client } = self;
        let application = process.application;
        let artifact = || process.graph.builds.at(application.module())?.name.clone();
        let is_named = process.stack.value("quarkus.application.name").is_some();
        // Older releases add the name only to a map that has other keys. Without it the group is random.
        let takes_name = has_common_keys || application.version.is_some_and(|it| it.since("3.30"));
        match if is_named { process.name() } else { artifact() }.filter(|_| takes_name) {
            Some(name) => set_default(client, "the application's name", GROUP_ID.name, &name),
            None => leave_to_code(client, &[GROUP_ID.name]),
        }
        set_default(client, SMALLRYE, ENABLE_AUTO_COMMIT.name, "false");
        let commits = &client.settings[ENABLE_AUTO_COMMIT.name].winner().value;
        if !attributes.has(COMMIT_STRATEGY.name) {
            let strategy = if commits.trim().eq_ignore_ascii_case("true") { "ignore" } else { "throttled" };
            let mut default =
                Assignment::builtin(SMALLRYE, COMMIT_STRATEGY.name, strategy, &attributes.notation);
            default.value =
                commits.doubt().into_iter().cloned().fold(default.value, |it, doubt| it.doubted(doubt));
            attributes.assign(default);
        }
    }
}

fn is_long(role: Kind, key: &str) -> bool {
    role.key_info(key).is_some_and(|info| info.eras().iter().any(|era| era.value_type == Some(Type::Long)))
}

/// The connector passes on as a Java number whatever reads as one, and tries only `int` before `double`.
fn as_number(role: Kind, key: &str, text: &str) -> Option<String> {
    let number: i64 = text.trim().parse().ok().filter(|_| ![GROUP_ID.name, ACKS.name].contains(&key))?;
    let printed = match i32::try_from(number) {
        Ok(_) => number.to_string(),
        Err(_) if is_long(role, key) => java_double(number as f64),
        Err(_) => return None,
    };
    (printed != text.trim()).then_some(printed)
}
