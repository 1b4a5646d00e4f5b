//! Tells whose a `key=value` file is, by its name and its keys. Names mislead, so a name alone never decides.

use crate::knowledge::Table;
use crate::model::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    One(Kind),
    /// One file that both a consumer and a producer load.
    BothClients,
    /// Pulsar's standalone server: a broker and a bookie.
    Standalone,
    /// A relative that shares keys with our components, but reads them by other rules.
    Other(&'static str),
    Unknown,
}

/// Keys that mark a relative. One that ends in `.` is a prefix.
const RELATIVES: [(&str, &[&str]); 7] = [
    ("MirrorMaker", &["clusters"]),
    (
        "Kafka Connect",
        &["connector.class", "key.converter", "value.converter", "offset.storage.", "plugin.path"],
    ),
    ("Kafka Streams", &["application.id"]),
    ("a service built on Kafka", &["kafkastore.", "ksql.", "quarkus.", "mp.messaging."]),
    ("RocketMQ", &["brokerClusterName", "brokerName", "namesrvAddr", "brokerRole", "flushDiskType"]),
    ("a Pulsar client", &["webServiceUrl", "authPlugin", "authParams"]),
    ("ZooKeeper", &["tickTime", "initLimit", "clientPort"]),
];

const LIBRDKAFKA_KEYS: [&str; 16] = [
    "sasl.username",
    "sasl.password",
    "sasl.mechanisms",
    "ssl.ca.location",
    "ssl.certificate.location",
    "ssl.key.location",
    "enable.partition.eof",
    "enable.auto.offset.store",
    "queued.min.messages",
    "queued.max.messages.kbytes",
    "queue.buffering.max.kbytes",
    "statistics.interval.ms",
    "api.version.request",
    "socket.keepalive.enable",
    "topic.metadata.refresh.sparse",
    "message.timeout.ms",
];

const JAVA_CLIENT_KEYS: [&str; 7] = [
    "key.serializer",
    "value.serializer",
    "key.deserializer",
    "value.deserializer",
    "sasl.jaas.config",
    "ssl.truststore.location",
    "buffer.memory",
];

struct File<'a> {
    name: String,
    keys: &'a [&'a str],
}

impl File<'_> {
    fn named(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.name.contains(word))
    }

    fn has(&self, markers: &[&str]) -> bool {
        let marks =
            |key: &str, marker: &str| key == marker || (marker.ends_with('.') && key.starts_with(marker));
        self.keys.iter().any(|key| markers.iter().any(|marker| marks(key, marker)))
    }

    /// How many keys are in `table` and in none of `others`.
    fn count(&self, table: Table, others: &[Table]) -> usize {
        let current = |table: &Table, key: &str| table.key(key).is_some_and(|info| !info.eras.is_empty());
        let only_here = |key: &&&str| current(&table, key) && !others.iter().any(|other| current(other, key));
        self.keys.iter().filter(only_here).count()
    }

    /// A name that fits needs one key to confirm it, and any other name several. Strangers may not outnumber them much.
    fn confirms(&self, named: bool, telling_keys: usize, known_keys: usize) -> bool {
        (if named { known_keys >= 1 } else { telling_keys >= 3 }) && known_keys * 4 >= self.keys.len()
    }
}

pub fn identify(name: &str, keys: &[&str]) -> Identity {
    let file = File { name: name.to_lowercase(), keys };
    let Some(identity) = pulsar(&file).or_else(|| kafka_broker(&file)).or_else(|| kafka_client(&file)) else {
        return Identity::Unknown;
    };
    let is_server = matches!(identity, Identity::Standalone)
        || matches!(identity, Identity::One(kind) if kind.is_server());
    // A server's file with many keys of its own is not turned into a relative's by one stray key.
    let outweighed = is_server && keys.len() > 30 && !file.has(&["brokerName", "kafkastore."]);
    match RELATIVES.iter().find(|(_, markers)| file.has(markers)) {
        Some((relative, _)) if !outweighed => Identity::Other(relative),
        _ => identity,
    }
}

fn pulsar(file: &File) -> Option<Identity> {
    use Table::{Bookie, PulsarBroker, PulsarProxy};
    let (broker_keys, bookie_keys) = (file.count(PulsarBroker, &[]), file.count(Bookie, &[]));
    let broker = file.count(PulsarBroker, &[Bookie, PulsarProxy]);
    let bookie = file.count(Bookie, &[PulsarBroker, PulsarProxy]);
    let proxy = file.count(PulsarProxy, &[PulsarBroker, Bookie]);
    if file.confirms(file.named(&["proxy", "websocket", "discovery"]), proxy, file.count(PulsarProxy, &[]))
        && (proxy > broker + bookie || broker + bookie == 0)
    {
        Some(Identity::Other("a Pulsar proxy"))
    } else if file.named(&["standalone"]) && broker_keys > bookie && file.confirms(true, broker, broker_keys)
    {
        Some(Identity::Standalone)
    } else if bookie > broker
        && file.confirms(file.named(&["bookkeeper", "bookie", "bk_"]), bookie, bookie_keys)
    {
        Some(Identity::One(Kind::Bookie))
    } else {
        let named = file.named(&["broker", "pulsar"]) && file.named(&[".conf"]);
        file.confirms(named, broker, broker_keys).then_some(Identity::One(Kind::PulsarBroker))
    }
}

fn kafka_broker(file: &File) -> Option<Identity> {
    use Table::{KafkaBroker, KafkaConnect, KafkaConsumer, KafkaProducer};
    let own = file.count(KafkaBroker, &[KafkaConsumer, KafkaProducer, KafkaConnect]);
    let decisive = file.has(&["process.roles", "broker.id", "log.dirs", "controller.quorum.voters"]);
    // `port` and `host.name` were Kafka's too, and are everyone's.
    let dotted =
        file.keys.iter().any(|key| KafkaBroker.has(key) && !["port", "host.name", "log.dir"].contains(key));
    let named = dotted && (decisive || file.named(&["server", "broker", "controller", "kraft"]));
    let client = file.has(&["bootstrap.servers", "group.id"]) && !decisive;
    (!client && file.confirms(named, own, file.count(KafkaBroker, &[])))
        .then_some(Identity::One(Kind::KafkaBroker))
}

fn kafka_client(file: &File) -> Option<Identity> {
    use Table::{KafkaConsumer, KafkaProducer};
    let (consumer, producer) =
        (file.count(KafkaConsumer, &[KafkaProducer]), file.count(KafkaProducer, &[KafkaConsumer]));
    let known = producer + file.count(KafkaConsumer, &[]);
    let (named_consumer, named_producer) = (file.named(&["consumer"]), file.named(&["producer"]));
    let named = named_consumer || named_producer || file.named(&["kafka"]);
    let dotted =
        file.keys.iter().filter(|key| key.contains('.') && Kind::KafkaClient.key_info(key).is_some()).count();
    if !(file.has(&["bootstrap.servers"]) || file.confirms(named, dotted + 1, known)) {
        return None;
    }
    if file.named(&["rdkafka"]) || (file.has(&LIBRDKAFKA_KEYS) && !file.has(&JAVA_CLIENT_KEYS)) {
        return Some(Identity::Other("a librdkafka client"));
    }
    if file.has(&["zookeeper.connect", "metadata.broker.list"]) && !file.has(&["bootstrap.servers"]) {
        return Some(Identity::Other("an old Scala or a librdkafka client"));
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
            ("a.config", &["bootstrap.servers", "sasl.username"], Identity::Other("a librdkafka client")),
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
}
