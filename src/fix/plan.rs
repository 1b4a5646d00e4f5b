//! Decides which assignment an intent changes, or which neighbour a new one follows.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::combine::combine;
use super::edit::Edit;
use super::{add, chart, escape, flags, lines, nested, outline, remove};
use crate::formats;
use crate::knowledge::Role;
use crate::model::{Assignment, Component, Form, Kind, World};
use crate::rules::Intent;
use crate::source::Span;

const DUMP: &str = "a dump is not edited; change the config that it came from";
const OTHER_FORM: &str = "a variable and a dotted name cannot stand in one place";

/// The edits for all of the intents, in order and apart, or why one of them cannot be made.
pub fn edits(world: &World, intents: &[Intent]) -> Result<Vec<Edit>, String> {
    let mut edits = Vec::new();
    let mut sets: IndexMap<&str, Vec<(&str, &str)>> = IndexMap::new();
    for intent in intents {
        match intent {
            Intent::Set { component, key, value } => sets.entry(component).or_default().push((key, value)),
            Intent::Remove(old) => {
                edits.push(own(old).and_then(remove::assignment).map_err(about(old.written()))?)
            }
            Intent::Rename { assignment: old, to } => {
                edits.extend(own(old).and_then(|old| rename(old, to)).map_err(about(old.written()))?)
            }
        }
    }
    for (id, values) in &sets {
        let component = world.by_id(id).ok_or_else(|| format!("there is no component {id}"))?;
        if component.anchor.file.is_dump() {
            return Err(DUMP.into());
        }
        values.iter().try_for_each(|(key, _)| is_seen(component, key).map_err(about(key)))?;
        if component.kind == Kind::Jvm {
            edits.extend(flags::set(world, component, values).map_err(about(values[0].0))?);
            continue;
        }
        let base = base_of(world, component);
        for &(key, value) in values {
            let place = |it: &Component| it.winner(key).map(|winner| winner.key_span.clone());
            let is_inherited = base.is_some_and(|base| {
                place(base) == place(component)
                    && sets.get(base.id.as_str()).is_some_and(|it| it.contains(&(key, value)))
            });
            if !is_inherited {
                edits.push(set(world, component, base, key, value).map_err(about(key))?);
            }
        }
    }
    if edits.iter().any(|edit| formats::is_dockerfile(&edit.span.file)) {
        return Err("a Dockerfile is not edited".into());
    }
    if edits.iter().any(|edit| edit.span.file.is_dump()) {
        return Err(DUMP.into());
    }
    if edits.iter().any(|edit| edit.span.file.is_indirect) {
        return Err("a rendered chart is not edited".into());
    }
    combine(edits)
}

/// A new value would beat the present one. Where that is not seen, the edit may well raise what it is to lower.
fn is_seen(component: &Component, key: &str) -> Result<(), String> {
    match component.winner(key) {
        Some(line) if line.value.is_unknown() || line.value_span.text().contains("${") => {
            Err("its value comes from a placeholder".into())
        }
        None if component.has(key) || component.gaps.may_set_values() => {
            Err("its present value is set where mqlint cannot see it".into())
        }
        _ => Ok(()),
    }
}

fn about(key: &str) -> impl Fn(String) -> String {
    move |reason| format!("{key} cannot be edited: {reason}")
}

fn own(assignment: &Arc<Assignment>) -> Result<&Assignment, String> {
    match assignment.notation.form() {
        _ if assignment.is_builtin() => Err("it is not written in your files".into()),
        Form::Fixed => Err("its value is computed, shared or set elsewhere, so change it by hand".into()),
        _ => Ok(assignment),
    }
}

/// The same component with no profile active.
fn base_of<'w>(world: &'w World, component: &Component) -> Option<&'w Component> {
    component.profile.as_ref()?;
    let is_base =
        |it: &&Component| it.profile.is_none() && it.kind == component.kind && it.group == component.group;
    world.components.iter().filter(is_base).max_by_key(|it| it.name == component.name)
}

