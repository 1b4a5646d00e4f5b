//! Lays Boot's `spring.pulsar.*` keys into the builders that it prepares.

use std::cell::LazyCell;
use std::sync::Arc;

use super::{OBJECT, code, listener, name, pass};
use crate::formats::spring::notation::{Style, notation};
use crate::knowledge::keys::pulsar_client::SERVICE_URL;
use crate::knowledge::keys::pulsar_consumer::{DEAD_LETTER_POLICY, SUBSCRIPTION_TYPE};
use crate::knowledge::keys::spring::SPRING_PULSAR_LISTENER_CONCURRENCY;
use crate::knowledge::pulsar_client::{
    Builder, CONCURRENCY, SPRING_ROOT, SPRING_SINCE, spring_key, spring_keys,
};
use crate::knowledge::{Table, Type, Version, spring};
use crate::model::{Assignment, Cause, Component, Form, Kind, Notation, value};
use crate::resolve::code::{Program, Trace};
use crate::resolve::sources::ApplicationCode;
use crate::source::{Doubt, Span, Text};
use crate::syntax::code::Language;

const BOOT: &str = "Spring Boot's defaults";

/// Code that names one of these may change what Boot prepares, or take its place.
const CUSTOMIZERS: [&str; 5] = [
    "Customizer",
    "ContainerFactory",
    "PulsarConsumerFactory",
    "PulsarProducerFactory",
    "PulsarClientFactory",
];

/// A run of the application's code.
pub struct Run<'r, 'a> {
    pub program: &'r Program<'a>,
    pub trace: &'r Trace<'a>,
    /// Fills placeholders in.
    pub resolve: &'r dyn Fn(&Text) -> Text,
}

/// A role exists only where its own keys or its listeners are seen. With none, the client's keys make one client.
pub fn clients(
    spring: &Component,
    boot: Version,
    source: &ApplicationCode,
    run: Option<Run>,
) -> Vec<Component> {
    let first = |groups: &[&str]| {
        let is_in = |key: &str| {
            key.strip_prefix(SPRING_ROOT).is_some_and(|it| groups.iter().any(|group| it.starts_with(group)))
        };
        spring.written().find(|it| is_in(&it.key)).map(|it| it.span())
    };
    let is_customized = LazyCell::new(|| {
        let mut files = source.code().map(|it| &it.file).filter(|it| it.contains("springframework.pulsar"));
        files.any(|file| CUSTOMIZERS.iter().any(|word| file.contains(word)))
    });
    let prepared = |builder, anchor| {
        let mut component = prepared(spring, boot, builder, anchor);
        if *is_customized {
            component.add_gap_over_all(Cause::Code);
            component.add_gap(Cause::OpenBuilder);
        }
        component
    };
    let client = first(&["client."]).map(|anchor| prepared(Builder::Client, anchor));
    let mut all = Vec::new();
    if let Some(Run { program, trace, resolve }) = run.as_ref().filter(|_| boot.since(SPRING_SINCE)) {
        let version = LazyCell::new(|| code::version(program, &spring.declared));
        for marked in listener::all(trace) {
            let base = prepared(Builder::Consumer, marked.span());
            all.push(listener::consumer(trace, marked, base, *version, resolve));
        }
    }
    if let Some(anchor) = first(&["consumer.", "listener."]).filter(|_| all.is_empty()) {
        let mut consumer = prepared(Builder::Consumer, anchor.clone());
        // A listener that is not seen often chooses the type.
        if !consumer.has(SUBSCRIPTION_TYPE.name) {
            consumer.hide(vec![SUBSCRIPTION_TYPE.name.into()], Cause::Code, anchor);
        }
        all.push(consumer);
    }
    all.extend(first(&["producer.", "template."]).map(|anchor| prepared(Builder::Producer, anchor)));
    if let Some(Run { program, trace, .. }) = run {
        let is_replaced = trace.bean_types.values().any(|it| it.simple() == "PulsarClient");
        let injected = client.as_ref().filter(|_| !is_replaced);
        all.extend(code::clients(program, trace, &spring.declared, Some(spring), injected));
    }
    let has_its_keys = |it: &Component| {
        client
            .iter()
            .flat_map(Component::written)
            .any(|line| it.winner(&line.key).is_some_and(|it| it.key_span == line.key_span))
    };
    if !all.iter().any(has_its_keys) {
        all.extend(client);
    }
    all
}

