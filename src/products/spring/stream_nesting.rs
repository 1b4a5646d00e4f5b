//! Where Spring Cloud Stream binds a property that is written at another level.

use super::stream_keys::{Keys, STREAM};
use crate::formats::spring::document::Property;
use crate::formats::spring::name::Name;
use crate::knowledge::Table;

/// The properties of a binding itself. Each list has uniform names, from the setters of all releases.
const BINDING: &str = "binder contenttype destination errorhandlerdefinition group";

struct Role {
    word: &'static str,
    /// What every binder takes, under `bindings`.
    common: &'static str,
    /// What the Kafka binder adds, under `kafka.bindings`.
    kafka: &'static str,
    table: Table,
}

static ROLES: [Role; 2] = [
    Role {
        word: "consumer",
        common: "autostartup backoffinitialinterval backoffmaxinterval backoffmultiplier batchmode concurrency \
                 defaultretryable headermode instancecount instanceindex instanceindexlist maxattempts multiplex \
                 partitioned retrytemplatename retryableexceptions usenativedecoding",
        kafka: "ackeachrecord ackmode autocommitoffset autocommitonerror autorebalanceenabled \
                commonerrorhandlerbeanname configuration converterbeanname destinationispattern dlqname \
                dlqpartitions dlqproducerproperties enabledlq idleeventinterval polltimeout recoveryinterval \
                resetoffsets standardheaders startoffset topic transactionmanager trustedpackages txcommitrecovered",
        table: Table::KafkaConsumer,
    },
    Role {
        word: "producer",
        common: "autostartup errorchannelenabled headermode partitioncount partitionkeyexpression \
                 partitionkeyextractorclass partitionkeyextractorname partitionselectorclass \
                 partitionselectorexpression partitionselectorname poller requiredgroups usenativeencoding",
        kafka: "allownontransactional batchtimeout buffersize closetimeout compressiontype configuration \
                headerpatterns messagekeyexpression recordmetadatachannel sendtimeoutexpression sync topic \
                transactionmanager usetopicheader",
        table: Table::KafkaProducer,
    },
];

/// What people call the map of client properties.
const MAP_WORDS: &str = "configuration properties config";

fn lists(list: &str, part: &str) -> bool {
    let part = Name::parse(part).uniform;
    list.split_whitespace().any(|it| it == part)
}

/// The client's own name for a property that is written with dots, dashes or capitals.
fn client_key(table: Table, name: &str) -> Option<&'static str> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase())
    }
    table.keys().iter().map(|it| it.name()).find(|key| letters(key).eq(letters(name)))
}

/// The whole name that would bind, if the written one does not. `is_only_binder` rules out RabbitMQ's and the like.
pub fn meant(property: &Property, keys: &Keys, is_only_binder: bool) -> Option<String> {
    let name = &property.name;
    let path: Vec<&str> = name.uniform.strip_prefix(STREAM)?.splitn(5, '.').collect();
    // The index of the part after the binding's name, and the way to that binding.
    let (at, binding) = match path[..] {
        ["kafka", "binder", "bindings", _, _] => return Some(format!("{STREAM}kafka.{}", name.after(5))),
        ["kafka", "binder", ..] => return of_binder(name),
        ["kafka", "bindings", _, _, ..] => (6, format!("bindings.{}", name.part(5))),
        ["kafka", "default", _, ..] => (5, "default".to_owned()),
        ["bindings", _, _, ..] if is_only_binder => (5, format!("bindings.{}", name.part(4))),
        ["default", _, ..] if is_only_binder => (4, "default".to_owned()),
        _ => return None,
    };
    let stated = ROLES.iter().find(|role| lists(role.word, name.part(at)));
    let at = at + usize::from(stated.is_some());
    let (first, rest) = (name.part(at), name.after(at));
    // A topic's settings lie below `topic`, so a value there was meant for something else.
    let is_bare_map = lists("topic configuration", first) && name.count() == at + 1;
    let home = |role: &Role| {
        let own = format!("{binding}.{}", role.word);
        match first {
            _ if lists(role.common, first) => Some(format!("{own}.{rest}")),
            _ if lists(role.kafka, first) => Some(format!("kafka.{own}.{rest}")),
            _ if lists(MAP_WORDS, first) => client_key(role.table, &name.after(at + 1))
                .map(|key| format!("kafka.{own}.configuration.{key}")),
            // The binder refuses an address on a binding, and names the group itself.
            _ => client_key(role.table, &rest)
                .filter(|key| !["bootstrap.servers", "group.id"].contains(key))
                .map(|key| format!("kafka.{own}.configuration.{key}")),
        }
    };
    let meant = match stated.or_else(|| role_of(&binding, keys)) {
        _ if is_bare_map => return None,
        _ if lists(BINDING, first) && name.count() == at + 1 => format!("{binding}.{rest}"),
        Some(role) => home(role)?,
        None => {
            let fits = |role: &&Role| {
                !lists(MAP_WORDS, first) || client_key(role.table, &name.after(at + 1)).is_some()
            };
            let mut homes = ROLES.iter().filter(fits).filter_map(home);
            homes.next().filter(|_| homes.next().is_none())?
        }
    };
    Some(format!("{STREAM}{meant}")).filter(|it| Name::parse(it).uniform != name.uniform)
}

fn role_of(binding: &str, keys: &Keys) -> Option<&'static Role> {
    let [consumer, producer] = &ROLES;
    match binding.strip_prefix("bindings.")? {
        name if name.contains("-out-") || name == "output" => Some(producer),
        name if name.contains("-in-") || name == "input" => Some(consumer),
        _ => keys.value(&format!("{binding}.group")).map(|_| consumer),
    }
}

/// A client property that lies directly under the binder, or in a map that it does not have.
fn of_binder(name: &Name) -> Option<String> {
    const FIRST: usize = 5;
    let role = ROLES.iter().find(|role| lists(role.word, name.part(FIRST)));
    let mut at = FIRST + usize::from(role.is_some());
    if role.is_none() && lists("configuration", name.part(at)) {
        return None;
    }
    at += usize::from(lists(MAP_WORDS, name.part(at)));
    let mut tables = ROLES.iter().filter(|it| role.is_none_or(|role| role.word == it.word));
    let key = tables.find_map(|it| client_key(it.table, &name.after(at)))?;
    let home = match (key, role) {
        ("group.id" | "enable.auto.commit", _) => return None,
        ("bootstrap.servers", None) => "brokers".to_owned(),
        (_, None) => format!("configuration.{key}"),
        (_, Some(role)) => format!("{}-properties.{key}", role.word),
    };
    Some(format!("{STREAM}kafka.binder.{home}"))
}
