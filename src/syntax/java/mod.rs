//! Java source: its variables, its constant expressions, and the maps that its methods fill.

mod fold;
mod literal;
mod maps;
mod scope;

use std::sync::Arc;

use tree_sitter::{Node, Tree};

pub use self::fold::{Folder, Value};
pub use self::literal::Put;
pub use self::maps::{Map, maps};
use self::scope::Names;
use super::grammar;
use crate::source::limits::{self, MAX_DEPTH};
use crate::source::{SourceFile, Span, SyntaxError};

/// The tree may hold errors: the grammar lags behind the language, and the compiler reports the real ones.
pub fn parse(file: &Arc<SourceFile>) -> Result<Tree, SyntaxError> {
    // The grammar ends a line comment at LF only.
    grammar::parse(tree_sitter_java::LANGUAGE.into(), &file.text.replace('\r', "\n"), Span::new(file, 0..0))
}

/// A parsed file, with its names resolved.
pub struct Source<'t> {
    pub file: &'t Arc<SourceFile>,
    names: Names<'t>,
}

impl<'t> Source<'t> {
    pub fn new(file: &'t Arc<SourceFile>, tree: &'t Tree) -> Result<Self, SyntaxError> {
        let names = Names::resolve(&file.text, tree.root_node()).map_err(|node| {
            let message = limits::too_deep("its blocks and expressions");
            SyntaxError::past_limit(Span::new(file, node.byte_range()), message)
        })?;
        Ok(Self { file, names })
    }

    pub fn text(&self, node: Node) -> &'t str {
        &self.file.text[node.byte_range()]
    }

    pub fn span(&self, node: Node) -> Span {
        Span::new(self.file, node.byte_range())
    }

    /// The text of a node's field, or "".
    pub fn field(&self, node: Node, name: &str) -> &'t str {
        node.child_by_field_name(name).map_or("", |it| self.text(it))
    }

    /// The class or receiver of a `new` or a call, without package or type arguments, and the method or "new".
    pub fn callee(&self, call: Node) -> (&'t str, &'t str) {
        match (call.kind(), call.child_by_field_name("object")) {
            ("object_creation_expression", _) => (simple_name(self.field(call, "type")), "new"),
            (_, Some(object)) if object.kind() == "method_invocation" => ("()", self.field(call, "name")),
            (_, Some(object)) => (simple_name(self.text(object)), self.field(call, "name")),
            (_, None) => {
                let name = self.field(call, "name");
                (self.names.imports.get(name).map_or("", |it| owner(it)), name)
            }
        }
    }

    /// The annotations of this name that have arguments.
    pub fn annotations(&self, name: &str) -> impl Iterator<Item = Node<'t>> {
        self.names.annotations.iter().copied().filter(move |it| simple_name(self.field(*it, "name")) == name)
    }

    /// The items of one of an annotation's attributes.
    pub fn attribute(&self, annotation: Node<'t>, name: &str) -> Vec<Node<'t>> {
        let pair = arguments(annotation).into_iter().find(|pair| self.field(*pair, "key") == name);
        match pair.and_then(|pair| pair.child_by_field_name("value")) {
            Some(array) if array.kind() == "element_value_array_initializer" => children(array),
            single => single.into_iter().collect(),
        }
    }
}

fn simple_name(name: &str) -> &str {
    name.split('<').next().unwrap_or(name).rsplit('.').next().unwrap_or(name).trim()
}

/// The class in a member's qualified name.
fn owner(qualified: &str) -> &str {
    qualified.rsplit('.').nth(1).unwrap_or_default()
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|it| !it.is_extra()).collect()
}

pub fn arguments(call: Node) -> Vec<Node> {
    call.child_by_field_name("arguments").map(children).unwrap_or_default()
}
