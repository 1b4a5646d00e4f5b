//! What every language's lowering needs: the unit so far, a bound on depth, and small constructors.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use tree_sitter::Node;

use super::form::*;
use crate::source::limits::{self, MAX_DEPTH};
use crate::source::{SourceFile, Span, SyntaxError};

/// `?` is a value's truth, and `or` and `and` give one of their operands. `//` and `÷` are Python's two divisions.
/// `&` is what a variable holds once other code has its address, and `*` a copy of what it points to.
/// `ok` and `err` are the second result of what gave a value.
const OPERATORS: [&str; 30] = [
    "+", "-", "*", "/", "%", "<<", ">>", "!", "==", "!=", "<", ">", "&&", "||", "?:", "to", "<=", ">=", "?",
    "or", "and", "//", "÷", "**", "|", "in", "&", "ok", "err", "range",
];

pub struct Lowering<'f> {
    pub source: &'f str,
    pub unit: Unit,
    /// What the function that is being lowered calls, and what it assigns.
    calls: HashSet<String>,
    assigned: HashSet<String>,
    /// The members of `this` that the class assigns.
    of_this: Vec<String>,
    /// What the language's own lowering calls the object of the method that it is in.
    pub this: Option<&'f str>,
    /// The parts of the file that only some builds compile, in order.
    pub optional: Vec<Range<usize>>,
    depth: usize,
    too_deep: Option<Range<usize>>,
}

/// The named children, without comments and C#'s directives.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk())
        .filter(|it| !it.is_extra() && !it.kind().starts_with("preproc_"))
        .collect()
}

pub fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|it| it.kind() == kind)
}

pub fn expr(node: Node, kind: ExprKind) -> Expr {
    Expr { kind, range: node.byte_range() }
}

/// An expression that does nothing, at the end of `node`.
pub fn nothing(node: Node) -> Expr {
    Expr { kind: ExprKind::Block(Vec::new()), range: node.end_byte()..node.end_byte() }
}

pub fn unary(operator: &str, operand: Expr) -> ExprKind {
    match OPERATORS.iter().find(|it| **it == operator) {
        Some(known) => ExprKind::Unary(known, Box::new(operand)),
        None => ExprKind::Opaque(vec![operand]),
    }
}

pub fn binary(operator: &str, operands: [Expr; 2]) -> ExprKind {
    match OPERATORS.iter().find(|it| **it == operator) {
        Some(known) => ExprKind::Binary(known, Box::new(operands)),
        None => ExprKind::Opaque(operands.into()),
    }
}

pub fn positional(value: Expr) -> Argument {
    Argument { name: None, value }
}

pub fn lambda(parameters: Vec<String>, body: Expr) -> Expr {
    Expr { range: body.range.clone(), kind: ExprKind::Lambda(Box::new(Lambda { parameters, body })) }
}

pub fn string(node: Node, text: &str) -> Expr {
    expr(node, ExprKind::Literal(Literal::String(text.to_owned())))
}

pub fn unknown(node: Node) -> Expr {
    expr(node, ExprKind::Opaque(Vec::new()))
}

pub fn null(node: Node) -> Expr {
    expr(node, ExprKind::Literal(Literal::Null))
}

pub fn name(node: Node, name: &str) -> Expr {
    expr(node, ExprKind::Name(name.to_owned()))
}

pub fn member(node: Node, object: Expr, name: &str) -> Expr {
    expr(node, ExprKind::Member(Box::new(object), name.to_owned()))
}

/// `operand` under a unary operator.
pub fn under(operator: &str, operand: Expr) -> Expr {
    Expr { range: operand.range.clone(), kind: unary(operator, operand) }
}

/// A local variable's declaration.
pub fn declare(node: Node, name: &str, value: Option<Expr>) -> Expr {
    let variable = Variable { name: name.to_owned(), value, range: node.byte_range(), ..Variable::default() };
    expr(node, ExprKind::Let(Box::new(variable)))
}

