//! Finds the setting that a topic names, in any spelling, or the names that it nearly is.

use indexmap::IndexSet;

use super::catalogue::{keys, settings};
use super::markdown::{code, table};
use super::places::LAUNCHERS;
use super::setting::setting;
use crate::knowledge::pulsar_client::Builder;
use crate::knowledge::{Table, channels, constants, images, pages, streams, symptoms};
use crate::model::Kind;
use crate::source::Text;
use crate::syntax::jvm_flags;

type Found = Vec<(Kind, String)>;

const CLIENTS: &[Kind] = &[Kind::KafkaConsumer, Kind::KafkaProducer];
/// No name is longer, with any prefix.
const LONGEST_NAME: usize = 200;
const MOST_SUGGESTIONS: usize = 4;

/// The tables of which only the names are catalogued, and whose settings they are.
fn unchecked_tables() -> impl Iterator<Item = (Table, &'static str)> {
    Table::ALL
        .into_iter()
        .map(|table| (table, table.facts().names_only))
        .filter(|(_, whose)| !whose.is_empty())
}

/// Explains the setting that `topic` names, once for each kind that has it. Any value is dropped unread.
pub fn any_setting(topic: &str) -> Option<String> {
    let name = name(topic)?;
    let pages: Vec<String> = find(name).iter().map(|(kind, key)| setting(*kind, key)).collect();
    if pages.is_empty() {
        launcher_variable(name).or_else(|| unchecked(name)).or_else(|| super::library::setting(name))
    } else {
        Some(pages.join("\n"))
    }
}

/// The name in a line such as `key=value`, `key: value` or `export KEY="a b"`. A sentence has none.
fn name(topic: &str) -> Option<&str> {
    let line = ["export ", "- "].iter().find_map(|lead| topic.strip_prefix(lead)).unwrap_or(topic);
    let name = match (line.split_once('='), line.split_once(':')) {
        (_, Some((name, value))) if !name.contains('=') && !name.ends_with("XX") => Some(name)
            .filter(|_| !value.trim().contains(' ') || value.trim().starts_with(['"', '\'', '-']))?,
        (Some((name, _)), _) => name,
        _ => line,
    };
    let name = name.trim().trim_matches(['`', '"', '\'']);
    Some(name).filter(|name| name.len() <= LONGEST_NAME && !name.contains(char::is_whitespace))
}

/// A name without case or separators, which is all that most spellings differ in.
fn uniform(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn among(kinds: &[Kind], name: &str) -> Found {
    let wanted = uniform(name);
    let is = |key: &String| {
        uniform(key) == wanted || key.strip_prefix("-XX:").is_some_and(|it| uniform(it) == wanted)
    };
    let of = |&kind: &Kind| keys(kind).into_iter().filter(is).map(move |key| (kind, key));
    let mut found: Found = kinds.iter().flat_map(of).collect();
    if found.iter().any(|(_, key)| key == name) {
        found.retain(|(_, key)| key == name);
    }
    found
}

fn find(name: &str) -> Found {
    let ways: [fn(&str) -> Found; 9] = [
        |name| among(&Kind::catalogued().collect::<Vec<_>>(), name),
        flag,
        constant,
        variable,
        in_framework,
        in_spring,
        nested,
        builder_method,
        prefixed,
    ];
    ways.iter().map(|way| way(name)).find(|found| !found.is_empty()).unwrap_or_default()
}

fn flag(name: &str) -> Found {
    let word = format!("-{}", name.trim_start_matches('-'));
    match word.strip_prefix("-D") {
        Some(property) if name.starts_with('-') => find(property),
        _ => among(&[Kind::Jvm], &jvm_flags::flag(&Text::builtin("the topic", &word)).key),
    }
}

fn constant(name: &str) -> Found {
    let mut parts = name.rsplit('.');
    let Some(key) = parts.next().and_then(constants::key_of_any_class) else { return Vec::new() };
    match parts.next() {
        Some("ConsumerConfig") => among(&[Kind::KafkaConsumer], key),
        Some("ProducerConfig") => among(&[Kind::KafkaProducer], key),
        Some("StreamsConfig") => among(&[Kind::KafkaStreams], key),
        _ => of_clients(key),
    }
}

/// A method of one of Pulsar's builders, with or without its class.
fn builder_method(name: &str) -> Found {
    let (class, name) = name.rsplit_once('.').unwrap_or(("", name));
    let builders = Builder::ALL.into_iter().filter(|it| class.is_empty() || it.class() == class);
    let set = |builder: Builder| {
        let kind = if builder == Builder::Client { Kind::PulsarConsumer } else { builder.kind() };
        Some((kind, (*builder.method(name)?.on(None).sets().last()?).to_owned()))
    };
    builders.filter_map(set).collect()
}

/// A plain client's key, or else one of Streams'.
fn of_clients(name: &str) -> Found {
    Some(among(CLIENTS, name))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| among(&[Kind::KafkaStreams], name))
}

