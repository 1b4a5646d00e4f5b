//! Tells whose a `key=value` file is, by its name and its keys. Names mislead, so a name alone never decides.

use crate::knowledge::{Implementation, LOOKALIKES, Product, Table, has_mark, streams};
use crate::model::Kind;
use crate::spelling::{Difference, KeyName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    One(Kind),
    /// One file that both a consumer and a producer load.
    BothClients,
    /// Pulsar's standalone server: a broker and a bookie.
    Standalone,
    /// kcat's file, or one that a program hands to librdkafka.
    Librdkafka,
    /// A relative that shares keys with our components, but reads them by other rules.
    Other(&'static str),
    Unknown,
}

/// The products whose files are so alike that the functions below weigh them against each other.
const WEIGHED: [Product; 3] = [Product::Kafka, Product::Pulsar, Product::Bookkeeper];

/// Only a file as small as this can be ours and spell no key right.
const FEW_KEYS: usize = 4;
const MANY_TELLING_KEYS: usize = 10;
/// More than anyone writes by mistake.
const MANY_NULLS: usize = 8;

struct File<'a> {
    name: String,
    keys: &'a [&'a str],
}

impl File<'_> {
    fn named(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.name.contains(word))
    }

    fn has(&self, marks: &[&str]) -> bool {
        has_mark(self.keys, marks)
    }

    fn known_keys(&self, kind: Kind) -> usize {
        self.count(kind.tables()[0], &[])
    }

    /// How many of the kind's keys no rival has.
    fn telling_keys(&self, kind: Kind) -> usize {
        self.count(kind.tables()[0], kind.facts().rivals)
    }

    /// Whether the file's name, or one decisive key, speaks for the kind.
    fn suggests(&self, kind: Kind) -> bool {
        self.named(kind.facts().file_words) || self.has(kind.facts().marks)
    }

    fn fits(&self, kind: Kind) -> bool {
        self.confirms(self.suggests(kind), self.telling_keys(kind), self.known_keys(kind))
    }

    /// Whether a key is a slip for `known`. Another style, as in `bootstrapServers`, is an application's own.
    fn misspells(&self, known: &str) -> bool {
        let Some(known) = KeyName::new(known) else { return false };
        let mut differences = self.keys.iter().filter_map(|key| KeyName::new(key)?.difference(&known));
        differences.any(|difference| difference != Difference::Style)
    }

    /// How many keys are in `table` and in none of `others`.
    fn count(&self, table: Table, others: &[Table]) -> usize {
        let current = |table: &Table, key: &str| table.key(key).is_some_and(|info| !info.eras().is_empty());
        let only_here = |key: &&&str| current(&table, key) && !others.iter().any(|other| current(other, key));
        self.keys.iter().filter(only_here).count()
    }

    /// A name that fits needs one key to confirm it, and any other name several. Strangers, such as a plugin's keys,
    /// may outnumber them much only if the name fits and they are many.
    fn confirms(&self, named: bool, telling_keys: usize, known_keys: usize) -> bool {
        let prevails = known_keys * 4 >= self.keys.len() || (named && telling_keys >= MANY_TELLING_KEYS);
        (if named { known_keys >= 1 } else { telling_keys >= 3 }) && prevails
    }
}