pub fn object(class: Option<Expr>, entries: Vec<(Option<Expr>, Expr)>) -> ExprKind {
    ExprKind::Object(Box::new(Object { class, entries }))
}

pub fn spread(value: Expr) -> Argument {
    Argument { name: Some(SPREAD.into()), value }
}

/// A call, with type arguments.
pub fn with_types(mut call: ExprKind, types: Vec<Type>) -> ExprKind {
    if let ExprKind::Call(call) = &mut call {
        call.types = types;
    }
    call
}

/// The variable at the start of `a.b[c]`.
fn root(mut place: &Expr) -> Option<&String> {
    loop {
        place = match &place.kind {
            ExprKind::Name(name) => return Some(name),
            ExprKind::Member(object, _) => object,
            ExprKind::Index(parts) => &parts[0],
            _ => return None,
        };
    }
}

impl<'f> Lowering<'f> {
    pub fn new(file: &'f Arc<SourceFile>, language: Language) -> Self {
        let (imports, wildcards, classes) = (HashMap::new(), Vec::new(), vec![Class::default()]);
        let unit =
            Unit { file: Arc::clone(file), language, package: String::new(), imports, wildcards, classes };
        Self {
            source: &file.text,
            unit,
            calls: HashSet::new(),
            assigned: HashSet::new(),
            of_this: Vec::new(),
            this: None,
            optional: Vec::new(),
            depth: 0,
            too_deep: None,
        }
    }

    pub fn finish(self) -> Result<Unit, SyntaxError> {
        let Some(range) = self.too_deep else { return Ok(self.unit) };
        Err(SyntaxError::past_limit(
            Span::new(&self.unit.file, range),
            limits::too_deep("its blocks and expressions"),
        ))
    }

