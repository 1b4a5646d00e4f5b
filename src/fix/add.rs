//! Adds a name and a value beside a neighbour, in that neighbour's style.

use super::edit::Edit;
use super::outline::{self, Slot};
use super::{escape, lines};
use crate::model::Assignment;
use crate::source::Span;

const NO_ROOM: &str = "there is no line of its own to add it after";

/// Beside a line of a properties file, or a variable however it is given.
pub fn pair(neighbour: &Assignment, name: &str, value: &str) -> Result<Edit, String> {
    let name = escape::inert_name(name)?;
    let slot = outline::slot(&neighbour.key_span)?;
    let is_key = |slot: &Slot| slot.key.as_ref().is_some_and(|key| key.span() == neighbour.key_span);
    match slot {
        Some(slot) if is_key(&slot) || slot.variable().is_some() => variable(&slot, name, value),
        Some(slot) if super::remove::is_item(&slot, &neighbour.span()) => variable(&slot, name, value),
        Some(slot) if !slot.is_block() => Err(NO_ROOM.into()),
        _ => line(neighbour, name, value),
    }
}

fn line(neighbour: &Assignment, name: &str, value: &str) -> Result<Edit, String> {
    let span = neighbour.span();
    let (file, lead, last) = (&span.file, lines::before(&span), lines::last(&span));
    if !["", "export"].contains(&lead.trim())
        || lines::text(file, last).ends_with('\\')
        || !lines::is_beside_key(neighbour)
    {
        return Err(NO_ROOM.into());
    }
    let gap = file.text.get(neighbour.key_span.range().end..neighbour.value_span.range().start);
    let separator = gap.filter(|gap| ["=", " = ", ": ", ":"].contains(gap)).unwrap_or("=");
    Ok(lines::insert_after(
        file,
        last,
        &[format!("{lead}{name}{separator}{}", escape::on_line(file, value)?)],
    ))
}

/// Beside an entry of a mapping, a `NAME=value` item, or a Kubernetes `name` and `value` item.
pub fn variable(slot: &Slot, name: &str, value: &str) -> Result<Edit, String> {
    if let Some(item) = slot.variable() {
        let value = escape::yaml(value, Some('"'), false)?;
        if slot.is_flow() {
            return sibling(item, &[format!("{{name: {name}, value: {value}}}")]);
        }
        return sibling(item, &[format!("name: {name}"), format!("value: {value}")]);
    }
    if slot.key.is_none() {
        return item(slot, &format!("{name}={value}"));
    }
    let written = slot.value.span();
    let quote = escape::quote_of(written.text()).or(slot.is_flow().then_some('"'));
    let name = escape::yaml(name, slot.is_flow().then_some('"'), false)?;
    // Where a bare number stands already, the host takes them.
    let typed = written.text().parse::<f64>().is_ok() && value.parse::<f64>().is_ok();
    sibling(slot, &[format!("{name}: {}", escape::yaml(value, quote, typed)?)])
}

pub fn item(slot: &Slot, text: &str) -> Result<Edit, String> {
    let quote = escape::quote_of(slot.value.span().text()).or(slot.is_flow().then_some('"'));
    sibling(slot, &[escape::yaml(text, quote, false)?])
}

/// Adds an entry or an item, given as its unindented lines, after this one.
pub fn sibling(slot: &Slot, new: &[String]) -> Result<Edit, String> {
    let value = slot.value.span();
    if let (true, [only]) = (slot.is_flow(), new) {
        return Ok(Edit::new(&value.file, value.range().end..value.range().end, format!(", {only}")));
    }
    let head = slot.head().ok_or(NO_ROOM)?;
    let indented = new.iter().enumerate().map(|(index, line)| {
        let dash = match (&slot.key, index) {
            (Some(_), _) => "",
            (None, 0) => "- ",
            (None, _) => "  ",
        };
        format!("{}{dash}{line}", lines::before(&head))
    });
    Ok(lines::insert_after(&head.file, lines::block_end(&head), &indented.collect::<Vec<_>>()))
}

/// Beside a call that is a statement, an argument or a link of a chain.
pub fn call(neighbour: &Span, call: &str) -> Result<Edit, String> {
    let (file, before, after) = (&neighbour.file, lines::before(neighbour), lines::after(neighbour).trim());
    let new = format!("{}{call}", lines::indent(before));
    if call.ends_with(';') && lines::is_statement(neighbour) {
        Ok(lines::insert_after(file, lines::last(neighbour), &[new]))
    } else if call.starts_with("Map.entry(") && before.trim() == "Map.entry(" && after.starts_with(')') {
        Ok(lines::insert_before(file, lines::first(neighbour), &(new + ",")))
    } else if call.starts_with(".put(") && before.trim() == ".put(" {
        Ok(lines::insert_before(file, lines::first(neighbour), &new))
    } else if let Some(end) = lines::kotlin_entry(neighbour).filter(|_| call.starts_with(before.trim())) {
        Ok(lines::insert_before(file, lines::first(neighbour), &(new + end)))
    } else {
        Err(NO_ROOM.into())
    }
}

/// Before a method of a builder, whose name is at `neighbour`.
pub fn link(neighbour: &Span, call: &str) -> Result<Edit, String> {
    let (file, before, at) = (&neighbour.file, lines::before(neighbour), neighbour.range().start);
    match before.trim() {
        "." => Ok(lines::insert_before(file, lines::first(neighbour), &format!("{before}{call}"))),
        _ if before.ends_with('.') => Ok(Edit::new(file, at..at, format!("{call}."))),
        _ => Err(NO_ROOM.into()),
    }
}

/// Before an item of an object or of a call's arguments, outside the JVM.
pub fn entry(neighbour: &Span, entry: &str) -> Edit {
    let (file, before, at) = (&neighbour.file, lines::before(neighbour), neighbour.range().start);
    match before.trim() {
        "" => lines::insert_before(file, lines::first(neighbour), &format!("{before}{entry},")),
        _ => Edit::new(file, at..at, format!("{entry}, ")),
    }
}

/// Before a statement, or a link of a chain, that has its line to itself.
pub fn statement(neighbour: &Span, statement: &str) -> Result<Edit, String> {
    let (file, before) = (&neighbour.file, lines::before(neighbour));
    // In Rust the neighbour may open a chain or be its block's value, and so have no semicolon.
    let has_semicolon = lines::after(neighbour).contains(';') || file.has_extension(&["rs"]);
    let end = if has_semicolon && !statement.starts_with('.') { ";" } else { "" };
    let above = lines::first(neighbour).checked_sub(1).map_or("", |line| lines::text(file, line).trim_end());
    let is_operand = [" =", "=>", "("].iter().any(|it| above.ends_with(it));
    match statement.starts_with(before.trim()) && lines::is_in_block(neighbour) && !is_operand {
        true => Ok(lines::insert_before(
            file,
            lines::first(neighbour),
            &format!("{}{statement}{end}", lines::indent(before)),
        )),
        false => Err(NO_ROOM.into()),
    }
}
