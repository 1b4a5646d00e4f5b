//! `[[namespace]]` in mqlint.toml: the policies of a Pulsar namespace that are kept where mqlint cannot read them.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use crate::knowledge::keys::pulsar::*;
use crate::knowledge::{Duration, Key, Size, Value};
use crate::model::policy::{CLUSTERS, TIME_QUOTA_POLICY};
use crate::model::{Assignment, Component, Form, Kind, Notation};
use crate::source::{SourceFile, Span, Text};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Namespace {
    /// Such as "shop/orders".
    #[schemars(with = "String")]
    name: Spanned<String>,
    /// Only the brokers with this deployment name; all that this file governs, if left out.
    pub deployment: Option<String>,
    /// Two or more make the namespace replicated.
    #[schemars(with = "Option<Vec<String>>")]
    clusters: Option<Spanned<Vec<String>>>,
    backlog_quota: Option<Quota>,
    /// Such as "3d", or "unlimited".
    #[schemars(with = "Option<Duration>")]
    message_ttl: Option<Spanned<Limit<Duration>>>,
    retention: Option<Retention>,
    persistence: Option<Persistence>,
}

/// The most backlog that each partition may hold.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Quota {
    #[schemars(with = "Option<Size>")]
    size: Option<Spanned<Limit<Size>>>,
    #[schemars(with = "Option<Duration>")]
    time: Option<Spanned<Limit<Duration>>>,
    #[schemars(with = "QuotaPolicy")]
    policy: Spanned<QuotaPolicy>,
}

#[derive(Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum QuotaPolicy {
    ProducerRequestHold,
    ProducerException,
    ConsumerBacklogEviction,
}

/// How much acknowledged data is kept. Each limit may be 0 or "unlimited".
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Retention {
    #[schemars(with = "Duration")]
    time: Spanned<Limit<Duration>>,
    #[schemars(with = "Size")]
    size: Spanned<Limit<Size>>,
}

/// How many bookies hold a ledger, get each entry, and must confirm it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Persistence {
    #[schemars(with = "u16")]
    ensemble: Spanned<u16>,
    #[schemars(with = "u16")]
    write_quorum: Spanned<u16>,
    #[schemars(with = "u16")]
    ack_quorum: Spanned<u16>,
}

enum Limit<T> {
    Unlimited,
    Zero,
    Of(T),
}

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for Limit<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = toml::Value::deserialize(deserializer)?;
        match value.as_str().map_or_else(|| value.to_string(), String::from).as_str() {
            "unlimited" => Ok(Self::Unlimited),
            "0" => Ok(Self::Zero),
            text => text
                .parse()
                .map(Self::Of)
                .map_err(|cause| de::Error::custom(format!("{cause}; or 0, or \"unlimited\""))),
        }
    }
}

/// A value in the unit of its key, with the name and the place that it has in the file.
type Entry = (&'static str, &'static str, String, Range<usize>);

fn limit<T: Value>(name: &'static str, key: Key<T>, limit: &Spanned<Limit<T>>) -> Entry {
    let value = match limit.get_ref() {
        Limit::Unlimited if key.name != TTL_DURATION_DEFAULT_IN_SECONDS.name => "-1".to_owned(),
        Limit::Unlimited | Limit::Zero => "0".to_owned(),
        Limit::Of(amount) => key.write(amount),
    };
    (name, key.name, value, limit.span())
}

impl Namespace {
    fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        entries.extend(
            self.clusters.iter().map(|it| ("clusters", CLUSTERS.name, it.get_ref().join(","), it.span())),
        );
        if let Some(Quota { size, time, policy }) = &self.backlog_quota {
            let name = toml::Value::try_from(policy.get_ref()).expect("a variant is a string");
            let policy =
                |key| ("backlog-quota.policy", key, name.as_str().unwrap_or_default().into(), policy.span());
            if let Some(size) = size {
                entries.push(limit("backlog-quota.size", BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES, size));
                entries.push(policy(BACKLOG_QUOTA_DEFAULT_RETENTION_POLICY.name));
            }
            if let Some(time) = time {
                entries.push(limit("backlog-quota.time", BACKLOG_QUOTA_DEFAULT_LIMIT_SECOND, time));
                entries.push(policy(TIME_QUOTA_POLICY.name));
            }
        }
        entries.extend(
            self.message_ttl.iter().map(|ttl| limit("message-ttl", TTL_DURATION_DEFAULT_IN_SECONDS, ttl)),
        );
        if let Some(Retention { time, size }) = &self.retention {
            entries.push(limit("retention.time", DEFAULT_RETENTION_TIME_IN_MINUTES, time));
            entries.push(limit("retention.size", DEFAULT_RETENTION_SIZE_IN_MB, size));
        }
        if let Some(Persistence { ensemble, write_quorum, ack_quorum }) = &self.persistence {
            let counts = [
                ("persistence.ensemble", MANAGED_LEDGER_DEFAULT_ENSEMBLE_SIZE, ensemble),
                ("persistence.write-quorum", MANAGED_LEDGER_DEFAULT_WRITE_QUORUM, write_quorum),
                ("persistence.ack-quorum", MANAGED_LEDGER_DEFAULT_ACK_QUORUM, ack_quorum),
            ];
            entries
                .extend(counts.map(|(name, key, it)| (name, key.name, it.get_ref().to_string(), it.span())));
        }
        entries
    }

    pub fn component(&self, file: &Arc<SourceFile>) -> Component {
        let anchor = Span::new(file, self.name.span());
        let mut component =
            Component::new(Kind::PulsarNamespace, self.name.get_ref(), anchor, Arc::new(Declaration));
        for (name, key, value, range) in self.entries() {
            let span = Span::new(file, range);
            let (name, value) = (Text::new(name, span.clone()), Text::new(value, span));
            component.assign(Assignment::new(&name, value, &component.notation).renamed(key));
        }
        component
    }
}

struct Declaration;

impl Notation for Declaration {
    fn form(&self) -> Form {
        Form::Fixed
    }

    fn spell(&self, key: &str, written: Option<&str>, value: &str) -> String {
        let units = [
            (BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES.name, "backlog-quota.size", "B"),
            (BACKLOG_QUOTA_DEFAULT_LIMIT_SECOND.name, "backlog-quota.time", "s"),
            (TTL_DURATION_DEFAULT_IN_SECONDS.name, "message-ttl", "s"),
            (DEFAULT_RETENTION_TIME_IN_MINUTES.name, "retention.time", "min"),
            (DEFAULT_RETENTION_SIZE_IN_MB.name, "retention.size", "MiB"),
        ];
        match (units.iter().find(|(name, ..)| *name == key), value.parse::<i64>()) {
            (Some((_, name, _)), Ok(-1)) => format!("{name} = \"unlimited\""),
            (Some((_, name, "B")), Ok(bytes @ 1..)) if bytes % (1 << 30) == 0 => {
                format!("{name} = \"{}GiB\"", bytes >> 30)
            }
            (Some((_, name, unit)), Ok(1..)) => format!("{name} = \"{value}{unit}\""),
            _ => format!("{} = {value}", written.unwrap_or(key)),
        }
    }
}
