//! YAML that describes a deployment: Compose files, Kubernetes manifests and Helm values.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::summary::yaml::{Parsed, Shape, Yaml};
use super::summary::{Candidate, Format, Skipped, Summary};
use crate::source::{SourceFile, Span, SyntaxError, Text, Words, has_extension};
use crate::syntax::template;
use crate::syntax::yaml::{self, Dialect, Node, templated};

/// A manifest is one whatever its name, even `application.yaml`.
pub const MANIFEST: Format =
    Format { wants, summarise: |candidate| is_manifest(candidate.file).then(|| summarise(candidate))? };
pub const FORMAT: Format = Format { wants, summarise };

const PRODUCTS: [&str; 6] = ["kafka", "pulsar", "bookkeeper", "bookie", "confluent", "cp-server"];
const MARKS: [&str; 12] = [
    "-Xm",
    "-XX:",
    "JAVA_OPT",
    "JAVA_TOOL_OPTIONS",
    "JVM_",
    "_JAVA_OPTIONS",
    "SPRING_",
    "configData",
    "connector.class",
    // A config file inside a ConfigMap need not name its product.
    ".properties:",
    "broker.conf:",
    "standalone.conf:",
];
/// What a file of ours may refer to, though it says nothing of our products itself.
const NEIGHBOURS: [&str; 6] =
    ["HelmRepository", "OCIRepository", "ConfigMap", "configMap", "Secret", "PersistentVolume"];
const DEFINITION: &str = "CustomResourceDefinition";
const TEMPLATE: &str = "it is a Helm template; check what it renders, with `--render` or \
    `helm template CHART | mqlint check --stdin-filename rendered.yaml -`";

pub fn is_yaml(path: &Path) -> bool {
    has_extension(path, &["yml", "yaml"])
}

/// As `kafka.yaml.j2`, or `values.tftpl`, whose name gives no other format.
pub fn is_yaml_template(path: &Path) -> bool {
    let name = path.file_name().and_then(|it| it.to_str()).unwrap_or_default();
    let inner = template::inner_name(name);
    inner != name && (is_yaml(Path::new(inner)) || !inner.contains('.'))
}

fn wants(path: &Path) -> bool {
    is_yaml(path) || is_yaml_template(path)
}

/// Of templates, only manifests and values are read.
fn is_readable(file: &SourceFile) -> bool {
    let holds_values = || {
        let is_named_so =
            file.name().contains("values") || is_yaml(Path::new(template::inner_name(file.name())));
        is_named_so && !is_named_compose(file) && !has_top_level_key(file, "services")
    };
    is_yaml(&file.path) || is_manifest(file) || (is_yaml_template(&file.path) && holds_values())
}

fn opens_line(file: &SourceFile, at: usize) -> bool {
    at == 0 || file.text[..at].ends_with(['\n', '\r'])
}

pub fn has_top_level_key(file: &SourceFile, key: &str) -> bool {
    file.places_of(key).any(|at| opens_line(file, at) && file.text[at + key.len()..].starts_with(':'))
}

/// Told without parsing, so that it holds for broken files too.
pub fn is_manifest(file: &SourceFile) -> bool {
    wants(&file.path) && has_top_level_key(file, "apiVersion") && has_top_level_key(file, "kind")
}

pub fn names_product(text: &str) -> bool {
    PRODUCTS.iter().any(|word| text.contains(word))
}

/// Whether a workload of ours in the same folder may refer to this file.
pub fn may_be_referred_to(file: &SourceFile) -> bool {
    NEIGHBOURS.iter().any(|kind| file.contains(kind))
}

/// Whether the file may run a container, which may be one of the project's own images.
pub fn may_run_containers(file: &SourceFile) -> bool {
    file.contains("containers:") || has_top_level_key(file, "services")
}

pub fn is_kustomization(file: &SourceFile) -> bool {
    matches!(file.name(), "kustomization.yaml" | "kustomization.yml")
}

fn is_named_compose(file: &SourceFile) -> bool {
    file.name().contains("compose")
}

