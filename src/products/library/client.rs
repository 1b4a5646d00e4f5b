//! Makes a component of a client's entries: their values as the library takes them, and what stays unseen.

use std::sync::Arc;

use super::notation::{self, InCode, takes_from_maker};
use super::python;
use crate::knowledge::libraries::Treatment;
use crate::knowledge::{Kind, Type};
use crate::model::code::CodeUse;
use crate::model::{Assignment, Cause, Component, RemarkKind};
use crate::products::code::site::text_of;
use crate::resolve::code::{Call, Origin, Value};
use crate::source::{Span, Text};
use crate::syntax::code::Language;

use super::entries::{Entries, Entry, Source, json};

/// Stands for a callback or an object, of which we know only that it is given.
const OBJECT: &str = "(an object)";

impl<'a> Entries<'_, 'a> {
    /// `None` if nothing at all is known of it. `name` is used where its settings give none.
    pub fn into_client(self, kind: Kind, anchor: Span, name: &str, call: Option<&Call>) -> Option<Component> {
        let (library, is_filled) = (self.library, self.filled.iter().any(String::is_empty));
        let name = Some(name).filter(|it| it.starts_with(char::is_alphabetic)).unwrap_or("client");
        let notation = |entry: &Entry| {
            notation::of(
                library,
                kind,
                entry.origin.as_ref().ok(),
                &entry.prefix,
                entry.source == Source::Maker,
            )
        };
        let usual =
            self.all.iter().rfind(|it| it.origin.is_ok() && it.prefix.is_empty() && it.source == Source::Own);
        let mut client = Component::new(
            kind,
            name,
            anchor,
            usual.map_or_else(|| Arc::new(InCode::plain(library, kind)) as _, notation),
        );
        client.library = Some(library.product());
        let mut code = CodeUse::default();
        for entry in &self.all {
            if let Some(reader) = self.reader_elsewhere(kind, entry) {
                // One object of settings often serves both calls.
                let is_read_too = self.all.iter().any(|it| it.key == entry.key && it.source != entry.source)
                    || is_filled
                    || self.has_unseen_maker;
                let stray = self.assignment(kind, entry, notation(entry));
                code.strays.extend(
                    stray
                        .filter(|_| !is_read_too && entry.prefix.is_empty())
                        .map(|it| (Arc::new(it), reader)),
                );
                continue;
            }
            let is_parent = self.all.iter().any(|it| it.prefix.strip_suffix('.') == Some(&entry.key))
                || has_keys_under(kind, &entry.key);
            let is_catalogued = kind.key_info(&entry.key).is_some();
            let is_dropped = entry.source == Source::Maker
                && !takes_from_maker(kind, &entry.key)
                && Kind::ALL
                    .iter()
                    .any(|it| it.product() == kind.product() && it.key_info(&entry.key).is_some());
            // What lies in an object of the user's own is no key of the library's.
            let is_foreign = !is_catalogued
                && (is_parent
                    || library.unknown_keys == Treatment::Compiler
                    || !(entry.prefix.is_empty()
                        || has_keys_under(kind, entry.prefix.trim_end_matches('.'))));
            // The compiler checks the name of a property, which may be one that a subclass adds.
            let is_property =
                library.renames_keys && !is_catalogued && entry.key.starts_with(char::is_uppercase);
            if is_dropped || is_foreign || is_property {
                continue;
            }
            match json(&entry.value) {
                Some(json) => code.json.insert(entry.key.clone(), json),
                None => code.json.remove(&entry.key),
            };
            match self.assignment(kind, entry, notation(entry)) {
                Some(assignment) => {
                    assignment
                        .value
                        .spans()
                        .chain(assignment.source.iter().map(|it| it.span()))
                        .for_each(|it| client.add_file(&it.file));
                    let assignment = self.as_python_takes(&mut client, entry, assignment);
                    client.assign(assignment);
                }
                None => _ = client.settings.shift_remove(&entry.key),
            }
        }
        if is_filled
            && client.written().all(|it| it.value.is_unknown())
            && self.all.iter().all(|it| it.origin.is_err())
        {
            return None;
        }
        self.add_gaps(&mut client, call);
        client.code = Some(Arc::new(code));
        let id =
            |concept: &&str| Some(client.winner(library.core().concept(concept)?.key())?.value.trimmed());
        if let Some(name) = ["group.id", "subscriptionName", "client.id"]
            .iter()
            .filter_map(id)
            .find(|it| !it.is_empty() && !it.is_unknown())
        {
            client.name = name.to_string();
        }
        Some(client)
    }

    fn as_python_takes(&self, client: &mut Component, entry: &Entry<'a>, written: Assignment) -> Assignment {
        if self.library.core().language != Some(Language::Python) {
            return written;
        }
        client.remarks.retain(|it| it.about.key != written.key);
        if let Some(shape) = python::shape(&entry.value) {
            client.remark(&Arc::new(written.clone()), RemarkKind::Shaped(shape));
        }
        let wanted = client.kind.key_info(&entry.key).and_then(|info| info.eras().last()?.value_type);
        match wanted.and_then(|it| python::in_force(&entry.value, it)) {
            Some(text) => Assignment { value: written.value.rewritten(text), ..written },
            None => written,
        }
    }

    fn add_gaps(&self, client: &mut Component, call: Option<&Call>) {
        let (kind, anchor) = (client.kind, client.anchor.clone());
        // A method that is not seen to be called may be called elsewhere.
        let is_seen = |prefix: &str| {
            let mut later = call.iter().flat_map(|it| &it.followers).map(|&it| &self.trace.calls[it].name);
            later.any(|name| self.library.methods.iter().any(|it| it.call == *name && it.prefix == prefix))
        };
        let unseen =
            self.library.methods.iter().map(|it| &it.prefix).filter(|it| !it.is_empty() && !is_seen(it));
        let prefixes: Vec<&String> = self.filled.iter().filter(|it| !it.is_empty()).chain(unseen).collect();
        let of_maker = kind.tables().last().filter(|_| self.has_unseen_maker);
        let is_hidden = |key: &&str| {
            prefixes.iter().any(|it| key.starts_with(it.as_str())) || of_maker.is_some_and(|it| it.has(key))
        };
        let keys = kind.tables().iter().flat_map(|table| table.keys()).map(|it| it.name()).filter(is_hidden);
        let hidden: Vec<String> = keys.filter(|key| !client.has(key)).map(String::from).collect();
        if !hidden.is_empty() {
            client.hide(hidden, Cause::OtherClient, anchor);
        }
        match (self.filled.iter().any(String::is_empty), self.is_open) {
            (true, _) => client.add_gap(Cause::FilledMap),
            (_, true) => client.add_gap(Cause::OpenMap),
            _ => client.gaps.close(&Cause::Launcher),
        }
    }

    /// `None` where the entry leaves the key at its default.
    fn assignment(
        &self,
        kind: Kind,
        entry: &Entry<'a>,
        notation: Arc<dyn crate::model::Notation>,
    ) -> Option<Assignment> {
        let (key_span, value_span) = match &entry.origin {
            Ok(Origin::Code(put)) => (put.unit.span(&put.key), put.unit.span(&put.value)),
            Ok(Origin::Line(line)) => (line.key_span.clone(), line.value_span.clone()),
            Err(span) => (span.clone(), span.clone()),
        };
        let era = kind.key_info(&entry.key).and_then(|info| info.eras().last());
        let value_type = era.and_then(|era| era.value_type);
        let is_zero = entry.value.str().is_some_and(|it| ["0", "", "false"].contains(&it));
        // A bare zero leaves the library to work the value out, and a constant names it.
        let is_derived = self.library.derived.iter().any(|it| it.key == entry.key)
            && matches!(&entry.value, Value::Scalar(it) if !it.is_constant);
        let value = match &entry.value {
            _ if is_zero
                && self.library.zero_is_unset
                && (is_derived || era.is_none_or(|era| era.default() != entry.value.str())) =>
            {
                return None;
            }
            Value::Null(None) if self.library.prints_values => Text::new("", value_span.clone()),
            list @ Value::List(_) if self.library.prints_values => {
                let items = text_of(list, &value_span);
                items.rewritten(format!("['{}']", items.replace(',', "', '")))
            }
            // An empty fallback only holds the place of a variable that must be given.
            Value::Scalar(it) if it.text.is_empty() && it.text.doubt().is_some() && it.source.is_none() => {
                text_of(&Value::Unknown, &value_span)
            }
            // Go's nil replaces a default too.
            Value::Null(None)
                if self.library.language == Some(Language::Go) && !self.library.zero_is_unset =>
            {
                Text::new("", value_span.clone())
            }
            // Python's None is a value, which replaces a default.
            Value::Null(None)
                if self.library.language != Some(Language::Python)
                    || era.is_some_and(|era| era.default().is_none()) =>
            {
                return None;
            }
            Value::List(items) if items.is_empty() => Text::new("", value_span.clone()),
            Value::List(items) if items.iter().all(|it| matches!(it, Value::Map(_))) => {
                Text::new(OBJECT, value_span.clone())
            }
            Value::Map(_)
            | Value::Instance(_)
            | Value::Lambda(..)
            | Value::Reference(_)
            | Value::Class(_)
            | Value::Result(_)
            | Value::Library(_)
                if value_type.is_none() =>
            {
                Text::new(OBJECT, value_span.clone())
            }
            Value::Scalar(nanos) if value_type == Some(Type::Duration) && entry.value.number().is_some() => {
                nanos.text.rewritten((entry.value.number()? as f64 / 1e6).to_string())
            }
            other => text_of(other, &value_span),
        };
        let written = key_span.text().trim_matches(['"', '\'', '`']);
        let is_alias = entry.origin.is_ok()
            && !entry.key.ends_with(written)
            && self.canonical(written.to_owned()) == entry.key;
        Some(Assignment {
            alias: is_alias.then(|| written.to_owned()),
            source: if let Value::Scalar(scalar) = &entry.value { scalar.source.clone() } else { None },
            value_span,
            ..Assignment::new(&Text::new(entry.key.as_str(), key_span.clone()), value, &notation)
        })
    }
}

/// Whether a key is an object whose members are the library's keys. librdkafka's dots are no such thing.
fn has_keys_under(kind: Kind, key: &str) -> bool {
    let is_under = |name: &str| name.strip_prefix(key).is_some_and(|rest| rest.starts_with('.'));
    kind.library().is_some_and(|it| it.language.is_some())
        && kind.tables().iter().flat_map(|it| it.keys()).any(|it| is_under(it.name()))
}
