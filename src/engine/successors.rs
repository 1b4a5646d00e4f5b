//! What became of the components that have no pair: renamed, moved out of sight, or removed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use similar::{Algorithm, DiffTag};

use super::Request;
use crate::knowledge::connectors::CLASS;
use crate::model::{ClusterRef, Component, Kind, World};
use crate::source::{SourceFile, Span, Tree, has_extension};

/// What a connector reads. With the same class, these make it the same connector under a new name.
const SOURCES: [&str; 6] =
    [CLASS, "topics", "topics.regex", "database.hostname", "database.dbname", "connection.url"];

pub type Pair<'a> = (&'a Component, &'a Component);

/// What stays when a component that goes by its name is renamed.
#[derive(PartialEq, Eq, Hash)]
enum Trait<'a> {
    Resource(&'a Path, &'a str),
    Cluster(&'a Path, &'a str),
    Reads(&'a Path, Vec<Option<&'a str>>),
    File(&'a Path),
}

fn lasting_trait<'a>(it: &'a Component, file: &'a Path) -> Option<Trait<'a>> {
    let folder = file.parent()?;
    match (it.kind, &it.cluster) {
        (Kind::KafkaTopic, _) => Some(Trait::Resource(&it.group, &it.topic_resource()?.address)),
        (Kind::KafkaBroker, Some(ClusterRef::Named(name))) => Some(Trait::Cluster(folder, name)),
        (kind, _) if kind.is_connector() => {
            Some(Trait::Reads(folder, SOURCES.iter().map(|key| Some(it.winner(key)?.value.trim())).collect()))
        }
        (Kind::KafkaStreams | Kind::KafkaConnect | Kind::PulsarBroker, _) => Some(Trait::File(file)),
        (kind, _) => (kind.plays() == Kind::PulsarConsumer).then_some(Trait::File(file)),
    }
}

/// Adds to `pairs` the components that were renamed, and returns those of each state that are still left.
pub fn follow<'a>(
    (before, after): (&'a World, &'a World),
    renames: &'a HashMap<PathBuf, PathBuf>,
    pairs: &mut Vec<Pair<'a>>,
) -> [Vec<&'a Component>; 2] {
    let address = |it: &Component| std::ptr::from_ref(it);
    let mut paired: HashSet<_> = pairs.iter().flat_map(|&(old, new)| [address(old), address(new)]).collect();
    let mut alike: indexmap::IndexMap<_, [Vec<&Component>; 2]> = indexmap::IndexMap::new();
    for (side, world) in [before, after].into_iter().enumerate() {
        for it in &world.components {
            let file = &it.anchor.file.path;
            let file = renames.get(file).filter(|_| side == 1).unwrap_or(file);
            // Any broker of a cluster speaks for its config and its pools.
            let is_free = |like: &Trait| {
                !paired.contains(&address(it)) || (side == 1 && matches!(like, Trait::Cluster(..)))
            };
            if let Some(like) = lasting_trait(it, file).filter(is_free) {
                alike.entry((it.kind, &it.profile, like)).or_default()[side].push(it);
            }
        }
    }
    for ((.., like), [old, new]) in alike {
        let is_clear = matches!(like, Trait::Cluster(..)) || (old.len(), new.len()) == (1, 1);
        if let Some(&new) = new.first().filter(|_| is_clear) {
            pairs.extend(old.iter().map(|&old| (old, new)));
            paired.extend(old.into_iter().chain([new]).map(address));
        }
    }
    [before, after].map(|world| world.components.iter().filter(|it| !paired.contains(&address(it))).collect())
}