fn summarise(candidate: &Candidate) -> Option<Summary> {
    static WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(&PRODUCTS, &MARKS));
    let file = candidate.file;
    if !is_readable(file) || candidate.forced().is_some() {
        return None;
    }
    if is_template(file) {
        return Some(Summary::Skipped(Skipped::new(&file.path, TEMPLATE)));
    }
    if has_only_definitions(file) {
        return Some(Summary::Nothing);
    }
    // A Compose file may keep its image and its variables in other files, and values need not name their chart.
    let may_be_ours = WORDS.any_in(&file.text)
        || is_named_compose(file)
        || file.name().contains("values")
        || candidate.declared().chart.is_some()
        || candidate.declared().deployment.is_some();
    Some(
        match may_be_ours || may_be_referred_to(file) || may_run_containers(file) || is_kustomization(file) {
            true => Summary::Yaml(Box::new(Yaml::new(file, may_be_ours, parse))),
            false => Summary::Nothing,
        },
    )
}

fn is_template(file: &SourceFile) -> bool {
    let in_templates = || file.path.ancestors().any(|folder| folder.ends_with("templates"));
    let uses_chart =
        || [".Values", ".Release", "include \"", "template \""].iter().any(|it| file.contains(it));
    file.contains("{{") && uses_chart() && (in_templates() || is_manifest(file))
}

pub fn parse(file: &Arc<SourceFile>) -> Result<Parsed, SyntaxError> {
    let documents = match is_yaml_template(&file.path) {
        true => templated::parse(&Text::whole(file))?,
        false => yaml::parse(&without_definitions(file), Dialect::GoYaml)?,
    };
    let roots = || documents.iter().map(|document| &document.root);
    let shape = if roots().any(|root| root.get("apiVersion").is_some() && root.get("kind").is_some()) {
        Shape::Manifests
    } else if roots().any(|root| describes_services(file, root)) {
        Shape::Compose
    } else {
        Shape::Values
    };
    Ok(Parsed { file: Arc::clone(file), documents, shape })
}

/// The documents that are no CustomResourceDefinition. An operator's schemas may be most of a repository's YAML, and
/// nothing reads them.
fn other_than_definitions(file: &SourceFile) -> Vec<Range<usize>> {
    let text = &file.text;
    let line_at = |at: usize| opens_line(file, at).then(|| text[at..].split(['\n', '\r']).next()).flatten();
    let is_definition = |&at: &usize| {
        line_at(at).is_some_and(|line| line["kind:".len()..].trim().trim_matches('"') == DEFINITION)
    };
    let definitions: Vec<usize> = file.places_of("kind:").filter(is_definition).collect();
    let separators = file
        .places_of("---")
        .filter(|&at| line_at(at).is_some_and(|line| line.split([' ', '\t']).next() == Some("---")));
    let edges: Vec<usize> = [0].into_iter().chain(separators).chain([text.len()]).collect();
    let documents = edges.windows(2).map(|pair| pair[0]..pair[1]);
    let first_from = |start: usize| definitions.get(definitions.partition_point(|&at| at < start));
    documents.filter(|it| first_from(it.start).is_none_or(|&at| at >= it.end)).collect()
}

fn without_definitions(file: &Arc<SourceFile>) -> Text {
    if !file.contains(DEFINITION) {
        return Text::whole(file);
    }
    let part = |range: Range<usize>| Text::new(&file.text[range.clone()], Span::new(file, range));
    let mut text = part(0..0);
    other_than_definitions(file).into_iter().for_each(|range| text.push(&part(range)));
    text
}

fn has_only_definitions(file: &SourceFile) -> bool {
    let is_empty = |line: &str| line.trim().is_empty() || line.starts_with('#') || line.trim_end() == "---";
    file.contains(DEFINITION)
        && other_than_definitions(file).into_iter().all(|it| file.text[it].split(['\n', '\r']).all(is_empty))
}

/// A chart's values may have a `services` key too, but their `image` is seldom a plain string.
fn describes_services(file: &SourceFile, root: &Node) -> bool {
    let any_runs = |services: &Node| services.entries().iter().any(|(_, service)| stands_alone(service));
    is_named_compose(file)
        && (["services", "include"].iter().any(|key| root.get(key).is_some()) || any_runs(root))
        || root.get("services").is_some_and(any_runs)
}

/// Whether a Compose service says what to run. One that does not only adds to another file's.
pub fn stands_alone(service: &Node) -> bool {
    service.get("image").is_some_and(|image| image.text().is_some())
        || ["build", "extends"].iter().any(|key| service.get(key).is_some())
}
