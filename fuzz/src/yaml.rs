//! YAML in both dialects: the tree, its scalars, their types, and the masking of templates.

use crate::bundle::{Files, ending_in};
use crate::check;
use crate::syntax::template;
use crate::syntax::yaml::{self, Dialect, Node, ScalarStyle};

/// Aliases can make a small input a very large tree, of the same few nodes.
const MAX_NODES: usize = 2000;

pub fn seeds(files: &Files) -> Vec<Vec<u8>> {
    ending_in(files, &[".yml", ".yaml"])
}

pub fn run(data: &[u8]) {
    let text = check::input(data);
    for dialect in [Dialect::SnakeYaml, Dialect::GoYaml] {
        let documents = check::accepted(yaml::parse(&text, dialect)).unwrap_or_default();
        for duplicate in documents.iter().flat_map(|document| &document.duplicates) {
            assert_eq!(duplicate.first.as_str(), duplicate.again.as_str());
        }
        let mut pending: Vec<&Node> = documents.iter().map(|document| &document.root).collect();
        for _ in 0..MAX_NODES {
            let Some(node) = pending.pop() else { break };
            inspect(node);
            pending.extend(node.items().iter().chain(node.entries().iter().map(|(_, value)| value)));
        }
    }
}

fn inspect(node: &Node) {
    let outer = node.span();
    check::span(&outer);
    node.entries().iter().for_each(|(key, _)| check::text(key));
    let Some(scalar) = node.scalar() else { return };
    check::text(&scalar.text);
    check::text(&template::mark(&scalar.resolved()));
    let inner = scalar.text.span();
    // A block scalar's text, unlike its node, takes in the line ends that close it.
    let end = inner.range().start + inner.text().trim_end().len();
    let inside = outer.range().start <= inner.range().start && end <= outer.range().end;
    assert!(inside || scalar.text.trim().is_empty(), "{inner:?} is outside {outer:?}");
    if scalar.style == ScalarStyle::Plain && inner.start().line == inner.end().line {
        assert_eq!(inner.text(), scalar.text.as_str(), "a plain scalar on one line is as written");
    }
}
