//! Explains a file or a folder: its findings, and its budgets whether they are sound or not.

use indexmap::IndexSet;

use super::picture;
use crate::report::{View, annotated, summary};

/// With colour codes, which the output stream drops where they are unwanted.
pub fn text(view: View, colour: bool, width: usize) -> String {
    let findings = &view.analysis.findings;
    let mut text = annotated::render(findings, view.base, colour, width);
    let pictures: IndexSet<String> = view
        .components()
        .filter_map(|it| picture::draw(&view.analysis.world, it, view.base, width))
        .collect();
    text.extend(pictures.into_iter().map(|picture| picture + "\n"));
    text.extend(summary::lines(view).into_iter().map(|line| line + "\n"));
    if let Some(worst) = findings.iter().rev().max_by_key(|finding| finding.level) {
        text += &format!("Read on with a rule or a setting, as in `mqlint explain {}`.\n", worst.rule.id);
    }
    text
}
