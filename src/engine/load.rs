//! Reads the files, unit by unit and in parallel, into components.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::iter::Either;
use rayon::prelude::*;

use super::Request;
use super::policy::Policy;
use crate::frontend::{self, Bystander, Declarations, Input, Output, Skipped};
use crate::model::Component;
use crate::source::limits::{self, Limits, MAX_SETTING_BYTES};
use crate::source::{Confined, ReadError, SourceFile, SyntaxError, Tree};

pub struct Loaded {
    pub components: Vec<Component>,
    pub errors: Vec<SyntaxError>,
    pub skipped: Vec<Skipped>,
    pub refused: Vec<Skipped>,
}

pub fn load<'a>(tree: &Confined, request: &'a Request, policy: &Policy) -> Loaded {
    // Most of a tree is source that says nothing of Kafka. It is read once, here, and joins no unit.
    let sort = |path: &'a Path| {
        let source = frontend::is_source(path).then(|| read(tree, path).ok()).flatten();
        match source.and_then(|file| Bystander::of(&file)) {
            Some(bystander) => Either::Left((path.as_os_str(), bystander)),
            None => Either::Right((frontend::unit(path), path)),
        }
    };
    let wanted = request.files.par_iter().map(PathBuf::as_path).filter(|path| policy.reads(path));
    let (bystanders, others): (HashMap<_, _>, Vec<_>) = wanted.partition_map(sort);
    let mut units: HashMap<&OsStr, Vec<&Path>> = HashMap::new();
    for (unit, path) in others {
        units.entry(unit.as_os_str()).or_default().push(path);
    }
    let mut units: Vec<_> = units.into_iter().collect();
    units.par_sort_unstable_by_key(|(unit, _)| Path::new(*unit));
    let input = Input {
        tree,
        root: &request.root,
        profiles: &request.profiles,
        declarations: policy,
        limits: Default::default(),
        bystanders: &bystanders,
    };
    let (outputs, unread): (Vec<_>, Vec<_>) =
        units.into_par_iter().map(|(_, paths)| read_unit(tree, &input, paths)).unzip();
    let Output { mut components, errors, skipped, .. } =
        outputs.into_iter().fold(Output::default(), Output::merged).without_repeats().excusing_templates();
    let (past_limit, errors) = past_limits(&input.limits, request, &mut components, errors);
    frontend::drop_lone_listeners(&mut components);
    components
        .par_iter_mut()
        .for_each(|it| it.declared = policy.declared(&it.files, Some(&it.name), &it.declared));
    components.extend(super::namespaces::declared(policy, &components));

    let unread = unread.into_iter().flatten().filter(|it| request.in_focus(&it.path)).chain(past_limit);
    let (refused, mut listed): (Vec<_>, Vec<_>) = unread.partition(|it| request.named.contains(&it.path));
    let mut loaded = Loaded { components, errors, skipped: Vec::new(), refused };
    listed.extend(not_understood(&loaded, &skipped, request, policy));
    listed.sort();
    listed.dedup();
    loaded.skipped = listed;
    loaded
}

/// Drops the components of the files that are past a limit. Gives those that the request is about, and the other errors.
fn past_limits(
    limits: &Limits,
    request: &Request,
    components: &mut Vec<Component>,
    errors: Vec<SyntaxError>,
) -> (Vec<Skipped>, Vec<SyntaxError>) {
    let (past_limit, errors): (Vec<_>, Vec<_>) = errors.into_iter().partition(|error| error.past_limit);
    past_limit.into_iter().for_each(|error| limits.refuse(&error.span.file.path, error.message));
    components.retain(|component| {
        let mut all = component.settings.values().flat_map(|it| it.shadowed().iter().chain([it.winner()]));
        let long = all.find(|it| it.key.len().max(it.value.len()) > MAX_SETTING_BYTES);
        long.inspect(|it| limits.refuse(&it.key_span.file.path, limits::too_long_a_setting())).is_none()
    });
    let record = limits.record();
    components.retain(|it| !record.passed.contains_key(&it.anchor.file.path));
    let matters = |path: &PathBuf| {
        record.referrers.get(path).into_iter().flatten().chain([path]).any(|it| request.in_focus(it))
    };
    let passed = record.passed.iter().filter(|(path, _)| matters(path));
    (passed.map(|(path, reason)| Skipped { path: path.clone(), reason: reason.clone() }).collect(), errors)
}

/// A walk follows no link, so what it found is read with no check.
fn read(tree: &Confined, path: &Path) -> Result<Arc<SourceFile>, ReadError> {
    if tree.given.contains(path) { tree.read(path) } else { tree.tree.read(path) }
}

/// What the frontends make of one unit, and the files that could not be read.
fn read_unit(tree: &Confined, input: &Input, mut paths: Vec<&Path>) -> (Output, Vec<Skipped>) {
    paths.sort();
    paths.dedup();
    let (mut files, mut unread) = (Vec::new(), Vec::new());
    for path in paths {
        match read(tree, path) {
            Ok(file) if frontend::passes_over(&file) => {}
            Ok(file) => files.push(file),
            Err(ReadError::Missing) => {}
            Err(error) => unread.push(Skipped { path: path.to_owned(), reason: error.to_string() }),
        }
    }
    (frontend::read(input, &files), unread)
}

/// The named files that gave nothing, each with its reason.
fn not_understood(loaded: &Loaded, reasons: &[Skipped], request: &Request, policy: &Policy) -> Vec<Skipped> {
    if request.named.is_empty() {
        return Vec::new();
    }
    let files =
        loaded.components.iter().flat_map(|it| &it.files).chain(loaded.errors.iter().map(|it| &it.span.file));
    let accounted: HashSet<&PathBuf> =
        files.map(|file| &file.path).chain(loaded.refused.iter().map(|it| &it.path)).collect();
    let reasons: BTreeMap<_, _> = reasons.iter().map(|it| (&it.path, it.reason.as_str())).collect();
    let skipped = |path: &PathBuf| {
        let reason = match reasons.get(path) {
            _ if policy.excludes(path) => "excluded by mqlint.toml".to_owned(),
            // No kind would help with a chart's files, whose reason gives the way to check them.
            Some(reason) if reason.contains("helm template") => (*reason).to_owned(),
            known => format!(
                "{}; to read it as one kind, pass `--assume kind=KIND`, such as kafka-consumer",
                known
                    .unwrap_or(&"no Kafka, Spring Kafka, Pulsar, BookKeeper or JVM settings were recognised")
            ),
        };
        Skipped { path: path.clone(), reason }
    };
    request.named.iter().filter(|path| !accounted.contains(path)).map(skipped).collect()
}
