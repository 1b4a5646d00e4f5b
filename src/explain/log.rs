//! From the messages in a log to the rules and settings behind them, and to this folder's findings.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};

use super::markdown::{code, codes, literal, section};
use super::scan::Message;
use super::{rule, ties};
use crate::knowledge::Page;
use crate::model::Silent;
use crate::report::View;
use crate::rules::Finding;
use crate::source::relative;

const MOST_FINDINGS_OF_A_RULE: usize = 5;

/// `here` is the working folder, if it could be checked.
pub fn log(messages: &[Message], here: Option<View>) -> String {
    if messages.is_empty() {
        return "No line of this log is one that a rule lists. `mqlint check` may still find the cause."
            .into();
    }
    let mut by_cause: IndexMap<Vec<&str>, Vec<&Message>> = IndexMap::new();
    for message in messages {
        by_cause.entry(message.pages.iter().map(|page| page.id).collect()).or_default().push(message);
    }
    let mut text = String::new();
    let (mut suspects, mut leading) = (IndexMap::new(), IndexMap::new());
    for same in by_cause.values() {
        let mut pages = same[0].pages.clone();
        pages.sort_by_key(|page| (findings(page, here).next().is_none(), Reverse(page.level)));
        text += &causes(same, &pages, here);
        leading.extend(pages.first().map(|page| (page.id, *page)));
        suspects.extend(pages.into_iter().map(|page| (page.id, page)));
    }
    let suspects: Vec<&Page> = suspects.into_values().collect();
    text.extend(here.map(|here| section("In this folder", &in_folder(&suspects, here))));
    text.extend(leading.values().map(|page| section(&format!("Why: {}", page.id), page.opening())));
    text.extend(suspects.iter().filter_map(|page| Some(section("Questions", page.section("Questions")?))));
    text + "Each rule and setting above is a topic for `mqlint explain`.\n"
}

fn findings<'a>(page: &Page, here: Option<View<'a>>) -> impl Iterator<Item = &'a Finding> {
    let id = page.id;
    here.into_iter().flat_map(|here| &here.analysis.findings).filter(move |finding| finding.rule.id == id)
}

fn causes(messages: &[&Message], pages: &[&'static Page], here: Option<View>) -> String {
    let line = |message: &&Message| match message.count {
        ..2 => format!("{}\n", message.words),
        count => format!("{}  ({count} times)\n", message.words),
    };
    let item = |page: &&Page| {
        let fires = findings(page, here).next().map_or("", |_| " **Fires here.**");
        format!("{}{fires}\n", rule::item(page))
    };
    let lines: String = messages.iter().map(line).collect();
    let items: String = pages.iter().map(item).collect();
    let mut text = format!("```log\n{lines}```\n\nIt can come from:\n\n{items}\n");
    let keys: IndexSet<String> = pages.iter().flat_map(|page| ties::settings_of(page)).collect();
    if !keys.is_empty() {
        text += &format!("Settings: {}.", codes(keys));
    }
    section("In the log", &text)
}

fn in_folder(suspects: &[&'static Page], here: View) -> String {
    if here.analysis.world.components.is_empty() && here.analysis.findings.is_empty() {
        return "There is no config here. Run this in the folder that holds it, to see which rules fire."
            .into();
    }
    let item = |finding: &Finding| {
        let span = &finding.primary.span;
        let place = format!("{}:{}", relative(&span.file.path, here.base), span.start().line);
        let (level, id) = (finding.level, finding.rule.id);
        format!("- {}\n", literal(&format!("{place}: {level}[{id}] {}. {}", finding.message, finding.help)))
    };
    let mut text = String::new();
    for page in suspects {
        text.extend(findings(page, Some(here)).take(MOST_FINDINGS_OF_A_RULE).map(item));
        if let more @ 1.. = findings(page, Some(here)).skip(MOST_FINDINGS_OF_A_RULE).count() {
            text += &format!("- And {more} more of {}, which `mqlint check` lists.\n", code(page.id));
        }
    }
    if text.is_empty() {
        text += "None of these rules fires.\n";
    }
    for (want, unchecked) in &here.analysis.unchecked {
        let ids = codes(suspects.iter().map(|page| page.id).filter(|id| unchecked.rules.contains(id)));
        match want {
            Silent::WantsFact { name, example } if !ids.is_empty() => {
                text +=
                    &format!("\nTo check {ids}, give your own value, as in `--assume {name}={example}`.\n");
            }
            Silent::Unknown { key } if !ids.is_empty() => {
                text += &format!("\nA placeholder hides {} from {ids}.\n", literal(key));
            }
            _ => {}
        }
    }
    if !here.analysis.withheld.is_empty() && suspects.iter().any(|page| page.production_only) {
        text += "\nThis looks like a development setup, so rules about surviving faults are withheld. \
                 `--assume environment=production` brings them back.\n";
    }
    text
}
