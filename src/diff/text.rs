//! A diff for a terminal.

use std::path::Path;

use anstyle::Style;

use super::rows::Row;
use super::{Diff, wording};
use crate::report::{style, wrap};
use crate::rules::Finding;
use crate::safe::printable;

pub struct Page<'a> {
    pub base: &'a Path,
    pub width: usize,
    /// Name every component and place.
    pub verbose: bool,
}

/// With colour codes, which the output stream drops where they are unwanted.
pub fn render(diff: &Diff, page: &Page) -> String {
    let mut blocks: Vec<String> = diff.version_line().iter().map(|it| page.wrap(it, "")).collect();
    for finding in diff.other_findings() {
        let place = page.wrap(&format!("at {}", wording::place(&finding.primary.span, page.base)), "  ");
        blocks.push(page.finding(finding, "") + &place + &page.help(finding, "  "));
    }
    blocks.extend(diff.rows.iter().map(|row| page.row(row, &diff.findings)));
    for (word, components) in [("added", &diff.added), ("removed", &diff.removed)] {
        let lines = wording::components(components, page.base);
        blocks.push(lines.iter().map(|it| format!("{word}: {}\n", printable(it))).collect());
    }
    blocks.push([diff.summary()].iter().chain(&diff.notes).map(|it| page.wrap(it, "")).collect());
    blocks.retain(|it| !it.is_empty());
    blocks.join("\n")
}

impl Page<'_> {
    fn wrap(&self, text: &str, indent: &str) -> String {
        // A runner obeys a line that starts with `::`, and a user's text may come to start one.
        let text = printable(text).replace(" ::", " : :");
        if text.is_empty() { String::new() } else { wrap(&text, self.width, indent, indent) + "\n" }
    }

    fn finding(&self, finding: &Finding, indent: &str) -> String {
        let (heading, color) = (format!("{}[{}]", finding.level, finding.rule.id), style(finding.level));
        let text = self.wrap(&format!("{heading}: {}", finding.message), indent);
        text.replacen(&heading, &format!("{color}{heading}{color:#}"), 1)
    }

    fn help(&self, finding: &Finding, indent: &str) -> String {
        finding.remarks().map(|(heading, text)| self.wrap(&format!("{heading}: {text}"), indent)).collect()
    }

    fn row(&self, row: &Row, findings: &[Finding]) -> String {
        let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
        let (first, [before, after]) = (&row.changes[0], row.values());
        let [key, values] =
            [first.safe_key(), format!("{before} → {after}")].map(|it| printable(&it).into_owned());
        let mut block = format!("{dim}{}:{dim:#} {bold}{key}{bold:#}  {values}\n", first.cause.word());
        let whose =
            format!("in {}, at {}", row.components(self.verbose), row.places(self.base, self.verbose));
        block += &self.wrap(&whose, "  ");
        if row.findings.is_empty() {
            block += &self.wrap(&row.effect.sentence, "  ");
        }
        let mut said = std::collections::HashSet::new();
        for finding in
            row.findings.iter().map(|&index| &findings[index]).filter(|it| said.insert(&it.message))
        {
            block += &(self.finding(finding, "  ") + &self.help(finding, "  "));
        }
        block
    }
}