    pub fn text<'t>(&self, node: impl Into<Option<Node<'t>>>) -> &'f str {
        node.into().map_or("", |it| &self.source[it.byte_range()])
    }

    /// Runs `lower` one level down, unless that is too deep.
    pub fn nested<T>(&mut self, node: Node, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= MAX_DEPTH {
            self.too_deep.get_or_insert(node.byte_range());
            return None;
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        Some(lowered)
    }

    pub fn add_class(&mut self, class: Class) -> usize {
        self.unit.classes.push(class);
        self.unit.classes.len() - 1
    }

    /// `function`'s body must be the last thing that was lowered.
    pub fn add_function(&mut self, class: usize, function: Function) {
        let assigned = std::mem::take(&mut self.assigned);
        if ![CONSTRUCTOR, STATIC_INITIALISER].contains(&function.name.as_str()) {
            if !self.unit.language.is_jvm() {
                self.unit.classes[0].reassigned.extend(assigned.iter().cloned());
            }
            self.unit.classes[class].reassigned.extend(assigned);
        }
        self.unit.classes[class]
            .functions
            .push(Function { calls: std::mem::take(&mut self.calls), ..function });
    }

    /// Adds the file's own statements, which must be the last thing that was lowered.
    pub fn add_statements(&mut self, root: Node, statements: Vec<Expr>) {
        let (name, body) = (STATIC_INITIALISER.into(), Some(expr(root, ExprKind::Block(statements))));
        self.add_function(
            0,
            Function { name, body, is_static: true, range: root.byte_range(), ..Function::default() },
        );
    }

    /// Declares a variable of the file. With a value, it is a constant or an import, which is worked out on demand.
    pub fn add_global(&mut self, node: Node, name: &str, value: Option<Expr>) {
        let (name, range, is_final) = (name.to_owned(), node.byte_range(), value.is_some());
        self.unit.classes[0].fields.push(Variable {
            name,
            value,
            is_final,
            is_static: true,
            range,
            ..Variable::default()
        });
    }

    /// Adds the fields that a class has only because its methods assign them.
    pub fn add_implied_fields(&mut self, class: usize) {
        let fields = &mut self.unit.classes[class].fields;
        let mut known: HashSet<String> = fields.iter().map(|it| it.name.clone()).collect();
        let implied = self.of_this.drain(..).filter(|name| known.insert(name.clone()));
        fields.extend(implied.map(|name| Variable { name, ..Variable::default() }));
    }

    /// Records that a variable's map or list changes in place.
    pub fn changes(&mut self, place: &Expr) {
        self.assigned.extend(root(place).cloned());
    }

    /// A statement or a value, which is not relied on where only some builds compile it.
    pub fn if_compiled(&self, own: Expr) -> Expr {
        let next = self.optional.get(self.optional.partition_point(|it| it.end <= own.range.start));
        match next.is_some_and(|it| it.start <= own.range.start) {
            true => Expr { range: own.range.clone(), kind: ExprKind::Opaque(vec![own]) },
            false => own,
        }
    }

    /// A variable, which the code that gets it may change.
    pub fn lent(&mut self, variable: Expr) -> Expr {
        let (range, changed) = (variable.range.clone(), under("&", variable.clone()));
        Expr { kind: self.assignment(variable, "=", Some(changed)), range }
    }

    /// Records that the function makes an object of this class.
    pub fn mention(&mut self, class: &str) {
        self.calls.insert(class.to_owned());
    }

    /// A call of any expression.
    pub fn call_of(&mut self, callee: Expr, arguments: Vec<Argument>) -> ExprKind {
        ExprKind::Call(match callee.kind {
            ExprKind::Name(name) => self.call(None, &name, Vec::new(), arguments),
            ExprKind::Member(object, name) => self.call(Some(*object), &name, Vec::new(), arguments),
            _ => self.call(Some(callee), "", Vec::new(), arguments),
        })
    }

    /// Reads an environment variable, and falls back on `default`.
    pub fn variable_or(&mut self, node: Node, variable: &str, default: Option<Expr>) -> Expr {
        let arguments = [string(node, variable)].into_iter().chain(default).map(positional).collect();
        expr(node, self.call_of(name(node, ENVIRONMENT), arguments))
    }

    pub fn call(
        &mut self,
        receiver: Option<Expr>,
        name: &str,
        types: Vec<Type>,
        mut arguments: Vec<Argument>,
    ) -> Box<Call> {
        // Most calls have one argument, in a vector with room for four.
        arguments.shrink_to_fit();
        self.calls.insert(name.to_owned());
        Box::new(Call { receiver, name: name.to_owned(), types, arguments, is_safe: false })
    }

    pub fn reference(&mut self, on: Option<Expr>, name: &str) -> ExprKind {
        self.calls.insert(name.to_owned());
        ExprKind::Reference(on.map(Box::new), name.to_owned())
    }

    /// `operator` is `=`, or one such as `+=`. With no `value`, the target changes in a way that we do not follow.
    pub fn assignment(&mut self, target: Expr, operator: &str, value: Option<Expr>) -> ExprKind {
        if let ExprKind::Name(name) | ExprKind::Member(_, name) = &target.kind {
            self.assigned.insert(name.clone());
        }
        match &target.kind {
            _ if self.unit.language.is_jvm() => {}
            ExprKind::Member(object, name) if matches!(object.kind, ExprKind::This) => {
                self.of_this.push(name.clone())
            }
            _ => self.changes(&target),
        }
        let range = target.range.clone();
        // Copying any other target would double the size at each level.
        let is_name = matches!(target.kind, ExprKind::Name(_));
        let value = match (operator, value) {
            ("=", Some(value)) => value,
            ("+=", Some(value)) if is_name => {
                Expr { kind: ExprKind::Binary("+=", Box::new([target.clone(), value])), range }
            }
            (_, value) => Expr { kind: ExprKind::Opaque(value.into_iter().collect()), range },
        };
        ExprKind::Assign(Box::new([target, value]))
    }
}
