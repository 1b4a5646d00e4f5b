//! Ansible: the values that a role's defaults and an inventory's groups give the plain variables of its templates.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::Input;
use crate::formats::summary::{HostFile, Summary};
use crate::knowledge::{Product, Version};
use crate::safe;
use crate::source::limits::{self, MAX_FOLLOWED};
use crate::source::{Doubt, SourceFile, SyntaxError, Text, folder_above, relative};
use crate::syntax::jinja::{self, HOLE};
use crate::syntax::yaml::{self, Dialect, Node, ScalarStyle};

/// Of variables within one variable's value.
const MAX_REFERENCES: usize = 64;
const MAX_VALUE_BYTES: usize = 4096;

/// The variables in which roles usually name the release that they install.
const VERSIONS: [(&str, Product); 2] =
    [("kafka_version", Product::Kafka), ("pulsar_version", Product::Pulsar)];

type Variables = HashMap<String, (Text, Node)>;

/// One way in which a role's templates are filled in.
#[derive(Default)]
pub struct Rendering {
    /// The inventory and the group that it is for.
    pub profile: Option<String>,
    /// A file of that group, or else of that inventory.
    pub file: Option<Arc<SourceFile>>,
    /// By name, the key that gives the value, and the value.
    values: BTreeMap<String, (Text, Text)>,
}

impl Rendering {
    /// Each value is placed at its hole, so that no fix edits a part of it.
    pub fn fill(&self, text: &Text, input: &Input) -> Text {
        if self.values.is_empty() {
            return text.clone();
        }
        let text = &jinja::without_dead_branches(text, |name| Some(self.values.get(name)?.1.as_str()));
        let (mut filled, mut copied) = (text.slice(0..0), 0);
        for found in HOLE.captures_iter(text) {
            let (hole, Some((key, value))) = (found.get_match(), self.values.get(&found[1])) else {
                continue;
            };
            if !input.limits.affords(&text.span_of(hole.range()).file, value) {
                break;
            }
            let file = key.span().file;
            let place = relative(&file.path, file.folder().parent().unwrap_or(file.folder()));
            let doubt = Doubt::Assumed(format!("nothing overrides {} in {place}", &found[1]).into());
            filled.push(&text.slice(copied..hole.start()));
            filled.push(&Text::new(value.as_str(), text.span_of(hole.range())).doubted(doubt));
            copied = hole.end();
        }
        filled.push(&text.slice(copied..text.len()));
        filled
    }

    /// The keys and values that fill the holes in a template's text.
    pub fn suppliers<'r>(&'r self, written: &'r str) -> impl Iterator<Item = &'r (Text, Text)> {
        let holes = (!self.values.is_empty()).then(|| HOLE.captures_iter(written));
        holes.into_iter().flatten().filter_map(|found| self.values.get(&found[1]))
    }

    pub fn is_plain(&self) -> bool {
        self.values.is_empty() && self.profile.is_none()
    }

    pub fn version(&self, product: Product) -> Option<Version> {
        let (name, _) = VERSIONS.iter().find(|(_, it)| *it == product)?;
        self.values.get(*name)?.1.parse().ok()
    }

    fn texts(&self) -> Vec<(&String, &str)> {
        self.values.iter().map(|(name, (_, value))| (name, value.as_str())).collect()
    }
}

#[derive(Default)]
struct Inventory {
    all: Variables,
    groups: BTreeMap<String, Variables>,
    hosts: Variables,
    /// The first file of each group, and under `None` of the whole inventory.
    files: BTreeMap<Option<String>, Arc<SourceFile>>,
}

/// By the folder of a role, or of a playbook with templates of its own.
pub struct Roles<'a> {
    renderings: HashMap<&'a Path, Vec<Rendering>>,
    /// In a role's own files of variables.
    errors: HashMap<&'a Path, Vec<SyntaxError>>,
}

fn role_of(path: &Path) -> Option<&Path> {
    folder_above(path, "templates").filter(|_| path.extension().is_some_and(|it| it == "j2"))
}