/// A client's key under one of Streams' prefixes.
fn prefixed(name: &str) -> Found {
    streams::client_key(name).map(|(client, key)| among(&[client.kind()], key)).unwrap_or_default()
}

fn variable(name: &str) -> Found {
    let of = |image: &images::Image| {
        let alias = image.aliases.iter().chain(image.computed).find(|(alias, _)| *alias == name);
        let key = alias.map(|(_, key)| *key).or_else(|| name.strip_prefix(image.prefix))?;
        Some(among(image.servers, key)).filter(|found| !found.is_empty())
    };
    images::ALL.iter().find_map(of).unwrap_or_default()
}

/// A key of a Quarkus channel or a Micronaut client, whatever its name, or of all clients.
fn in_framework(name: &str) -> Found {
    const INCOMING: &[Kind] = &[Kind::QuarkusIncoming, Kind::KafkaConsumer];
    const OUTGOING: &[Kind] = &[Kind::QuarkusOutgoing, Kind::KafkaProducer];
    let name = name.strip_prefix('%').and_then(|it| it.split_once('.')).map_or(name, |it| it.1);
    let dotted = name.to_lowercase().replace('_', ".");
    let prefixes = [
        (channels::INCOMING_PREFIX, INCOMING.to_vec()),
        (channels::OUTGOING_PREFIX, OUTGOING.to_vec()),
        ("mp.messaging.connector.", [INCOMING, OUTGOING].concat()),
        ("kafka.consumers.", vec![Kind::KafkaConsumer]),
        ("kafka.producers.", vec![Kind::KafkaProducer]),
    ];
    let named = prefixes.iter().find_map(|(prefix, kinds)| Some((dotted.strip_prefix(prefix)?, kinds)));
    let Some((rest, kinds)) = named else {
        return dotted.strip_prefix("kafka.").map(|key| among(CLIENTS, key)).unwrap_or_default();
    };
    let mut tails = rest.match_indices('.').map(|(at, _)| among(kinds, &rest[at + 1..]));
    tails.find(|found| !found.is_empty()).unwrap_or_default()
}

/// An entry of one of Spring's maps of client properties, or the end of a typed key.
fn in_spring(name: &str) -> Found {
    let name = uniform(name);
    let entry = ["properties", "configuration"].iter().find_map(|map| name.split_once(map));
    match entry {
        Some((path, key)) if path.contains("consumer") => among(&[Kind::KafkaConsumer], key),
        Some((path, key)) if path.contains("producer") => among(&[Kind::KafkaProducer], key),
        Some((_, key)) => of_clients(key),
        None => ["", "consumer", "producer", "listener"]
            .iter()
            .flat_map(|group| among(&[Kind::Spring], &format!("springkafka{group}{name}")))
            .collect(),
    }
}

/// A broker's key for one listener, or a key under a chart's `configData`.
fn nested(name: &str) -> Found {
    match (name.strip_prefix("listener.name."), name.split_once("configData.")) {
        (Some(rest), _) => {
            let tails = rest.match_indices('.').map(|(at, _)| among(&[Kind::KafkaBroker], &rest[at + 1..]));
            tails.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
        }
        (_, Some((_, key))) => find(key),
        _ => Vec::new(),
    }
}

fn launcher_variable(name: &str) -> Option<String> {
    let mut rows = Vec::new();
    for (server, launcher) in LAUNCHERS {
        let newest = launcher.product.releases().last()?.version;
        for slot in launcher.slots.iter().filter(|slot| slot.variables.contains(&name)) {
            rows.push([server.to_owned(), slot.default(newest).map_or("nothing".into(), code)]);
        }
    }
    let about = "A start script puts this variable's JVM flags on the command line. Setting it replaces the whole \
                 default, so repeat the flags that you want to keep. Each flag is a topic of its own.";
    let defaults = table(["For", "It replaces, on the newest release"], &rows);
    (!rows.is_empty()).then(|| format!("# {}\n\n{about}\n\n{defaults}", code(name)))
}

fn unchecked(name: &str) -> Option<String> {
    let owners: Vec<&str> = unchecked_tables().filter(|(table, _)| table.has(name)).map(|it| it.1).collect();
    let about =
        format!("A setting of {}. mqlint knows its name, and does not judge it.", owners.join(" and of "));
    (!owners.is_empty()).then(|| format!("# {}\n\n{about}\n", code(name)))
}

