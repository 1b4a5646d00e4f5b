//! The layers that a container puts over an application's files.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::application::Config;
use super::imports::IMPORT;
use crate::formats::spring::document::{self, Document, Property};
use crate::formats::spring::layout;
use crate::formats::spring::name::{Binding, Name};
use crate::formats::spring::notation::{Style, variable_name};
use crate::knowledge::Table;
use crate::model::{Cause, Platform};
use crate::resolve::startup::program;
use crate::resolve::workload::Workload;
use crate::source::{SourceFile, Text};
use crate::syntax::variables::{Variable, Variables};
use crate::syntax::{jvm_flags, template};

/// The variables that matter beside those for `spring.kafka`.
const PREFIXES: [&str; 5] = [
    "SPRING_PROFILES_",
    "SPRING_CONFIG_",
    "SPRING_CLOUD_STREAM_",
    "SPRING_APPLICATION_NAME",
    "SPRING_MAIN_CLOUD",
];
/// The other keys that we read and that have a dash.
const DASHED: [&str; 2] = ["spring.config.additional-location", "spring.main.cloud-platform"];

fn property(written: &Text, name: Name, value: &Text) -> Property {
    let (key_span, value_span) = (written.span(), value.span());
    Property {
        written: written.to_string(),
        name,
        key_span,
        value: value.clone(),
        value_span,
        retyped: false,
        is_null: false,
    }
}

/// A variable that Boot does not bind is left out, as it is there for a placeholder to take.
fn bound(Variable { name, value }: &Variable) -> Option<Property> {
    let upper = variable_name(name);
    let dotted = || name.to_lowercase().replace('_', ".");
    if !upper.starts_with("SPRING_KAFKA_") && !upper.starts_with("SPRING_PULSAR_") {
        // A binding is placed by its keys, and a declared variable has no place.
        let is_placed = !(name.span().file.builtin && upper.starts_with("SPRING_CLOUD_"));
        let is_read = is_placed && PREFIXES.iter().any(|prefix| upper.starts_with(prefix));
        let dashed = || DASHED.into_iter().find(|key| variable_name(key) == upper);
        return is_read
            .then(|| property(name, Name::parse(&dashed().map_or_else(dotted, String::from)), value));
    }
    // Boot takes a dash either dropped or as one more underscore.
    let dashed = Table::Spring.keys().iter().find(|key| variable_name(key.name()) == upper);
    let bound = Name::parse(&dashed.map_or_else(dotted, |key| key.name().into()));
    (!matches!(bound.binding(), Binding::Unbound)).then(|| property(name, bound, value))
}

/// `home` stands for the document's file where no variable has one.
fn of_variables(home: &Arc<SourceFile>, variables: Variables) -> Document {
    let properties: Vec<Property> = variables.iter().filter_map(bound).collect();
    let first = properties.iter().find(|it| it.name.is_messaging() && !it.key_span.file.builtin);
    let file = Arc::clone(first.map_or(home, |it| &it.key_span.file));
    let mut document = Document::new(&file, Style::Properties, properties);
    document.variables = variables;
    document
}

/// The words of the form `<prefix>name=value`.
fn of_words(home: &Arc<SourceFile>, words: impl Iterator<Item = Text>, prefix: &str) -> Document {
    let pair = |word: Text| {
        let (name, value) = word.strip_prefix(prefix)?.split_once('=')?;
        Some((name.to_owned(), property(&word.part(name), Name::parse(name), &word.part(value))))
    };
    Document::new(
        home,
        Style::Properties,
        words.filter_map(pair).collect::<IndexMap<_, _>>().into_values().collect(),
    )
}

/// The document of `spring.application.json`, which only the strongest of `documents` that sets it gives.
fn of_json(home: &Arc<SourceFile>, documents: &[&Document]) -> Option<Document> {
    let json = documents.iter().rev().find_map(|document| {
        let property = || document.get("spring.application.json").map(|it| &it.value);
        document.variable("spring.application.json").or_else(property)
    })?;
    let parsed =
        document::read(&json.span().file, "json", json).ok().filter(|_| !json.trim_start().starts_with('$'));
    let Some(Document { file, style, mut properties, gap, .. }) = parsed.into_iter().flatten().next() else {
        return Some(Document::unseen(home, Cause::Pod));
    };
    // A null leaves the weaker layers' value in force.
    properties.retain(|it| !it.is_null);
    let mut document = Document::new(if file.builtin { home } else { &file }, style, properties);
    document.gap = gap;
    Some(document)
}

