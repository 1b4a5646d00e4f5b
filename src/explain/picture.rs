//! Draws a component's budget: what it spends, end to end, against what it is allowed.

use std::fmt::Display;
use std::ops::{Add, Div, Mul};
use std::path::Path;

use anstyle::Style;

use crate::knowledge::keys::consumer::{MAX_POLL_INTERVAL_MS, MAX_POLL_RECORDS};
use crate::knowledge::keys::jvm::{MAX_DIRECT_MEMORY, MAX_HEAP};
use crate::knowledge::libraries::Deadline;
use crate::knowledge::{Duration, Level, Size};
use crate::model::{Component, FactKey, Kind, Read, Reader, Silent, Trail, World, facts};
use crate::report::{style, wrap};
use crate::rules::jvm::memory;
use crate::rules::kafka_client::budget::Budget;
use crate::safe::{self, printable};
use crate::source::{Doubt, relative};

/// The settings that most budgets are drawn from.
const KEYS: [&str; 4] =
    [MAX_POLL_RECORDS.name, MAX_POLL_INTERVAL_MS.name, MAX_HEAP.name, MAX_DIRECT_MEMORY.name];

/// The columns that a row needs beside its bar.
const MARGIN: usize = 52;

struct Row<T> {
    name: &'static str,
    amount: T,
    source: String,
}

fn row<T>(name: &'static str, amount: T, source: impl Into<String>) -> Row<T> {
    Row { name, amount, source: source.into() }
}

pub fn is_drawn_from(world: &World, component: &Component, key: &str) -> bool {
    let deadline = || Budget::read(&Reader::new(world, component, &Trail::default())).map(|it| it.key().name);
    KEYS.into_iter().chain(deadline()).any(|it| component.own_key(it) == key)
}

/// With colour codes. `None` if the component has no budget, or its values are unknown.
pub fn draw(world: &World, component: &Component, base: &Path, width: usize) -> Option<String> {
    let trail = Trail::default();
    let reader = Reader::new(world, component, &trail);
    let cells = width.saturating_sub(MARGIN).clamp(12, 40);
    let (title, (bars, verdict)) = match component.kind.plays() {
        Kind::KafkaConsumer => ("Poll budget", poll(&reader, cells).ok()?),
        Kind::Jvm => ("Memory budget", jvm(&reader, cells).ok()?),
        _ => return None,
    };
    let assumption = trail.reads.take().into_iter().find_map(|read| match read {
        Read::Doubt(Doubt::Assumed(what)) => Some(format!(" This assumes that {}.", safe::prose(&what))),
        _ => None,
    });
    let verdict = verdict + &assumption.unwrap_or_default();
    let (bold, name) = (Style::new().bold(), name(component, base));
    Some(format!("{bold}{title} of {name}{bold:#}\n{bars}{}", paragraph("  ", &printable(&verdict), width)))
}

/// Later lines line up with the first.
pub fn paragraph(lead: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(textwrap::core::display_width(lead));
    wrap(text, width, lead, &indent) + "\n"
}

fn name(component: &Component, base: &Path) -> String {
    let profile = component.profile.as_ref().map(|name| format!(", profile {name}")).unwrap_or_default();
    let file = relative(&component.anchor.file.path, base);
    printable(&safe::prose(&format!("{}{profile} ({file})", component.name))).into_owned()
}

fn ask_for<T>(fact: FactKey<T>) -> String {
    format!("Pass `--assume {}={}` with yours to see whether that fits.", fact.name, fact.example)
}

fn poll(consumer: &Reader, cells: usize) -> Result<(String, String), Silent> {
    let budget = Budget::read(consumer)?;
    if budget.deadline != Deadline::Poll {
        return Ok(handler(consumer, budget, cells));
    }
    let (records, interval, each) = (budget.records, budget.interval, budget.per_record());
    let limit = Some(row("interval", interval, consumer.key_name(MAX_POLL_INTERVAL_MS)));
    let Ok(&record_time) = consumer.fact(facts::RECORD_TIME) else {
        let verdict =
            format!("At {records} a poll, a record may take {each}. {}", ask_for(facts::RECORD_TIME));
        return Ok((bars(&[], limit, cells), verdict));
    };
    let work = record_time * records;
    let balance = balance(work, interval);
    let spent = [row("full poll", work, format!("{records} × {record_time} a record"))];
    Ok((
        bars(&spent, limit, cells),
        format!("{balance}. At {records} a poll, a record must take under {each}."),
    ))
}

