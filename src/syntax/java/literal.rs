//! The steps that one call or one map-making expression takes.

use std::collections::HashSet;

use tree_sitter::Node;

use super::{Source, arguments, children};

const MAP_CLASSES: [&str; 6] =
    ["Properties", "HashMap", "LinkedHashMap", "TreeMap", "ConcurrentHashMap", "Hashtable"];
const READERS: [&str; 10] = [
    "get",
    "getProperty",
    "getOrDefault",
    "containsKey",
    "size",
    "isEmpty",
    "toString",
    "forEach",
    "stringPropertyNames",
    "build",
];

#[derive(Clone, Copy)]
pub struct Put<'t> {
    pub key: Node<'t>,
    /// `None` where the call leaves the key in a state that we do not follow, as `remove` and `merge` do.
    pub value: Option<Node<'t>>,
    /// The call that has this one key and value, unless they are among several.
    pub call: Option<Node<'t>>,
    pub if_absent: bool,
    /// The innermost code around it that may not run.
    pub branch: Option<Node<'t>>,
}

#[derive(Clone, Copy)]
pub enum Step<'t> {
    Put(Put<'t>),
    /// Entries come from elsewhere, and may replace those so far.
    Fill,
}

pub struct Steps<'t> {
    pub source: &'t Source<'t>,
    /// The ids of the expressions that are already a part of some map.
    pub taken: HashSet<usize>,
}

impl<'t> Steps<'t> {
    /// What a call does to the map that it is called on.
    pub fn of_call(&mut self, call: Node<'t>) -> Vec<Step<'t>> {
        let method = self.source.field(call, "name");
        let put = |key, value| {
            let if_absent = method == "putIfAbsent";
            vec![Step::Put(Put { key, value, call: Some(call), if_absent, branch: None })]
        };
        match (method, &arguments(call)[..]) {
            ("put" | "setProperty" | "putIfAbsent", &[key, value]) => put(key, Some(value)),
            (
                "remove" | "replace" | "merge" | "compute" | "computeIfAbsent" | "computeIfPresent",
                &[key, ..],
            ) => put(key, None),
            ("putAll", &[other]) => self.or_filled(other),
            _ if READERS.contains(&method) => Vec::new(),
            _ => vec![Step::Fill],
        }
    }

    pub fn or_filled(&mut self, node: Node<'t>) -> Vec<Step<'t>> {
        self.of_expression(node).unwrap_or_else(|| vec![Step::Fill])
    }

    /// `None` if the expression does not make a map.
    pub fn of_expression(&mut self, node: Node<'t>) -> Option<Vec<Step<'t>>> {
        let pair = |pair: &[Node<'t>], call| match *pair {
            [key, value] => Step::Put(Put { key, value: Some(value), call, if_absent: false, branch: None }),
            _ => Step::Fill,
        };
        let steps = match self.source.callee(node) {
            ("Map" | "ImmutableMap", "of") | ("Collections", "singletonMap") => {
                arguments(node).chunks(2).map(|it| pair(it, None)).collect()
            }
            ("Map" | "ImmutableMap", "ofEntries") => {
                let entry = |call| match self.source.callee(call) {
                    (_, "entry" | "immutableEntry") | ("SimpleEntry", "new") => {
                        pair(&arguments(call), Some(call))
                    }
                    _ => Step::Fill,
                };
                arguments(node).into_iter().map(entry).collect()
            }
            ("ImmutableMap", "builder") | ("Builder", "new")
                if self.source.text(node).contains("ImmutableMap") =>
            {
                Vec::new()
            }
            ("Maps", "newHashMap") => self.created(node),
            (class, "new") if MAP_CLASSES.contains(&class) => self.created(node),
            (_, "put" | "putAll" | "build" | "buildOrThrow" | "buildKeepingLast") => {
                let mut steps = self.of_expression(node.child_by_field_name("object")?)?;
                if !arguments(node).is_empty() {
                    steps.extend(self.of_call(node));
                }
                steps
            }
            _ => return None,
        };
        self.taken.insert(node.id());
        Some(steps)
    }

    /// A constructor's argument, then the statements between double braces.
    fn created(&mut self, node: Node<'t>) -> Vec<Step<'t>> {
        let copied = arguments(node).into_iter().next().filter(|it| !it.kind().ends_with("_literal"));
        let mut steps = copied.map(|it| self.or_filled(it)).unwrap_or_default();
        let members = children(node).into_iter().filter(|it| it.kind() == "class_body").flat_map(children);
        for block in members.filter(|it| it.kind() == "block") {
            for statement in children(block) {
                self.initialise(statement, None, &mut steps);
            }
        }
        steps
    }

    fn initialise(&mut self, node: Node<'t>, branch: Option<Node<'t>>, steps: &mut Vec<Step<'t>>) {
        match node.kind() {
            "method_invocation" if matches!(self.source.field(node, "object"), "" | "this") => {
                steps.extend(self.of_call(node).into_iter().map(|step| step.within(branch)));
            }
            "this" => steps.push(Step::Fill),
            "object_creation_expression" => {}
            kind => {
                let branch = if kind == "expression_statement" { branch } else { Some(node) };
                children(node).into_iter().for_each(|child| self.initialise(child, branch, steps));
            }
        }
    }
}

impl<'t> Step<'t> {
    pub fn within(self, branch: Option<Node<'t>>) -> Self {
        match self {
            Self::Put(put) => Self::Put(Put { branch: put.branch.or(branch), ..put }),
            Self::Fill => self,
        }
    }
}
