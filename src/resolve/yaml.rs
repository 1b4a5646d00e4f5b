//! Hands each folder's YAML files to Compose, Kubernetes or Helm, and reports those of ours that do not parse.

use std::collections::HashSet;
use std::path::Path;

use rayon::prelude::*;

use super::container::Container;
use super::deployment::{Deployment, Origin};
use super::helm::gitops::{self, Releases, Repositories};
use super::input::Input;
use super::kubernetes::embedded::Embedded;
use super::kubernetes::strimzi::Strimzi;
use super::kustomize::{self, Overlay};
use super::notes::Notes;
use super::runs::Targets;
use super::{compose, helm, kubernetes};
use crate::formats::summary::Summary;
use crate::formats::summary::yaml::{Parsed, Shape, Yaml};
use crate::formats::yaml::{
    has_top_level_key, is_kustomization, is_manifest, is_yaml_template, may_be_referred_to, names_product,
};
use crate::source::{SourceFile, SyntaxError};
use crate::syntax::yaml::Duplicate;

#[derive(Default)]
pub struct Found<'a> {
    pub deployments: Vec<Deployment<Container>>,
    pub strimzi: Strimzi<'a>,
    /// The operators' resources of each Kustomize overlay.
    pub overlays: Vec<(Overlay, Strimzi<'a>)>,
    pub embedded: Vec<Embedded<'a>>,
    pub notes: Notes,
    releases: Vec<Releases>,
}

/// `files` are sorted by folder.
pub fn read<'a>(input: &'a Input<'a>, files: &[(&Path, &'a Summary)], targets: &Targets) -> Found<'a> {
    let all =
        files.iter().filter_map(|(_, it)| if let Summary::Yaml(yaml) = it { Some(&**yaml) } else { None });
    let mut all: Vec<(&Yaml, bool)> =
        all.map(|it| (it, it.may_be_ours || targets.may_run_in(&it.file))).collect();
    drop_filled_templates(&mut all);
    let repositories = Repositories::new(&all);
    let (mut built, rendered) = (kustomize::build(input, &all), helm::render::all(input));
    built.used.extend(rendered.used);
    built.overlays.extend(rendered.overlays);
    let parts = all.iter().filter(|(yaml, _)| built.used.contains(&yaml.file.path));
    let broken =
        parts.filter_map(|(yaml, _)| yaml.parsed().err().filter(|_| is_broken_deployment(&yaml.file)));
    let broken: Vec<SyntaxError> = broken.cloned().collect();
    all.retain(|(yaml, _)| !built.used.contains(&yaml.file.path));
    let folders = all.par_chunk_by(|one, other| one.0.file.folder() == other.0.file.folder());
    let mut found = Found::default();
    found.notes.errors = broken;
    found.notes.renderings = rendered.outcomes;
    for (overlay, objects) in &built.overlays {
        found.releases.push(gitops::read(input, objects, Some(overlay), &repositories, &mut found.notes));
    }
    for folder in folders.map(|files| read_folder(input, files, &repositories)).collect::<Vec<_>>() {
        found.deployments.extend(folder.deployments);
        found.strimzi.append(folder.strimzi);
        found.embedded.extend(folder.embedded);
        found.notes.append(folder.notes);
        found.releases.extend(folder.releases);
    }
    let read =
        |(overlay, objects): (Overlay, Vec<_>)| (kubernetes::read(input, &objects, Some(&overlay)), overlay);
    for (folder, overlay) in built.overlays.into_par_iter().map(read).collect::<Vec<_>>() {
        found.deployments.extend(folder.deployments);
        found.embedded.extend(folder.embedded);
        found.overlays.push((overlay, folder.strimzi));
    }
    add_releases(&mut found);
    compose::drop_merged(&mut found.deployments);
    found.strimzi.join_folders();
    found
}

