//! Keys that are meant for Kafka, and lie where nothing binds them.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::stream_keys::Keys;
use super::{stream, stream_nesting};
use crate::formats::spring::document::Property;
use crate::formats::spring::layout;
use crate::formats::spring::name::{Binding, Name};
use crate::formats::spring::notation::{Style, notation};
use crate::knowledge::spring::ROOT;
use crate::model::{Assignment, Component, Remark, RemarkKind, Stray};
use crate::resolve::build::Libraries;
use crate::resolve::sources::ApplicationCode;
use crate::resolve::spring::layers::Stack;
use crate::resolve::spring::placeholders;
use crate::source::Text;

/// Boot's own sections, which have no `kafka` below them. A slip of indentation puts it there.
const SECTIONS: [&str; 16] = [
    "server",
    "spring.application",
    "spring.cache",
    "spring.cloud",
    "spring.cloud.stream",
    "spring.data",
    "spring.data.mongodb",
    "spring.data.redis",
    "spring.datasource",
    "spring.datasource.hikari",
    "spring.jackson",
    "spring.jpa",
    "spring.jpa.hibernate",
    "spring.main",
    "spring.mvc",
    "spring.redis",
];

pub struct Strays<'a> {
    code: &'a ApplicationCode<'a>,
    libraries: &'a dyn Fn() -> &'a Libraries,
    /// The uniform names that a placeholder looks up, in any profile.
    referenced: OnceCell<HashSet<String>>,
    /// The source uses Spring's Kafka support, and so may expect Boot to configure it.
    uses_spring_kafka: OnceCell<bool>,
}

impl<'a> Strays<'a> {
    pub fn new(code: &'a ApplicationCode<'a>, libraries: &'a dyn Fn() -> &'a Libraries) -> Self {
        Self { code, libraries, referenced: OnceCell::new(), uses_spring_kafka: OnceCell::new() }
    }

    pub fn of(&self, stack: &Stack) -> Vec<Remark> {
        let sources = &stack.scenario.sources;
        let documents: Vec<_> = sources.iter().map(|source| &source.document).collect();
        // A variable's underscore may stand for a dot or a dash, so its name does not show its nesting.
        let files = sources.iter().filter(|it| it.place != layout::strongest());
        let properties =
            || files.clone().flat_map(|it| &it.document.properties).filter(|it| !it.value.is_empty());
        let keys = Keys::new(sources);
        let is_only_binder = keys.all().any(stream::configures_binder)
            && ["kafka.streams", "rabbit", "pulsar", "rocketmq", "solace"]
                .iter()
                .all(|it| keys.under(it).next().is_none());
        let is_set = |name: &str| documents.iter().any(|it| it.get(&Name::parse(name).uniform).is_some());
        let lost_parent = is_set("kafka.bootstrap-servers")
            && !is_set("spring.kafka.bootstrap-servers")
            && self.code.is_seen()
            && *(self.uses_spring_kafka)
                .get_or_init(|| self.code.code().any(|it| it.file.contains("org.springframework.kafka")));
        let remark = |property: &Property| {
            let is_top = property.name.uniform.starts_with("kafka.");
            let (meant, of_binder) = match stream_nesting::meant(property, &keys, is_only_binder) {
                Some(meant) => (meant, true),
                None => (under_root(&property.name).filter(|_| lost_parent || !is_top)?, false),
            };
            if self.is_read(stack, &property.name) {
                return None;
            }
            let may_be_read =
                !of_binder && (!self.code.is_seen() || (is_top && !(self.libraries)().are_plain()));
            let written = Text::new(property.written.as_str(), property.key_span.clone());
            let value = placeholders::resolve(&property.value, &documents);
            let about = Assignment::new(&written, value, &notation(Style::of(&property.key_span.file), ROOT));
            Some(Remark {
                about: Arc::new(Assignment { value_span: property.value_span.clone(), ..about }),
                kind: RemarkKind::Stray(Stray {
                    is_set_there: is_set(&meant),
                    meant,
                    of_binder,
                    may_be_read,
                }),
            })
        };
        properties().filter_map(remark).collect()
    }

    fn is_read(&self, stack: &Stack, name: &Name) -> bool {
        let referenced = self.referenced.get_or_init(|| {
            let properties = stack.application.sources.iter().flat_map(|it| &it.document.properties);
            properties.flat_map(|it| placeholders::references(&it.value)).collect()
        });
        referenced.contains(&name.uniform) || self.code.reads(name)
    }
}

/// Boot 4 binds `spring.kafka` in a module of its own. An application that reads such keys itself does without it.
pub fn remark_on_starter(spring: &mut Component, code: &ApplicationCode, libraries: &Libraries) {
    let is_read = |line: &Arc<Assignment>| code.reads(&Name::parse(line.written()));
    let first = spring.written().find(|it| it.key.starts_with(ROOT)).cloned();
    if let Some(first) = first.filter(|_| libraries.lack_kafka_starter() && !spring.written().any(is_read)) {
        spring.remark(&first, RemarkKind::WithoutKafkaStarter);
    }
}

/// The name under `spring.kafka`, for one of Boot's keys whose prefix is misspelt or lies under another section.
fn under_root(name: &Name) -> Option<String> {
    let is_near = |word: &str, right: &str| {
        word == right || (word.len() <= 8 && strsim::osa_distance(word, right) <= 1)
    };
    let mut parts = name.uniform.split('.');
    let (first, second) = (parts.next()?, parts.next()?);
    let count = match name.uniform.split_once(".kafka.") {
        _ if name.is_kafka() => return None,
        _ if first == "kafka" || first == "springkafka" => 1,
        _ if first.starts_with('s') && is_near(first, "spring") && is_near(second, "kafka") => 2,
        Some((parent, _)) if SECTIONS.contains(&parent.strip_suffix(".spring").unwrap_or(parent)) => {
            parent.split('.').count() + 1
        }
        _ if name.uniform.starts_with("spring.spring.kafka.") => 3,
        _ => return None,
    };
    // The Kafka Streams binder's own keys lie there.
    if name.uniform.starts_with("spring.cloud.stream.kafka.streams.") {
        return None;
    }
    let meant = format!("{ROOT}{}", name.after(count));
    match Name::parse(&meant).binding() {
        Binding::Unbound => None,
        Binding::Item(list) => Some(format!("{}[{}]", list.name(), name.part(name.count() - 1))),
        _ => Some(meant),
    }
}
