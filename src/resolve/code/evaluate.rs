//! Works out one expression.

use std::rc::Rc;

use super::machine::{Machine, Stop};
use super::scalars;
use super::value::{Scalar, Value};
use crate::source::{Span, Text};
use crate::syntax::code::{Expr, ExprKind, Language, Literal, Type, Variable};

impl<'a> Machine<'a, '_> {
    pub fn evaluate(&mut self, expr: &'a Expr) -> Value<'a> {
        self.nested(|it| match &expr.kind {
            ExprKind::Block(statements) => it.block(statements),
            _ if !it.is_jvm() => it.evaluate_outside_jvm(expr),
            ExprKind::Call(call) => it.call(call, expr),
            ExprKind::Name(name) => it.name(name, &it.span(&expr.range)),
            ExprKind::Binary(operator, operands) => it.binary(operator, operands, expr),
            _ => it.other(expr),
        })
    }

    /// What is the same in every language.
    pub fn other(&mut self, expr: &'a Expr) -> Value<'a> {
        let span = self.span(&expr.range);
        match &expr.kind {
            ExprKind::Literal(written) => literal(written, span),
            ExprKind::Template(parts) => {
                let start = Scalar::new(Text::new("", span.clone()), "String").into();
                parts.iter().fold(start, |text, part| scalars::joined(&text, &self.evaluate(part), &span))
            }
            ExprKind::List(items) => Value::List(items.iter().map(|it| self.evaluate(it)).collect()),
            ExprKind::This => self.this(),
            ExprKind::Super => self.here().this.clone().unwrap_or(Value::Unknown),
            ExprKind::Member(object, name) => {
                let object = self.evaluate(object);
                self.member(&object, name, &span)
            }
            ExprKind::Index(parts) => {
                let [object, key] = [&parts[0], &parts[1]].map(|it| self.evaluate(it));
                self.lookup(&object, &key, &span)
            }
            ExprKind::Reference(on, name) => {
                Value::Reference(Rc::new((on.as_ref().map(|it| self.evaluate(it)), name)))
            }
            ExprKind::Lambda(lambda) => self.lambda(lambda),
            ExprKind::ClassOf(name) => {
                let name = self.program.full_name(self.here().class, name);
                name.map_or(Value::Unknown, |name| Scalar::new(Text::new(name, span), "Class").into())
            }
            ExprKind::Unary(operator, operand) => scalars::unary(operator, &self.evaluate(operand), &span),
            ExprKind::Cast(to, value) => scalars::cast(self.evaluate(value), to),
            ExprKind::If(parts) => {
                let condition = self.evaluate(&parts[0]);
                self.either(&condition, |it, holds| it.evaluate(&parts[if holds { 1 } else { 2 }]))
            }
            _ => {
                self.statement(expr);
                Value::Unknown
            }
        }
    }

    fn statement(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Let(variable) => {
                let value = self.initial(variable);
                self.frames[self.frame].variables.insert(&variable.name, value);
            }
            ExprKind::Assign(parts) => {
                let value = self.evaluate(&parts[1]);
                self.assign(&parts[0], value, &parts[1], expr);
            }
            ExprKind::For(names, parts) => {
                let over = self.evaluate(&parts[0]);
                self.for_each(&over, |it, item| {
                    let mut frame = it.inside(it.frame);
                    frame
                        .variables
                        .extend(names.iter().map(String::as_str).zip(spread(vec![item], names.len())));
                    it.within(frame, |it| it.evaluate(&parts[1]))
                });
            }
            ExprKind::Return(value) => self.give_back(value),
            ExprKind::Throw => self.stop = Some(Stop::Throw),
            ExprKind::Opaque(parts) => {
                for part in parts {
                    self.maybe(|it| {
                        let value = it.evaluate(part);
                        if matches!(value, Value::Lambda(..)) || matches!(part.kind, ExprKind::Name(_)) {
                            it.let_go(&value);
                        }
                        value
                    });
                }
            }
            _ => {}
        }
    }

    /// The value that a variable is declared with.
    pub fn initial(&mut self, variable: &'a Variable) -> Value<'a> {
        let value = variable.value.as_ref().map_or(Value::Unknown, |it| self.evaluate(it));
        self.typed(value, variable.declared.as_ref())
    }

    /// A value as a declaration takes it.
    pub fn typed(&mut self, value: Value<'a>, declared: Option<&'a Type>) -> Value<'a> {
        match (value, declared) {
            (Value::Unknown, Some(declared)) => self.given(declared),
            (Value::Result(call), Some(declared)) => {
                // Rust infers a type argument from the whole type of the result.
                let is_rust = self.language() == Language::Rust;
                let inferred = if is_rust { std::slice::from_ref(declared) } else { &declared.arguments };
                let call_types = &mut self.trace.calls[call].types;
                *call_types = if call_types.is_empty() { inferred } else { call_types };
                Value::Result(call)
            }
            (value, Some(declared)) if self.is_jvm() => scalars::cast(value, &declared.name),
            (value, _) => value,
        }
    }

    fn block(&mut self, statements: &'a [Expr]) -> Value<'a> {
        let run = |it: &mut Self| {
            let mut value = Value::Unknown;
            for statement in statements {
                if it.stop.is_none() {
                    value = it.evaluate(statement);
                }
            }
            value
        };
        match statements.iter().any(|it| matches!(it.kind, ExprKind::Let(_))) {
            true => self.within(self.inside(self.frame), run),
            false => run(self),
        }
    }

    pub fn binary(&mut self, operator: &str, [left, right]: &'a [Expr; 2], whole: &'a Expr) -> Value<'a> {
        let (first, span) = (self.evaluate(left), self.span(&whole.range));
        if operator == "?:" {
            return self.or_else(first, &span, |it| it.evaluate(right));
        } else if ["&&", "||"].contains(&operator) {
            let goes_on = operator == "&&";
            let decided = scalars::boolean(!goes_on, &[], &span);
            return self.either(
                &first,
                |it, holds| if holds == goes_on { it.evaluate(right) } else { decided.clone() },
            );
        }
        let second = self.evaluate(right);
        match (operator, &first) {
            ("to", _) => Value::Pair(Rc::new((
                first,
                second,
                self.origin(&left.range, &right.range, Some(&whole.range)),
            ))),
            ("+=", &Value::Map(map)) => {
                self.put_all(map, &second);
                first
            }
            ("+", Value::Map(_)) => self.map_of(&[first, second]),
            ("+", _) if matches!(second, Value::Map(_) | Value::Pair(_)) => self.map_of(&[first, second]),
            ("-", Value::Map(_)) => self.map_of(&[first, Value::Unknown]),
            _ => scalars::binary(&first, if operator == "+=" { "+" } else { operator }, &second, &span),
        }
    }

    /// `value`, or the fallback where that is null.
    pub fn or_else(
        &mut self,
        value: Value<'a>,
        span: &Span,
        mut fallback: impl FnMut(&mut Self) -> Value<'a>,
    ) -> Value<'a> {
        let is_null = scalars::is_null(&value, span);
        let chosen = self.either(&is_null, |it, holds| if holds { fallback(it) } else { value.clone() });
        // As in `builder ?: error(..)`, where the object is all that matters.
        if matches!(value, Value::Result(_) | Value::Given(_)) { value } else { chosen }
    }

    /// Runs `body` for each item that is known, and once more if there may be others.
    pub fn for_each(&mut self, over: &Value<'a>, mut body: impl FnMut(&mut Self, Value<'a>) -> Value<'a>) {
        let items = match *over {
            Value::List(ref items) => items.to_vec(),
            Value::Map(map) => self.pairs(map),
            _ => vec![Value::Unknown],
        };
        for item in items {
            match item {
                _ if self.stop.is_some() => break,
                Value::Unknown => self.maybe(|it| body(it, item)),
                _ => body(self, item),
            };
        }
    }
}

/// The values for so many parameters. A pair fills two.
pub fn spread(values: Vec<Value>, count: usize) -> impl Iterator<Item = Value> {
    let values = match &values[..] {
        [Value::Pair(pair)] if count == 2 => vec![pair.0.clone(), pair.1.clone()],
        _ => values,
    };
    values.into_iter().chain(std::iter::repeat(Value::Unknown))
}

fn literal<'a>(literal: &Literal, span: Span) -> Value<'a> {
    let (text, class) = match literal {
        Literal::Null => return Value::Null(None),
        Literal::String(text) => (text.clone(), "String"),
        Literal::Integer(number) => (number.to_string(), "Integer"),
        Literal::Long(number) => (number.to_string(), "Long"),
        Literal::Double(number) => (format!("{number:?}"), "Double"),
        Literal::Boolean(value) => (value.to_string(), "Boolean"),
    };
    let (range, is_quoted) = (
        span.range(),
        span.text().len() > 1
            && ['"', '\''].into_iter().any(|it| span.text().starts_with(it) && span.text().ends_with(it)),
    );
    let span = if is_quoted { Span::new(&span.file, range.start + 1..range.end - 1) } else { span };
    Scalar::new(Text::new(text, span), class).into()
}
