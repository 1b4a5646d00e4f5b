//! How the findings change when other values are tried.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};

use crate::explain::picture::paragraph;
use crate::report::style;
use crate::rules::Finding;
use crate::safe::printable;

/// The findings of `these` that `those` lack.
fn only_in<'f>(these: &'f [Finding], those: &[Finding]) -> Vec<&'f Finding> {
    let said = |it: &Finding| (it.rule.id, it.level, it.message.clone(), it.components.clone());
    let known: BTreeSet<_> = those.iter().map(said).collect();
    these.iter().filter(|it| !known.contains(&said(it))).collect()
}

/// The same fault, perhaps with other numbers.
fn alike(one: &Finding, other: &Finding) -> bool {
    one.rule.id == other.rule.id && one.components.iter().any(|id| other.components.contains(id))
}

/// What became of the `chosen` finding, and of any other that changed. With colour codes.
pub fn changes(chosen: &Finding, before: &[Finding], after: &[Finding], width: usize) -> String {
    let (lost, gained) = (only_in(before, after), only_in(after, before));
    let line = |word: &str, colour: Style, finding: &Finding, message: &str| {
        let text = format!("{}[{}]{message}", finding.level, finding.rule.id);
        paragraph(&format!("  {colour}{word:5}{colour:#} "), &printable(&text), width)
    };
    let standing = |word, it: &Finding| line(word, style(it.level), it, &format!(": {}", it.message));
    let mut text = String::new();
    if !lost.iter().any(|it| std::ptr::eq(*it, chosen)) {
        text += &standing("still", chosen);
    }
    for gone in lost.iter().filter(|it| !gained.iter().any(|other| alike(it, other))) {
        text += &line("gone", AnsiColor::Green.on_default().bold(), gone, "");
    }
    for finding in gained {
        text += &standing(if lost.iter().any(|it| alike(it, finding)) { "still" } else { "new" }, finding);
    }
    text
}