fn variables(file: &Arc<SourceFile>) -> Result<Variables, SyntaxError> {
    let documents = yaml::parse(&Text::whole(file), Dialect::GoYaml)?;
    Ok(documents.iter().flat_map(|it| it.root.entries()).map(|it| (it.0.to_string(), it.clone())).collect())
}

impl<'a> Roles<'a> {
    pub fn new(input: &Input, files: &[(&'a Path, &'a Summary)]) -> Self {
        let mut templates: HashMap<&Path, Vec<Arc<SourceFile>>> = HashMap::new();
        for (role, summary) in files.iter().filter_map(|&(path, summary)| Some((role_of(path)?, summary))) {
            match summary {
                Summary::Properties(it) => templates.entry(role).or_default().push(it.text.span().file),
                Summary::Host(_, file) => templates.entry(role).or_default().push(Arc::clone(file)),
                _ => {}
            }
        }
        let mut own: HashMap<PathBuf, Variables> = HashMap::new();
        let mut errors: HashMap<&Path, Vec<SyntaxError>> = HashMap::new();
        let mut inventories: BTreeMap<&Path, Inventory> = BTreeMap::new();
        for &(path, summary) in files.iter().filter(|_| !templates.is_empty()) {
            match summary {
                Summary::Host(HostFile::RoleVariables, file)
                    if let Some(role) = file.folder().parent().filter(|it| templates.contains_key(it)) =>
                {
                    match variables(file) {
                        Ok(variables) => _ = own.insert(file.folder().to_owned(), variables),
                        Err(error) => errors.entry(role).or_default().push(error),
                    }
                }
                Summary::Host(HostFile::InventoryVariables, file) => {
                    let of_group = folder_above(path, "group_vars");
                    let Some(folder) = of_group.or(folder_above(path, "host_vars")) else { continue };
                    let (inventory, name) = (inventories.entry(folder).or_default(), relative(path, folder));
                    let group = name.split(['/', '.']).nth(1).filter(|_| of_group.is_some());
                    for owner in [None, group.map(String::from)] {
                        inventory.files.entry(owner).or_insert_with(|| Arc::clone(file));
                    }
                    let layer = match group {
                        Some("all") => &mut inventory.all,
                        Some(group) => inventory.groups.entry(group.to_owned()).or_default(),
                        None => &mut inventory.hosts,
                    };
                    layer.extend(input.limits.parsed(variables(file)).unwrap_or_default());
                }
                _ => {}
            }
        }
        let render = |(folder, templates): (&'a Path, Vec<Arc<SourceFile>>)| {
            let used = templates.iter().flat_map(|it| jinja::names(&it.text));
            let role = Role {
                names: used.chain(VERSIONS.map(|(name, _)| name.to_owned())).collect(),
                defaults: own.get(&folder.join("defaults")),
                fixed: own.get(&folder.join("vars")),
            };
            let mut all = role.renderings(input, folder, &inventories);
            if all.len() > MAX_FOLLOWED {
                templates.iter().for_each(|it| {
                    input.limits.refuse(&it.path, limits::follows_too_many("groups of hosts"))
                });
                all.truncate(1);
            }
            (folder, all)
        };
        Self { renderings: templates.into_iter().map(render).collect(), errors }
    }

    /// What keeps Ansible from running the role of a template.
    pub fn errors(&self, file: &SourceFile) -> &[SyntaxError] {
        role_of(&file.path).and_then(|role| self.errors.get(role)).map_or(&[], Vec::as_slice)
    }

    /// At least one, which leaves any other file as it is.
    pub fn renderings(&self, file: &SourceFile) -> &[Rendering] {
        static PLAIN: [Rendering; 1] = [Rendering { profile: None, file: None, values: BTreeMap::new() }];
        role_of(&file.path).and_then(|role| self.renderings.get(role)).map_or(&PLAIN, Vec::as_slice)
    }
}

struct Role<'v> {
    /// Of the variables that its templates use.
    names: BTreeSet<String>,
    defaults: Option<&'v Variables>,
    /// Those in `vars`, which beat an inventory's.
    fixed: Option<&'v Variables>,
}

/// Variables, strongest first. Those marked `false` may or may not apply, so what they name is unknown.
type Layers<'v> = [(&'v Variables, bool)];

