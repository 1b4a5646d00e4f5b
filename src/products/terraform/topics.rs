//! The topics of the Mongey, Confluent and Aiven providers.

use std::sync::Arc;

use super::notation::Schema;
use crate::knowledge::keys::topic::{PARTITIONS, REPLICATION_FACTOR};
use crate::model::deployed::{Deployed, Manager, TopicResource};
use crate::model::{Assignment, Cause, ClusterRef, Component};
use crate::products::topics;
use crate::resolve::terraform::Resource;
use crate::resolve::terraform::value::Value;
use crate::source::Text;

static MONGEY: Schema = Schema {
    arguments: &[("partitions", PARTITIONS.name), ("replication_factor", REPLICATION_FACTOR.name)],
    has_config_block: false,
};
static CONFLUENT: Schema =
    Schema { arguments: &[("partitions_count", PARTITIONS.name)], has_config_block: false };
static AIVEN: Schema = Schema {
    arguments: &[("partitions", PARTITIONS.name), ("replication", REPLICATION_FACTOR.name)],
    has_config_block: true,
};

const MANAGED_HOSTS: [&str; 3] = [".amazonaws.com", ".confluent.cloud", ".aivencloud.com"];

/// `clusters` are the addresses of the stack's MSK clusters.
pub fn of(resource: &Resource, clusters: &[&str]) -> Option<Component> {
    let (schema, name, cluster) = match resource.kind.as_str() {
        "kafka_topic" => (&MONGEY, "name", cluster(resource, clusters)),
        "confluent_kafka_topic" => (&CONFLUENT, "topic_name", Some(ClusterRef::Managed)),
        "aiven_kafka_topic" => (&AIVEN, "topic_name", Some(ClusterRef::Managed)),
        _ => return None,
    };
    let (arguments, name) = (&resource.arguments, resource.arguments.entry(name)?);
    let text = name.value.text(&name.written);
    let name = if text.is_unknown() { &resource.address } else { text.as_str() };
    let mut topic = topics::new(name, resource.head.clone(), schema.notation());
    text.spans().for_each(|span| topic.add_file(&span.file));
    topic.cluster = cluster;
    let managed = TopicResource {
        manager: if schema.has_config_block { Manager::AivenProvider } else { Manager::ReplacingProvider },
        address: resource.address.clone(),
        topic: text.clone(),
        may_adopt: resource.may_adopt,
        is_protected: arguments.get("lifecycle").get("0").get("prevent_destroy").word() == Some("true"),
    };
    topic.deployed = Some(Arc::new(Deployed { resource: Some(managed), ..Deployed::default() }));
    resource.provider.entry("bootstrap_servers").iter().for_each(|it| topic.add_file(&it.written.file));
    if resource.kind == "confluent_kafka_topic" {
        topic.assign(Assignment::builtin("Confluent's provider", PARTITIONS.name, "6", &topic.notation));
    }
    for (name, key) in schema.arguments {
        arguments.entry(name).iter().for_each(|entry| schema.assign(&mut topic, key, entry));
    }
    let config = arguments.entry("config").map_or(Value::NULL, |it| it.value);
    let config = config.items().map_or(config, |blocks| blocks.into_iter().next().unwrap_or(Value::NULL));
    for entry in config.entries() {
        let key = if schema.has_config_block { entry.key.replace('_', ".") } else { entry.key.to_string() };
        schema.assign(&mut topic, &key, &entry);
    }
    if !config.is_closed() {
        topic.add_gap(Cause::FilledMap);
    } else if config.doubt.is_some() {
        topic.add_gap(Cause::TerraformVariable);
    }
    Some(topic)
}

fn cluster(topic: &Resource, clusters: &[&str]) -> Option<ClusterRef> {
    let servers = topic.provider.get("bootstrap_servers");
    let servers = servers.items().unwrap_or(vec![servers]);
    if let Some(reference) = servers.first()?.address() {
        // A module's output is taken to lead to the one cluster inside it.
        let owner = &reference[..=reference.rfind('.')?];
        let mut meant =
            clusters.iter().filter(|it| reference.starts_with(&format!("{it}.")) || it.starts_with(owner));
        let only = meant.next().filter(|_| meant.next().is_none());
        return Some(only.map_or(ClusterRef::Managed, |it| ClusterRef::Named((*it).to_owned())));
    }
    let list = servers.iter().map(Value::word).collect::<Option<Vec<_>>>()?.join(",");
    Some(match MANAGED_HOSTS.iter().any(|host| list.contains(host)) {
        true => ClusterRef::Managed,
        false => ClusterRef::At(Text::rewritten(&servers[0].text(&topic.head), list)),
    })
}