/// The rules and settings that were perhaps meant, the likeliest first. For a sentence, the settings in it.
pub fn suggestions(topic: &str) -> Vec<String> {
    let ids =
        pages::ALL.iter().map(|page| page.id).chain(symptoms::ALL.iter().map(|it| it.id)).map(String::from);
    let names: IndexSet<String> = ids.chain(settings().into_iter().map(|(_, key)| key)).collect();
    let Some(name) = name(topic) else {
        let words = topic.split(|letter: char| !letter.is_alphanumeric() && letter != '.');
        let keys =
            words.map(|word| word.trim_matches('.')).filter(|it| it.contains('.') && names.contains(*it));
        return keys.collect::<IndexSet<_>>().into_iter().take(MOST_SUGGESTIONS).map(String::from).collect();
    };
    let unprefixed = images::ALL.iter().filter_map(|image| name.strip_prefix(image.prefix));
    let typed = uniform(unprefixed.min_by_key(|rest| rest.len()).unwrap_or(name));
    let likeness = |known: &str| {
        let bare = known.strip_prefix("-XX:").filter(|_| !typed.starts_with("xx"));
        let known = uniform(bare.unwrap_or(known));
        let slip = strsim::normalized_damerau_levenshtein(&typed, &known);
        // A part of a name, or a name under a prefix, counts for less than a slip of the finger.
        let is_part = (typed.len() >= 4 && bare.is_none() && known.contains(&typed))
            || (known.len() >= 7 && typed.ends_with(&known));
        if is_part { slip.max(0.75 + slip / 10.0) } else { slip }
    };
    let mut scored: Vec<(f64, String)> = names.into_iter().map(|it| (likeness(&it), it)).collect();
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    let floor = scored.first().map_or(1.0, |(best, _)| (best - 0.1).max(0.7));
    scored.into_iter().take(MOST_SUGGESTIONS).filter(|(score, _)| *score >= floor).map(|it| it.1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_leads_to_the_upstream_name() {
        for (topic, expected) in [
            ("max.poll.records = 5", "kafka-consumer max.poll.records"),
            ("maxPollRecords: 5", "kafka-consumer max.poll.records"),
            ("ConsumerConfig.CLIENT_ID_CONFIG", "kafka-consumer client.id"),
            ("LINGER_MS_CONFIG", "kafka-producer linger.ms"),
            ("SPRING_KAFKA_CONSUMER_MAX_POLL_RECORDS", "spring spring.kafka.consumer.max-poll-records"),
            ("-Dspring.kafka.listener.ackMode=record", "spring spring.kafka.listener.ack-mode"),
            ("ack-mode", "spring spring.kafka.listener.ack-mode"),
            ("spring.kafka.producer.properties[client.id]", "kafka-producer client.id"),
            ("SPRING_KAFKA_PROPERTIES_LINGER_MS", "kafka-producer linger.ms"),
            ("spring.cloud.stream.kafka.binder.consumer-properties.client.id", "kafka-consumer client.id"),
            ("%prod.mp.messaging.incoming.a.commit-strategy", "quarkus-incoming commit-strategy"),
            ("MP_MESSAGING_OUTGOING_MY_ORDERS_LINGER_MS", "kafka-producer linger.ms"),
            ("kafka.consumers.orders.max.poll.records", "kafka-consumer max.poll.records"),
            ("- KAFKA_CFG_LISTENERS=PLAINTEXT://:9092", "kafka-broker listeners"),
            ("KAFKA_MAX_MESSAGE_BYTES", "kafka-broker message.max.bytes"),
            ("listener.name.a.plain.sasl.jaas.config", "kafka-broker sasl.jaas.config"),
            ("broker.configData.PULSAR_PREFIX_clusterName", "pulsar-broker clusterName"),
            ("BK_diskUsageThreshold", "bookie diskUsageThreshold"),
            ("main.consumer.max.poll.records", "kafka-consumer max.poll.records"),
            ("StreamsConfig.STATE_DIR_CONFIG", "kafka-streams state.dir"),
            ("spring.kafka.streams.properties.poll.ms", "kafka-streams poll.ms"),
            ("-Xmx4g", "jvm -Xmx"),
            ("-XX:-UseG1GC", "jvm -XX:+UseG1GC"),
            ("-XX:MaxDirectMemorySize=4g", "jvm -XX:MaxDirectMemorySize"),
            ("MaxDirectMemorySize", "jvm -XX:MaxDirectMemorySize"),
            ("listeners: each must have a different port", ""),
            ("-", ""),
        ] {
            let found = name(topic).map(find).unwrap_or_default();
            let found: Vec<String> = found.iter().map(|(kind, key)| format!("{kind} {key}")).collect();
            assert_eq!(found.join(", "), expected, "{topic}");
        }
    }
}
