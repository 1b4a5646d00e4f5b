//! What kind of node a config describes, and the words for one that Kafka refuses.

use crate::knowledge::keys::broker::{
    CONTROLLER_LISTENER_NAMES, PROCESS_ROLES, ZOOKEEPER_CONNECT, ZOOKEEPER_METADATA_MIGRATION_ENABLE,
};
use crate::rules::prelude::*;

pub const REFUSED: &str = "Kafka exits at start-up.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    ZooKeeperBroker,
    Broker,
    Controller,
    Combined,
}

impl Role {
    pub fn is_controller(self) -> bool {
        matches!(self, Self::Controller | Self::Combined)
    }
}

/// `None` where the config names neither a role nor ZooKeeper.
pub fn stated_role(broker: &Reader) -> Result<Option<Role>, Silent> {
    let roles = broker.optional(PROCESS_ROLES)?.unwrap_or_default();
    let has = |role| roles.iter().any(|it| it == role);
    Ok(match (has("broker"), has("controller")) {
        (true, true) => Some(Role::Combined),
        (true, false) => Some(Role::Broker),
        (false, true) => Some(Role::Controller),
        (false, false) => broker.is_set(ZOOKEEPER_CONNECT).then_some(Role::ZooKeeperBroker),
    })
}

/// Silent where the role is not stated, since a launcher may then supply any.
pub fn role(broker: &Reader) -> Result<Role, Silent> {
    broker.quietly(|| stated_role(broker))?.ok_or(Silent::NotApplicable)
}

/// Goes on unless the node is, or may be, only a controller, which holds no partitions and serves no clients.
pub fn serves_clients(broker: &Reader) -> Check {
    match broker.quietly(|| stated_role(broker))? {
        Some(Role::Controller) => Err(Silent::NotApplicable),
        None if broker.is_set(CONTROLLER_LISTENER_NAMES) => Err(Silent::NotApplicable),
        _ => Ok(()),
    }
}

/// Whether the cluster is moving from ZooKeeper to KRaft, when a node needs the settings of both.
pub fn migrating(broker: &Reader) -> Result<bool, Silent> {
    Ok(broker.quietly(|| broker.optional(ZOOKEEPER_METADATA_MIGRATION_ENABLE))? == Some(true))
}

pub fn since(broker: &Reader, first: &'static str) -> bool {
    broker.version(Product::Kafka).since(first)
}

/// A fault that stops the start, with a sentence on mending it.
pub fn refusal(message: impl Into<String>, remedy: &str) -> Report {
    Report::new(message).help(format!("{REFUSED} {remedy}").trim_end())
}
