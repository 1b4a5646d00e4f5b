//! The project's source code by module, and all the source that an application runs.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use indexmap::IndexSet;

use super::build::Builds;
use super::input::Input;
use crate::formats::main_source_module;
use crate::formats::spring::name::Name;
use crate::formats::summary::Summary;
use crate::formats::summary::code::{Code, OnDemand};
use crate::source::limits::MAX_FOLLOWED;
use crate::syntax::code::{self, Language, Unit};

pub struct Sources<'a> {
    /// By a module's folder: the rest of its source, and the main source.
    sets: HashMap<&'a OsStr, [Option<SourceSet<'a>>; 2]>,
    has_clients: bool,
}

/// A module's main source, or the rest of it. Source outside any module goes by its folder.
#[derive(Default)]
pub struct SourceSet<'a> {
    files: Vec<File<'a>>,
    /// Indexes into `files`, by the top-level names that each may declare.
    by_name: OnceLock<HashMap<String, Vec<usize>>>,
    pub(super) resources: PathBuf,
    has_unreadable: bool,
    may_consume: bool,
    /// The files that speak of our products.
    pub(super) code: Vec<&'a Code>,
    /// The uniform forms of the names that they read.
    names: HashSet<String>,
}

struct File<'a> {
    path: &'a Path,
    declares: &'a [String],
    code: Option<&'a Code>,
    on_demand: &'a OnDemand,
}

fn set_of(path: &Path) -> (&Path, bool) {
    let other = || {
        let tests = path
            .to_str()
            .and_then(|it| it.rfind("/src/test/").or_else(|| it.rfind("\\src\\test\\")).map(|at| &it[..at]));
        tests.map(Path::new).or(path.parent()).unwrap_or(path)
    };
    main_source_module(path).map_or_else(|| (other(), false), |module| (module, true))
}

impl<'a> Sources<'a> {
    /// `sorted` is `all` without the source that does not speak of our products.
    pub fn new(
        all: impl Iterator<Item = (&'a Path, &'a Summary)>,
        sorted: &[(&'a Path, &'a Summary)],
    ) -> Self {
        let mut sets: HashMap<_, [Option<SourceSet>; 2]> = HashMap::new();
        let others = all.filter(|(_, it)| matches!(it, Summary::OtherSource { .. }));
        for (path, summary) in sorted.iter().copied().chain(others) {
            let (declares, on_demand, code, may_consume) = match summary {
                Summary::OtherSource { may_consume, declares, on_demand } => {
                    (declares, on_demand, None, *may_consume)
                }
                Summary::Code(code) => {
                    (&code.declares, &code.on_demand, Some(&**code), code.usage.may_consume)
                }
                _ => {
                    if let Some(module) = main_source_module(path) {
                        sets.entry(module.as_os_str()).or_default()[1]
                            .get_or_insert_default()
                            .has_unreadable = true;
                    }
                    continue;
                }
            };
            let (folder, is_main) = set_of(path);
            let set =
                sets.entry(folder.as_os_str()).or_default()[usize::from(is_main)].get_or_insert_default();
            if set.files.is_empty() {
                set.resources =
                    folder.join(if is_main { "src/main/resources" } else { "src/test/resources" });
            }
            set.files.push(File { path, declares, code, on_demand });
            set.may_consume |= may_consume;
            set.names
                .extend(code.iter().flat_map(|it| &it.usage.names).map(|name| Name::parse(name).uniform));
            set.code.extend(code);
        }
        Self {
            sets,
            has_clients: sorted
                .iter()
                .any(|(_, it)| matches!(it, Summary::Code(code) if code.parsed.is_some())),
        }
    }

    /// The sets with a file that may configure a client, each with its folder and whether it is the main source.
    pub fn configuring(&self) -> Vec<(&'a Path, bool)> {
        let code = self
            .sets
            .values()
            .flatten()
            .flatten()
            .filter_map(|set| set.code.iter().find(|code| code.parsed.is_some()));
        let mut found: Vec<_> = code.map(|code| set_of(&code.file.path)).collect();
        found.sort();
        found
    }