pub fn identify(name: &str, keys: &[&str]) -> Identity {
    let file = File { name: name.to_lowercase(), keys };
    if let Some(kind) =
        Kind::with_own_file().find(|&kind| !WEIGHED.contains(&kind.product()) && file.fits(kind))
    {
        return Identity::One(kind);
    }
    let found = pulsar(&file)
        .or_else(|| kafka_broker(&file))
        .or_else(|| kafka_streams(&file))
        .or_else(|| kafka_client(&file));
    let Some(identity) = found.or_else(|| misspelt(&file)) else {
        return Identity::Unknown;
    };
    let is_server = matches!(identity, Identity::Standalone)
        || matches!(identity, Identity::One(kind) if kind.is_server());
    // A server's file with many keys of its own is not turned into a relative's by one stray key.
    let outweighed = is_server && keys.len() > 30 && !file.has(&["brokerName", "kafkastore."]);
    let lookalike = LOOKALIKES.iter().find(|it| file.has(it.marks)).map(|it| it.name);
    let is_mixed =
        identity != Identity::One(Kind::KafkaStreams) && file.has(Kind::KafkaStreams.facts().marks);
    let lookalike = lookalike.or(is_mixed.then_some("Kafka Streams together with something else"));
    // HOCON's lines read as properties too, but for the end of a block.
    let other = lookalike.or_else(|| file.has(&["}"]).then_some("an application with a syntax of its own"));
    other.filter(|_| !outweighed).map_or(identity, Identity::Other)
}

/// The program that reads a file of this kind.
pub fn implementation(kind: Kind, name: &str, keys: &[&str]) -> Implementation {
    let file = File { name: name.to_lowercase(), keys };
    let named = kind.product().implementations().find(|it| kind.is_client() && file.named(it.file_words));
    named
        .map(|it| it.id)
        .or_else(|| kind.implementation_shown_by(keys))
        .unwrap_or(kind.usual_implementation())
}

/// Kafka prints `null` for a key with no value, and loads no such file. Under a usual name it is meant to load.
pub fn is_listing(name: &str, identity: Identity, nulls: usize) -> bool {
    let is_kafka = match identity {
        Identity::One(kind) => kind.product() == Product::Kafka,
        other => other == Identity::BothClients,
    };
    is_kafka && nulls >= MANY_NULLS && Kind::with_own_file().all(|kind| name != kind.facts().file)
}

fn misspelt(file: &File) -> Option<Identity> {
    let kind =
        Kind::with_own_file().find(|kind| file.name == kind.facts().file && file.keys.len() <= FEW_KEYS)?;
    let mut known = kind.tables()[0].keys().iter().filter(|info| !info.eras().is_empty());
    known.any(|info| file.misspells(info.name())).then_some(Identity::One(kind))
}

fn pulsar(file: &File) -> Option<Identity> {
    use Table::{Bookie, PulsarBroker, PulsarProxy};
    let broker_keys = file.known_keys(Kind::PulsarBroker);
    let (broker, bookie) = (file.telling_keys(Kind::PulsarBroker), file.telling_keys(Kind::Bookie));
    let proxy = file.count(PulsarProxy, &[PulsarBroker, Bookie]);
    if file.confirms(file.named(&["proxy", "websocket", "discovery"]), proxy, file.count(PulsarProxy, &[]))
        && (proxy > broker + bookie || broker + bookie == 0)
    {
        Some(match file.named(&["websocket", "discovery"]) {
            true => Identity::Other("Pulsar's WebSocket or discovery service"),
            false => Identity::One(Kind::PulsarProxy),
        })
    } else if file.named(&["standalone"]) && broker_keys > bookie && file.confirms(true, broker, broker_keys)
    {
        Some(Identity::Standalone)
    } else if bookie > broker && file.fits(Kind::Bookie) {
        Some(Identity::One(Kind::Bookie))
    } else {
        let named = file.suggests(Kind::PulsarBroker) && file.named(&[".conf"]);
        file.confirms(named, broker, broker_keys).then_some(Identity::One(Kind::PulsarBroker))
    }
}

fn kafka_broker(file: &File) -> Option<Identity> {
    let kind = Kind::KafkaBroker;
    // `port` and `host.name` were Kafka's too, and are everyone's.
    let dotted = file
        .keys
        .iter()
        .any(|key| Table::KafkaBroker.has(key) && !["port", "host.name", "log.dir"].contains(key));
    let named = dotted && file.suggests(kind);
    let client = file.has(&["bootstrap.servers", "group.id"]) && !file.has(kind.facts().marks);
    (!client && file.confirms(named, file.telling_keys(kind), file.known_keys(kind)))
        .then_some(Identity::One(kind))
}

