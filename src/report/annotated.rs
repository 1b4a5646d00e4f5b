//! Findings with their source lines, drawn by miette.

use std::fmt;
use std::path::Path;

use indexmap::IndexMap;
use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode, ThemeCharacters,
    ThemeStyles,
};

use super::excerpt::Excerpt;
use super::wrap;
use crate::knowledge::Level;
use crate::rules::{Finding, Label};
use crate::safe::printable;
use crate::source::relative;

/// One file's part of a finding.
struct Panel {
    level: Level,
    excerpt: Excerpt,
}

impl fmt::Debug for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.level.fmt(f)
    }
}

/// The heading and the help are ours, so that a finding across files has one of each.
impl fmt::Display for Panel {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Panel {}

impl Diagnostic for Panel {
    fn severity(&self) -> Option<Severity> {
        Some(match self.level {
            Level::Error => Severity::Error,
            Level::Warning => Severity::Warning,
            Level::Note => Severity::Advice,
        })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().cloned()))
    }
}

pub fn render(findings: &[Finding], base: &Path, color: bool, width: usize) -> String {
    let styles = if color { ThemeStyles::ansi() } else { ThemeStyles::none() };
    let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_context_lines(0)
        .with_width(width)
        .without_cause_chain();
    findings.iter().map(|finding| one(finding, base, &handler, width)).collect()
}

/// With colour codes, which the output stream drops where they are unwanted.
fn one(finding: &Finding, base: &Path, handler: &GraphicalReportHandler, width: usize) -> String {
    let (level, bold) = (super::style(finding.level), anstyle::Style::new().bold());
    let mut text = format!(
        "{level}{}[{}]{level:#}{bold}: {}{bold:#}\n",
        finding.level,
        finding.rule.id,
        printable(&finding.message)
    );
    let mut by_file: IndexMap<&Path, Vec<&Label>> = IndexMap::new();
    for label in finding.labels() {
        by_file.entry(&label.span.file.path).or_default().push(label);
    }
    for (path, labels) in by_file {
        let excerpt = Excerpt::new(printable(&relative(path, base)).into_owned(), &labels, width);
        let mut drawn = String::new();
        _ = handler.render_report(&mut drawn, &Panel { level: finding.level, excerpt });
        for line in drawn.lines().skip_while(|line| !line.contains('╭')) {
            text.extend([line.trim_end(), "\n"]);
        }
    }
    for (heading, remark) in finding.remarks() {
        let first = format!("  {bold}{heading}:{bold:#} ");
        text.extend([wrap(&printable(remark), width, &first, "        ").as_str(), "\n"]);
    }
    text + "\n"
}
