//! What the user declared, from every source in its order: what to read, what to assume, and at what level to report.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, RwLock};

use super::Request;
use crate::config::comments::{self, Comments};
use crate::config::{self, Config, ConfigError, Configs, HouseRule};
use crate::formats;
use crate::knowledge::Level;
use crate::model::{Component, Declared};
use crate::resolve::Declarations;
use crate::rules::{Finding, Rule};
use crate::source::{SourceFile, Tree};

pub struct UserConfig<'a> {
    request: &'a Request,
    pub configs: Configs,
    comments: RwLock<HashMap<OsString, Arc<Comments>>>,
}

/// What the user chose for one component.
#[derive(Default)]
pub struct Choices<'a> {
    pub levels: Levels<'a>,
    pub house_rules: Vec<&'a Rule>,
    /// The ids of the rules that the policy demands.
    pub of_policy: HashSet<&'a str>,
}

/// The levels that the user chose for one component, by rule id; `None` is off.
pub type Levels<'a> = BTreeMap<&'a str, Option<Level>>;

impl<'a> UserConfig<'a> {
    pub fn load(tree: &dyn Tree, request: &'a Request) -> Result<Self, ConfigError> {
        let governed = |path: &Path| {
            formats::wants(path) || path.ends_with(config::FILE_NAME) || request.named.contains(path)
        };
        let mut folders = HashSet::new();
        for (path, folder) in request.files.iter().filter_map(|path| Some((path, path.parent()?.as_os_str())))
        {
            if !folders.contains(folder) && governed(path) {
                folders.insert(folder);
            }
        }
        let folders = folders.into_iter().map(Path::new).chain(request.focus.iter().map(PathBuf::as_path));
        let matters = |folder: &Path| {
            request.in_focus(folder) || request.focus.iter().any(|path| path.starts_with(folder))
        };
        let configs = request.configs(tree, folders, matters)?;
        for config in configs.all().into_iter().filter(|it| matters(&it.folder) || request.config.is_some()) {
            config.check_house_ids(request.policy.as_deref())?;
        }
        Ok(Self { request, configs, comments: RwLock::default() })
    }

    /// Whether the project has a config, or an `assume` comment in a file that was read so far.
    pub fn has_declarations(&self) -> bool {
        let comments = self.comments.read().expect("no panic holds the lock");
        !self.configs.all().is_empty() || comments.values().any(|it| it.assumes)
    }

    pub fn is_for_policy_alone(&self) -> bool {
        self.request.policy_alone
    }

    /// The config that decides which files are read.
    fn choosing_files(&self, path: &Path) -> Option<&Config> {
        if self.request.policy_alone { self.request.policy.as_deref() } else { self.configs.governing(path) }
    }

    fn policy_for(&self, path: &Path) -> Option<&Config> {
        self.request.policy.as_deref().filter(|policy| !policy.excludes(path))
    }

    pub fn excludes(&self, path: &Path) -> bool {
        self.choosing_files(path).is_some_and(|config| config.excludes(path))
    }

    pub fn wants(&self, path: &Path) -> bool {
        let forced = || {
            self.choosing_files(path).into_iter().chain(self.policy_for(path)).any(|it| it.forces_kind(path))
        };
        formats::wants(path) || self.request.named.contains(path) || forced()
    }

    pub fn comments(&self, file: &Arc<SourceFile>) -> Arc<Comments> {
        if let Some(known) = self.comments.read().expect("no panic holds the lock").get(file.path.as_os_str())
        {
            return Arc::clone(known);
        }
        static NONE: LazyLock<Arc<Comments>> = LazyLock::new(Arc::default);
        let read = comments::read(file).map_or_else(|| Arc::clone(&NONE), Arc::new);
        self.comments
            .write()
            .expect("no panic holds the lock")
            .insert(file.path.clone().into(), Arc::clone(&read));
        read
    }

    pub fn choices(&self, component: &Component) -> Choices<'_> {
        self.choose(&component.anchor.file.path, &paths(&component.files), Some(&component.name))
    }

    /// For what belongs to a file, and to no component.
    pub fn choices_for_file(&self, path: &Path) -> Choices<'_> {
        self.choose(path, &[path], None)
    }

    fn choose(&self, anchor: &Path, paths: &[&Path], component: Option<&str>) -> Choices<'_> {
        let mut choices = Choices::default();
        if let Some(config) = self.configs.governing(anchor).filter(|_| !self.request.policy_alone) {
            let house_rules = config.house_rules(Some(paths));
            choices.levels = own_levels(house_rules.iter().copied().filter(|it| it.level_is_chosen));
            choices.levels.extend(config.levels(paths, component));
            choices.house_rules = house_rules.into_iter().map(|it| &it.rule).collect();
        }
        if let Some(policy) = self.policy_for(anchor) {
            let house_rules = policy.house_rules(Some(paths));
            let mut levels = own_levels(house_rules.iter().copied());
            choices.house_rules.retain(|rule| !levels.contains_key(rule.page.id));
            choices.house_rules.extend(house_rules.into_iter().map(|it| &it.rule));
            levels.extend(policy.levels(paths, component));
            for (id, level) in levels {
                // The project may ask for more.
                choices.levels.entry(id).and_modify(|own| *own = level.max(*own)).or_insert(level);
                choices.of_policy.extend(level.map(|_| id));
            }
        }
        choices
    }

    /// Gives a finding that belongs to no component the level chosen for its file; `None` if that is off.
    pub fn level(&self, mut finding: Finding) -> Option<Finding> {
        let Choices { levels, of_policy, .. } = self.choices_for_file(&finding.primary.span.file.path);
        finding.level = levels.get(finding.rule.id).copied().unwrap_or(Some(finding.level))?;
        finding.level_is_chosen = levels.contains_key(finding.rule.id);
        finding.is_of_policy = of_policy.contains(finding.rule.id);
        Some(finding)
    }
}

fn own_levels<'h>(house_rules: impl Iterator<Item = &'h HouseRule>) -> Levels<'h> {
    house_rules.map(|it| (it.rule.page.id, it.rule.page.level)).collect()
}

/// Of what the project declared, only the versions and facts that its files do not show. The rest could
/// hide a component from the policy, or give it values that nothing deploys.
fn distrusted(declared: Declared, found: &Declared) -> Declared {
    let Declared { versions, mut facts, .. } = declared;
    facts.environment = None;
    let mut kept = Declared { versions, facts, ..Declared::default() };
    kept.overlay(found);
    kept
}

fn paths(files: &[Arc<SourceFile>]) -> Vec<&Path> {
    files.iter().map(|file| file.path.as_path()).collect()
}

impl Declarations for UserConfig<'_> {
    fn declared(&self, files: &[Arc<SourceFile>], component: Option<&str>, found: &Declared) -> Declared {
        let paths = paths(files);
        let config = paths.first().and_then(|path| self.configs.governing(path));
        let mut declared =
            config.map_or_else(|| found.clone(), |config| config.declared(&paths, component, found));
        for file in files {
            declared.overlay(&self.comments(file).assumed);
        }
        if self.request.policy_alone {
            declared = distrusted(declared, found);
        }
        if let Some(policy) = &self.request.policy {
            declared = policy.declared(&paths, component, &declared);
        }
        let kind = declared.kind;
        declared.overlay(&self.request.assume);
        // A kind on the command line is for the files named there, not for their neighbours.
        if !paths.iter().any(|path| self.request.named.contains(*path)) {
            declared.kind = kind;
        }
        declared
    }
}
