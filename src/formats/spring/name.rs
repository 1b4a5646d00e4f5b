//! Spring's property names, and the `spring.kafka.*` or `spring.pulsar.*` key that a name binds to.

use std::collections::HashMap;
use std::sync::LazyLock;

use smallvec::SmallVec;

use crate::knowledge::{KeyInfo, Table, Type};

/// No catalogued key has more parts, so no longer prefix is looked up.
const MAX_KEY_PARTS: usize = 8;

/// Of two spellings of one name, the newer wins.
static KEYS: LazyLock<HashMap<String, &'static KeyInfo>> = LazyLock::new(|| {
    let mut keys: Vec<_> = Table::Spring.keys().iter().collect();
    keys.sort_by_key(|key| key.eras().last().is_some_and(|era| era.until.is_none() && !era.ignored));
    keys.into_iter().map(|key| (key.name().replace('-', ""), key)).collect()
});

#[derive(Clone)]
pub struct Name {
    /// As a map's key would keep them: with their case, `-` and `_`, and whole inside brackets. Dots join them.
    parts: String,
    /// Where each part ends, since one may have dots of its own.
    ends: SmallVec<[u32; 8]>,
    /// The parts in lower case and with only letters and digits, joined by dots. Equal for relaxed spellings.
    pub uniform: String,
}

pub enum Binding {
    Typed(&'static KeyInfo),
    /// One item of a list.
    Item(&'static KeyInfo),
    /// A map, and the entry's own key.
    Entry(&'static KeyInfo, String),
    Unbound,
}

/// Whether a name is in Boot's own form: lower case and dashes, but for what is in brackets.
pub fn is_canonical(name: &str) -> bool {
    let is_plain = |letter| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.');
    name.split('[').enumerate().all(|(index, part)| {
        let outside = if index == 0 { Some(part) } else { part.split_once(']').map(|(_, rest)| rest) };
        outside.is_some_and(|it| it.bytes().all(is_plain))
    })
}

impl Name {
    pub fn parse(text: &str) -> Self {
        Self::plain(text).unwrap_or_else(|| Self::of_any_form(text))
    }

    /// Nearly every name has only words and single dots, and each property of a file is parsed.
    fn plain(text: &str) -> Option<Self> {
        let (mut uniform, mut length) = (vec![0; text.len()], 0);
        let (mut ends, mut start) = (SmallVec::new(), 0);
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' => {}
                b'-' | b'_' => continue,
                b'.' if at > start => {
                    ends.push(at as u32);
                    start = at + 1;
                }
                _ => return None,
            }
            uniform[length] = byte.to_ascii_lowercase();
            length += 1;
        }
        ends.push((text.len() > start).then_some(text.len() as u32)?);
        uniform.truncate(length);
        Some(Self { parts: text.to_owned(), ends, uniform: String::from_utf8(uniform).ok()? })
    }

    fn of_any_form(mut text: &str) -> Self {
        let (mut parts, mut uniform) = (String::with_capacity(text.len()), String::with_capacity(text.len()));
        let mut ends = SmallVec::new();
        let is_kept = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        while !text.is_empty() {
            let (part, rest, is_whole) = match text.strip_prefix('[') {
                Some(inside) => {
                    let (part, rest) = inside.split_once(']').unwrap_or((inside, ""));
                    (part, rest, true)
                }
                None => {
                    let end = text.bytes().position(|it| it == b'.' || it == b'[');
                    let (part, rest) = text.split_at(end.unwrap_or(text.len()));
                    (part, rest.strip_prefix('.').unwrap_or(rest), false)
                }
            };
            text = rest;
            if !part.bytes().any(|it| is_whole || is_kept(&it)) {
                continue;
            }
            if !ends.is_empty() {
                parts.push('.');
                uniform.push('.');
            }
            if is_whole {
                parts.push_str(part);
                uniform.extend(part.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase));
            } else {
                for byte in part.bytes().filter(is_kept) {
                    parts.push(byte.into());
                    if byte.is_ascii_alphanumeric() {
                        uniform.push(byte.to_ascii_lowercase().into());
                    }
                }
            }
            ends.push(parts.len() as u32);
        }
        Self { parts, ends, uniform }
    }

