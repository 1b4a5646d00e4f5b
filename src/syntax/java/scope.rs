//! Ties each name in a file to the variable, field or import that it means.

use std::collections::HashMap;

use tree_sitter::Node;

use super::{MAX_DEPTH, children};

const METHODS: [&str; 4] = [
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "static_initializer",
];
const BODIES: [&str; 4] = ["class_body", "interface_body", "enum_body_declarations", "annotation_type_body"];
const SCOPES: [&str; 8] = [
    "block",
    "constructor_body",
    "switch_block",
    "lambda_expression",
    "for_statement",
    "enhanced_for_statement",
    "catch_clause",
    "try_with_resources_statement",
];
/// Nodes whose parts run only sometimes, or later.
const BRANCHES: [&str; 9] = [
    "if_statement",
    "for_statement",
    "enhanced_for_statement",
    "while_statement",
    "switch_block",
    "ternary_expression",
    "binary_expression",
    "lambda_expression",
    "catch_clause",
];

pub struct Variable<'t> {
    pub declared_type: &'t str,
    pub value: Option<Node<'t>>,
    pub is_field: bool,
    /// It keeps the value that it is declared with.
    pub is_fixed: bool,
    pub uses: Vec<Place<'t>>,
}

/// An expression, and what surrounds it.
#[derive(Clone, Copy)]
pub struct Place<'t> {
    pub node: Node<'t>,
    pub parent: Node<'t>,
    /// The method, or outside any the class's member.
    pub method: Node<'t>,
    /// The innermost code around it that may not run.
    pub branch: Option<Node<'t>>,
}

#[derive(Default)]
pub struct Names<'t> {
    text: &'t str,
    pub variables: Vec<Variable<'t>>,
    /// By node id, the variable that a name means.
    pub meanings: HashMap<usize, usize>,
    /// By class and name. `None` if two classes of one name both have it.
    pub fields: HashMap<(&'t str, &'t str), Option<usize>>,
    /// By simple name, for classes and static members alike.
    pub imports: HashMap<&'t str, &'t str>,
    /// The packages and classes that are imported with `*`.
    pub wildcards: Vec<&'t str>,
    /// Calls and `new` expressions, outer before inner.
    pub calls: Vec<Place<'t>>,
    pub annotations: Vec<Node<'t>>,
    visible: HashMap<&'t str, Vec<usize>>,
    declared: Vec<&'t str>,
}

