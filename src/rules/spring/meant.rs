//! The key that an unbound `spring.kafka.*` name was probably meant to be.

use super::binding::{bound, letters};
use crate::knowledge::Table;
use crate::knowledge::spring::{CONSUMER_GROUP, PRODUCER_GROUP, ROOT, key_for};
use crate::rules::prelude::*;

const LISTENER_GROUP: &str = "spring.kafka.listener.";
/// No real key is longer, so nothing longer is compared.
const MAX_NAME_BYTES: usize = 120;
/// A shorter name that is one letter off is as likely another word.
const MIN_LETTERS_FOR_A_TYPO: usize = 7;

pub fn key(cx: &Context, written: &str) -> Option<String> {
    let whole = letters(written);
    let name = whole.strip_prefix("springkafka").filter(|_| written.len() <= MAX_NAME_BYTES)?;
    let typed: Vec<_> =
        Table::Spring.keys().iter().map(|it| it.name).filter(|it| bound(cx, it).is_some()).collect();
    let typed_as = |wanted: &str| typed.iter().find(|it| letters(it) == wanted).map(|it| (*it).to_owned());
    let groups = [
        ("consumer", CONSUMER_GROUP),
        ("listener", CONSUMER_GROUP),
        ("producer", PRODUCER_GROUP),
        ("", ROOT),
    ];
    let (rest, group) = groups.iter().find_map(|(word, group)| Some((name.strip_prefix(word)?, *group)))?;
    let rest = ["properties", "configuration", "config", "props"]
        .iter()
        .find_map(|it| rest.strip_prefix(it))
        .unwrap_or(rest);
    let elsewhere = || {
        let homes: &[_] = if group == PRODUCER_GROUP { &[] } else { &[LISTENER_GROUP, CONSUMER_GROUP] };
        homes.iter().find_map(|home| typed_as(&(letters(home) + rest)))
    };
    let misspelt = || {
        let near = |key: &&&str| strsim::osa_distance(&letters(key), &whole) == 1;
        typed.iter().filter(|_| rest.len() >= MIN_LETTERS_FOR_A_TYPO).find(near).map(|it| (*it).to_owned())
    };
    typed_as(&whole).or_else(|| client_property(group, rest)).or_else(elsewhere).or_else(misspelt)
}

/// Kafka's own name for a setting, perhaps without its unit.
fn client_property(group: &'static str, name: &str) -> Option<String> {
    let is_meant = |key: &&str| ["", "ms"].iter().any(|unit| letters(key).strip_suffix(unit) == Some(name));
    let find = |table: Table| table.keys().iter().map(|it| it.name).find(is_meant);
    let (group, key) = match (group, find(Table::KafkaConsumer), find(Table::KafkaProducer)) {
        (ROOT, Some(key), Some(_)) => (ROOT, key),
        (ROOT | CONSUMER_GROUP, Some(key), _) => (CONSUMER_GROUP, key),
        (ROOT | PRODUCER_GROUP, _, Some(key)) => (PRODUCER_GROUP, key),
        _ => return None,
    };
    Some(key_for(group, key))
}