fn kafka_streams(file: &File) -> Option<Identity> {
    let kind = Kind::KafkaStreams;
    let (telling, is_named) = (file.telling_keys(kind), file.named(kind.facts().file_words));
    let is_marked = file.has(kind.facts().marks);
    // Many an application has an id of its own, and a plain client.
    let has_plain_client = file.has(&["group.id", "key.deserializer", "key.serializer", "value.serializer"]);
    let fits = match (file.has(&["bootstrap.servers"]), is_marked) {
        (true, true) => is_named || telling > 1 || !has_plain_client,
        (true, false) => is_named && telling > 0 && !has_plain_client,
        (false, _) => {
            let is_known = |key: &&&str| {
                let key = streams::client_key(key).map_or(**key, |(_, key)| key);
                kind.file_tables().iter().any(|table| table.has(key))
            };
            let known = file.keys.iter().filter(is_known).count();
            file.confirms(is_marked && (is_named || telling > 1), telling, known)
        }
    };
    // Ports of Streams to other languages are built on librdkafka.
    let is_java = implementation(kind, &file.name, file.keys) == Implementation::Java;
    (fits && is_java).then_some(Identity::One(kind))
}

fn kafka_client(file: &File) -> Option<Identity> {
    use Kind::{KafkaConsumer, KafkaProducer};
    let (consumer, producer) = (file.telling_keys(KafkaConsumer), file.telling_keys(KafkaProducer));
    let known = producer + file.known_keys(KafkaConsumer);
    let (named_consumer, named_producer) = (file.suggests(KafkaConsumer), file.suggests(KafkaProducer));
    let named = named_consumer || named_producer || file.named(&["kafka"]);
    let is_librdkafka =
        implementation(Kind::KafkaClient, &file.name, file.keys) == Implementation::Librdkafka;
    // The old Scala producer had this key too, and some of librdkafka's others.
    if is_librdkafka && file.has(&["metadata.broker.list"]) && super::librdkafka::is_named(&file.name) {
        return Some(Identity::Librdkafka);
    }
    let dotted =
        file.keys.iter().filter(|key| key.contains('.') && Kind::KafkaClient.key_info(key).is_some()).count();
    let connects = file.has(&["bootstrap.servers"]) || (dotted > 0 && file.misspells("bootstrap.servers"));
    if !(connects || file.confirms(named, dotted + 1, known)) {
        return None;
    }
    if file.has(&["zookeeper.connect", "metadata.broker.list"]) && !file.has(&["bootstrap.servers"]) {
        return Some(Identity::Other("an old Scala or a librdkafka client"));
    }
    if file.has(&["listeners"]) && consumer + producer == 0 {
        return Some(Identity::Other("a service built on Kafka"));
    }
    if is_librdkafka {
        return Some(Identity::Librdkafka);
    }
    if file.has(&["key.serializer", "value.serializer"])
        && file.has(&["key.deserializer", "value.deserializer"])
    {
        return Some(Identity::BothClients);
    }
    Some(match (consumer > 0, producer > 0) {
        (has_own, has_other) if named_consumer && !named_producer && (has_own || !has_other) => {
            Identity::One(Kind::KafkaConsumer)
        }
        (has_other, has_own) if named_producer && !named_consumer && (has_own || !has_other) => {
            Identity::One(Kind::KafkaProducer)
        }
        (true, true) => Identity::BothClients,
        (true, false) => Identity::One(Kind::KafkaConsumer),
        (false, true) => Identity::One(Kind::KafkaProducer),
        (false, false) => Identity::One(Kind::KafkaClient),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_decide_and_names_help() {
        let cases: [(&str, &[&str], Identity); 12] = [
            ("orders.properties", &["bootstrap.servers", "group.id"], Identity::One(Kind::KafkaConsumer)),
            ("producer.properties", &["acks", "enable.auto.commit"], Identity::One(Kind::KafkaProducer)),
            ("kafka.properties", &["bootstrap.servers", "acks", "group.id"], Identity::BothClients),
            ("client.properties", &["bootstrap.servers"], Identity::One(Kind::KafkaClient)),
            ("server.properties", &["broker.id", "log.dirs"], Identity::One(Kind::KafkaBroker)),
            ("server.properties", &["motd", "max-players", "port"], Identity::Unknown),
            ("gradle.properties", &["group.id", "version"], Identity::Unknown),
            ("broker.conf", &["clusterName", "metadataStoreUrl"], Identity::One(Kind::PulsarBroker)),
            ("broker.conf", &["brokerClusterName", "brokerName", "deleteWhen"], Identity::Unknown),
            (
                "bk.conf",
                &["bookiePort", "journalDirectory", "ledgerDirectories"],
                Identity::One(Kind::Bookie),
            ),
            ("a.config", &["bootstrap.servers", "sasl.username"], Identity::Librdkafka),
            (
                "w.properties",
                &["bootstrap.servers", "group.id", "key.converter"],
                Identity::Other("Kafka Connect"),
            ),
        ];
        for (name, keys, expected) in cases {
            assert_eq!(identify(name, keys), expected, "{name}: {keys:?}");
        }
    }

    #[test]
    fn a_plugin_s_keys_do_not_hide_a_broker() {
        let with_strangers = |name, ours: usize| {
            let known = Table::PulsarBroker.keys().iter().map(|it| it.name());
            let telling = known.filter(|it| it.starts_with("managedLedger")).take(ours);
            identify(name, &telling.chain(["pluginSetting"; 100]).collect::<Vec<_>>())
        };
        assert_eq!(with_strangers("broker.conf", 15), Identity::One(Kind::PulsarBroker));
        assert_eq!(with_strangers("broker.conf", 3), Identity::Unknown);
        assert_eq!(with_strangers("other.conf", 15), Identity::Unknown);
    }

    fn identify_words(file: &str) -> Identity {
        let words: Vec<&str> = file.split(' ').collect();
        identify(words[0], &words[1..])
    }

    #[test]
    fn relatives_and_look_alikes_are_not_ours() {
        for file in [
            "producer.properties metadata.broker.list queue.buffering.max.ms compression.codec",
            "app.properties application.id application.name",
            "app.properties bootstrap.servers application.id group.id",
            "worker.properties bootstrap.servers group.id config.storage.topic",
            "kafka-rest.properties bootstrap.servers listeners zookeeper.connect",
            "pulsar-client.conf serviceUrl tlsTrustCertsFilePath",
            "pulsar-functions.conf workerId configurationMetadataStoreUrl",
            "websocket.conf clusterName metadataStoreUrl",
            "server.properties server.port server.host",
            "server.properties port hostName",
            "consumer.properties groupId bootstrapServers",
            "broker.conf listener allow_anonymous",
            "tool.conf client bootstrap.servers sasl.mechanism }",
        ] {
            assert!(matches!(identify_words(file), Identity::Other(_) | Identity::Unknown), "{file}");
        }
    }

    #[test]
    fn a_small_or_misspelt_file_is_recognised() {
        for (file, kind) in [
            ("orders.properties bootstrap.server group.id", Kind::KafkaConsumer),
            ("consumer.properties max.poll.interval", Kind::KafkaConsumer),
            ("producer.properties request.required.acks value.serializer", Kind::KafkaProducer),
            ("app.properties bootstrap.servers auto.offset.reset num.stream.threads", Kind::KafkaStreams),
            ("server.properties log.retention.hour", Kind::KafkaBroker),
            ("broker.conf backlogQuotaDefaultLimitByte", Kind::PulsarBroker),
            ("proxy.conf clusterName metadataStoreUrl", Kind::PulsarProxy),
            ("bookkeeper.conf diskUsageTreshold", Kind::Bookie),
        ] {
            assert_eq!(identify_words(file), Identity::One(kind), "{file}");
        }
    }
}
