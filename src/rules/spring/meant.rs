//! The key that an unbound `spring.kafka.*` name was probably meant to be.

use std::sync::LazyLock;

use super::binding::{bound, letters};
use crate::knowledge::Table;
use crate::knowledge::spring::{CONSUMER_GROUP, PRODUCER_GROUP, ROOT, key_for};
use crate::rules::prelude::*;

const LISTENER_GROUP: &str = "spring.kafka.listener.";
/// No real key is longer, so nothing longer is compared.
const MAX_NAME_BYTES: usize = 120;
/// A shorter name that is one letter off is as likely another word.
const MIN_LETTERS_FOR_A_TYPO: usize = 7;

/// A table's keys, each after its letters.
type Spelt = Vec<(String, &'static str)>;

static SPRING: LazyLock<Spelt> = LazyLock::new(|| spelt(Table::Spring));
static CONSUMER: LazyLock<Spelt> = LazyLock::new(|| spelt(Table::KafkaConsumer));
static PRODUCER: LazyLock<Spelt> = LazyLock::new(|| spelt(Table::KafkaProducer));

fn spelt(table: Table) -> Spelt {
    table.keys().iter().map(|it| (letters(it.name()), it.name())).collect()
}

pub fn key(cx: &Context, written: &str) -> Option<String> {
    let whole = letters(written);
    let root = ["springkafka", "springpulsar"].into_iter().find(|root| whole.starts_with(root));
    let name = whole.strip_prefix(root?).filter(|_| written.len() <= MAX_NAME_BYTES)?;
    let typed = |fits: &dyn Fn(&str) -> bool| {
        SPRING
            .iter()
            .find(|(letters, key)| fits(letters) && bound(cx, key).is_some())
            .map(|it| it.1.to_owned())
    };
    let typed_as = |wanted: &str| typed(&|it| it == wanted);
    if root == Some("springpulsar") {
        let misspelt = || typed(&|it| is_one_edit_from(it, &whole));
        return typed_as(&whole).or_else(|| typed_as(&format!("springpulsarclient{name}"))).or_else(misspelt);
    }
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
    let misspelt = || typed(&|it| rest.len() >= MIN_LETTERS_FOR_A_TYPO && is_one_edit_from(it, &whole));
    typed_as(&whole).or_else(|| client_property(group, rest)).or_else(elsewhere).or_else(misspelt)
}

/// Of ASCII names. Most share a long start, which the edit distance would be slow to cross.
fn is_one_edit_from(one: &str, other: &str) -> bool {
    let same = one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
    let (one, other) = (&one[same..], &other[same..]);
    one.ends_with(other.get(2..).unwrap_or_default()) && strsim::osa_distance(one, other) == 1
}

/// Kafka's own name for a setting, perhaps without its unit.
fn client_property(group: &'static str, name: &str) -> Option<String> {
    let is_meant = |letters: &str| matches!(letters.strip_prefix(name), Some("" | "ms"));
    let find = |keys: &Spelt| keys.iter().find(|it| is_meant(&it.0)).map(|it| it.1);
    let (group, key) = match (group, find(&CONSUMER), find(&PRODUCER)) {
        (ROOT, Some(key), Some(_)) => (ROOT, key),
        (ROOT | CONSUMER_GROUP, Some(key), _) => (CONSUMER_GROUP, key),
        (ROOT | PRODUCER_GROUP, _, Some(key)) => (PRODUCER_GROUP, key),
        _ => return None,
    };
    Some(key_for(group, key))
}

#[cfg(test)]
mod tests {
    use super::is_one_edit_from;

    #[test]
    fn the_short_cut_agrees_with_the_edit_distance() {
        let spell = |bits: u8| format!("{bits:b}")[1..].to_owned();
        for (one, other) in (1..64).flat_map(|one| (1..64).map(move |other| (spell(one), spell(other)))) {
            assert_eq!(
                is_one_edit_from(&one, &other),
                strsim::osa_distance(&one, &other) == 1,
                "{one} {other}"
            );
        }
    }
}