fn set(
    world: &World,
    component: &Component,
    base: Option<&Component>,
    key: &str,
    value: &str,
) -> Result<Edit, String> {
    let inherited: HashSet<&Span> = base.iter().flat_map(|it| it.written()).map(|it| &it.key_span).collect();
    let mut neighbours: Vec<&Arc<Assignment>> =
        component.written().filter(|it| !inherited.contains(&it.key_span)).collect();
    let has_own = !neighbours.is_empty();
    if !has_own {
        neighbours.extend(component.written());
    }
    // A channel and its client share their lines.
    let twins =
        world.components.iter().take_while(|_| component.notation.form() == Form::Path).filter(|it| {
            it.anchor == component.anchor && it.process == component.process && it.kind != component.kind
        });
    let is_channel = |it: &Component| it.kind.role() == Role::Channel;
    neighbours
        .extend(twins.filter(|it| is_channel(it) || is_channel(component)).flat_map(Component::written));
    let mut name = component.notation.name(key);
    if let Some(winner) = component.winner(key).filter(|it| !it.is_builtin()) {
        if let Some(source) = &winner.source {
            return replace(own(source)?, key, value);
        }
        // Spring lets one role or one profile override a line that others rely on too.
        let is_path = winner.notation.form() == Form::Path;
        if !is_path || !(winner.shared || (has_own && inherited.contains(&winner.key_span))) {
            return replace(own(winner)?, key, value);
        } else if !winner.shared && !name.starts_with('%') {
            // Quarkus alone has the profile in the name.
            winner.written().clone_into(&mut name);
        }
    }
    if name.is_empty() {
        return Err("only code can set it".into());
    }
    let alike = |it: &Assignment| {
        it.written().bytes().zip(name.bytes()).take_while(|(one, other)| one == other).count()
    };
    let depth = |it: &Assignment| {
        if matches!(it.notation.form(), Form::Call | Form::Statement) {
            lines::indent(lines::before(&it.key_span)).len()
        } else {
            0
        }
    };
    // A map in code takes in a file's lines under names of the application's own.
    let form = component.notation.form();
    neighbours.retain(|it| !matches!(form, Form::Call | Form::Link) || it.notation.form() == form);
    neighbours.retain(|it| it.notation.can_write(key, value));
    if component.library.is_some() {
        // A statement under a condition would put the new one under it too.
        let is_sure = |it: &Assignment| it.notation.form() == Form::Entry || it.value.doubt().is_none();
        neighbours.retain(|it| is_sure(it));
    }
    neighbours.sort_by_cached_key(|it| Reverse((Reverse(depth(it)), alike(it), it.key_span.clone())));
    let mut tries = neighbours.iter().map(|neighbour| insert(own(neighbour)?, key, &name, value));
    let first = tries.next().unwrap_or_else(|| chart::variable(component, &name, value));
    first.or_else(|reason| tries.find(Result::is_ok).unwrap_or(Err(reason)))
}

fn replace(old: &Assignment, key: &str, value: &str) -> Result<Edit, String> {
    let (span, form) = (&old.value_span, old.notation.form());
    if !old.notation.can_write(key, value) {
        return Err("it needs a constant or an import".into());
    }
    let value = old.notation.value(key, old.written(), value);
    if old.value.is_unknown() || span.text().contains('$') || span.text().contains("{{") {
        return Err("its value comes from a placeholder".into());
    }
    if matches!(form, Form::Call | Form::Link | Form::Entry | Form::Statement) {
        return Ok(Edit { span: span.clone(), text: value });
    }
    if !lines::is_beside_key(old) || *span == old.key_span || span.text().starts_with(['&', '*']) {
        return Err("its value is written in another place, which others may share".into());
    }
    let slot = outline::slot(span)?;
    if let Some(slot) =
        slot.filter(|it| it.value.span() == *span || it.value.text().is_some_and(|it| it.span() == *span))
    {
        let whole = slot.value.span();
        let quote = escape::quote_of(whole.text()).or((slot.is_flow() && value.contains(',')).then_some('"'));
        let scalar = escape::yaml(
            &value,
            quote,
            form == Form::Path || whole.text().parse::<f64>().is_ok() || whole.text().parse::<bool>().is_ok(),
        )?;
        let (start, old) = (whole.range().start, whole.text().trim_end());
        let space = if lines::before(&whole).ends_with(':') && old.is_empty() { " " } else { "" };
        return Ok(Edit::new(&whole.file, start..start + old.len(), format!("{space}{scalar}")));
    }
    let separator = if span.range().start == old.key_span.range().end { "=" } else { "" };
    if !escape::is_properties(&span.file) && span.text().contains(['"', '\'']) {
        return Err("a part of its value is quoted".into());
    }
    Ok(Edit { span: span.clone(), text: format!("{separator}{}", escape::on_line(&span.file, &value)?) })
}

