//! Frontends: each recognises one kind of file and reads it into components, as its real consumer would.

mod build;
mod compose;
mod conf;
mod container;
mod deployment;
mod encoding;
mod helm;
mod java;
mod jvm;
mod kubernetes;
mod policies;
mod spring;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

pub use self::encoding::{Misread, misread};
pub use self::java::{drop_lone_listeners, passes_over, wants as is_source};
pub use self::spring::Bystander;
use crate::model::{Component, Declared};
use crate::source::limits::Limits;
use crate::source::{ReadError, SourceFile, Span, SyntaxError, Text, Tree, normalise};
use crate::syntax::template;

/// What the user declares for some files, laid over and under what the repository shows.
pub trait Declarations: Sync {
    fn declared(&self, files: &[Arc<SourceFile>], component: Option<&str>, found: &Declared) -> Declared;
}

/// What frontends may consult beyond the files that they are handed.
pub struct Input<'a> {
    pub tree: &'a dyn Tree,
    /// The project's folder.
    pub root: &'a Path,
    /// The Spring profiles that the user activated, in order.
    pub profiles: &'a [String],
    pub declarations: &'a dyn Declarations,
    pub limits: Arc<Limits>,
    /// The source files that need no second reading, by path.
    pub bystanders: &'a HashMap<&'a OsStr, Bystander>,
}

impl Input<'_> {
    /// The versions, facts and forced kind for a file. `found` is what the repository shows.
    pub fn declared(&self, file: &Arc<SourceFile>, found: &Declared) -> Declared {
        self.declarations.declared(std::slice::from_ref(file), None, found)
    }

    /// Reads a file that another refers to. A reference may not lead out of the project.
    pub fn follow(
        &self,
        from: &SourceFile,
        reference: impl AsRef<Path>,
    ) -> Result<Arc<SourceFile>, ReadError> {
        let path = normalise(&from.folder().join(reference));
        let bound = if from.path.starts_with(self.root) { self.root } else { from.folder() };
        if !path.starts_with(bound) {
            return Err(ReadError::Outside);
        }
        let file = self.read(&path);
        if matches!(file, Ok(_) | Err(ReadError::TooLarge)) {
            self.limits.record().referrers.entry(path).or_default().insert(from.path.clone());
        }
        file
    }

    /// Follows a reference that stands for the file's text, within what `from` may expand to.
    pub fn include(&self, from: &SourceFile, reference: impl AsRef<Path>) -> Option<Arc<SourceFile>> {
        if self.limits.record().passed.contains_key(&from.path) {
            return None;
        }
        self.follow(from, reference).ok().filter(|file| self.limits.affords(from, &Text::whole(file)))
    }

    /// Reads a file that matters by its place, such as a pom.
    pub fn read(&self, path: &Path) -> Result<Arc<SourceFile>, ReadError> {
        let file = self.tree.read(path);
        if let Err(error @ ReadError::TooLarge) = &file {
            self.limits.refuse(path, error.to_string());
        }
        file
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: String,
}

#[derive(Default)]
pub struct Output {
    pub components: Vec<Component>,
    /// Only for files that are ours.
    pub errors: Vec<SyntaxError>,
    /// Files that we recognise and do not judge. The reason is shown if the user names the file.
    pub skipped: Vec<Skipped>,
    /// Files that a container reads. They are judged there, and not again as bare files.
    pub absorbed: Vec<PathBuf>,
    /// The names of services that exist only to be extended, and so are judged where that is done.
    pub templates: Vec<Span>,
}

impl Output {
    pub fn skip(&mut self, file: &SourceFile, reason: impl Into<String>) {
        self.skipped.push(Skipped { path: file.path.clone(), reason: reason.into() });
    }

    pub fn merged(mut self, other: Output) -> Output {
        self.components.extend(other.components);
        self.errors.extend(other.errors);
        self.skipped.extend(other.skipped);
        self.absorbed.extend(other.absorbed);
        self.templates.extend(other.templates);
        self
    }

    /// For the output of all units together: drops what is judged as a part of something else.
    pub fn without_repeats(mut self) -> Output {
        let absorbed: HashSet<&PathBuf> = self.absorbed.iter().collect();
        let process = |name: &Span| container::process(name, name.text());
        let templates: HashSet<String> = self.templates.iter().map(process).collect();
        self.components.retain(|component| match &component.process {
            Some(process) => !templates.contains(process),
            None => !absorbed.contains(&component.anchor.file.path),
        });
        self
    }

    /// A template that writes its own structure need not parse until it is rendered, so it is skipped.
    pub fn excusing_templates(mut self) -> Output {
        let mut verdicts: HashMap<PathBuf, bool> = HashMap::new();
        let is_template = |error: &mut SyntaxError| {
            let file = &error.span.file;
            !error.past_limit
                && *verdicts.entry(file.path.clone()).or_insert_with(|| template::shapes_the_text(&file.text))
        };
        for error in self.errors.extract_if(.., is_template).collect::<Vec<_>>() {
            self.skip(&error.span.file, "it is a template that does not parse until it is rendered");
        }
        self
    }
}

/// Whether a file of this name may be ours. Content decides the rest.
pub fn wants(path: &Path) -> bool {
    java::wants(path) || spring::wants(path) || conf::wants(path) || jvm::wants(path)
}

/// The folder whose files are read together with this one: its Spring module, else its own folder.
pub fn unit(path: &Path) -> &Path {
    spring::module(path).or_else(|| path.parent()).unwrap_or(path)
}

/// The folders, other than their own, that may hold the rest of some files' units.
pub fn neighbouring_folders<'p>(paths: impl Iterator<Item = &'p PathBuf>) -> Vec<PathBuf> {
    let modules: HashSet<_> =
        paths.filter_map(|path| spring::module(path).or_else(|| java::module(path))).collect();
    modules.into_iter().flat_map(spring::config_folders).collect()
}

/// Whether a file of this name may deploy files of other folders, and so change what they mean.
pub fn may_mount_files(path: &Path) -> bool {
    deployment::is_yaml(path) && spring::module(path).is_none()
}

/// Reads the files of one unit, which are sorted by path.
pub fn read(input: &Input, files: &[Arc<SourceFile>]) -> Output {
    let kinds =
        files.iter().filter_map(|file| Some((&file.path, input.declared(file, &Declared::default()).kind?)));
    let kinds: BTreeMap<_, _> = kinds.collect();
    let forced = |file: &Arc<SourceFile>| kinds.get(&file.path).copied();
    let (java_files, others): (Vec<_>, Vec<_>) = files.iter().cloned().partition(|it| java::wants(&it.path));
    let policies =
        files.iter().map(|file| policies::read(file, forced(file))).fold(Output::default(), Output::merged);
    let (spring_files, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|file| spring::claims(file, forced(file)));
    let (yaml_files, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|file| deployment::is_yaml(&file.path) && forced(file).is_none());
    let (jvm_files, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|file| jvm::claims(file, forced(file)));
    let confs = others.par_iter().map(|file| conf::read(input, file, forced(file)));
    let code = java_files.par_iter().map(|file| java::read(input, file));
    let confs = confs.chain(code).reduce(Output::default, Output::merged);
    let deployed = deployment::read(input, &yaml_files);
    spring::read(input, &spring_files)
        .merged(jvm::read(input, &jvm_files))
        .merged(confs)
        .merged(policies)
        .merged(deployed)
}
