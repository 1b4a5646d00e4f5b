//! One way in which an application runs, and what both frameworks do to make components of its properties.

use std::collections::HashSet;
use std::sync::Arc;

use super::mentions::Mentions;
use super::notation::notation;
use crate::knowledge::Table;
use crate::model::{Assignment, Cause, Component, Kind, RemarkKind};
use crate::products::code;
use crate::products::workload::run_in;
use crate::resolve::Graph;
use crate::resolve::code::{Program, Trace};
use crate::resolve::framework::{Application, Framework, Property, Stack};
use crate::resolve::sources::ApplicationCode;

/// The prefix of the keys that every client gets.
pub const COMMON: &str = "kafka.";

pub struct Process<'a> {
    pub graph: &'a Graph<'a>,
    pub application: &'a Application<'a>,
    pub stack: &'a Stack<'a>,
    pub code: &'a ApplicationCode<'a>,
    pub mentions: &'a Mentions<'a>,
    /// The names that expressions look up.
    pub references: HashSet<&'a str>,
}

/// The lines of one key, weakest first.
pub type Lines<'a> = &'a [Arc<Property>];

/// Whether the user wrote the line in a file, so that a finding can point at it.
pub fn is_placed(line: &&Arc<Property>) -> bool {
    !line.key_span.file.builtin
}

pub fn is_client_key(key: &str) -> bool {
    Kind::KafkaClient.key_info(key).is_some()
}

/// Whether a key that every client is handed means nothing to this one.
pub fn is_for_another_role(kind: Kind, key: &str) -> bool {
    is_client_key(key) && kind.key_info(key).is_none()
}

pub fn serializer_keys(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::KafkaConsumer => &["key.deserializer", "value.deserializer"],
        Kind::KafkaProducer => &["key.serializer", "value.serializer"],
        _ => &[],
    }
}

/// Records that the framework or the application's code gives these keys a value, where the files do not.
pub fn leave_to_code(component: &mut Component, keys: &[&str]) {
    let unset: Vec<String> =
        keys.iter().filter(|key| !component.has(key)).map(|&key| key.to_owned()).collect();
    if !unset.is_empty() {
        component.hide(unset, Cause::Code, component.anchor.clone());
    }
}

/// The same assignment, as one that clients of every role are handed.
pub fn shared(assignment: Assignment) -> Assignment {
    Assignment { shared: true, ..assignment }
}

pub fn set_default(component: &mut Component, description: &str, key: &str, value: &str) {
    if !component.has(key) {
        component.assign(Assignment::builtin(description, key, value, &component.notation));
    }
}

impl<'a> Process<'a> {
    /// A part of this process with no settings yet. `first` is its first line, and `prefix` stands before its keys.
    pub fn component(&self, kind: Kind, name: &str, prefix: &str, first: &Property) -> Component {
        let Self { application, stack, .. } = self;
        let profile = stack.profile.as_ref().filter(|_| stack.framework == Framework::Quarkus);
        let profile =
            profile.and_then(|it| it.rsplit(',').next()).map(|it| format!("%{it}.")).unwrap_or_default();
        let notation = notation(stack.framework, &format!("{profile}{prefix}"), first);
        let mut component = Component::new(kind, name, first.key_span.to(&first.value_span), notation);
        component.profile.clone_from(&stack.profile);
        component.group = if application.files[0].path.starts_with(application.folder.join("src/main")) {
            application.folder.to_owned()
        } else {
            application.files[0].folder().to_owned()
        };
        component.declared = application.found.clone();
        // A release that is newer than the catalogue may well bring a newer client.
        let table =
            if stack.framework == Framework::Quarkus { Table::QuarkusIncoming } else { Table::Micronaut };
        component.declared.kafka_replaced |= application.version.is_some_and(|it| !table.covers(it));
        let profile = stack.profile.as_deref().unwrap_or_default();
        component.process = Some(format!("{}@{profile}", application.files[0].path.display()));
        stack.gaps.iter().for_each(|cause| component.add_gap(cause.clone()));
        stack.files.iter().for_each(|file| component.add_file(file));
        if let Some(run) = stack.run {
            run_in(run, &mut component);
        }
        component
    }

    /// The clients that the application's code builds itself.
    pub fn clients_in_code<'c>(&self, program: &Program<'c>, trace: &Trace<'c>) -> Vec<Component> {
        let Some(first) = self.stack.first() else { return Vec::new() };
        let host = self.component(Kind::KafkaClient, "", "", first);
        code::clients(program, trace, Some(&host)).into_iter().map(|(client, _)| client).collect()
    }

    /// A line as it reaches upstream under `key`, which its name ends in, in some spelling.
    pub fn assignment(&self, line: &Property, key: &str) -> Assignment {
        let name = if line.is_variable() { &line.name } else { &line.written };
        let prefix = name.get(..name.len().saturating_sub(key.len())).unwrap_or(COMMON);
        Assignment {
            key: key.to_owned(),
            alias: (line.written != key).then(|| line.written.clone()),
            value: self.stack.expand(&line.value),
            key_span: line.key_span.clone(),
            value_span: line.value_span.clone(),
            notation: notation(self.stack.framework, prefix, line),
            shared: false,
            source: None,
        }
    }

    /// Gives a key the value of each line in turn. `passed_on` says what the framework makes of one.
    pub fn lay(
        &self,
        component: &mut Component,
        key: &str,
        lines: Lines,
        passed_on: impl Fn(Assignment) -> Assignment,
    ) {
        let mut before: Option<(&Property, Arc<Assignment>)> = None;
        for line in lines {
            let assignment = Arc::new(passed_on(self.assignment(line, key)));
            if let Some((earlier, lost)) = before.replace((line, Arc::clone(&assignment)))
                && earlier.written == line.written
                && earlier.key_span.same_file(&line.key_span)
            {
                component.remark(&lost, RemarkKind::Repeated { winner: Arc::clone(&assignment) });
            }
            if !line.in_yaml && !line.is_variable() && line.key_span.follows_mark() {
                component.remark(&assignment, RemarkKind::AfterByteOrderMark);
            }
            component.assign(assignment);
        }
    }

    /// Whether an expression or the application's code takes the property, so that it need not be meant for Kafka.
    pub fn is_read_elsewhere(&self, name: &str) -> bool {
        self.references.contains(name) || self.mentions.reads(name)
    }

    /// Whether a key under `kafka.` is meant for the clients. Applications keep keys of their own there too.
    pub fn is_meant_for_clients(&self, key: &str) -> bool {
        let is_for_topics = Table::KafkaTopic.has(key) || Table::KafkaBroker.has(key);
        is_client_key(key) || !(is_for_topics || self.is_read_elsewhere(&format!("{COMMON}{key}")))
    }

    /// The roles that these common keys speak of.
    pub fn roles(common: &[(String, Lines)]) -> Vec<Kind> {
        let roles = [(Kind::KafkaConsumer, Kind::KafkaProducer), (Kind::KafkaProducer, Kind::KafkaConsumer)];
        let has_own = |&(kind, other): &(Kind, Kind)| {
            common.iter().any(|(key, _)| kind.key_info(key).is_some() && other.key_info(key).is_none())
        };
        roles.into_iter().filter(has_own).map(|(kind, _)| kind).collect()
    }

    /// The name that the files give the application.
    pub fn name(&self) -> Option<String> {
        let name = self.stack.value(&format!("{}.application.name", self.stack.framework.product().id()))?;
        Some(name.trim().to_owned()).filter(|it| !it.is_empty() && !name.is_unknown())
    }
}
