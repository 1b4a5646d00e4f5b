//! The clients, consumers and producers that Java and Kotlin code builds.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::arguments::places;
use super::builder::Filler;
use super::chains::{self, Chain, MAX_MADE};
use super::name;
use super::notation::Link;
use crate::knowledge::pulsar_client::Builder;
use crate::knowledge::{Product, Table, Version};
use crate::model::{Cause, Component, Declared, Gap, Gaps};
use crate::resolve::code::{Program, Trace, Value};
use crate::source::{Doubt, Span};

/// The client's version in a program whose build shows `found`.
pub fn version(program: &Program, found: &Declared) -> Option<Version> {
    let versions = program.declared(found)?.versions;
    let of_boot = || Product::SpringBoot.bundled(*versions.get(&Product::SpringBoot)?, Product::PulsarClient);
    versions.get(&Product::PulsarClient).copied().or_else(of_boot)
}

/// `host` is the application that runs the code, and `injected` the client that its framework makes.
pub fn clients<'a>(
    program: &Program<'a>,
    trace: &Trace<'a>,
    found: &Declared,
    host: Option<&Component>,
    injected: Option<&Component>,
) -> Vec<Component> {
    let chains = chains::all(trace);
    if chains.is_empty() {
        return Vec::new();
    }
    let version = version(program, found);
    let tests: HashSet<&Path> = program.own().filter(|it| it.is_test).map(|it| &*it.file.path).collect();
    let runs_only_tests = program.own().all(|it| it.is_test);
    let (mut made, mut clients, mut used) = (Vec::<Component>::new(), HashMap::new(), HashSet::new());
    for chain in &chains {
        let first = &trace.calls[chain.first];
        let is_test = runs_only_tests || tests.contains(&*first.span.file.path);
        let doubt = is_test.then(|| Doubt::Assumed("the test means this config to work".into()));
        let component = blank(trace, chain, host, is_test);
        let mut filler = Filler { trace, builder: chain.builder, version, component, doubt };
        filler.run(chain);
        let mut component = filler.component;
        match (chain.builder, &first.receiver) {
            (Builder::Client, _) => clients.extend(chain.last.map(|last| (last, made.len()))),
            (_, Some(Value::Result(call))) if clients.contains_key(call) => {
                inherit(&mut component, Some(&made[clients[call]]));
                used.insert(clients[call]);
            }
            (_, receiver) => {
                inherit(&mut component, injected.filter(|_| matches!(receiver, Some(Value::Given(_)))))
            }
        }
        name(&mut component);
        made.push(component);
    }
    // A client is judged as a part of what it makes.
    distinct(made.into_iter().enumerate().filter(|(at, _)| !used.contains(at)).map(|it| it.1))
}

fn blank(trace: &Trace, chain: &Chain, host: Option<&Component>, is_test: bool) -> Component {
    let first = &trace.calls[chain.first];
    let (class, notation) = (first.class.get(), Arc::new(Link::new(Some(chain.builder), first.class.unit)));
    let name = Some(first.function).filter(|it| it.starts_with(char::is_alphabetic)).unwrap_or("client");
    let mut component = Component::new(chain.builder.kind(), name, places(first).0, notation);
    host.inspect(|host| component.run_with(host));
    // Nothing but its own calls configures a builder.
    component.gaps = Gaps::default();
    let is_in_field = class.fields.iter().any(|field| match &field.declared {
        Some(declared) => declared.simple() == chain.builder.class(),
        None => {
            field.name == first.function
                && chain.last.is_none_or(|last| trace.calls[last].function != first.function)
        }
    });
    if is_in_field || is_test {
        component.add_gap(Cause::Code);
    }
    component
}

/// Gives a consumer or a producer the settings of its client. Those that are not seen are unknown.
fn inherit(component: &mut Component, client: Option<&Component>) {
    if let Some(client) = client {
        client.files.iter().for_each(|file| component.add_file(file));
        component.settings.extend(client.settings.clone());
        component.remarks.extend(client.remarks.iter().cloned());
    }
    if client.is_none_or(|it| !it.gaps.are_none()) {
        let keys = Table::PulsarClient.keys().iter().map(|it| it.name()).filter(|it| !component.has(it));
        let (keys, span) = (Some(keys.map(String::from).collect()), component.anchor.clone());
        component.gaps.push(Gap { cause: Cause::OtherClient, span, keys });
    }
}

/// Where each setting is written, and its value if that is known.
type Lines = Vec<(Span, Option<String>)>;

/// A function that is called from several places builds the same thing each time.
fn distinct(all: impl Iterator<Item = Component>) -> Vec<Component> {
    let mut seen: HashMap<Span, HashSet<Lines>> = HashMap::new();
    let is_new = |component: &Component| {
        let lines = component
            .written()
            .map(|it| (it.key_span.clone(), (!it.value.is_unknown()).then(|| it.value.to_string())))
            .collect();
        let alike = seen.entry(component.anchor.clone()).or_default();
        alike.len() < MAX_MADE && alike.insert(lines)
    };
    all.filter(is_new).collect()
}
