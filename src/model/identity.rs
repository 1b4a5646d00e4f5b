//! Which component of one state of a project is which of another.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Component, Kind, World};
use crate::knowledge::keys::consumer::GROUP_ID;
use crate::source::SourceFile;

/// What stays the same when a component's group id is edited or its file moves. Unlike the id, it is not unique.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ComponentKey<'a> {
    kind: Kind,
    /// Its own name, or its application's where it is called after its group or its file.
    owner: Option<&'a str>,
    profile: Profile<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Profile<'a> {
    Named(Option<&'a str>),
    /// By the old path of the file that it is named after.
    OfFile(&'a Path),
}

/// What tells apart the components that share a key.
#[derive(PartialEq, Eq, Hash)]
enum Likeness<'a> {
    /// The file, the name, and what is written.
    Twin(&'a Path, &'a str, BTreeMap<&'a str, &'a str>),
    /// The file, the name, the file of the workload that runs it, and the resource that manages it.
    Deployed(&'a Path, &'a str, Option<&'a Path>, Option<&'a str>),
    FileAndName(&'a Path, &'a str),
    File(&'a Path),
    Name(&'a str),
    FileName(Option<&'a OsStr>),
}

/// A component, with its files under their old paths.
struct Candidate<'a> {
    component: &'a Component,
    file: &'a Path,
    workload: Option<&'a Path>,
}

/// Closest first.
const LIKENESSES: [for<'a> fn(Candidate<'a>) -> Likeness<'a>; 6] = [
    |it| {
        let address = it.component.topic_resource().map(|it| it.address.as_str());
        Likeness::Deployed(it.file, &it.component.name, it.workload, address)
    },
    |it| Likeness::Twin(it.file, &it.component.name, it.component.written_values()),
    |it| Likeness::FileAndName(it.file, &it.component.name),
    |it| Likeness::File(it.file),
    |it| Likeness::Name(&it.component.name),
    |it| Likeness::FileName(it.file.file_name()),
];

impl Component {
    pub fn written_values(&self) -> BTreeMap<&str, &str> {
        self.written().map(|it| (it.key.as_str(), it.value.trim())).collect()
    }
}

/// `None` for a client that is called after its group, subscription or topic, and for what is called after its file.
fn own_name(component: &Component) -> Option<&str> {
    let name = component.name.as_str();
    let keys = [component.own_key(GROUP_ID.name), "application.id", "subscriptionName", "topicName"];
    let is_value = keys.iter().filter_map(|key| component.winner(key)).any(|it| it.value.trim() == name);
    (!is_value && component.anchor.file.path.file_stem().is_none_or(|stem| stem != name)).then_some(name)
}

impl World {
    fn key<'a>(&'a self, index: usize, profile: Profile<'a>) -> ComponentKey<'a> {
        let component = &self.components[index];
        let application = self.links.neighbours(index, Kind::Spring).0.first();
        let application = || application.map(|&spring| self.components[spring].name.as_str());
        let owner = own_name(component).or_else(application);
        ComponentKey { kind: component.kind, owner, profile }
    }

    /// Each component of `before` that is still here, with what it has become. An ambiguous pair is none.
    /// `renames` gives the old path of a file by its new one.
    pub fn pairs<'a>(
        &'a self,
        before: &'a World,
        renames: &'a HashMap<PathBuf, PathBuf>,
    ) -> Vec<(&'a Component, &'a Component)> {
        let worlds = [before, self];
        let mut unpaired = worlds.map(|world| (0..world.components.len()).collect::<Vec<_>>());
        let mut pairs = Vec::new();
        // What is left by its profile's name is tried again by its profile's file.
        for (by_file, likeness) in [false, true].into_iter().flat_map(|it| LIKENESSES.map(|like| (it, like)))
        {
            let mut alike: HashMap<_, [Vec<usize>; 2]> = HashMap::new();
            for (side, world) in worlds.into_iter().enumerate() {
                for index in unpaired[side].drain(..) {
                    let component = &world.components[index];
                    let old_path = |file: &'a Arc<SourceFile>| {
                        renames.get(&file.path).filter(|_| side == 1).unwrap_or(&file.path).as_path()
                    };
                    let profile = match &component.profile_file {
                        _ if !by_file => Profile::Named(component.profile.as_deref()),
                        Some(file) => Profile::OfFile(old_path(file)),
                        None => continue,
                    };
                    let workload = component.workload.as_ref().and_then(|it| it.files.first()).map(old_path);
                    let like =
                        likeness(Candidate { component, file: old_path(&component.anchor.file), workload });
                    alike.entry((world.key(index, profile), like)).or_default()[side].push(index);
                }
            }
            for ((_, like), [old, new]) in alike {
                // Only within one file does the order say which is which.
                let has_order =
                    matches!(like, Likeness::Twin(..) | Likeness::FileAndName(..) | Likeness::File(_));
                if old.len() == new.len() && (has_order || old.len() == 1) {
                    pairs.extend(new.into_iter().zip(old));
                } else {
                    unpaired[0].extend(old);
                    unpaired[1].extend(new);
                }
            }
            unpaired.iter_mut().for_each(|indexes| indexes.sort_unstable());
        }
        pairs.sort_unstable();
        pairs.into_iter().map(|(new, old)| (&before.components[old], &self.components[new])).collect()
    }
}
