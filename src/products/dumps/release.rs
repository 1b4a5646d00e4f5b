//! The release that printed a listing, where nothing declares it.

use std::collections::HashSet;

use crate::formats::summary::dump::{Listing, Tool, Value};
use crate::knowledge::{Era, Table, Version};
use crate::model::{Kind, VersionInForce, infer_version, value};

/// A listing with this share of its release's keys is whole, and not an excerpt.
const WHOLE_PERCENT: usize = 80;

fn table(kind: Kind) -> Table {
    if kind == Kind::KafkaClient { Table::KafkaAdmin } else { kind.tables()[0] }
}

/// How many of a release's public keys the listing has, and how many it lacks.
fn coverage(listing: &Listing, version: Version) -> (usize, usize) {
    let listed: HashSet<&str> = listing.entries.iter().map(|it| it.key.as_str()).collect();
    let is_public = |era: &Era| !era.internal && !era.unread && !era.ignored;
    let public = table(listing.kind).keys().iter().filter(|it| it.era(version).is_some_and(is_public));
    public.fold((0, 0), |(has, lacks), key| match listed.contains(key.name()) {
        true => (has + 1, lacks),
        false => (has, lacks + 1),
    })
}

pub fn is_whole(listing: &Listing, version: Version) -> bool {
    let (has, lacks) = coverage(listing, version);
    has * 100 >= (has + lacks) * WHOLE_PERCENT
}

pub fn is_default(kind: Kind, key: &str, text: &str, version: Version) -> bool {
    let Some(era) = kind.era(key, version) else { return false };
    let read = |text: &str| match value::read(kind, key, era, text) {
        // A producer logs `all` as -1.
        Ok(Some(acks)) if key == "acks" && acks == "all" => "-1".to_owned(),
        Ok(value) => value.unwrap_or_default(),
        Err(_) => text.to_owned(),
    };
    let (own, default) = (read(text), read(era.default().unwrap_or_default()));
    // Pulsar prints a set in no order.
    let items = |text: &'_ str| text.split(',').map(String::from).collect::<HashSet<_>>();
    own == default || (kind == Kind::PulsarBroker && items(&own) == items(&default))
}

/// A whole listing has the keys of its release and no others, and most of them at their defaults.
pub fn infer(listing: &Listing) -> VersionInForce {
    let kind = listing.kind;
    let by_keys = infer_version(kind, listing.entries.iter().map(|it| it.key.as_str()));
    if matches!(listing.tool, Tool::DynamicConfigs | Tool::Topics) {
        return by_keys;
    }
    let fit = |version: Version| {
        let (has, lacks) = coverage(listing, version);
        let defaults = listing.entries.iter().filter(|it| match &it.value {
            Value::Shown(text) => is_default(kind, &it.key, text, version),
            Value::Null | Value::Hidden => false,
        });
        (has as isize - lacks as isize, defaults.count())
    };
    let fits: Vec<_> = kind.product().releases().iter().map(|it| (it.version, fit(it.version))).collect();
    let best = fits.iter().map(|it| it.1).max();
    let candidates: Vec<Version> = fits.iter().filter(|it| Some(it.1) == best).map(|it| it.0).collect();
    match candidates.last() {
        Some(&version) if is_whole(listing, version) => VersionInForce { version, candidates },
        _ => by_keys,
    }
}
