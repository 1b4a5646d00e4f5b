//! The format of mqlint.toml. docs/configuration.md is its manual.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

use super::ConfigError;
use super::namespace::Namespace;
use crate::knowledge::charts::Chart;
use crate::knowledge::{Level, Page, Product, Version, pages};
use crate::model::{Declared, Facts, Kind};
use crate::source::{SourceFile, normalise, relative};
use crate::spelling::did_you_mean;

/// mqlint.toml. The nearest one at or above a file governs it, and its paths are relative to itself.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "mqlint.toml")]
pub struct ConfigFile {
    /// Files never to check, even when named.
    #[schemars(with = "Vec<String>")]
    exclude: Patterns,
    /// The file of accepted findings, which `check --update-baseline` writes.
    baseline: Option<PathBuf>,
    /// "3.7" means that line's newest patch; "4.0.3" is exact.
    #[schemars(with = "BTreeMap<Product, VersionText>")]
    versions: Versions,
    /// What no config file shows.
    facts: Facts,
    /// Each rule's level.
    rules: BTreeMap<RuleId, RuleLevel>,
    /// Settings for some files only. Later scopes win.
    scope: Vec<Scope>,
    /// Pulsar namespace policies that are kept where mqlint cannot read them.
    namespace: Vec<Namespace>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Scope {
    /// The files that this scope covers; all, if left out.
    #[schemars(with = "Option<Vec<String>>")]
    files: Option<Patterns>,
    /// Only components whose name matches this pattern.
    #[schemars(with = "Option<String>")]
    component: Option<Patterns>,
    /// Read the files as this kind, where recognition needs help.
    kind: Option<Kind>,
    /// Read the files as values for this Helm chart.
    chart: Option<Chart>,
    /// Files with one deployment name are judged together.
    deployment: Option<String>,
    #[schemars(with = "BTreeMap<Product, VersionText>")]
    versions: Versions,
    facts: Facts,
    rules: BTreeMap<RuleId, RuleLevel>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum RuleLevel {
    Error,
    Warning,
    Note,
    Off,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct RuleId(String);

impl TryFrom<String> for RuleId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        Page::find(&id).map(|_| Self(id))
    }
}

impl JsonSchema for RuleId {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "RuleId".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "enum": pages::ALL.iter().map(|page| page.id).collect::<Vec<_>>() })
    }
}

/// A fraction is refused, since TOML would read 2.10 as 2.1.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a version in quotes, such as \"2.10\"")]
enum VersionText {
    Text(String),
    Whole(u16),
}

#[derive(Default, Deserialize)]
#[serde(try_from = "BTreeMap<Product, VersionText>")]
struct Versions(BTreeMap<Product, Version>);

impl TryFrom<BTreeMap<Product, VersionText>> for Versions {
    type Error = String;

    fn try_from(written: BTreeMap<Product, VersionText>) -> Result<Self, String> {
        let parse = |(product, text): (Product, VersionText)| {
            let version = match text {
                VersionText::Text(text) => product.parse_version(&text),
                VersionText::Whole(number) => product.parse_version(&number.to_string()),
            };
            Ok((product, version.map_err(|cause| format!("{}: {cause}", product.id()))?))
        };
        written.into_iter().map(parse).collect::<Result<_, _>>().map(Self)
    }
}

/// One glob or a list of them. As in .gitignore, one with no inner `/` matches at any depth, and a folder covers its files.
#[derive(Default)]
struct Patterns(GlobSet);

impl<'de> Deserialize<'de> for Patterns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a pattern or a list of patterns")]
        enum Written {
            One(String),
            Many(Vec<String>),
        }
        let patterns = match Written::deserialize(deserializer)? {
            Written::One(pattern) => vec![pattern],
            Written::Many(patterns) => patterns,
        };
        let mut set = GlobSetBuilder::new();
        for pattern in &patterns {
            let pattern = pattern.trim_end_matches('/');
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            for glob in [format!("{anywhere}{pattern}"), format!("{anywhere}{pattern}/**")] {
                set.add(GlobBuilder::new(&glob).literal_separator(true).build().map_err(de::Error::custom)?);
            }
        }
        set.build().map(Self).map_err(de::Error::custom)
    }
}

