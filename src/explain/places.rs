//! Where a setting is written, in each format.

use indexmap::IndexSet;

use super::markdown::{code, codes, table};
use crate::knowledge::images::{self, Family};
use crate::knowledge::launchers::{self, Launcher};
use crate::knowledge::pulsar_client::{self, Builder};
use crate::knowledge::{Product, channels, constants, spring};
use crate::model::Kind;

/// The start scripts, by the server that each starts.
pub const LAUNCHERS: [(&str, &Launcher); 4] = [
    ("A Kafka broker", &launchers::KAFKA),
    ("A Pulsar broker", &launchers::PULSAR),
    ("A bookie that Pulsar starts", &launchers::BOOKIE),
    ("A bookie that BookKeeper starts", &launchers::BOOKKEEPER),
];

pub fn places(kind: Kind, key: &str) -> String {
    let rows = match kind {
        Kind::KafkaConsumer => client(key, spring::CONSUMER_GROUP, "ConsumerConfig"),
        Kind::KafkaProducer => client(key, spring::PRODUCER_GROUP, "ProducerConfig"),
        Kind::KafkaStreams => client(key, spring::STREAMS_GROUP, "StreamsConfig"),
        Kind::Spring => in_spring(key).into(),
        Kind::QuarkusIncoming => in_channel(channels::INCOMING_PREFIX, key).into(),
        Kind::QuarkusOutgoing => in_channel(channels::OUTGOING_PREFIX, key).into(),
        Kind::Micronaut => vec![row("Micronaut's YAML or properties", key)],
        Kind::Jvm => flag(key),
        _ if kind.product() == Product::PulsarClient => in_builder(kind, key),
        _ if kind.is_policy() => Kind::catalogued()
            .filter(|it| it.tables() == kind.tables())
            .flat_map(|it| in_file(it, key))
            .collect(),
        _ => in_file(kind, key),
    };
    table(["In", "Write"], &rows)
}

fn row(place: &str, name: &str) -> [String; 2] {
    [place.to_owned(), code(name)]
}

fn client(key: &str, group: &str, class: &str) -> Vec<[String; 2]> {
    let named = |class| Some(format!("{class}.{}", constants::constant(class, key)?));
    let constant = [class, "CommonClientConfigs", "SslConfigs", "SaslConfigs"].into_iter().find_map(named);
    let mut rows = vec![row("A properties file", key)];
    rows.extend(constant.map(|constant| row("Java", &constant)));
    rows.extend(in_spring(&spring::key_for(group, key)));
    let (channel, block) = match group {
        spring::CONSUMER_GROUP => (channels::INCOMING_PREFIX, "consumers"),
        _ => (channels::OUTGOING_PREFIX, "producers"),
    };
    rows.push(row("A Quarkus channel", &format!("{channel}CHANNEL.{key}")));
    rows.push(row("Micronaut", &format!("kafka.{block}.NAME.{key}")));
    rows
}

fn in_builder(kind: Kind, key: &str) -> Vec<[String; 2]> {
    let builder = Builder::of_key(kind, key);
    let call = match key.split_once('.') {
        Some((policy, part)) => {
            Some(format!("{}{}.builder().{part}", policy[..1].to_uppercase(), &policy[1..]))
        }
        None => builder.method_for(key).map(|it| format!("{}.{}", builder.class(), it.name())),
    };
    let mut rows: Vec<_> = call.map(|it| row("Java or Kotlin", &it)).into_iter().collect();
    if !key.contains('.') && kind.key_info(key).and_then(|it| it.eras().last()).is_some_and(|it| !it.internal)
    {
        rows.push(row("The map that `loadConf` takes", key));
    }
    rows.extend(pulsar_client::spring_key(key).iter().flat_map(|it| in_spring(it)));
    rows
}

fn in_spring(key: &str) -> [[String; 2]; 2] {
    let variable = key.replace('-', "").replace('.', "_").to_uppercase();
    [row("Spring's YAML or properties", key), row("Spring's environment", &variable)]
}

fn in_channel(prefix: &str, key: &str) -> [[String; 2]; 3] {
    let name = format!("{prefix}CHANNEL.{key}");
    [
        row("Quarkus's properties", &name),
        row("Quarkus's environment", &name.replace(['.', '-'], "_").to_uppercase()),
        row("Every channel", &format!("{}{key}", channels::CONNECTOR_PREFIX)),
    ]
}

/// In the kind's own file, and in each image that runs it.
fn in_file(kind: Kind, key: &str) -> Vec<[String; 2]> {
    let file = Some(kind.facts().file).filter(|it| !it.is_empty());
    let mut rows = IndexSet::from([row(file.unwrap_or("A properties file"), key)]);
    for image in images::ALL.iter().filter(|image| image.servers.contains(&kind) && !image.prefix.is_empty())
    {
        rows.insert(row(&format!("A variable of {}", image.description), &image.variable(key)));
        if image.family == Family::Pulsar {
            let part = if kind == Kind::Bookie { "bookkeeper" } else { "broker" };
            rows.insert(row(
                "The Pulsar chart's values",
                &format!("{part}.configData.{}", image.variable(key)),
            ));
        }
    }
    rows.into_iter().collect()
}

fn flag(key: &str) -> Vec<[String; 2]> {
    let sizes_memory = key.starts_with("-Xm") || key.contains("RAM") || key.ends_with("MemorySize");
    let variable = |(server, launcher): (&str, &Launcher)| {
        let slot = if sizes_memory { launcher.slots.first() } else { launcher.slots.last() }?;
        Some([server.to_owned(), format!("in {}", code(slot.variables.first()?))])
    };
    let any = format!("on the command line, or in one of {}", codes(launchers::BEFORE_COMMAND_LINE));
    LAUNCHERS.into_iter().filter_map(variable).chain([["Any JVM".to_owned(), any]]).collect()
}