impl Role<'_> {
    /// One for each group that changes a value, and for each inventory that has no such group.
    fn renderings(
        &self,
        input: &Input,
        folder: &Path,
        inventories: &BTreeMap<&Path, Inventory>,
    ) -> Vec<Rendering> {
        let top = input
            .above(folder)
            .find(|above| inventories.keys().any(|it| it.starts_with(above)))
            .unwrap_or(folder);
        let near = inventories.iter().filter(|(path, _)| path.starts_with(top));
        let (beside_playbook, others): (Vec<_>, Vec<_>) =
            near.partition(|(path, _)| folder.starts_with(path));
        let choices = if others.is_empty() { vec![None] } else { others.into_iter().map(Some).collect() };
        let mut all = Vec::new();
        for choice in choices {
            let stack: Vec<&Inventory> = beside_playbook.iter().chain(&choice).map(|it| it.1).collect();
            let groups = || stack.iter().flat_map(|it| &it.groups);
            let render = |group: Option<&String>, doubts_others: bool| {
                let mut layers = Vec::from_iter(self.fixed.map(|it| (it, true)));
                layers.extend(stack.iter().map(|it| (&it.hosts, false)));
                layers.extend(groups().filter(|it| Some(it.0) == group).map(|it| (it.1, true)));
                layers.extend(groups().filter(|_| doubts_others).map(|it| (it.1, false)));
                layers.extend(stack.iter().map(|it| &it.all).chain(self.defaults).map(|it| (it, true)));
                let parts = choice.map(|it| relative(it.0, top)).into_iter().chain(group.cloned());
                let values =
                    self.names.iter().filter_map(|it| Some((it.clone(), value(it, &layers, &mut 0)?)));
                let file = |it: &Inventory| it.files.get(&group.cloned()).cloned();
                Rendering {
                    profile: parts.reduce(|it, group| format!("{it}/{group}")),
                    file: choice.map(|it| it.1).into_iter().chain(stack.iter().copied()).find_map(file),
                    values: values.collect(),
                }
            };
            let base = render(None, false);
            let names: BTreeSet<&String> = groups().map(|it| it.0).collect();
            let changing = names.into_iter().filter(|&it| render(Some(it), false).texts() != base.texts());
            let of_groups: Vec<_> =
                changing.take(MAX_FOLLOWED + 1).map(|it| render(Some(it), true)).collect();
            all.extend(if of_groups.is_empty() { vec![base] } else { of_groups });
        }
        all
    }
}

/// The variables in the value that are unknown stay holes.
fn value(name: &str, layers: &Layers, references: &mut usize) -> Option<(Text, Text)> {
    *references += 1;
    let mut parts = name.split('.');
    let first = parts.next().filter(|_| *references <= MAX_REFERENCES)?;
    let (entry, applies) = layers.iter().find_map(|(layer, applies)| Some((layer.get(first)?, *applies)))?;
    let (key, node) =
        parts.try_fold(entry, |(_, node), part| node.entries().iter().find(|it| *it.0 == *part))?;
    let text = node.text().filter(|it| applies && it.len() <= MAX_VALUE_BYTES && !it.contains('\n'))?;
    let is_plain = node.scalar()?.style == ScalarStyle::Plain;
    let is_number = is_plain && text.chars().all(|it| it.is_ascii_digit() || "_:".contains(it));
    let printed = match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" if is_plain => "True".into(),
        "false" | "no" | "off" if is_plain => "False".into(),
        // YAML 1.1 reads `010`, `1_000` and `1:30` as other numbers.
        _ if is_number && !text.parse::<u64>().is_ok_and(|it| it.to_string() == **text) => return None,
        _ => HOLE.replace_all(text, |found: &regex::Captures| {
            value(&found[1], layers, references).map_or_else(|| found[0].to_owned(), |(_, it)| it.to_string())
        }),
    };
    let is_usable = printed.len() <= MAX_VALUE_BYTES && safe::value(name, &printed) == *printed;
    is_usable.then(|| (key.clone(), text.rewritten(printed)))
}
