//! Advice for people.

use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::advice::{Row, Topic};
use super::{Advice, Status};
use crate::knowledge::Level;
use crate::model::Kind;
use crate::report::{style, variant, wrap};
use crate::safe::{printable, prose};
use crate::source::relative;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const OLD: Style = AnsiColor::Red.on_default();
const NEW: Style = AnsiColor::Green.on_default();
/// Longer settings do not push the other rows' places aside.
const WIDEST_COLUMN: usize = 72;

pub fn render(all: &[Advice], base: &Path, width: usize) -> String {
    all.iter().map(|advice| one(advice, base, width)).collect::<Vec<_>>().join("\n")
}

/// "Consumer orders (consumer.properties)", safe to print.
pub fn title(advice: &Advice, base: &Path) -> String {
    let component = advice.component;
    let topic = match (advice.topic, component.runs) {
        (Topic::Consumer, _) => format!("Consumer {}", component.name),
        (Topic::Backlog, _) => format!("Backlog of {}", component.name),
        (Topic::Disk, _) => "Disk thresholds of the bookie".to_owned(),
        (Topic::Retention, _) => format!("Disks and retention of {}", component.name),
        (Topic::Memory, runs) => format!("Memory of the {}", server(runs)),
    };
    let variant: String = variant(component).map(|it| format!(", {it}")).collect();
    let anchor = &component.anchor;
    let place = format!("{}:{}", relative(&anchor.file.path, base), anchor.start().line);
    printable(&prose(&format!("{topic}{variant} ({place})"))).into_owned()
}

fn server(kind: Option<Kind>) -> &'static str {
    match kind {
        Some(Kind::KafkaBroker) => "Kafka broker",
        Some(Kind::PulsarBroker) => "Pulsar broker",
        Some(Kind::Bookie) => "bookie",
        _ => "JVM",
    }
}

fn one(advice: &Advice, base: &Path, width: usize) -> String {
    let verdict = match (advice.status(), advice.topic) {
        (Status::Sound, Topic::Memory) => ": fits its limit",
        (Status::Sound, _) => ": sound as it is",
        _ => "",
    };
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}{verdict}", title(advice, base))];
    lines.extend(table(advice, base));
    let sections = [
        ("", Style::new(), &advice.arithmetic),
        ("trade-off: ", BOLD, &advice.trade_offs),
        ("caution: ", style(Level::Warning), &advice.cautions),
        ("cannot: ", style(Level::Error), &advice.obstacles),
    ];
    for (label, style, texts) in sections {
        for text in texts {
            let wrapped = wrap(&format!("{label}{}", printable(&prose(text))), width, "  ", "    ");
            lines.push(wrapped.replacen(label, &format!("{style}{label}{style:#}"), 1));
        }
    }
    if !advice.wants.is_empty() {
        lines.push("  Give your own values for these, here or under [facts] in mqlint.toml:".into());
        lines.extend(advice.wants.iter().map(|want| format!("    {}", want.flag())));
    }
    if !advice.commands.is_empty() {
        lines.push("  To set it on a running cluster:".into());
        lines.extend(advice.commands.iter().map(|command| format!("    {}", printable(command))));
    }
    lines.join("\n") + "\n"
}

/// Each key as a diff would show it, beside the place of the value in force.
fn table(advice: &Advice, base: &Path) -> Vec<String> {
    let rows = &advice.rows;
    let spell = |row: &Row, value: &str| printable(&row.spell(value)).into_owned();
    let widths = rows.iter().map(|row| spell(row, &row.current).chars().count());
    let column = widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
    let mut lines = Vec::new();
    for row in rows {
        let place = match row.span() {
            Some(span) => format!("{}:{}", relative(&span.file.path, base), span.start().line),
            None if std::ptr::eq(row.component, advice.component) => "not set".to_owned(),
            None => format!("not set in {}", relative(&row.component.anchor.file.path, base)),
        };
        let (now, place) = (spell(row, &row.current), printable(&place));
        if row.changes() {
            lines.push(format!("  {OLD}- {now:column$}{OLD:#}  {DIM}{place}{DIM:#}"));
            lines.push(format!("  {NEW}+ {}{NEW:#}", spell(row, &row.recommended)));
        } else {
            lines.push(format!("    {now:column$}  {DIM}{place}{DIM:#}"));
        }
    }
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines
}
