//! Finds the property that an environment variable stands for.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::knowledge::Table;
use crate::knowledge::channels::{CONNECTOR_PREFIX, INCOMING_PREFIX, OUTGOING_PREFIX};
use crate::model::Kind;

/// The keys of clients and of channels, by their spelling in a variable.
static KEYS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let tables = Kind::KafkaClient.tables().iter().chain(&[Table::QuarkusIncoming, Table::QuarkusOutgoing]);
    tables.flat_map(|table| table.keys()).map(|key| (variable_name(key.name()), key.name())).collect()
});

pub fn variable_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_uppercase()
}

/// Micronaut's own spelling of `myGroup`, `my_group` and `MY_GROUP`.
pub fn hyphenated(name: &str) -> String {
    let mut spelt = String::new();
    for (before, letter) in std::iter::once('.').chain(name.chars()).zip(name.chars()) {
        if letter.is_uppercase() && (before.is_lowercase() || before.is_ascii_digit()) {
            spelt.push('-');
        }
        spelt.extend(if letter == '_' { '-' } else { letter }.to_lowercase());
    }
    spelt
}

/// An underscore may stand for a dot, a dash or a quote, so the names in the files decide.
pub struct Names(HashMap<String, String>);

impl Names {
    pub fn of<'n>(names: impl Iterator<Item = &'n String>) -> Self {
        let fixed = [CONNECTOR_PREFIX, "kafka.consumers.default.", "kafka.producers.default."];
        let mut known = HashMap::from(fixed.map(|prefix| (variable_name(prefix), prefix.to_owned())));
        for name in names {
            for it in channel_prefix(name).or(block_prefix(name)).into_iter().chain([name.as_str()]) {
                known.insert(variable_name(it), it.to_owned());
            }
        }
        Self(known)
    }

    /// `None` for a variable that is there only for an expression or for code to take.
    pub fn property(&self, variable: &str) -> Option<String> {
        let spelt = variable_name(variable);
        if let Some(name) = self.0.get(&spelt) {
            return Some(name.clone());
        }
        let common = spelt.strip_prefix("KAFKA_").and_then(|key| KEYS.get(key));
        if let Some(key) = common.filter(|key| Kind::KafkaClient.key_info(key).is_some()) {
            return Some(format!("kafka.{key}"));
        }
        // No name of a channel or a key has more parts.
        let ends = spelt.match_indices('_').take(32).map(|(at, _)| spelt.split_at(at + 1));
        if let Some((prefix, key)) = ends.filter_map(|(prefix, key)| Some((self.0.get(prefix)?, key))).last()
        {
            let key =
                KEYS.get(key).map_or_else(|| key.to_lowercase().replace('_', "."), |it| (*it).to_owned());
            return Some(format!("{prefix}{key}"));
        }
        let rest = spelt.strip_prefix("MP_MESSAGING_")?;
        let (direction, rest) = rest.split_once('_').filter(|it| ["INCOMING", "OUTGOING"].contains(&it.0))?;
        let (channel, key) = rest.split_once('_')?;
        Some(format!(
            "mp.messaging.{}.{}.{}",
            direction.to_lowercase(),
            channel.to_lowercase(),
            KEYS.get(key)?
        ))
    }
}

/// `mp.messaging.incoming.orders.`, for a name under it.
pub fn channel_prefix(name: &str) -> Option<&str> {
    let rest =
        [INCOMING_PREFIX, OUTGOING_PREFIX].iter().find_map(|direction| name.strip_prefix(direction))?;
    let end = if rest.starts_with('"') { rest.find("\".")? + 1 } else { rest.find('.')? };
    Some(&name[..name.len() - rest.len() + end + 1])
}

/// The same for Micronaut's `kafka.consumers.orders.`.
fn block_prefix(name: &str) -> Option<&str> {
    let rest = ["kafka.consumers.", "kafka.producers."].iter().find_map(|role| name.strip_prefix(role))?;
    Some(&name[..name.len() - rest.len() + rest.find('.')? + 1])
}
