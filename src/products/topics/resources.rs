//! The `KafkaTopic` resources of Strimzi and of Confluent for Kubernetes.

use std::sync::Arc;

use crate::knowledge::keys::topic::{PARTITIONS, REPLICATION_FACTOR};
use crate::model::deployed::{Deployed, Manager, TopicResource};
use crate::model::{Assignment, ClusterRef, Component, Notation};
use crate::resolve::kubernetes::environment;
use crate::resolve::kubernetes::notation::Mapped;
use crate::resolve::kubernetes::objects::{Object, at, word};
use crate::syntax::yaml::Node;

const FIELDS: [(&str, &str); 3] = [
    ("partitions", PARTITIONS.name),
    ("partitionCount", PARTITIONS.name),
    ("replicas", REPLICATION_FACTOR.name),
];

/// Annotations that keep a resource in Kubernetes when it leaves the files, for Helm, Argo CD and Flux.
const KEPT: [(&str, &str); 3] = [
    ("helm.sh/resource-policy", "keep"),
    ("argocd.argoproj.io/sync-options", "Prune=false"),
    ("kustomize.toolkit.fluxcd.io/prune", "disabled"),
];

/// `None` for one that the operator is told to leave alone.
fn resource(object: &Object, spec: &Node) -> Option<TopicResource> {
    let says = |(name, value): (&str, &str)| {
        let annotation = at(object.root, "metadata.annotations").and_then(|it| it.get(name)?.text());
        annotation.is_some_and(|it| it.contains(value))
    };
    let is_strimzi = word(object.root, "apiVersion")?.starts_with("kafka.strimzi.io/");
    let name = spec.get("topicName").or(spec.get("name")).or(at(object.root, "metadata.name"))?;
    (!says(("strimzi.io/managed", "false"))).then(|| TopicResource {
        manager: if is_strimzi { Manager::Strimzi } else { Manager::ConfluentOperator },
        address: object.name.to_owned(),
        topic: environment::scalar(name),
        is_protected: KEPT.into_iter().any(says),
        may_adopt: false,
    })
}

pub fn of(object: &Object) -> Option<Component> {
    let (spec, notation): (_, Arc<dyn Notation>) = (object.root.get("spec")?, Arc::new(Mapped));
    let name = word(spec, "topicName").or(word(spec, "name")).unwrap_or(object.name);
    let mut topic = super::new(name, object.anchor(), Arc::clone(&notation));
    let label = at(object.root, "metadata.labels").and_then(|it| it.get("strimzi.io/cluster")?.text());
    topic.cluster = label
        .map(|it| it.as_str())
        .or(word(spec, "kafkaClusterRef.name"))
        .map(|it| ClusterRef::Named(it.to_owned()));
    topic.deployed = Some(Arc::new(Deployed { resource: resource(object, spec), ..Deployed::default() }));
    for (field, value) in spec.entries().iter().filter(|(_, value)| !value.is_null()) {
        if let Some((_, key)) = FIELDS.iter().find(|it| it.0 == field.as_str()) {
            topic.assign(Assignment::new(field, environment::scalar(value), &notation).renamed(key));
        }
    }
    let config = spec.get("config").or(spec.get("configs")).map_or(&[][..], Node::entries);
    for (key, value) in config.iter().filter(|(_, value)| !value.is_null()) {
        let mut items = value.items().iter().map(environment::scalar);
        let mut text = items.next().unwrap_or_else(|| environment::scalar(value));
        items.for_each(|item| text = text.rewritten(format!("{},{}", text.as_str(), item.as_str())));
        topic.assign(super::config(Assignment::new(key, text, &notation)));
    }
    Some(topic)
}
