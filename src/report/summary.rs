//! The lines that close a report: what was found, and what was not looked at.

use std::collections::BTreeSet;

use super::{View, listed, plural};
use crate::engine::baseline::Entry;
use crate::knowledge::Level;
use crate::model::Silent;
use crate::safe::printable;
use crate::source::relative;

/// Longer lists are cut; the JSON report has them whole.
const MOST_NAMED: usize = 4;

/// How many of the user's files were read into something.
pub fn files(view: View) -> usize {
    let read = view.components().flat_map(|component| &component.files);
    let broken = view.analysis.findings.iter().map(|finding| &finding.primary.span.file);
    read.chain(broken)
        .map(|file| &file.path)
        .filter(|path| view.request.in_focus(path))
        .collect::<BTreeSet<_>>()
        .len()
}

/// Plain sentences, safe to print.
pub fn lines(view: View) -> Vec<String> {
    let mut lines = vec![found(view)];
    lines.extend(fixable(view));
    if let Some(since) = view.since.filter(|since| since.known > 0) {
        lines.push(format!(
            "Left out {} that {} already had.",
            plural(since.known, "finding"),
            since.revision
        ));
    }
    lines.extend(baselines(view));
    let withheld = &view.analysis.withheld;
    if !withheld.is_empty() {
        lines.push(format!(
            "Withheld as development ({}): {} about surviving faults. Pass `--assume environment=production` to see all.",
            some_of(withheld.keys()),
            plural(withheld.values().sum(), "finding"),
        ));
    }
    let (mut hidden_keys, mut hidden_rules) = (BTreeSet::new(), BTreeSet::<&str>::new());
    for (want, unchecked) in &view.analysis.unchecked {
        match want {
            Silent::WantsFact { name, example } => lines.push(format!(
                "Not checked without {name}: {}. Pass `--assume {name}={example}` with yours, or put it under [facts] in mqlint.toml.",
                some_of(&unchecked.rules)
            )),
            Silent::Unknown { key } => {
                hidden_keys.insert(key);
                hidden_rules.extend(&unchecked.rules);
            }
            Silent::NotApplicable => {}
        }
    }
    if !hidden_keys.is_empty() {
        lines.push(format!(
            "Not checked, as placeholders hide {}: {}.",
            some_of(hidden_keys),
            some_of(hidden_rules)
        ));
    }
    let skipped = view.analysis.skipped.iter();
    lines.extend(skipped.map(|it| format!("Skipped {}: {}.", relative(&it.path, view.base), it.reason)));
    lines.iter().map(|line| printable(line).into_owned()).collect()
}

fn found(view: View) -> String {
    let levels =
        [Level::Error, Level::Warning, Level::Note].map(|level| (view.count(level), level.to_string()));
    let counts: Vec<String> =
        levels.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| plural(*count, noun)).collect();
    match (files(view), counts.is_empty()) {
        (0, true) => "No Kafka, Spring Kafka, Pulsar, BookKeeper or JVM configuration found.".into(),
        (files, true) => format!("No findings in {}.", plural(files, "file")),
        (files, false) => format!("Found {} in {}.", listed(&counts), plural(files, "file")),
    }
}

fn baselines(view: View) -> Vec<String> {
    let held = view.analysis.baselined.len();
    let held = (held > 0).then(|| format!("Left out {} that the baseline holds.", plural(held, "finding")));
    let stale = view.analysis.baselines.iter().filter(|it| !it.stale.is_empty()).map(|baseline| {
        let path = |entry: &Entry| relative(&entry.file(&view.request.root), view.base);
        format!(
            "Stale in {}, as no longer found: {}. Run `check --update-baseline` to drop them.",
            relative(&baseline.path, view.base),
            some_of(baseline.stale.iter().map(|entry| format!("{} in {}", entry.rule, path(entry)))),
        )
    });
    held.into_iter().chain(stale).collect()
}

fn fixable(view: View) -> Option<String> {
    let fixes = view.analysis.findings.iter().filter_map(|it| crate::fix::of(&view.analysis.world, it));
    let (safe, rest): (Vec<_>, Vec<_>) = fixes.partition(|fix| fix.safe);
    match (safe.len(), rest.len()) {
        (0, 0) => None,
        (safe, 0) => Some(format!("{safe} fixable with `check --fix`.")),
        (0, rest) => Some(format!("{rest} fixable with `check --fix --unsafe-fixes`.")),
        (safe, rest) => {
            Some(format!("{safe} fixable with `check --fix`, and {rest} more with `--unsafe-fixes`."))
        }
    }
}

fn some_of(names: impl IntoIterator<Item = impl ToString>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    if names.len() > MOST_NAMED {
        let rest = names.split_off(MOST_NAMED - 1);
        names.push(format!("{} more", rest.len()));
    }
    listed(&names)
}
