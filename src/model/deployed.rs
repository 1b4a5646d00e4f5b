//! What a deployment says of a component besides its settings, and that matters only when it changes.

use std::sync::Arc;

use super::{Component, Reader};
use crate::knowledge::Size;
use crate::source::Text;

#[derive(Clone, Default)]
pub struct Deployed {
    /// For a topic, the resource that keeps it as it is declared.
    pub resource: Option<TopicResource>,
    /// The id that a container formats its storage with.
    pub cluster_id: Option<Text>,
    pub strimzi: Option<StrimziCluster>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Manager {
    Strimzi,
    ConfluentOperator,
    /// The Mongey and Confluent providers, which replace a topic to give it fewer partitions.
    ReplacingProvider,
    AivenProvider,
}

impl Manager {
    pub fn is_terraform(self) -> bool {
        matches!(self, Self::ReplacingProvider | Self::AivenProvider)
    }
}

#[derive(Clone)]
pub struct TopicResource {
    pub manager: Manager,
    /// Its name in Kubernetes, or its address in Terraform.
    pub address: String,
    pub topic: Text,
    /// An annotation or `prevent_destroy` stands in the way of deleting the topic.
    pub is_protected: bool,
    /// A `moved` or `import` block may hand it a topic that exists.
    pub may_adopt: bool,
}

impl TopicResource {
    /// Whether its Terraform address is `outer`, or an instance or a part of that.
    pub fn is_within(&self, outer: &str) -> bool {
        self.address.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

#[derive(Clone)]
pub struct StrimziCluster {
    /// The controllers' too. Empty if they are out of sight.
    pub pools: Vec<Pool>,
    pub version: Option<Text>,
    pub metadata_version: Option<Text>,
    /// Its `strimzi.io/kraft` annotation is at a step of the migration from ZooKeeper.
    pub is_migrating: bool,
    pub has_cruise_control: bool,
}

#[derive(Clone)]
pub struct Pool {
    pub name: Text,
    pub has_nodes: bool,
    /// `storage.type`.
    pub storage: Option<Text>,
    pub disks: Vec<Disk>,
}

#[derive(Clone)]
pub struct Disk {
    /// Its `id` among JBOD volumes.
    pub id: Option<String>,
    pub kind: Text,
    pub size: Option<(Size, Text)>,
    pub class: Option<Text>,
    pub deletes_claim: bool,
}

impl Disk {
    pub fn lasts(&self) -> bool {
        self.kind.as_str() == "persistent-claim"
    }
}

impl Component {
    pub fn topic_resource(&self) -> Option<&TopicResource> {
        self.deployed.as_ref()?.resource.as_ref()
    }
}

impl<'a> Reader<'a, '_> {
    fn deployed(&self) -> Option<&'a Deployed> {
        self.component.deployed.as_ref().map(Arc::as_ref)
    }

    pub fn topic_resource(&self) -> Option<&'a TopicResource> {
        self.component.topic_resource()
    }

    /// For what Terraform makes, whether one `apply` makes both.
    pub fn shares_stack(&self, other: &Reader) -> bool {
        self.component.group == other.component.group
    }

    pub fn cluster_id(&self) -> Option<&'a Text> {
        self.deployed()?.cluster_id.as_ref()
    }

    pub fn strimzi(&self) -> Option<&'a StrimziCluster> {
        self.deployed()?.strimzi.as_ref()
    }
}