    pub fn is_kafka(&self) -> bool {
        self.uniform.starts_with("spring.kafka.")
    }

    pub fn is_pulsar(&self) -> bool {
        self.uniform.starts_with("spring.pulsar.")
    }

    /// Whether it lies under a prefix that the catalogue has.
    pub fn is_messaging(&self) -> bool {
        self.is_kafka() || self.is_pulsar()
    }

    /// The name without a final list index, if it has one.
    pub fn list(&self) -> Option<&str> {
        self.uniform.rsplit_once('.').filter(|(_, last)| last.parse::<u32>().is_ok()).map(|(list, _)| list)
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before] as usize + 1)
    }

    /// One part as written; empty past the end.
    pub fn part(&self, index: usize) -> &str {
        self.ends.get(index).map_or("", |&end| &self.parts[self.start(index)..end as usize])
    }

    /// The uniform name, and the shorter names that it lies under.
    pub fn prefixes(&self) -> impl Iterator<Item = &str> {
        let ends = self.uniform.match_indices('.').take(MAX_KEY_PARTS).map(|(end, _)| end);
        ends.chain([self.uniform.len()]).map(|end| &self.uniform[..end])
    }

    /// What follows the first `count` parts, as a map's key.
    pub fn after(&self, count: usize) -> String {
        if count < self.count() { self.parts[self.start(count)..].to_owned() } else { String::new() }
    }

    pub fn binding(&self) -> Binding {
        let is = |key: &KeyInfo, wanted| key.eras().iter().any(|era| era.value_type == Some(wanted));
        if let Some(key) = KEYS.get(&self.uniform) {
            return Binding::Typed(key);
        }
        for (index, (end, _)) in self.uniform.match_indices('.').take(MAX_KEY_PARTS).enumerate() {
            match KEYS.get(&self.uniform[..end]) {
                Some(map) if is(map, Type::Map) => return Binding::Entry(map, self.after(index + 1)),
                Some(list) if is(list, Type::List) && self.list() == Some(&self.uniform[..end]) => {
                    return Binding::Item(list);
                }
                _ => {}
            }
        }
        Binding::Unbound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bound(name: &str) -> String {
        match Name::parse(&format!("spring.kafka.{name}")).binding() {
            Binding::Typed(key) | Binding::Item(key) => key.name().replace("spring.kafka.", ""),
            Binding::Entry(_, key) => format!("[{key}]"),
            Binding::Unbound => "unbound".into(),
        }
    }

    #[test]
    fn every_catalogued_key_is_listed_under_its_uniform_name() {
        for key in Table::Spring.keys() {
            assert!(KEYS.contains_key(&Name::parse(key.name()).uniform), "{}", key.name());
        }
    }

    #[test]
    fn odd_names_have_the_parts_of_their_plain_spellings() {
        let seen = |name: Name| (name.count(), name.part(1).to_owned(), name.after(1), name.uniform);
        for written in ["a.Max-b_2.c", ".a..Max-b_2.c.", "a[Max-b_2]c", "a.[].Max-b_2é.c", "a.!.Max-b_2[c"] {
            let expected = (3, "Max-b_2".into(), "Max-b_2.c".into(), "a.maxb2.c".into());
            assert_eq!(seen(Name::parse(written)), expected, "{written}");
        }
        assert_eq!(seen(Name::parse("a[b.c]")), (2, "b.c".into(), "b.c".into(), "a.bc".into()));
        assert_eq!(Name::parse("").count(), 0);
    }

    #[test]
    fn typed_names_are_relaxed_and_map_keys_are_not() {
        assert_eq!(bound("Consumer.max_pollRecords"), "consumer.max-poll-records");
        assert_eq!(bound("ssl.keystore-location"), "ssl.key-store-location");
        assert_eq!(bound("bootstrapServers[1]"), "bootstrap-servers");
        assert_eq!(bound("consumer.max.poll.records"), "unbound");
        assert_eq!(bound("properties.[session.timeout.ms]"), "[session.timeout.ms]");
        assert_eq!(bound("consumer.properties.session-Timeout.ms"), "[session-Timeout.ms]");
    }
}