/// A library's deadline for one record.
fn handler(consumer: &Reader, budget: Budget, cells: usize) -> (String, String) {
    let (interval, mechanism) = (budget.interval, budget.mechanism());
    let name = budget.noun().trim_start_matches("poll ").trim_end_matches(" timeout");
    let limit = Some(row(name, interval, consumer.key_name(budget.key())));
    let Ok(&record_time) = consumer.fact(facts::RECORD_TIME) else {
        return (
            bars(&[], limit, cells),
            format!("A record may take {interval}. {mechanism}{}", ask_for(facts::RECORD_TIME)),
        );
    };
    let verdict =
        format!("{}. {mechanism}A record must take under {interval}.", balance(record_time, interval));
    (bars(&[row("handler", record_time, "one record")], limit, cells), verdict)
}

fn balance(work: Duration, allowed: Duration) -> String {
    match work {
        _ if work > allowed => format!("{} over", work - allowed),
        _ if work == allowed => "Nothing to spare".to_owned(),
        _ => format!("{} to spare", allowed - work),
    }
}

fn jvm(jvm: &Reader, cells: usize) -> Result<(String, String), Silent> {
    let source = |key: &str| match jvm.line(key) {
        Some(assignment) if !assignment.is_builtin() => key.to_owned(),
        _ => format!("{key}, by default"),
    };
    let mut spent = vec![row("heap", jvm.get(MAX_HEAP)?, source(MAX_HEAP.name))];
    spent.extend(memory::direct(jvm)?.map(|(key, direct)| row("direct", direct, source(key.name))));
    let asked = spent.iter().fold(Size::ZERO, |sum, row| sum + row.amount);
    let Ok(&limit) = jvm.fact(facts::CONTAINER_MEMORY) else {
        let verdict =
            format!("The JVM may take {asked}, and its overhead. {}", ask_for(facts::CONTAINER_MEMORY));
        return Ok((bars(&spent, None, cells), verdict));
    };
    let overhead = memory::overhead(limit);
    spent.push(row("overhead", overhead, "the JVM's own, estimated"));
    let verdict = match asked + overhead {
        total if total > limit => format!("{} over: the JVM may take {total}.", total - limit),
        total => format!("{} to spare: the JVM may take {total}.", limit - total),
    };
    Ok((bars(&spent, Some(row("limit", limit, facts::CONTAINER_MEMORY.name)), cells), verdict))
}

/// Each bar starts where the one above it ends, and is shaded where it is past the limit.
fn bars<T>(spent: &[Row<T>], limit: Option<Row<T>>, cells: usize) -> String
where
    T: Copy + Ord + Display + Add<Output = T> + Mul<i64, Output = T> + Div<Output = i64>,
{
    let total = spent.iter().map(|row| row.amount).reduce(T::add);
    let allowed = limit.as_ref().map(|row| row.amount);
    let Some(scale) = total.max(allowed) else { return String::new() };
    let cell = |amount: T| (amount * cells as i64 / scale).clamp(0, cells as i64) as usize;
    let edge = allowed.map_or(cells, |allowed| cell(allowed).max(1));
    let (red, dim) = (style(Level::Error), Style::new().dimmed());
    let line = |row: &Row<T>, bar: String, end: usize| {
        let (name, amount, gap) = (row.name, row.amount.to_string(), " ".repeat(cells - end));
        format!("  {name:9} {bar}{gap} {amount:>10}  {dim}{}{dim:#}\n", row.source)
    };
    let (mut text, mut reached) = (String::new(), None);
    for row in spent {
        let (from, to) = (reached.map_or(0, cell), reached.map_or(row.amount, |sum| sum + row.amount));
        reached = Some(to);
        // However small, a part gets one cell.
        let start = from.min(cells - 1);
        let end = cell(to).max(start + 1);
        let within = edge.clamp(start, end);
        let (gap, fits, over) = (" ".repeat(start), "█".repeat(within - start), "▒".repeat(end - within));
        text += &line(row, format!("{gap}{fits}{red}{over}{red:#}"), end);
    }
    text.extend(limit.map(|row| line(&row, "─".repeat(edge - 1) + "┤", edge)));
    text
}
