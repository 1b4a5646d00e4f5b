//! A component: one consumer, broker, bookie or JVM, with everything that configures it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::code::CodeUse;
use super::deployed::Deployed;
use super::{
    Assignment, Cause, ClusterRef, Declared, Facts, Form, Gap, Gaps, Notation, Placement, Remark, RemarkKind,
    Setting, VersionInForce,
};
use crate::knowledge::{Implementation, Kind, Product};
use crate::source::{SourceFile, Span};

#[derive(Clone)]
pub struct Component {
    pub kind: Kind,
    pub implementation: Implementation,
    /// The library that code outside the JVM makes it with, which may be a binding of its kind's product.
    pub library: Option<Product>,
    /// What the user calls it: a group id, a cluster, a service or the file's stem.
    pub name: String,
    pub profile: Option<String>,
    /// Where the profile is only named after a file of values, that file. Renaming it changes nothing that runs.
    pub profile_file: Option<Arc<SourceFile>>,
    /// Where a finding points when none of its settings is written.
    pub anchor: Span,
    /// The user's files that configure it, the anchor's first.
    pub files: Vec<Arc<SourceFile>>,
    /// By upstream name, in the order first assigned.
    pub settings: IndexMap<String, Setting>,
    pub remarks: Vec<Remark>,
    /// How to write a key that is not set yet.
    pub notation: Arc<dyn Notation>,
    /// What else may set its keys. Until a container shows the rest, that is at least its launcher.
    pub gaps: Gaps,
    /// Components with one group (a folder, a Spring module) are judged together.
    pub group: PathBuf,
    pub cluster: Option<ClusterRef>,
    /// Names the process, within the group, where it is known what runs in one.
    pub process: Option<String>,
    /// How many copies of the process run with this same config, where a deployment file says.
    pub replicas: Option<u32>,
    /// The container that it runs in, where a deployment file shows one.
    pub placement: Option<Placement>,
    /// For an application of the project, the workload that runs it.
    pub workload: Option<Workload>,
    /// The keys that its image exits on, which are never advised.
    pub refused_keys: Vec<String>,
    pub code: Option<Arc<CodeUse>>,
    pub deployed: Option<Arc<Deployed>>,
    /// For a JVM, the server that it runs.
    pub runs: Option<Kind>,
    /// For a JVM, that the scripts of Kafka, Pulsar or BookKeeper start it.
    pub has_product_launcher: bool,
    /// The reason to take this for development, as in "standalone.conf".
    pub development: Option<String>,
    /// Versions and facts. A product puts in what the repository shows, and what the user declared is laid over it.
    pub declared: Declared,
    /// Set by [`World::new`](super::World::new), as is `versions`, where a product may leave its guesses.
    pub id: String,
    pub versions: BTreeMap<Product, VersionInForce>,
}

/// The same application may run elsewhere too, so a workload's environment holds only for what its own files cause.
#[derive(Clone)]
pub struct Workload {
    /// The files that describe it, the one that names it first.
    pub files: Vec<Arc<SourceFile>>,
    /// The reason to take it for development.
    pub development: Option<String>,
}

impl Workload {
    /// The reason, if a place is in its files and it is for development.
    pub fn development_at(&self, span: &Span) -> Option<&String> {
        self.development.as_ref().filter(|_| self.files.iter().any(|file| file.path == span.file.path))
    }
}

impl Component {
    pub fn new(kind: Kind, name: impl Into<String>, anchor: Span, notation: Arc<dyn Notation>) -> Self {
        let mut gaps = Gaps::default();
        gaps.push(Cause::Launcher.at(anchor.clone()));
        Self {
            kind,
            implementation: kind.usual_implementation(),
            library: None,
            name: name.into(),
            profile: None,
            profile_file: None,
            files: vec![Arc::clone(&anchor.file)],
            group: anchor.file.folder().to_owned(),
            anchor,
            settings: IndexMap::new(),
            remarks: Vec::new(),
            notation,
            gaps,
            cluster: None,
            process: None,
            replicas: None,
            placement: None,
            workload: None,
            refused_keys: Vec::new(),
            code: None,
            deployed: None,
            runs: None,
            has_product_launcher: false,
            development: None,
            declared: Declared::default(),
            id: String::new(),
            versions: BTreeMap::new(),
        }
    }

