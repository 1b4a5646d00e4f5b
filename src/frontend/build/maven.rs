//! Versions from a pom.xml and its parents in the project.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;
use roxmltree::{Document, Node};

use super::{BOOT_GROUP, KAFKA_PROPERTY, Stated, interpolate};
use crate::frontend::Input;
use crate::knowledge::Product;
use crate::source::SourceFile;
use crate::source::limits::{self, MAX_DEPTH, MAX_FOLLOWED};

const JAVA_PROPERTIES: [&str; 3] = ["maven.compiler.release", "java.version", "maven.compiler.target"];

static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{([^${}]+)\}").expect("a valid pattern"));

#[derive(Clone)]
struct Coordinates {
    group: String,
    artifact: String,
    version: String,
}

struct Pom {
    artifact: String,
    /// With the path to its file.
    parent: Option<(Coordinates, String)>,
    properties: HashMap<String, String>,
    /// The direct ones, then the managed ones.
    dependencies: Vec<Coordinates>,
}

pub(super) fn read(input: &Input, module: &Path) -> Option<Stated> {
    let poms = lineage(input, input.read(&module.join("pom.xml")).ok()?);
    let property = |name: &str| poms.iter().find_map(|pom| pom.properties.get(name).cloned());
    let resolved = |text: &str| interpolate(text, &REFERENCE, property);
    let mut stated = Stated::default();
    let remote_parent = poms.last().and_then(|pom| pom.parent.as_ref()).map(|(parent, _)| parent);
    let boot_parent = remote_parent.filter(|parent| parent.group == BOOT_GROUP);
    let dependencies = poms.iter().flat_map(|pom| &pom.dependencies).filter(|it| !it.version.is_empty());
    // Boot's parent defines this property, as the version that Boot ships.
    let is_boot_s = |version| boot_parent.is_some() && resolved(version) == format!("${{{KAFKA_PROPERTY}}}");
    for it in boot_parent.into_iter().chain(dependencies.filter(|it| !is_boot_s(&it.version))) {
        stated.dependency(&resolved(&it.group), &resolved(&it.artifact), &resolved(&it.version));
    }
    // An imported BOM does not see the importer's properties.
    if let Some(version) = property(KAFKA_PROPERTY).filter(|_| boot_parent.is_some()) {
        stated.kafka_is(&resolved(&version));
    }
    stated.remote_parent = remote_parent.is_some();
    stated.java =
        JAVA_PROPERTIES.iter().find_map(|name| Product::Java.parse_version(&resolved(&property(name)?)).ok());
    Some(stated)
}

/// A pom, then its parents as far as the project holds them.
fn lineage(input: &Input, mut file: Arc<SourceFile>) -> Vec<Pom> {
    let mut poms: Vec<Pom> = parse(input, &file).into_iter().collect();
    let (first, mut seen) = (file.path.clone(), HashSet::from([file.path.clone()]));
    while let Some((parent, path)) = poms.last().and_then(|pom| pom.parent.as_ref())
        && !path.is_empty()
        && let Ok(next) =
            input.follow(&file, path).or_else(|_| input.follow(&file, format!("{path}/pom.xml")))
        && seen.insert(next.path.clone())
        && let Some(pom) = parse(input, &next).filter(|pom| pom.artifact == parent.artifact)
    {
        if poms.len() > MAX_FOLLOWED {
            input.limits.refuse(&first, limits::follows_too_many("parents"));
            return Vec::new();
        }
        poms.push(pom);
        file = next;
    }
    poms
}

fn child<'a, 'i>(node: Node<'a, 'i>, name: &str) -> Option<Node<'a, 'i>> {
    node.children().find(|it| it.tag_name().name() == name)
}

fn content(node: Node) -> String {
    let texts = node.children().filter(Node::is_text).filter_map(|it| it.text());
    texts.collect::<String>().trim().to_owned()
}

fn coordinates(node: Node) -> Coordinates {
    let field = |name| child(node, name).map(content).unwrap_or_default();
    Coordinates { group: field("groupId"), artifact: field("artifactId"), version: field("version") }
}

fn is_too_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    text.split('<').skip(1).any(|tag| {
        let is_empty = tag.split('>').next().is_some_and(|it| it.ends_with('/'));
        match tag.chars().next() {
            Some('/') => depth = depth.saturating_sub(1),
            Some('!' | '?') => {}
            _ => depth += usize::from(!is_empty),
        }
        depth > MAX_DEPTH
    })
}

fn parse(input: &Input, file: &SourceFile) -> Option<Pom> {
    let text = &file.text;
    // The XML parser recurses.
    if is_too_deep(text) {
        input.limits.refuse(&file.path, limits::too_deep("its elements"));
        return None;
    }
    let document = Document::parse(text.trim_start()).ok()?;
    let project = document.root_element();
    let parent = child(project, "parent").map(|parent| {
        (coordinates(parent), child(parent, "relativePath").map_or_else(|| "../pom.xml".to_owned(), content))
    });
    let properties =
        child(project, "properties").into_iter().flat_map(|it| it.children()).filter(Node::is_element);
    let lists = [Some(project), child(project, "dependencyManagement")].into_iter().flatten();
    let dependencies = lists.filter_map(|it| child(it, "dependencies")).flat_map(|it| it.children());
    let shipped =
        |node: &Node| node.is_element() && child(*node, "scope").is_none_or(|it| content(it) != "test");
    Some(Pom {
        artifact: coordinates(project).artifact,
        parent,
        properties: properties.map(|it| (it.tag_name().name().to_owned(), content(it))).collect(),
        dependencies: dependencies.filter(shipped).map(coordinates).collect(),
    })
}