/// The topics among `gone` of which nothing is left: no new topic, and no text that we failed to make one of.
pub fn removed<'a>(
    tree: &dyn Tree,
    request: &Request,
    gone: &[&'a Component],
    added: &[&Component],
) -> Vec<&'a Component> {
    let mut gone: Vec<_> = gone.iter().filter_map(|&it| Some((it, it.topic_resource()?))).collect();
    if gone.is_empty() {
        return Vec::new();
    }
    let added = added.iter().filter(|it| it.kind == Kind::KafkaTopic);
    let names: HashSet<&str> = added.clone().map(|it| it.name.as_str()).collect();
    let unnamed = added.filter(|it| it.topic_resource().is_some_and(|it| it.topic.is_unknown()));
    let unnamed: HashSet<&Path> = unnamed.map(|it| it.group.as_path()).collect();
    let elsewhere = Remains::of(tree, request.files.iter().filter(|path| !request.in_focus(path)));
    let mut folders: HashMap<&Path, Remains> = HashMap::new();
    gone.retain(|(topic, resource)| {
        let is_stack = resource.manager.is_terraform() && !has_extension(&topic.group, &["tfvars"]);
        let folder = if is_stack { &topic.group } else { topic.anchor.file.folder() };
        let near = folders.entry(folder).or_insert_with(|| Remains::of(tree, tree.entries(folder).iter()));
        // Nothing is applied in a folder that is no stack any more, and a `removed` block hands the topic
        // over.
        let is_left_alone = resource.manager.is_terraform()
            && (!near.has_terraform || near.forgotten.iter().any(|it| resource.is_within(it)));
        !is_left_alone
            && !names.contains(topic.name.as_str())
            && !unnamed.contains(topic.group.as_path())
            && ![&*near, &elsewhere].iter().any(|it| it.names.contains(&topic.name))
    });
    gone.into_iter().map(|(topic, _)| topic).collect()
}

/// What some files still say of topics. They are read as lines, since they may be templates or may not parse.
#[derive(Default)]
struct Remains {
    /// Each key, each item of a list and each value of a name.
    names: HashSet<String>,
    /// The addresses in Terraform's `removed` and `moved` blocks.
    forgotten: Vec<String>,
    has_terraform: bool,
}

impl Remains {
    fn of<'p>(tree: &dyn Tree, paths: impl Iterator<Item = &'p PathBuf>) -> Self {
        let mut remains = Self::default();
        let paths = paths.filter(|path| has_extension(path, &["tf", "tfvars", "yaml", "yml", "tpl", "j2"]));
        for file in paths.filter_map(|path| tree.read(path).ok()) {
            remains.has_terraform |= file.has_extension(&["tf"]);
            if file.mentions("topic") {
                remains.add(&file);
            }
        }
        remains
    }

    fn add(&mut self, file: &SourceFile) {
        let bare =
            |word: &str| word.trim_matches(|it: char| it.is_whitespace() || "\"',".contains(it)).to_owned();
        let mut in_comment = false;
        for line in file.lines().map(|line| line.split('#').next().unwrap_or_default().trim()) {
            in_comment |= line.starts_with("/*");
            let is_comment = in_comment || line.starts_with("//");
            in_comment &= !line.ends_with("*/");
            if is_comment {
                continue;
            }
            let (key, value) = line.trim_start_matches("- ").split_once([':', '=']).unwrap_or((line, ""));
            match bare(key).as_str() {
                "from" => self.forgotten.push(bare(value)),
                "name" | "topicName" | "topic_name" => _ = self.names.insert(bare(value)),
                key => _ = self.names.insert(key.trim_start_matches("- ").to_owned()),
            }
        }
    }
}

/// A file as it is today, and the steps that lead there.
type Edited = (std::sync::Arc<SourceFile>, Vec<similar::DiffOp>);

/// Finds where removed text stood in today's files.
#[derive(Default)]
pub struct Gaps(HashMap<PathBuf, Option<Edited>>);

impl Gaps {
    /// The line that now follows the place of `old`. `None` if the file is gone too.
    pub fn place(&mut self, tree: &dyn Tree, old: &Span) -> Option<Span> {
        let compared = self.0.entry(old.file.path.clone()).or_insert_with(|| {
            let new = tree.read(&old.file.path).ok()?;
            let [was, is] = [&old.file, &new].map(|file| file.lines().collect::<Vec<_>>());
            let deadline = std::time::Instant::now() + std::time::Duration::from_secs(1);
            let steps = similar::capture_diff_slices_deadline(Algorithm::Patience, &was, &is, Some(deadline));
            Some((new, steps))
        });
        let (new, steps) = compared.as_ref()?;
        let line = old.file.line_of(old.range().start);
        let step = steps.get(steps.partition_point(|it| it.old_range().end <= line))?;
        let line = match step.tag() {
            DiffTag::Equal => step.new_range().start + line - step.old_range().start,
            _ => step.new_range().end,
        };
        let is_filled = |&line: &usize| !new.text[new.line_range(line)].trim().is_empty();
        let count = new.line_count();
        let line = (line..count).chain((0..line.min(count)).rev()).find(is_filled).unwrap_or(0);
        Some(Span::new(new, new.line_range(line)))
    }
}
