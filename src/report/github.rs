//! Workflow commands, which a GitHub Actions runner turns into annotations.

use super::{View, line_of};
use crate::knowledge::Level;
use crate::rules::{Finding, Label};
use crate::safe::printable;
use crate::source::relative;

/// Worst first, since GitHub keeps only the first few.
pub fn render(view: View) -> String {
    view.worst_first().into_iter().map(|finding| annotation(finding, view)).collect()
}

/// The label that the annotation is attached to. A reviewer sees it in the diff only if that line has changed.
fn place<'f>(finding: &'f Finding, view: View) -> &'f Label {
    let changed = view.since.and_then(|since| finding.labels().find(|label| since.changed(&label.span)));
    changed.unwrap_or(&finding.primary)
}

fn annotation(finding: &Finding, view: View) -> String {
    let command = match finding.level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "notice",
    };
    let span = &place(finding, view).span;
    let (start, end) = (span.start(), span.end());
    // GitHub takes columns only within one line, and its last column is part of the range.
    let extent = match start.line == end.line {
        true => format!("col={},endColumn={}", start.column, (end.column - 1).max(start.column)),
        false => format!("endLine={}", end.line - usize::from(end.column == 1)),
    };
    let file = property(&relative(&span.file.path, view.repository()));
    let (line, rule, message) = (start.line, finding.rule.id, message(finding, view));
    format!("::{command} file={file},line={line},{extent},title=mqlint {rule}::{message}\n")
}

/// The job's log shows the message alone, so it names every place.
fn message(finding: &Finding, view: View) -> String {
    let mut lines = vec![finding.message.clone()];
    lines.extend(finding.remarks().map(|(heading, remark)| format!("{heading}: {remark}")));
    lines.extend(finding.labels().map(|label| format!("at {}", line_of(label, view.repository()))));
    lines.iter().map(|line| printable(line).replace('%', "%25")).collect::<Vec<_>>().join("%0A")
}

fn property(text: &str) -> String {
    let escape = |text: String, letter: char| text.replace(letter, &format!("%{:02X}", u32::from(letter)));
    printable(&['%', '\r', '\n', ':', ','].into_iter().fold(text.to_owned(), escape)).into_owned()
}