/// Whether a Spring name is spelt as an environment variable.
fn is_variable(name: &str) -> bool {
    !name.contains('.')
}

fn insert(neighbour: &Assignment, key: &str, name: &str, value: &str) -> Result<Edit, String> {
    let notation = &neighbour.notation;
    let slot = outline::slot(&neighbour.key_span)?;
    let is_entry =
        slot.as_ref().is_some_and(|it| it.key.as_ref().is_some_and(|key| key.span() == neighbour.key_span));
    let in_file = slot
        .as_ref()
        .map_or(escape::is_properties(&neighbour.key_span.file), |it| it.is_block() && !is_entry);
    match (notation.form(), slot) {
        (Form::Call, _) => add::call(&neighbour.span(), &notation.spell(key, None, value)),
        (Form::Entry, _) => Ok(add::entry(&neighbour.span(), &notation.spell(key, None, value))),
        (Form::Statement, _) => add::statement(&neighbour.span(), &notation.spell(key, None, value)),
        (Form::Link, _) if notation.name(key).is_empty() => Err("its builder is not in reach".into()),
        (Form::Link, _) => add::link(&neighbour.key_span, &notation.spell(key, None, value)),
        (Form::Option | Form::Flag | Form::Fixed, _) => Err("no command sets it yet".into()),
        (Form::Path, _) if is_variable(neighbour.written()) != is_variable(name) => Err(OTHER_FORM.into()),
        (Form::Path, Some(slot)) if is_entry && !is_variable(name) => {
            let scalar = escape::yaml(&notation.value(key, name, value), None, true)?;
            nested::insert(&slot, name, &scalar, notation.nests_fully())
        }
        // A container's settings come from variables and from mounted files, which know no prefix.
        (Form::Pair, _) if in_file && neighbour.alias.is_none() => add::pair(neighbour, key, value),
        (Form::Pair, _) => add::pair(neighbour, &notation.name(key), value),
        (Form::Path, _) => add::pair(neighbour, name, &notation.value(key, name, value)),
    }
}

fn rename(old: &Assignment, to: &str) -> Result<Vec<Edit>, String> {
    let (form, span) = (old.notation.form(), &old.key_span);
    let name = match form {
        Form::Flag => return Ok(vec![flags::replace(old, &old.notation.spell(to, None, &old.value))?]),
        Form::Call | Form::Entry | Form::Statement => {
            return Ok(vec![Edit { span: span.clone(), text: old.notation.name(to) }]);
        }
        Form::Link => return Err("it is a method of a builder".into()),
        Form::Path if is_variable(old.written()) => return Err(OTHER_FORM.into()),
        Form::Pair if old.alias.is_none() && old.key != to => to.to_owned(),
        _ => old.notation.name(to),
    };
    escape::inert_name(&name)?;
    let slot = outline::slot(span)?
        .filter(|it| form == Form::Path && it.key.as_ref().is_some_and(|key| key.span() == *span));
    let Some(slot) = slot else {
        return match span.text() == old.written() {
            true => Ok(vec![Edit { span: span.clone(), text: name }]),
            false => Err("its name is put together from parts".into()),
        };
    };
    let nests_fully = old.notation.nests_fully();
    let keeps_style = |rest: &&str| {
        let is_dotted = (span.text().contains('.') && !rest.contains("properties.")) || slot.parent.is_none();
        !rest.contains('.') || (is_dotted && !nests_fully)
    };
    if let Some(rest) =
        nested::beside(&slot, &name).filter(keeps_style).filter(|rest| slot.within.get(rest).is_none())
    {
        return Ok(vec![Edit { span: span.clone(), text: rest.to_owned() }]);
    }
    let value = slot.value.span();
    if slot.value.scalar().is_none()
        || lines::first(span) != lines::last(&value)
        || !lines::is_beside_key(old)
    {
        return Err("its value is not one scalar on its key's line".into());
    }
    let moved = nested::insert(&slot, &name, &[value.text(), lines::after(&value)].concat(), nests_fully)?;
    combine(vec![remove::entry(&slot, true)?, moved.clone()])
        .or_else(|_| Ok(vec![remove::entry(&slot, false)?, moved]))
}
