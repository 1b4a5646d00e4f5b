//! All components of one analysis, and the links between them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Component, Kind, development, policy, versions};
use crate::source::relative;

/// More candidates than this for one link are a mixed bag, not one cluster.
const MAX_PEERS: usize = 16;

#[derive(PartialEq, Eq, Hash)]
enum Circle {
    Process(PathBuf, String),
    Deployment(String),
    Group(PathBuf),
}

pub struct World {
    pub components: Vec<Component>,
    ids: HashMap<String, usize>,
    members: HashMap<(Circle, Kind), Vec<usize>>,
    /// Pulsar namespaces by name; those that a placeholder names are under `None`.
    namespaces: HashMap<(Circle, Option<String>), Vec<usize>>,
}

/// The circles that a component is in, closest first.
fn circles(component: &Component) -> impl Iterator<Item = Circle> {
    let process = component.process.clone().map(|name| Circle::Process(component.group.clone(), name));
    let deployment = component.declared.deployment.clone().map(Circle::Deployment);
    process.into_iter().chain(deployment).chain([Circle::Group(component.group.clone())])
}

impl World {
    /// Settles ids, versions, environments and links. Each component's `declared` must be final.
    pub fn new(mut components: Vec<Component>, root: &Path) -> Self {
        components.par_iter_mut().for_each(|component| {
            component.versions = versions::settle(component);
            component.development = development::reason(component, root);
        });
        let mut members: HashMap<_, Vec<usize>> = HashMap::new();
        let mut namespaces: HashMap<_, Vec<usize>> = HashMap::new();
        let mut taken: HashMap<String, usize> = HashMap::new();
        for (index, component) in components.iter_mut().enumerate() {
            component.id = unique(id(component, root), &mut taken);
            for circle in circles(component) {
                members.entry((circle, component.kind)).or_default().push(index);
            }
            for circle in circles(component).filter(|_| component.kind == Kind::PulsarNamespace) {
                let name = (!policy::is_unnamed(component)).then(|| component.name.clone());
                namespaces.entry((circle, name)).or_default().push(index);
            }
        }
        let ids = components.iter().enumerate().map(|(index, it)| (it.id.clone(), index)).collect();
        let mut world = Self { components, ids, members, namespaces };
        for index in 0..world.components.len() {
            world.learn_from_process(index);
            world.learn_from_broker(index);
        }
        world
    }

    pub fn by_id(&self, id: &str) -> Option<&Component> {
        self.ids.get(id).map(|&index| &self.components[index])
    }

    /// A JVM learns which server it runs, and a Spring application and its clients each other's versions.
    fn learn_from_process(&mut self, index: usize) {
        let component = &self.components[index];
        if component.kind == Kind::Jvm && component.runs.is_none() {
            let servers = [Kind::KafkaBroker, Kind::PulsarBroker, Kind::Bookie]
                .map(|kind| self.linked(component, kind));
            let same_start = |&&server: &&usize| self.components[server].process == component.process;
            if let [&only] = servers.iter().copied().flatten().filter(same_start).collect::<Vec<_>>()[..] {
                self.components[index].runs = Some(self.components[only].kind);
            }
        } else if let Some(&spring) = self.in_process(component, Kind::Spring).first() {
            for (product, version) in self.components[spring].versions.clone() {
                self.components[index].versions.entry(product).or_insert(version);
            }
        }
    }

    /// A policy takes its broker's version, facts and environment, where it has none of its own.
    fn learn_from_broker(&mut self, index: usize) {
        let component = &self.components[index];
        let brokers =
            if component.kind.is_policy() { self.linked(component, Kind::PulsarBroker) } else { &[] };
        let Some(broker) = brokers.first().map(|&broker| &self.components[broker]) else { return };
        let (mut facts, versions) = (broker.facts().clone(), broker.versions.clone());
        let development = broker.development.clone().filter(|_| component.facts().environment.is_none());
        facts.overlay(component.facts());
        let component = &mut self.components[index];
        component.declared.facts = facts;
        component.development = component.development.take().or(development);
        let declared = &component.declared.versions;
        component
            .versions
            .extend(versions.into_iter().filter(|(product, _)| !declared.contains_key(product)));
    }

    /// The namespaces on a broker.
    pub(super) fn namespaces(&self, broker: &Component) -> impl Iterator<Item = &Component> {
        let is_linked = broker.kind == Kind::PulsarBroker && !self.linked(broker, broker.kind).is_empty();
        let circles = circles(broker).filter(|_| is_linked);
        let found = circles.filter_map(|circle| self.members.get(&(circle, Kind::PulsarNamespace)));
        let deployment = broker.declared.deployment.clone();
        let indexes: std::collections::BTreeSet<usize> = found.flatten().copied().collect();
        let namespaces = indexes.into_iter().map(|index| &self.components[index]);
        namespaces.filter(move |it| it.declared.deployment.is_none() || it.declared.deployment == deployment)
    }

    /// The same namespace in the files beside it, then the namespaces that may be the same.
    pub(super) fn namesakes(&self, namespace: &Component) -> impl Iterator<Item = &Component> {
        let names = [Some(namespace.name.clone()), None].into_iter();
        let places = names.flat_map(|name| circles(namespace).map(move |circle| (circle, name.clone())));
        let found =
            places.filter_map(|place| self.namespaces.get(&place)).flat_map(|it| it.iter().take(MAX_PEERS));
        found.map(|&index| &self.components[index])
    }

    fn in_process(&self, component: &Component, kind: Kind) -> &[usize] {
        let circle = circles(component).next().filter(|circle| matches!(circle, Circle::Process(..)));
        circle.and_then(|circle| self.members.get(&(circle, kind))).map_or(&[], Vec::as_slice)
    }

    /// The components of a kind in the closest circle that has any.
    pub(super) fn linked(&self, component: &Component, kind: Kind) -> &[usize] {
        // Another application's Spring settings, or another profile's, are never this one's.
        if kind == Kind::Spring || (component.kind == Kind::Spring && !kind.is_server()) {
            return self.in_process(component, kind);
        }
        let found = circles(component).find_map(|circle| self.members.get(&(circle, kind)));
        found.filter(|found| found.len() <= MAX_PEERS).map_or(&[], Vec::as_slice)
    }

    /// The one JVM that runs a server.
    pub(super) fn jvm(&self, server: &Component) -> Option<&Component> {
        let candidates = self.linked(server, Kind::Jvm).iter().map(|&index| &self.components[index]);
        let mut own = candidates.filter(|jvm| {
            jvm.process == server.process && (jvm.process.is_some() || jvm.runs == Some(server.kind))
        });
        own.next().filter(|_| own.next().is_none())
    }
}

fn id(component: &Component, root: &Path) -> String {
    let profile = component.profile.as_ref().map(|name| format!("@{name}")).unwrap_or_default();
    format!("{}#{}:{}{profile}", relative(&component.anchor.file.path, root), component.kind, component.name)
}

fn unique(id: String, taken: &mut HashMap<String, usize>) -> String {
    let count = taken.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
    if *count == 1 { id } else { format!("{id}~{count}") }
}
