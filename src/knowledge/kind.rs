//! A kind of component: a role in a product. An implementation is a program that can play it.

use std::fmt;

use super::catalogue::{Era, KeyInfo, Type};
use super::descriptor::Role;
use super::ids::{Implementation, Kind, Product, Table};
use super::libraries::Library;
use super::version::Version;

impl Kind {
    /// One kind for each table of the catalogue that rules read.
    pub fn catalogued() -> impl Iterator<Item = Self> {
        Self::ALL
            .into_iter()
            .filter(|kind| !matches!(kind.role(), Role::Client | Role::Policy) && kind.plays() == *kind)
            .filter(|kind| kind.tables().first().is_none_or(|it| it.facts().names_only.is_empty()))
    }

    /// The kinds that have a file of their own.
    pub fn with_own_file() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|kind| !kind.facts().file.is_empty())
    }

    /// Where this kind's keys are catalogued. The first table that has a key speaks for it.
    pub fn tables(self) -> &'static [Table] {
        self.facts().tables
    }

    pub fn product(self) -> Product {
        self.facts().product
    }

    pub fn role(self) -> Role {
        self.facts().role
    }

    pub fn plays(self) -> Self {
        self.facts().plays
    }

    /// These kinds, and those of every library that plays one of them.
    pub fn playing(kinds: &[Self]) -> Vec<Self> {
        Self::ALL.into_iter().filter(|kind| kinds.contains(&kind.plays())).collect()
    }

    /// For a library outside the JVM, how it names and judges its settings.
    pub fn library(self) -> Option<&'static Library> {
        (self.plays() != self).then(|| Library::of(self.product())).flatten()
    }

    pub fn is_client(self) -> bool {
        matches!(self.role(), Role::Consumer | Role::Producer | Role::Client | Role::Processor)
    }

    pub fn is_server(self) -> bool {
        self.role() == Role::Server
    }

    pub fn is_policy(self) -> bool {
        self.role() == Role::Policy
    }

    /// The tables of all that may load this kind's file: a client's may serve every role.
    pub fn file_tables(self) -> &'static [Table] {
        if !self.facts().file_tables.is_empty() {
            return self.facts().file_tables;
        }
        let any_role =
            |it: &Self| self.is_client() && it.role() == Role::Client && it.product() == self.product();
        Self::ALL.into_iter().find(any_role).unwrap_or(self).tables()
    }

    /// Upstream's own implementation, by which a component is judged unless another shows.
    pub fn usual_implementation(self) -> Implementation {
        self.product().implementations().next().expect("the build requires one").id
    }

    /// The implementation that these keys show. If they show several, it is the first in the descriptor.
    pub fn implementation_shown_by(self, keys: &[&str]) -> Option<Implementation> {
        let mut implementations = self.product().implementations().filter(|_| self.is_client());
        let first = implementations.find(|it| has_mark(keys, it.marks) || has_mark(keys, it.hints))?;
        has_mark(keys, first.marks).then_some(first.id)
    }

    /// A setting's name in the catalogue, which lists `-XX` flags bare.
    fn catalogue_name(self, key: &str) -> &str {
        if self == Self::Jvm {
            key.strip_prefix("-XX:").map_or("", |flag| flag.trim_start_matches('+'))
        } else {
            key
        }
    }

    /// The other way round: the setting that a catalogued key stands for.
    pub fn setting_name(self, name: &str, era: &Era) -> String {
        match (self, era.value_type) {
            (Self::Jvm, Some(Type::Boolean)) => format!("-XX:+{name}"),
            (Self::Jvm, _) => format!("-XX:{name}"),
            _ => name.to_owned(),
        }
    }

    pub fn key_info(self, key: &str) -> Option<&'static KeyInfo> {
        self.tables().iter().find_map(|table| table.key(self.catalogue_name(key)))
    }

    /// The product whose releases a key follows. A connector has Kafka's keys beside its own.
    pub fn product_of(self, key: &str) -> Product {
        let table = self.is_connector().then(|| self.tables().iter().find(|table| table.has(key)));
        table.flatten().map_or(self.product(), |table| table.product())
    }

    pub fn era(self, key: &str, version: Version) -> Option<&'static Era> {
        self.tables().iter().find_map(|table| table.era(self.catalogue_name(key), version))
    }
}

/// A mark is a key, or a prefix if it ends in `.`.
pub fn has_mark(keys: &[&str], marks: &[&str]) -> bool {
    let fits = |key: &str, mark: &str| key == mark || (mark.ends_with('.') && key.starts_with(mark));
    keys.iter().any(|key| marks.iter().any(|mark| fits(key, mark)))
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.plays().facts().id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_show_the_implementation() {
        let shown = |keys| Kind::KafkaConsumer.implementation_shown_by(keys);
        assert_eq!(shown(&["group.id"]), None);
        assert_eq!(shown(&["group.id", "ssl.ca.location"]), Some(Implementation::Librdkafka));
        assert_eq!(shown(&["debug", "ssl.truststore.type"]), Some(Implementation::Java));
        assert_eq!(shown(&["debug", "max.poll.records"]), None);
        assert_eq!(Kind::KafkaBroker.implementation_shown_by(&["debug"]), None);
    }

    #[test]
    fn the_marks_of_other_implementations_are_no_keys_of_the_catalogued_one() {
        for kind in Kind::ALL.into_iter().filter(|kind| kind.is_client()) {
            let infos = kind.tables().iter().flat_map(|table| table.keys());
            for info in infos.filter(|info| !info.eras().is_empty()) {
                let shown = kind.implementation_shown_by(&[info.name()]);
                assert!(shown.is_none_or(|it| it == kind.usual_implementation()), "{}", info.name());
            }
        }
    }

    #[test]
    fn a_kind_is_catalogued_by_the_releases_of_its_own_product() {
        for kind in Kind::ALL {
            let own = if kind.is_connector() { &kind.tables()[..1] } else { kind.tables() };
            assert!(own.iter().all(|table| table.product() == kind.product()), "{kind}");
        }
    }
}