pub struct Config {
    pub folder: PathBuf,
    pub source: Arc<SourceFile>,
    file: ConfigFile,
}

impl Config {
    pub fn parse(source: &Arc<SourceFile>) -> Result<Self, ConfigError> {
        let file = toml::from_str(&source.text).map_err(|error| {
            let written = error.span().and_then(|span| source.text.get(span)).unwrap_or_default();
            let bare = written.trim_matches(['"', '\'']).parse::<toml::Value>();
            let is_quoted = error.message().starts_with("invalid type: string") && bare.is_ok();
            ConfigError {
                path: source.path.clone(),
                line: error.span().map(|span| source.line_of(span.start) + 1),
                message: with_suggestion(error.message())
                    + if is_quoted { "; write it without quotes" } else { "" },
            }
        })?;
        Ok(Self { folder: source.folder().to_owned(), source: Arc::clone(source), file })
    }

    pub fn baseline(&self) -> Option<PathBuf> {
        self.file.baseline.as_ref().map(|path| normalise(&self.folder.join(path)))
    }

    pub fn namespaces(&self) -> &[Namespace] {
        &self.file.namespace
    }

    pub fn excludes(&self, path: &Path) -> bool {
        !self.file.exclude.0.is_empty() && self.file.exclude.0.is_match(relative(path, &self.folder))
    }

    /// Whether a scope gives this file a kind, so that it is read whatever its name.
    pub fn forces_kind(&self, path: &Path) -> bool {
        self.file.scope.iter().any(|scope| scope.kind.is_some() && self.covers(scope, &[path], None))
    }

    /// Whether files in different folders may be judged together.
    pub fn has_deployments(&self) -> bool {
        self.file.scope.iter().any(|scope| scope.deployment.is_some())
    }

    fn covers(&self, scope: &Scope, paths: &[&Path], component: Option<&str>) -> bool {
        let has_file =
            |files: &Patterns| paths.iter().any(|path| files.0.is_match(relative(path, &self.folder)));
        let has_name = |names: &Patterns| component.is_some_and(|name| names.0.is_match(name));
        scope.files.as_ref().is_none_or(has_file) && scope.component.as_ref().is_none_or(has_name)
    }

    /// The top level, then what the repository shows, then the scopes.
    pub fn declared(&self, paths: &[&Path], component: Option<&str>, found: &Declared) -> Declared {
        let layer = |versions: &Versions, facts: &Facts| Declared {
            versions: versions.0.clone(),
            facts: facts.clone(),
            ..Declared::default()
        };
        let mut declared = layer(&self.file.versions, &self.file.facts);
        declared.overlay(found);
        for scope in self.file.scope.iter().filter(|scope| self.covers(scope, paths, component)) {
            let (kind, chart, deployment) = (scope.kind, scope.chart, scope.deployment.clone());
            declared.overlay(&Declared { kind, chart, deployment, ..layer(&scope.versions, &scope.facts) });
        }
        declared
    }

    /// The levels that the user chose, by rule id; `None` is off.
    pub fn levels(&self, paths: &[&Path], component: Option<&str>) -> BTreeMap<&str, Option<Level>> {
        let scopes = self.file.scope.iter().filter(|scope| self.covers(scope, paths, component));
        let chosen = self.file.rules.iter().chain(scopes.flat_map(|scope| &scope.rules));
        let level = |level: &RuleLevel| match level {
            RuleLevel::Error => Some(Level::Error),
            RuleLevel::Warning => Some(Level::Warning),
            RuleLevel::Note => Some(Level::Note),
            RuleLevel::Off => None,
        };
        chosen.map(|(id, chosen)| (id.0.as_str(), level(chosen))).collect()
    }
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a suggestion, where one is near.
pub(super) fn with_suggestion(message: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    let unknown = message.starts_with("unknown field") || message.starts_with("unknown variant");
    match names.next().filter(|_| unknown).map(|typed| (typed, did_you_mean(typed, names))) {
        Some((typed, suggestion)) if !suggestion.is_empty() => format!("unknown name `{typed}`{suggestion}"),
        _ => message.trim().to_owned(),
    }
}
