//! Runs every rule's page as a test: its failing example gets the finding, and its passing one does not.

use std::collections::BTreeMap;

use crate::engine::{Request, analyse_files};
use crate::knowledge::{Level, Page, pages};
use crate::rules::Finding;

/// The engine reports these itself.
const WITHOUT_A_FUNCTION: [&str; 3] = ["invalid-comment", "syntax-error", "unused-ignore"];

type Files = BTreeMap<String, String>;

/// The files under a heading: each is a line with its name in backticks, then a fenced block.
fn example(page: &Page, heading: &str) -> Files {
    let section = page.body.split("\n## ").find_map(|section| section.strip_prefix(heading));
    let parts: Vec<&str> =
        section.unwrap_or_else(|| panic!("{} has no {heading}", page.id)).split("```").collect();
    let file = |pair: &[&str]| {
        let name =
            pair[0].rsplit('`').nth(1).unwrap_or_else(|| panic!("{}: a block has no file name", page.id));
        (name.to_owned(), pair[1].split_once('\n').unwrap().1.to_owned())
    };
    parts.chunks_exact(2).map(file).collect()
}

fn findings(files: &Files) -> Vec<Finding> {
    analyse_files(files.iter().map(|(name, text)| (name.as_str(), text.as_str())), Request::default())
        .findings
}

fn summary(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|it| format!("{}[{}] {}", it.level, it.rule.id, it.message)).collect()
}

/// Collects the faults of all pages, so that one run shows them all.
fn for_every_page(fault: impl Fn(&'static Page) -> Option<String>) {
    let faults: Vec<_> =
        pages::ALL.iter().filter_map(|page| Some(format!("{}: {}", page.id, fault(page)?))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_page_has_one_rule() {
    for_every_page(|page| {
        let count = super::all().filter(|rule| rule.page.id == page.id).count();
        (count + usize::from(WITHOUT_A_FUNCTION.contains(&page.id)) != 1)
            .then(|| format!("{count} registry lines"))
    });
}

#[test]
fn every_failing_example_gets_its_finding_at_the_page_s_level() {
    for_every_page(|page| {
        let found = findings(&example(page, "Fails"));
        let hit = |it: &Finding| it.rule.id == page.id && page.level.is_none_or(|level| level == it.level);
        (!found.iter().any(hit)).then(|| format!("only {:?}", summary(&found)))
    });
}

#[test]
fn every_passing_example_is_free_of_its_finding_and_of_errors() {
    for_every_page(|page| {
        let mut files = example(page, "Fails");
        files.extend(example(page, "Passes"));
        let mut found = findings(&files);
        found.retain(|it| it.rule.id == page.id || it.level == Level::Error);
        (!found.is_empty()).then(|| format!("still {:?}", summary(&found)))
    });
}