impl<'t> Names<'t> {
    /// Fails with the first node that is nested too deeply.
    pub fn resolve(text: &'t str, root: Node<'t>) -> Result<Self, Node<'t>> {
        let mut names = Self { text, ..Self::default() };
        names.visit(Place { node: root, parent: root, method: root, branch: None }, None, 0)?;
        Ok(names)
    }

    fn text(&self, node: Option<Node>) -> &'t str {
        node.map_or("", |it| &self.text[it.byte_range()])
    }

    fn visit(&mut self, place: Place<'t>, role: Option<&str>, depth: usize) -> Result<(), Node<'t>> {
        let (node, kind, outer) = (place.node, place.node.kind(), self.declared.len());
        if depth > MAX_DEPTH {
            return Err(node);
        }
        match kind {
            "import_declaration" => {
                self.import(node);
                return Ok(());
            }
            "identifier" => self.identifier(place, role),
            "field_access" if self.text(node.child_by_field_name("object")) == "this" => {
                let candidates = self.visible.get(self.text(node.child_by_field_name("field")));
                let field = candidates.and_then(|it| it.iter().rfind(|&&it| self.variables[it].is_field));
                self.used(field.copied(), place, role);
            }
            "method_invocation" | "object_creation_expression" => self.calls.push(place),
            "annotation" => self.annotations.push(node),
            _ if BODIES.contains(&kind) => self.declare_fields(place),
            _ => {}
        }
        let (is_body, branches) = (BODIES.contains(&kind), BRANCHES.contains(&kind));
        let mut cursor = node.walk();
        let mut more = cursor.goto_first_child();
        while more {
            let child = cursor.node();
            if child.is_named() {
                // The block of a double-brace initialiser runs as a part of the method around it.
                let is_member = is_body && (child.kind() != "block" || place.method == place.parent);
                let method = if is_member || node.kind() == "program" { child } else { place.method };
                let branch = if branches { Some(child) } else { place.branch };
                self.visit(
                    Place { node: child, parent: node, method, branch },
                    cursor.field_name(),
                    depth + 1,
                )?;
            }
            if kind == "local_variable_declaration" && child.kind() == "variable_declarator" {
                self.declare_with_value(node, child, false);
            }
            more = cursor.goto_next_sibling();
        }
        if is_body || SCOPES.contains(&kind) || METHODS.contains(&kind) {
            for name in self.declared.split_off(outer) {
                self.visible.entry(name).or_default().pop();
            }
        }
        Ok(())
    }

    fn import(&mut self, node: Node<'t>) {
        let parts = children(node);
        let name = self.text(parts.first().copied());
        match parts.len() {
            1 => _ = self.imports.insert(super::simple_name(name), name),
            _ => self.wildcards.push(name),
        }
    }

    fn identifier(&mut self, place: Place<'t>, role: Option<&str>) {
        let name = self.text(Some(place.node));
        match (place.parent.kind(), role) {
            (
                "formal_parameter"
                | "catch_formal_parameter"
                | "enhanced_for_statement"
                | "resource"
                | "instanceof_expression",
                Some("name"),
            )
            | ("lambda_expression", Some("parameters"))
            | ("inferred_parameters" | "type_pattern" | "record_pattern_component", _) => {
                let variable = Variable {
                    declared_type: "",
                    value: None,
                    is_field: false,
                    is_fixed: false,
                    uses: Vec::new(),
                };
                self.declare(name, variable);
            }
            (_, Some("name" | "field" | "key")) => {}
            _ => self.used(self.visible.get(name).and_then(|it| it.last().copied()), place, role),
        }
    }

    fn used(&mut self, variable: Option<usize>, place: Place<'t>, role: Option<&str>) {
        let Some(index) = variable else { return };
        self.meanings.insert(place.node.id(), index);
        let changes = matches!(
            (place.parent.kind(), role),
            ("assignment_expression", Some("left")) | ("update_expression", _)
        );
        self.variables[index].is_fixed &= !changes;
        self.variables[index].uses.push(place);
    }

    /// A field is visible before its declaration.
    fn declare_fields(&mut self, body: Place<'t>) {
        let class = self.text(body.parent.child_by_field_name("name"));
        let members = children(body.node).into_iter();
        for member in members.filter(|it| matches!(it.kind(), "field_declaration" | "constant_declaration")) {
            for declarator in children(member).into_iter().filter(|it| it.kind() == "variable_declarator") {
                let key = (class, self.text(declarator.child_by_field_name("name")));
                self.fields.entry(key).and_modify(|it| *it = None).or_insert(Some(self.variables.len()));
                self.declare_with_value(member, declarator, true);
            }
        }
    }

    fn declare_with_value(&mut self, declaration: Node<'t>, declarator: Node<'t>, is_field: bool) {
        let modifiers = declaration.named_child(0).filter(|it| it.kind() == "modifiers");
        let is_final = modifiers.is_some_and(|it| it.children(&mut it.walk()).any(|it| it.kind() == "final"));
        let variable = Variable {
            declared_type: self.text(declaration.child_by_field_name("type")),
            value: declarator.child_by_field_name("value"),
            is_field,
            // A framework or another class may set any other field.
            is_fixed: is_final || declaration.kind() != "field_declaration",
            uses: Vec::new(),
        };
        self.declare(self.text(declarator.child_by_field_name("name")), variable);
    }

    fn declare(&mut self, name: &'t str, variable: Variable<'t>) {
        self.visible.entry(name).or_default().push(self.variables.len());
        self.declared.push(name);
        self.variables.push(variable);
    }
}
