//! Which release a component is judged by: the declared one, else the newest that knows its keys.

use std::collections::BTreeMap;

use super::{Component, Form, Kind};
use crate::knowledge::{Product, Version};

#[derive(Clone, Debug)]
pub struct VersionInForce {
    pub version: Version,
    /// Empty if the version is declared. Else the releases in common use that fit the file, oldest first.
    pub candidates: Vec<Version>,
}

impl VersionInForce {
    pub fn is_inferred(&self) -> bool {
        !self.candidates.is_empty()
    }
}

/// The newest release among those that know the most of `keys`.
pub fn infer<'a>(kind: Kind, keys: impl Iterator<Item = &'a str>) -> VersionInForce {
    infer_from(None, kind, keys)
}

/// The same, among the releases from `lowest` on.
fn infer_from<'a>(
    lowest: Option<Version>,
    kind: Kind,
    keys: impl Iterator<Item = &'a str>,
) -> VersionInForce {
    let product = kind.product();
    let known: Vec<_> =
        keys.filter(|key| kind.product_of(key) == product).filter_map(|key| kind.key_info(key)).collect();
    let fit = |version: Version| {
        known.iter().filter(|key| key.era(version).is_some_and(|era| !era.ignored)).count()
    };
    let releases =
        product.releases().iter().filter(|it| lowest.is_none_or(|lowest| it.version.reaches(lowest)));
    let fits: Vec<(Version, usize)> = releases.map(|it| (it.version, fit(it.version))).collect();
    let best = |fits: &[(Version, usize)]| -> Vec<Version> {
        let most = fits.iter().map(|&(_, count)| count).max();
        fits.iter().filter(|&&(_, count)| Some(count) == most).map(|&(version, _)| version).collect()
    };
    // KRaft was a preview until Kafka 3.3.
    let kraft = known.iter().any(|key| key.name() == "process.roles");
    let in_use = |version: Version| product.in_common_use(version) && (!kraft || version.since("3.3"));
    let common: Vec<_> = fits.iter().copied().filter(|&(version, _)| in_use(version)).collect();
    VersionInForce { version: *best(&fits).last().expect("a catalogued product"), candidates: best(&common) }
}

/// A topic goes by its cluster's release, of which the libraries of the code that declares it say nothing.
pub(super) fn keep_the_cluster_s(topic: &mut Component) {
    if topic.kind != Kind::KafkaTopic {
        return;
    }
    let versions = &mut topic.declared.versions;
    let of_cluster = versions.get(&Product::KafkaBroker).copied();
    if topic.notation.form() == Form::Call {
        versions.clear();
    }
    versions.extend(of_cluster.map(|it| (Product::Kafka, it)));
}

/// The versions that the component declares or implies, and always that of its own product.
pub fn settle(component: &Component) -> BTreeMap<Product, VersionInForce> {
    let mut declared = component.declared.versions.clone();
    let hosts = |guest: Product| guest.facts().bundled_by.iter().map(move |&host| (host, guest));
    for (host, guest) in Product::ALL.into_iter().flat_map(hosts) {
        // Boot picks the client library, and says nothing of a broker.
        if component.kind != Kind::KafkaBroker
            && component.library.map_or(guest != Product::Librdkafka, |own| own == host)
            && (guest == Product::PulsarClient) == (component.kind.product() == Product::PulsarClient)
            && !(guest == Product::Kafka && component.declared.kafka_replaced)
            && let Some(&version) = declared.get(&host)
            // Else a newer binding's keys would be refused for a library that it no longer ships.
            && (component.library.is_none() || host.releases().iter().any(|it| it.version.reaches(version.line())))
            && let Some(bundled) = host.bundled(version, guest)
        {
            declared.entry(guest).or_insert(bundled);
        }
    }
    let certain = |(product, version)| (product, VersionInForce { version, candidates: Vec::new() });
    let mut versions: BTreeMap<_, _> = declared.into_iter().map(certain).collect();
    for (&product, guess) in &component.versions {
        versions.entry(product).or_insert_with(|| guess.clone());
    }
    let keys = component.written().map(|assignment| assignment.key.as_str());
    versions
        .entry(component.kind.product())
        .or_insert_with(|| infer_from(first_required(component), component.kind, keys));
    versions
}

/// A connector with a key that came as a required one, such as Debezium's `topic.prefix`, is written for a release
/// that has it, however many older keys are left beside it.
fn first_required(component: &Component) -> Option<Version> {
    let table = component.kind.tables().first().filter(|_| component.kind.is_connector())?;
    let firsts = component.written().filter_map(|line| table.key(&line.key)?.eras().first());
    firsts
        .filter(|era| era.required)
        .map(|era| era.since)
        .reduce(|one, other| if one.reaches(other) { one } else { other })
}

/// The lowest Java that the declared release of a JVM's server runs on.
pub(super) fn lowest_java(jvm: &Component) -> Option<Version> {
    let product = match jvm.runs? {
        Kind::Bookie => Product::Pulsar,
        server => server.product(),
    };
    product.lowest_java(*jvm.declared.versions.get(&product)?)
}

/// Old flags are no sign of an old Java, where the server would not start on it.
pub(super) fn raise_java(jvm: &mut Component) {
    let Some(lowest) = lowest_java(jvm) else { return };
    let is_too_old = |it: &VersionInForce| it.candidates.iter().any(|version| !version.reaches(lowest));
    if jvm.versions.get(&Product::Java).is_some_and(is_too_old) {
        let raised = infer_from(Some(lowest), Kind::Jvm, jvm.written().map(|flag| flag.key.as_str()));
        jvm.versions.insert(Product::Java, raised);
    }
}

/// What to take for a product that nothing speaks of.
pub(super) fn unconstrained(product: Product) -> VersionInForce {
    let versions = product.releases().iter().map(|release| release.version);
    let candidates: Vec<Version> = versions.filter(|&version| product.in_common_use(version)).collect();
    VersionInForce { version: candidates.last().copied().unwrap_or(Version::new([0; 3], 1)), candidates }
}