/// A template that lies beside its result is judged there.
fn drop_filled_templates(all: &mut Vec<(&Yaml, bool)>) {
    if all.iter().any(|(yaml, _)| is_yaml_template(&yaml.file.path)) {
        let paths: HashSet<&Path> = all.iter().map(|&(yaml, _)| yaml.file.path.as_path()).collect();
        all.retain(|(Yaml { file, .. }, _)| {
            !(is_yaml_template(&file.path) && paths.contains(file.path.with_extension("").as_path()))
        });
    }
}

/// They take the place of the values files that they use.
fn add_releases(found: &mut Found) {
    let releases = std::mem::take(&mut found.releases);
    let used: HashSet<&Path> = releases.iter().flat_map(|it| &it.used).map(|it| it.as_path()).collect();
    found.deployments.retain(|it| {
        !(matches!(it.origin, Origin::Chart(_)) && it.group.ancestors().any(|path| used.contains(path)))
    });
    found.deployments.extend(releases.into_iter().flat_map(|it| it.deployments));
}

/// Each file comes with whether it matters for its own sake.
fn read_folder<'a>(input: &Input, files: &[(&'a Yaml, bool)], repositories: &Repositories<'a>) -> Found<'a> {
    let mut notes = Notes::default();
    if !files.iter().any(|(_, matters)| *matters) {
        return Found::default();
    }
    let wanted = files
        .par_iter()
        .filter(|(yaml, matters)| *matters || may_be_referred_to(&yaml.file) || is_broken_overlay(yaml));
    let (mut composed, mut manifests, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for parsed in wanted.map(|(yaml, _)| yaml.parsed()).collect::<Vec<_>>() {
        match parsed {
            Ok(parsed) => match parsed.shape {
                Shape::Compose
                    if repeated_keys(parsed).next().is_some() && is_broken_deployment(&parsed.file) =>
                {
                    notes.errors.extend(repeated_keys(parsed))
                }
                Shape::Compose => composed.push(parsed),
                Shape::Manifests => manifests.push(parsed),
                Shape::Values => values.push(parsed),
            },
            Err(error) if !error.past_limit && is_yaml_template(&error.span.file.path) => {
                notes.skip(&error.span.file, "it is a template that does not parse until it is rendered")
            }
            Err(error)
                if error.past_limit
                    || is_broken_deployment(&error.span.file)
                    || is_kustomization(&error.span.file)
                    || helm::is_broken_chart(input, error) =>
            {
                notes.errors.push(error.clone())
            }
            Err(error) if is_templated(&error.span.file) => {
                notes.skip(&error.span.file, format!("it is not valid YAML: {}", error.message))
            }
            Err(error) => notes.unparsed(error),
        }
    }
    let kubernetes::Folder { deployments: pods, strimzi, embedded } =
        kubernetes::read(input, &manifests, None);
    let mut deployments = compose::read(input, &composed);
    deployments.extend(pods);
    deployments.extend(helm::read(input, &values, &mut notes));
    let releases = vec![gitops::read(input, &manifests, None, repositories, &mut notes)];
    Found { deployments, strimzi, embedded, notes, releases, ..Found::default() }
}

fn is_broken_overlay(yaml: &Yaml) -> bool {
    is_kustomization(&yaml.file) && yaml.parsed().is_err()
}

/// Whether a file that does not parse is surely one that we would have judged.
fn is_broken_deployment(file: &SourceFile) -> bool {
    let runs_ours = |line: &str| {
        let line = line.trim_start_matches([' ', '\t', '-']);
        (line.starts_with("image:") || line.starts_with("apiVersion:")) && names_product(line)
            || [
                "SPRING_KAFKA_",
                "name: SPRING_KAFKA_",
                "SPRING_PULSAR_",
                "server.properties:",
                "bookkeeper.conf:",
            ]
            .iter()
            .any(|it| line.starts_with(it))
    };
    (is_manifest(file) || has_top_level_key(file, "services"))
        && !is_templated(file)
        && file.lines().any(runs_ours)
}

fn is_templated(file: &SourceFile) -> bool {
    file.contains("{{") || file.contains("{%")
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