/// What the variables that the user declared give, weakest first.
pub fn declared(home: &Arc<SourceFile>, variables: Variables) -> Vec<Document> {
    let variables = of_variables(home, variables);
    let json = of_json(home, &[&variables]);
    [variables].into_iter().chain(json).collect()
}

/// Whether Compose passes a value on with its placeholders, since every `$` is written twice.
fn is_escaped(value: &Text) -> bool {
    let span = value.span();
    // The place of an escape at the very start may begin at its second half.
    let start = span.file.text[..span.range().start].trim_end_matches('$').len();
    let written = &span.file.text[start..span.range().end];
    written.contains("$${")
        && !written.replace("$$", "").contains('$')
        && !template::has_control_flow(written)
}

/// Weakest first: variables, system properties, `SPRING_APPLICATION_JSON`, and the program's arguments.
pub fn documents(workload: &Workload, mut variables: Variables) -> Vec<Document> {
    if workload.container.placement.platform == Platform::Compose {
        let escaped = variables.iter().filter(|it| it.value.is_unknown() && is_escaped(&it.value));
        for Variable { name, value } in escaped.cloned().collect::<Vec<_>>() {
            variables.set(name, value.certain());
        }
    }
    let (home, commands) = (&workload.container.anchor.file, &workload.startup.commands);
    let java = commands.iter().rfind(|command| program(command) == "java");
    // With no command in sight, the image's own script is taken to pass `JAVA_OPTS` on.
    let names =
        ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"].into_iter().chain(java.is_none().then_some("JAVA_OPTS"));
    let options: Vec<Text> =
        names.filter_map(|name| variables.value(name)).flat_map(jvm_flags::words).collect();
    let given = java.into_iter().chain(&workload.container.arguments).flatten().cloned();
    let properties = of_words(home, options.into_iter().chain(java.into_iter().flatten().cloned()), "-D");
    let (variables, arguments) = (of_variables(home, variables), of_words(home, given, "--"));
    let json = of_json(home, &[&variables, &properties, &arguments]);
    [variables, properties].into_iter().chain(json).chain([arguments]).collect()
}

/// The locations that replace the standard ones, and then all that the environment names, weakest first.
pub fn locations(documents: &[Document]) -> (Vec<String>, Vec<String>) {
    let all = ["spring.config.location", "spring.config.additionallocation", IMPORT]
        .map(|it| listed(documents, it));
    (all[0].clone(), all.concat())
}

/// The locations that a setting of the environment lists.
fn listed(documents: &[Document], uniform: &str) -> Vec<String> {
    let setting = documents.iter().rev().find_map(|document| document.get(uniform));
    let items =
        setting.into_iter().flat_map(|it| it.value.split([',', ';'])).filter(|it| !it.trim().is_empty());
    items.map(|it| it.trim().trim_start_matches("optional:").trim_start_matches("file:").to_owned()).collect()
}

/// The config files in the container, and whether it may have more than those. `named` are locations that it is given.
pub fn mounted(workload: &Workload, named: &[String]) -> (Vec<Config>, bool) {
    let startup = &workload.startup;
    let named: Vec<_> =
        named.iter().filter(|it| !it.starts_with("classpath:")).map(|it| startup.path(it)).collect();
    let is_loaded = |path: &Path| {
        layout::is_standard(path) || named.iter().any(|it| !layout::members(it, &[path], |it| it).is_empty())
    };
    let loaded = startup.files.iter().filter(|file| is_loaded(Path::new(&file.target)));
    let configs: Vec<_> = loaded
        .filter_map(|it| Some(Config { path: it.target.clone().into(), text: it.content.clone()? }))
        .collect();
    let is_seen = |place: &Path| {
        startup.files.iter().any(|it| it.content.is_some() && Path::new(&it.target).starts_with(place))
    };
    let unseen = startup
        .files
        .iter()
        .filter(|it| it.content.is_none() && !it.is_copied)
        .map(|it| Path::new(&it.target));
    let unseen = unseen.filter(|path| path.ends_with("config") || layout::is_standard(path));
    let has_more = unseen.chain(named.iter().map(|it| it.as_path())).any(|place| !is_seen(place));
    (configs, has_more)
}
