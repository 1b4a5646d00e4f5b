//! Sorts a unit's YAML files into Compose files, Kubernetes manifests and Helm values, parsing each once.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::{Input, Output, compose, helm, kubernetes};
use crate::model::Declared;
use crate::source::{SourceFile, SyntaxError, Text, Words};
use crate::syntax::yaml::{self, Dialect, Duplicate};

const PRODUCTS: [&str; 6] = ["kafka", "pulsar", "bookkeeper", "bookie", "confluent", "cp-server"];
const JVM_MARKS: [&str; 7] =
    ["-Xm", "-XX:", "JAVA_OPT", "JAVA_TOOL_OPTIONS", "JVM_", "_JAVA_OPTIONS", "SPRING_"];
/// What a file of ours may refer to, though it says nothing of our products itself.
const NEIGHBOURS: [&str; 4] = ["ConfigMap", "configMap", "Secret", "PersistentVolume"];
const TEMPLATE: &str = "it is a Helm template; check what it renders, with \
    `helm template CHART | mqlint check --stdin-filename rendered.yaml -`";

pub struct Parsed {
    pub file: Arc<SourceFile>,
    pub documents: Vec<yaml::Document>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Compose,
    Kubernetes,
    /// Any other YAML, which may be a chart's values.
    Values,
}

pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "yml" || extension == "yaml")
}

fn has_top_level_key(file: &SourceFile, key: &str) -> bool {
    file.lines().any(|line| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')))
}

/// Told without parsing, so that it holds for broken files too.
pub fn is_manifest(file: &SourceFile) -> bool {
    is_yaml(&file.path)
        && has(file, "apiVersion")
        && has_top_level_key(file, "apiVersion")
        && has_top_level_key(file, "kind")
}

fn has(file: &SourceFile, text: &str) -> bool {
    memchr::memmem::find(file.text.as_bytes(), text.as_bytes()).is_some()
}

pub fn names_product(text: &str) -> bool {
    PRODUCTS.iter().any(|word| text.contains(word))
}

fn mentions_us(file: &SourceFile) -> bool {
    static WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(&PRODUCTS, &JVM_MARKS));
    WORDS.any_in(&file.text)
}

/// A Compose file may keep its image and its variables in other files, and values need not name their chart.
fn may_be_ours(input: &Input, file: &Arc<SourceFile>) -> bool {
    mentions_us(file)
        || compose::is_named(&file.path)
        || file.name().contains("values")
        || has(file, "configData")
        || input.declared(file, &Declared::default()).chart.is_some()
}

fn is_template(file: &SourceFile) -> bool {
    let in_templates = || file.path.ancestors().any(|folder| folder.ends_with("templates"));
    let uses_chart = || [".Values", ".Release", "include \"", "template \""].iter().any(|it| has(file, it));
    has(file, "{{") && uses_chart() && (in_templates() || is_manifest(file))
}

fn format(parsed: &Parsed) -> Format {
    let roots = || parsed.documents.iter().map(|document| &document.root);
    if roots().any(|root| root.get("apiVersion").is_some() && root.get("kind").is_some()) {
        Format::Kubernetes
    } else if roots().any(|root| compose::describes_services(&parsed.file, root)) {
        Format::Compose
    } else {
        Format::Values
    }
}

pub fn parse(file: &Arc<SourceFile>) -> Result<Parsed, SyntaxError> {
    let documents = yaml::parse(&Text::whole(file), Dialect::GoYaml)?;
    Ok(Parsed { file: Arc::clone(file), documents })
}

/// Whether a file that does not parse is surely one that we would have judged.
fn is_broken_deployment(file: &SourceFile) -> bool {
    let runs_ours = |line: &str| {
        let line = line.trim_start_matches([' ', '\t', '-']);
        (line.starts_with("image:") || line.starts_with("apiVersion:")) && names_product(line)
    };
    let is_templated = has(file, "{{") || has(file, "{%");
    (is_manifest(file) || has_top_level_key(file, "services")) && !is_templated && file.lines().any(runs_ours)
}

/// Compose refuses a repeated key, wherever it is.
fn repeated_keys(parsed: &Parsed) -> impl Iterator<Item = SyntaxError> {
    parsed.documents.iter().flat_map(|document| &document.duplicates).map(|Duplicate { first, again }| {
        let line = first.span().start().line;
        SyntaxError::new(
            again.span(),
            format!("this key is on line {line} already, and Compose refuses a repeated key"),
        )
    })
}

pub fn read(input: &Input, files: &[Arc<SourceFile>]) -> Output {
    let mut output = Output::default();
    let (templates, files): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_template(file));
    templates.into_iter().for_each(|file| output.skip(file, TEMPLATE));
    let (mut wanted, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| may_be_ours(input, file));
    if wanted.is_empty() {
        return output;
    }
    wanted.extend(others.into_iter().filter(|file| NEIGHBOURS.iter().any(|kind| has(file, kind))));
    wanted.sort_by_key(|file| &file.path);

    let (mut composed, mut manifests, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for parsed in wanted.into_par_iter().map(parse).collect::<Vec<_>>() {
        match parsed {
            Ok(parsed) => match format(&parsed) {
                Format::Compose
                    if repeated_keys(&parsed).next().is_some() && is_broken_deployment(&parsed.file) =>
                {
                    output.errors.extend(repeated_keys(&parsed))
                }
                Format::Compose => composed.push(parsed),
                Format::Kubernetes => manifests.push(parsed),
                Format::Values => values.push(parsed),
            },
            Err(error)
                if error.past_limit
                    || is_broken_deployment(&error.span.file)
                    || helm::is_broken_chart(input, &error.span.file) =>
            {
                output.errors.push(error)
            }
            Err(error) => output.skip(&error.span.file, format!("it is not valid YAML: {}", error.message)),
        }
    }
    output
        .merged(compose::read(input, &composed))
        .merged(kubernetes::read(input, &manifests))
        .merged(helm::read(input, &values))
}
