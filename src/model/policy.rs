//! Pulsar's namespace and topic policies. A policy is kept under the name of the broker default that it overrides,
//! so that one rule reads either. On a namespace, reading such a key gives the value in force.

use super::{Component, Kind, Reader, Silent};
use crate::knowledge::Key;
use crate::knowledge::keys::pulsar::*;
use crate::source::Doubt;

/// The clusters that a namespace is replicated between.
pub const CLUSTERS: Key<Vec<String>> = Key::new("replication_clusters", 1);
/// A policy says what happens at each kind of quota, where a broker has one setting for both.
pub const TIME_QUOTA_POLICY: Key<String> = Key::new("message_age.policy", 1);

/// What a policy can set.
pub const KEYS: [&str; 12] = [
    BACKLOG_QUOTA_DEFAULT_LIMIT_BYTES.name,
    BACKLOG_QUOTA_DEFAULT_RETENTION_POLICY.name,
    BACKLOG_QUOTA_DEFAULT_LIMIT_SECOND.name,
    TIME_QUOTA_POLICY.name,
    TTL_DURATION_DEFAULT_IN_SECONDS.name,
    DEFAULT_RETENTION_TIME_IN_MINUTES.name,
    DEFAULT_RETENTION_SIZE_IN_MB.name,
    MANAGED_LEDGER_DEFAULT_ENSEMBLE_SIZE.name,
    MANAGED_LEDGER_DEFAULT_WRITE_QUORUM.name,
    MANAGED_LEDGER_DEFAULT_ACK_QUORUM.name,
    MANAGED_LEDGER_OFFLOAD_DRIVER.name,
    CLUSTERS.name,
];

/// Switches that few brokers touch. With no broker in sight, they are assumed to be at their defaults.
const RARELY_SET: [&str; 3] = [
    BACKLOG_QUOTA_CHECK_ENABLED.name,
    PRECISE_TIME_BASED_BACKLOG_QUOTA_CHECK.name,
    "bookkeeper_opportunisticStriping",
];

/// Where `pulsar-admin` does not take an option as its writer would expect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misreading {
    NotASize,
    NotATime,
    /// A suffix, on an option that older releases read as a plain number of seconds.
    SuffixedSeconds,
    /// A retention time with no suffix, which is this many seconds.
    BareRetention(i64),
    /// A quota with no suffix, which is this many bytes.
    BareQuota(i64),
    /// A retention limit below a minute or a MiB.
    RoundedToZero,
    /// A time limit on a quota by size.
    TimeIgnored,
    /// A size limit on a quota by time, which has no time limit.
    SizeIgnored,
    /// A namespace's quota by time, without the size limit that older releases ask for.
    SizeMissing,
}

/// Whether a placeholder is a part of the name, so that it may stand for any namespace.
pub fn is_unnamed(policy: &Component) -> bool {
    policy.name.contains(|letter: char| !letter.is_alphanumeric() && !"/-_=:.".contains(letter))
}

impl Reader<'_, '_> {
    /// The component whose word on a key counts: this one, the same namespace in another file, or the broker.
    pub fn holder(&self, key: &str) -> Result<Self, Silent> {
        if !self.kind().is_policy() || self.component.settings.contains_key(key) {
            return Ok(*self);
        }
        if KEYS.contains(&key) {
            // A topic's namespace is often out of sight.
            if self.kind() == Kind::PulsarTopic {
                return Err(Silent::NotApplicable);
            }
            match self.world.namesakes(self.component).find(|other| other.settings.contains_key(key)) {
                Some(other) if is_unnamed(other) => return Err(Silent::NotApplicable),
                Some(other) => return Ok(self.of(other)),
                None if key == CLUSTERS.name => return Ok(*self),
                None => {}
            }
        }
        match self.linked(Kind::PulsarBroker) {
            Some(broker) => Ok(broker),
            None if RARELY_SET.contains(&key) => {
                self.rest_on(Some(&Doubt::Assumed(format!("the broker does not set {key}").into())));
                Ok(*self)
            }
            None => Err(Silent::NotApplicable),
        }
    }

    /// The namespaces that are seen on this broker.
    pub fn namespaces(&self) -> impl Iterator<Item = Self> {
        self.world.namespaces(self.component).map(|namespace| self.of(namespace))
    }
}
