//! Calls into the client libraries: those that make settings, options and clients.

use std::rc::Rc;

use super::super::machine::Machine;
use super::super::scalars::boolean;
use super::super::trace::{Argument, Arguments};
use super::super::value::{SettingsClass, Value};
use super::members::key;
use crate::knowledge::libraries::{Constructor, Library};
use crate::knowledge::{self, Role};
use crate::source::Span;
use crate::syntax::code::{Language, SPREAD, Type};

impl<'a> Machine<'a, '_> {
    /// A new object of settings with these entries, if the name is a library's for one.
    pub fn settings(&mut self, name: &str, parts: &[Value<'a>]) -> Option<Value<'a>> {
        let (library, rest) = Library::owning(self.language(), name)?;
        let class = SettingsClass { library, name: library.settings_named(rest)? };
        let made = self.map_of(parts);
        if let Value::Map(map) = made {
            // .NET's classes keep the dictionary that they are given, so a later change of it reaches them.
            self.trace.maps[map].is_open |= self.language() == Language::CSharp && !parts.is_empty();
            self.trace.maps[map].class = Some(class);
        }
        Some(made)
    }

    pub fn call_library(
        &mut self,
        name: &str,
        arguments: Arguments<'a>,
        types: &'a [Type],
        span: &Span,
    ) -> Value<'a> {
        let values: Vec<Value> = arguments.iter().map(|it| it.value.clone()).collect();
        let (owner, last) = name.rsplit_once('.').unwrap_or(("", name));
        self.settings(name, &values)
            .or_else(|| self.option(name, last, &arguments, span))
            .unwrap_or_else(|| self.record(Some(Value::Library(owner.into())), last, arguments, types, span))
    }

    /// A functional option, as the entry that it stands for.
    fn option(
        &mut self,
        full: &str,
        name: &str,
        arguments: &[Argument<'a>],
        span: &Span,
    ) -> Option<Value<'a>> {
        let (library, rest) =
            Library::owning(self.language(), full).filter(|_| self.language() == Language::Go)?;
        let is_option = library.settings.is_empty() && library.constructor(rest, None).is_none();
        let era = library.kind(Role::Client)?.key_info(name).filter(|_| is_option)?.eras().last()?;
        let value = match arguments {
            [] if era.value_type == Some(knowledge::Type::Boolean) => boolean(true, &[], span),
            // A method of another library's struct, as a dialer's `DialContext` is.
            [Argument { value: Value::Part(_, method), .. }] if era.value_type.is_none() => {
                Value::Library(Rc::clone(method))
            }
            [only] if only.name != Some(SPREAD) || only.value.known().is_some() => only.value.clone(),
            _ => Value::List(arguments.iter().map(|it| it.value.clone()).collect()),
        };
        let start = span.range().start;
        let written = start..start + span.text().find('(').unwrap_or_default();
        let given = arguments
            .first()
            .zip(arguments.last())
            .map_or(written.clone(), |(first, last)| first.span.to(&last.span).range());
        Some(Value::Pair(Rc::new((key(name, span), value, self.origin(&written, &given, None)))))
    }

    /// A struct that is itself the client, whose fields may still be assigned.
    pub fn written_out(&mut self, name: &str, made: &Value<'a>, span: &Span) {
        let is_client = Library::owning(self.language(), name)
            .is_some_and(|(it, rest)| it.constructor(rest, None).is_some());
        if let (true, &Value::Map(map)) = (is_client, made)
            && let Value::Result(call) = self.call_unchanged(name, span)
        {
            self.trace.maps[map].is_used = true;
            self.trace.calls[call].arguments.push(Argument {
                name: None,
                value: made.clone(),
                span: span.clone(),
            });
        }
    }

    fn call_unchanged(&mut self, name: &str, span: &Span) -> Value<'a> {
        let (owner, last) = name.rsplit_once('.').unwrap_or(("", name));
        self.record(Some(Value::Library(owner.into())), last, Vec::new(), &[], span)
    }

    /// A method of a library's object of settings, which may make a client of it.
    pub fn call_on_settings(
        &mut self,
        map: usize,
        name: &str,
        arguments: Arguments<'a>,
        types: &'a [Type],
        span: &Span,
    ) -> Value<'a> {
        let (is_client, makes_one) =
            (self.trace.maps[map].is_used, self.client_call(Some(&Value::Map(map)), name).1);
        if !is_client && !makes_one {
            self.fill(map);
        }
        let receiver = if makes_one { self.hand_over(map, true) } else { Value::Map(map) };
        self.record(Some(receiver), name, arguments, types, span)
    }

    fn imports_library(&self, library: &Library) -> bool {
        library.imports.iter().any(|name| self.here().class.unit.file.contains(name))
    }

    /// The client that a call makes, and whether its arguments are a client's settings.
    pub fn client_call(
        &self,
        receiver: Option<&Value>,
        name: &str,
    ) -> (Option<(&'static Library, &'static Constructor)>, bool) {
        let on = |library: &'static Library, on: &str| {
            let made = library.constructor(name, Some(on)).map(|it| (library, it));
            (made, made.is_some() || library.methods.iter().any(|it| it.call == name))
        };
        match receiver.filter(|_| !self.is_jvm()) {
            Some(Value::Library(owner)) => {
                let full = format!("{owner}.{name}");
                let made = Library::owning(self.language(), &full)
                    .and_then(|(it, rest)| Some((it, it.constructor(rest, None)?)));
                (made, made.is_some())
            }
            Some(&Value::Result(call)) => {
                self.trace.calls[call].makes.map_or((None, false), |(it, maker)| on(it, &maker.call))
            }
            Some(&Value::Map(map)) => {
                self.trace.maps[map].class.map_or((None, false), |class| on(class.library, class.name))
            }
            // What is handed in, as a `Kafka` object is, still makes clients.
            Some(Value::Given(declared)) => {
                let found = Library::all_in(self.language())
                    .filter_map(|it| on(it, declared.simple()).0)
                    .find(|(it, _)| self.imports_library(it));
                (found, found.is_some())
            }
            // JavaScript declares no types, so there the method's name must tell.
            Some(Value::Unknown) if self.language() == Language::JavaScript => {
                let is_it = |it: &&Constructor| it.call == name && it.on.is_some();
                let found = Library::all_in(self.language())
                    .filter_map(|it| Some((it, it.constructors.iter().find(is_it)?)))
                    .find(|(it, _)| self.imports_library(it));
                (found, found.is_some())
            }
            _ => (None, false),
        }
    }
}