/// What Boot's keys alone make of a builder.
fn prepared(spring: &Component, boot: Version, builder: Builder, anchor: Span) -> Component {
    let notation =
        InSpring::at(if Language::of(&anchor.file.path).is_none() { &anchor } else { &spring.anchor });
    let mut component = Component::new(builder.kind(), &spring.name, anchor, notation);
    component.run_with(spring);
    // Customizers and each listener's annotation come after the keys.
    component.add_gap(Cause::Code);
    let default = Assignment::builtin(BOOT, SERVICE_URL.name, "pulsar://localhost:6650", &component.notation);
    component.assign(default);
    lay(&mut component, spring, boot, Builder::Client);
    if builder != Builder::Client {
        lay(&mut component, spring, boot, builder);
    }
    let threads =
        spring.winner(SPRING_PULSAR_LISTENER_CONCURRENCY.name).filter(|_| builder == Builder::Consumer);
    if let Some(threads) = threads.filter(|it| Table::Spring.era(&it.key, boot).is_some()) {
        component.assign(Assignment::clone(threads).renamed(CONCURRENCY));
    }
    name(&mut component);
    component
}

fn lay(component: &mut Component, spring: &Component, boot: Version, builder: Builder) {
    for (name, key) in spring_keys(builder) {
        let Some(setting) = spring.settings.get(&format!("{SPRING_ROOT}{name}")) else { continue };
        let Some(winner) = converted(setting.winner(), boot, builder.kind(), key) else { continue };
        for lost in setting.shadowed().iter().filter_map(|it| converted(it, boot, builder.kind(), key)) {
            component.assign(lost);
        }
        // Any key of the policy makes Boot pass one.
        if key.starts_with(DEAD_LETTER_POLICY.name) && !component.has(DEAD_LETTER_POLICY.name) {
            let value = winner.value.rewritten(OBJECT);
            component.assign(Assignment { value, ..winner.clone() }.renamed(DEAD_LETTER_POLICY.name));
        }
        match builder.method_for(key) {
            Some(method) => pass(component, method, winner, None),
            None => component.assign(winner),
        }
    }
}

/// The value that reaches the builder. `None` where this release does not bind the key, or takes it for unset.
fn converted(written: &Assignment, boot: Version, kind: Kind, key: &str) -> Option<Assignment> {
    let era = Table::Spring.era(&written.key, boot).filter(|era| !era.ignored)?;
    let text = &written.value;
    let value = match value::read(Kind::Spring, &written.key, era, text) {
        _ if text.is_unknown() => text.clone(),
        Err(_) => text.clone().doubted(Doubt::Unknown("a value that Spring Boot refuses".into())),
        Ok(value) => {
            let value = value?;
            let constants = kind.key_info(key)?.eras().last()?.allowed();
            let constant = constants.iter().find(|it| it.eq_ignore_ascii_case(&value));
            text.rewritten(match (era.value_type, value.parse::<i64>()) {
                // Boot casts the milliseconds to an `int`.
                (Some(Type::Duration), Ok(millis)) => (millis as i32).to_string(),
                _ => constant.map_or(value, |it| (*it).to_owned()),
            })
        }
    };
    Some(Assignment { value, notation: InSpring::at(&written.key_span), ..written.clone() }.renamed(key))
}

/// Writes a key under Boot's name for it. A key that Boot has none for has no name.
struct InSpring(Arc<dyn Notation>);

impl InSpring {
    fn at(span: &Span) -> Arc<dyn Notation> {
        Arc::new(Self(notation(Style::of(&span.file), spring::ROOT)))
    }
}

impl Notation for InSpring {
    fn spell(&self, key: &str, written: Option<&str>, value: &str) -> String {
        match spring_key(key) {
            Some(name) => self.0.spell(&name, written, &self.0.value(key, &name, value)),
            None => format!("{key}={value}"),
        }
    }

    fn form(&self) -> Form {
        Form::Path
    }

    fn name(&self, key: &str) -> String {
        spring_key(key).unwrap_or_default()
    }

    fn value(&self, key: &str, _: &str, value: &str) -> String {
        self.0.value(key, &self.name(key), value)
    }
}