    /// Makes this a part of `host`'s process, with its files, profile and doubts.
    pub fn run_with(&mut self, host: &Component) {
        host.files.iter().for_each(|file| self.add_file(file));
        self.profile.clone_from(&host.profile);
        self.group.clone_from(&host.group);
        self.process.clone_from(&host.process);
        self.replicas = host.replicas;
        self.workload.clone_from(&host.workload);
        self.placement.clone_from(&host.placement);
        self.gaps.clone_from(&host.gaps);
        self.development.clone_from(&host.development);
        self.declared = host.declared.clone();
    }

    /// Adds an assignment that beats every earlier one to its key.
    pub fn assign(&mut self, assignment: impl Into<Arc<Assignment>>) {
        let assignment = assignment.into();
        self.add_file(&assignment.key_span.file);
        match self.settings.get_mut(&assignment.key) {
            Some(setting) => setting.override_with(assignment),
            None => _ = self.settings.insert(assignment.key.clone(), Setting::new(assignment)),
        }
    }

    /// Records that something unseen may set the keys that are unset.
    pub fn add_gap(&mut self, cause: Cause) {
        self.gaps.push(cause.at(self.anchor.clone()));
    }

    /// The same, where it may replace the written values too.
    pub fn add_gap_over_all(&mut self, cause: Cause) {
        if let Some(doubt) = cause.doubt() {
            self.settings.values_mut().for_each(|setting| setting.doubt(&doubt));
        }
        self.add_gap(cause);
    }

    /// Records that these keys get their values at `span`, where we cannot read them.
    pub fn hide(&mut self, keys: Vec<String>, cause: Cause, span: Span) {
        self.settings.retain(|key, _| !keys.contains(key));
        self.gaps.push(Gap { cause, span, keys: Some(keys) });
    }

    /// Whether the key gets a value, seen or not.
    pub fn has(&self, key: &str) -> bool {
        self.settings.contains_key(key) || self.gaps.hiding(key).is_some()
    }

    pub fn remark(&mut self, about: &Arc<Assignment>, kind: RemarkKind) {
        self.add_file(&about.key_span.file);
        self.remarks.push(Remark { about: Arc::clone(about), kind });
    }

    pub fn add_file(&mut self, file: &Arc<SourceFile>) {
        // Paths are normalised, and comparing them part by part is slow.
        if !file.builtin && !self.files.iter().any(|known| known.path.as_os_str() == file.path.as_os_str()) {
            self.files.push(Arc::clone(file));
        }
    }

    pub fn winner(&self, key: &str) -> Option<&Arc<Assignment>> {
        self.settings.get(key).map(Setting::winner)
    }

    /// Its own name for one of the Java client's keys.
    pub fn own_key<'k>(&self, key: &'k str) -> &'k str {
        self.kind.library().and_then(|it| it.concept(key)).map_or(key, |it| it.key())
    }

    /// The winning assignments that the user wrote.
    pub fn written(&self) -> impl Iterator<Item = &Arc<Assignment>> {
        self.settings.values().map(Setting::winner).filter(|assignment| !assignment.is_builtin())
    }

    /// The text that would give `key` this value, in the style of the line that sets it now.
    pub fn spell(&self, key: &str, value: &str) -> String {
        match self.winner(key).filter(|assignment| !assignment.is_builtin()) {
            Some(existing) => {
                let line = existing
                    .source
                    .as_ref()
                    .filter(|it| it.notation.form() != Form::Fixed)
                    .unwrap_or(existing);
                line.notation.spell(key, Some(line.written()), value)
            }
            None => self.notation.spell(key, None, value),
        }
    }

    pub fn facts(&self) -> &Facts {
        &self.declared.facts
    }
}
