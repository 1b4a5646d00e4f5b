//! Every upstream key's facts, by release. docs/catalogue.md says what each field means.

use std::ops::Range;

use super::{Product, Table, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Boolean,
    Short,
    Int,
    Long,
    Double,
    String,
    Password,
    Class,
    List,
    Map,
    Enum,
    Duration,
    DataSize,
    Resource,
    Size,
}

/// One key, across releases. The fields after `eras` are curated.
pub struct KeyInfo {
    name: Part,
    eras: Part,
    replacement: Option<Part>,
    /// For a key with no era: the release that removed it, before the catalogue starts.
    pub until: Option<Version>,
    /// The replacement takes the same value.
    pub renamed: bool,
    pub plugin: bool,
    pub vendor_specific: bool,
}

/// A key's facts over a run of releases.
pub struct Era {
    pub since: Version,
    pub until: Option<Version>,
    /// Equal facts are stored once.
    facts: u16,
}

pub struct Facts {
    pub value_type: Option<Type>,
    default: Option<Part>,
    pub required: bool,
    min: Option<Part>,
    max: Option<Part>,
    allowed: Part,
    pub ignore_case: bool,
    pub non_empty: bool,
    pub deprecated: bool,
    replacement: Option<Part>,
    pub internal: bool,
    unit: Option<Part>,
    sets: Part,
    shipped: Option<Part>,
    pub shipped_comment: bool,
    pub unread: bool,
    lock: Option<Part>,
    pub ignored: bool,
}

/// The start and end of a part of `TEXT`, `LISTS` or `ERAS`. The tables hold no references, since the loader would
/// relocate each of them at every start, which takes longer than checking a file.
#[derive(Clone, Copy)]
struct Part(u32, u32);

impl Part {
    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    fn text(self) -> &'static str {
        &generated::TEXT[self.range()]
    }

    fn list(self) -> &'static [&'static str] {
        &generated::LISTS[self.range()]
    }
}

impl std::ops::Deref for Era {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &generated::FACTS[usize::from(self.facts)]
    }
}

impl Facts {
    pub fn default(&self) -> Option<&'static str> {
        self.default.map(Part::text)
    }

    pub fn min(&self) -> Option<&'static str> {
        self.min.map(Part::text)
    }

    pub fn max(&self) -> Option<&'static str> {
        self.max.map(Part::text)
    }

    pub fn replacement(&self) -> Option<&'static str> {
        self.replacement.map(Part::text)
    }

    pub fn unit(&self) -> Option<&'static str> {
        self.unit.map(Part::text)
    }

    pub fn shipped(&self) -> Option<&'static str> {
        self.shipped.map(Part::text)
    }

    pub fn lock(&self) -> Option<&'static str> {
        self.lock.map(Part::text)
    }

    pub fn allowed(&self) -> &'static [&'static str] {
        self.allowed.list()
    }

    pub fn sets(&self) -> &'static [&'static str] {
        self.sets.list()
    }
}

mod generated {
    use super::{Era, Facts, KeyInfo, Part, Type, Version};

    /// What a record holds where its source says nothing.
    const K: KeyInfo = KeyInfo {
        name: Part(0, 0),
        eras: Part(0, 0),
        replacement: None,
        until: None,
        renamed: false,
        plugin: false,
        vendor_specific: false,
    };
    const F: Facts = Facts {
        value_type: None,
        default: None,
        required: false,
        min: None,
        max: None,
        allowed: Part(0, 0),
        ignore_case: false,
        non_empty: false,
        deprecated: false,
        replacement: None,
        internal: false,
        unit: None,
        sets: Part(0, 0),
        shipped: None,
        shipped_comment: false,
        unread: false,
        lock: None,
        ignored: false,
    };

    include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
}

impl Table {
    /// Sorted by name.
    pub fn keys(self) -> &'static [KeyInfo] {
        generated::BY_TABLE[self as usize]
    }

    /// The product whose releases this table's eras count.
    pub fn product(self) -> Product {
        self.facts().product
    }

    pub fn key(self, name: &str) -> Option<&'static KeyInfo> {
        let keys = self.keys();
        let text = generated::TEXT.as_bytes();
        keys.binary_search_by(|key| text[key.name.range()].cmp(name.as_bytes()))
            .ok()
            .map(|index| &keys[index])
    }

    /// Whether any release has this key.
    pub fn has(self, name: &str) -> bool {
        self.key(name).is_some()
    }

    /// A key's facts on one version. A version outside the catalogue gets those of the nearest release.
    pub fn era(self, name: &str, version: Version) -> Option<&'static Era> {
        self.key(name)?.era(if version.reaches(self.oldest()) { version } else { self.oldest() })
    }

    /// Whether this version is catalogued, so that a key which the table lacks is truly unknown to it.
    pub fn covers(self, version: Version) -> bool {
        let releases = self.product().releases();
        version.reaches(self.oldest())
            && releases.iter().any(|release| release.version.line().reaches(version.line()))
    }

    fn oldest(self) -> Version {
        match self.facts().since {
            "" => self.product().releases()[0].version.line(),
            since => since.parse().expect("a version"),
        }
    }
}

impl KeyInfo {
    pub fn name(&self) -> &'static str {
        self.name.text()
    }

    pub fn eras(&self) -> &'static [Era] {
        &generated::ERAS[self.eras.range()]
    }

    pub fn replacement(&self) -> Option<&'static str> {
        self.replacement.map(Part::text)
    }

    pub fn era(&self, version: Version) -> Option<&'static Era> {
        let holds =
            |era: &&Era| version.reaches(era.since) && !era.until.is_some_and(|end| version.reaches(end));
        self.eras().iter().find(holds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_default_follows_the_version_and_stays_put_outside_the_catalogue() {
        let default =
            |version: &str| Table::KafkaConsumer.era("session.timeout.ms", version.parse().ok()?)?.default();
        assert_eq!(default("0.10.2"), Some("10000"));
        assert_eq!(default("2.8"), Some("10000"));
        assert_eq!(default("3.0.0"), Some("45000"));
        assert_eq!(default("99.0"), Some("45000"));
        assert!(!Table::KafkaConsumer.covers("99.0".parse().unwrap()));
        assert!(Table::KafkaConsumer.covers("3.7.9".parse().unwrap()));
    }
}
