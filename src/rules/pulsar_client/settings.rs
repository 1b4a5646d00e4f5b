//! The readings that several rules on Pulsar's clients share.

use std::sync::Arc;

use crate::knowledge::Key;
use crate::knowledge::keys::pulsar_consumer::SUBSCRIPTION_TYPE;
use crate::knowledge::pulsar_client::Builder;
use crate::model::{Assignment, BuilderRemark, RemarkKind};
use crate::rules::prelude::*;
use crate::spelling::KeyName;

/// Whether a key holds anything, such as a listener, a policy or a name.
pub fn is_given<T>(client: &Reader, key: Key<T>) -> Result<bool, Silent> {
    let is_lacking = client.library().is_some() && !client.knows(key);
    Ok(!is_lacking && client.text(key.name)?.is_some_and(|it| !it.is_empty()))
}

/// Whether the broker spreads the subscription's messages over its consumers.
pub fn is_spread(consumer: &Reader) -> Result<bool, Silent> {
    Ok(matches!(consumer.get(SUBSCRIPTION_TYPE)?.as_str(), "Shared" | "Key_Shared"))
}

/// Whether every copy of the process gets the same value. A placeholder is how each gets its own.
pub fn is_fixed<T>(client: &Reader, key: Key<T>) -> bool {
    client.line(client.key_name(key)).is_some_and(|it| it.value.doubt().is_none())
}

/// How many copies run at once, if that is more than one.
pub fn copies(client: &Reader) -> Result<u32, Silent> {
    client.replicas().filter(|&count| count > 1).ok_or(Silent::NotApplicable)
}

pub fn builder_remarks<'a>(
    client: &Reader<'a, '_>,
) -> impl Iterator<Item = (&'a Arc<Assignment>, &'a BuilderRemark)> + use<'a> {
    client.remarks().iter().filter_map(|remark| match &remark.kind {
        RemarkKind::Builder(kind) => Some((&remark.about, kind)),
        _ => None,
    })
}

pub fn skips_unknown_keys(client: &Reader, builder: Builder) -> bool {
    builder.method("loadConf").is_some_and(|it| it.on(Some(client.version(Product::PulsarClient))).ignored)
}

/// A sentence on the key that one of `loadConf`'s was meant to be, or nothing.
pub fn meant_key(client: &Reader, builder: Builder, key: &str) -> String {
    let (kind, typed) = (builder.kind(), KeyName::new(key));
    if Builder::of_key(kind, key) != builder {
        return "It is the client's own.".into();
    }
    let own = kind.tables()[0].keys().iter().map(|it| it.name());
    let own = own
        .filter(|it| Builder::of_key(kind, it) == builder && client.era(it).is_some_and(|it| !it.internal));
    let near =
        own.filter_map(|it| Some((typed.as_ref()?.difference(&KeyName::new(it)?)?, it))).min().map(|it| it.1);
    let of_method = builder.method(key).and_then(|it| it.on(None).sets().first().copied());
    of_method.or(near).filter(|it| *it != key).map(|it| format!("Did you mean {it}?")).unwrap_or_default()
}

/// Whether the release wants the pending limit across partitions to be at least that of one.
pub fn compares_pending_limits(producer: &Reader) -> bool {
    producer.version(Product::PulsarClient).within("2.5", "4.2.4")
}