    pub fn may_run_clients(&self, builds: &Builds, module: &Path) -> bool {
        self.has_clients && self.of(builds, module, true).code().any(|code| code.unit().is_some())
    }

    /// A module's main source, or the rest, with what it depends on.
    pub fn of<'s>(&'s self, builds: &Builds<'s>, module: &Path, is_main: bool) -> ApplicationCode<'s> {
        let mut folders = IndexSet::from([module.to_owned()]);
        let mut done = 0;
        while let Some(folder) = folders.get_index(done).filter(|_| done < MAX_FOLLOWED) {
            folders.extend(builds.dependencies(&folder.clone()));
            done += 1;
        }
        let get = |folder: &Path, is_main: bool| {
            self.sets.get(folder.as_os_str()).and_then(|sets| sets[usize::from(is_main)].as_ref())
        };
        let siblings = folders
            .iter()
            .take(done)
            .skip(usize::from(is_main))
            .filter_map(|folder| get(folder, true))
            .collect();
        ApplicationCode {
            input: Some(builds.input),
            own: get(module, is_main),
            siblings,
            is_cut: done < folders.len(),
        }
    }
}

impl SourceSet<'_> {
    /// The files that may declare a top-level name.
    pub(super) fn declaring<'s>(&'s self, input: &'s Input<'s>, name: &str) -> Vec<&'s Unit> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<_, Vec<usize>> = HashMap::new();
            for (index, file) in self.files.iter().enumerate() {
                let stem = file.path.file_stem().and_then(OsStr::to_str);
                let names = file.declares.iter().map(String::as_str).chain(stem);
                names.for_each(|name| by_name.entry(name.to_owned()).or_default().push(index));
            }
            by_name
        });
        let found = by_name.get(name).map_or(&[][..], Vec::as_slice).iter().take(MAX_FOLLOWED);
        found
            .filter_map(move |&index| {
                let File { path, code, on_demand, .. } = &self.files[index];
                let parse =
                    || code::parse(&input.tree.read(path).ok()?, Language::of(path)?).ok().map(Box::new);
                code.and_then(Code::unit).or_else(|| on_demand.get_or_init(parse).as_deref())
            })
            .collect()
    }
}

#[derive(Default)]
pub struct ApplicationCode<'a> {
    pub(super) input: Option<&'a Input<'a>>,
    pub(super) own: Option<&'a SourceSet<'a>>,
    siblings: Vec<&'a SourceSet<'a>>,
    /// It depends on more modules than are followed.
    is_cut: bool,
}

impl<'a> ApplicationCode<'a> {
    pub(super) fn sets(&self) -> impl Iterator<Item = &'a SourceSet<'a>> {
        self.own.into_iter().chain(self.siblings.iter().copied())
    }

    pub fn code(&self) -> impl Iterator<Item = &'a Code> {
        self.sets().flat_map(|set| set.code.iter().copied())
    }

    /// Whether there are source files, and every one could be read.
    pub fn is_seen(&self) -> bool {
        let is_source = |file: &File| !file.path.as_os_str().as_encoded_bytes().ends_with(b".xml");
        self.own.is_some_and(|own| own.files.iter().any(is_source))
            && !self.is_cut
            && self.sets().all(|it| !it.has_unreadable)
    }

    /// Whether no record passes through a deserializer just as the files name it.
    pub fn bypasses_deserializers(&self) -> bool {
        let consumes = self.own.is_some_and(|own| own.may_consume)
            || self.code().any(|it| it.file.contains("@KafkaListener"));
        self.code().any(|code| code.usage.sets_deserializers) || (self.is_seen() && !consumes)
    }

    pub fn reads(&self, name: &Name) -> bool {
        name.prefixes().any(|prefix| self.sets().any(|set| set.names.contains(prefix)))
    }
}
