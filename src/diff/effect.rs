//! A sentence on what a change does, from knowledge/effects.toml or else from the setting's note.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::compare::{Cause, Change};
use super::value::{Reading, Value};
use crate::explain::note;
use crate::report::listed;
use crate::safe;

pub struct Effect {
    pub sentence: String,
    pub weight: Weight,
}

/// How soon a reviewer should see a change that no rule reports.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Other,
    /// The setting matters enough to have a note.
    Noted,
    /// What this very change does is known.
    Known,
    Risky,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    keys: Vec<String>,
    #[serde(default)]
    risky: Vec<String>,
    when: BTreeMap<String, String>,
}

static RECORDS: LazyLock<Vec<Record>> = LazyLock::new(|| {
    let file = toml::from_str::<BTreeMap<String, Vec<Record>>>(include_str!("../../knowledge/effects.toml"));
    file.expect("a test reads the file").into_values().flatten().collect()
});

pub fn of(change: &Change) -> Effect {
    let (kind, key) = (change.component.kind, change.key.as_str());
    let product = kind.product_of(key);
    let release = change.component.versions.get(&product).map(|it| format!("{product} {}", it.version));
    let release = release.unwrap_or_else(|| product.to_string());
    let (sentence, weight) = if change.after.value == Value::Ignored {
        let successor =
            kind.key_info(key).and_then(|it| it.replacement().or(it.eras().last()?.replacement()));
        let advice = successor.map(|it| format!(" Its successor is `{it}`.")).unwrap_or_default();
        (format!("{release} does not read this key.{advice}"), Weight::Risky)
    } else if let Some(known) = recorded(change) {
        known
    } else if let Some(note) = note(kind, key).or_else(|| note(kind.plays(), key)) {
        (first_sentence(note).to_owned(), Weight::Noted)
    } else if safe::is_secret_key(key) {
        ("A secret changes, so whatever checks it must accept the new one.".into(), Weight::Noted)
    } else if change.cause == Cause::Default && change.after.line.is_none() {
        (format!("Nothing pins it, so it takes the default of {release}."), Weight::Other)
    } else {
        (String::new(), Weight::Other)
    };
    Effect { sentence: format!("{}{sentence}", inputs(change)).trim_end().to_owned(), weight }
}

fn inputs(change: &Change) -> String {
    let reading = if change.after.is_derived { &change.after } else { &change.before };
    let names: indexmap::IndexSet<String> = reading.inputs.iter().map(|it| format!("`{it}`")).collect();
    match change.cause == Cause::Derived && !names.is_empty() {
        true => format!("It follows {}. ", listed(&names.into_iter().collect::<Vec<_>>())),
        false => String::new(),
    }
}

fn recorded(change: &Change) -> Option<(String, Weight)> {
    let record = RECORDS.iter().find(|it| it.keys.contains(&change.key))?;
    let known = |reading: &Reading| match reading.meaning(&change.key) {
        Value::Known(text) => Some(text),
        _ => None,
    };
    let (before, after) = (known(&change.before), known(&change.after)?);
    // A negative limit is none.
    let amount = |text: &str| text.parse().ok().map(|it: f64| if it < 0.0 { f64::INFINITY } else { it });
    let amounts = before.as_deref().and_then(amount).zip(amount(&after)).filter(|(old, new)| old != new);
    let direction = amounts.map(|(old, new)| if new < old { "lower" } else { "higher" });
    let other = before.is_some().then_some("other");
    let after = after.to_lowercase();
    let mut cases = [Some(after.as_str()), direction, other].into_iter().flatten();
    let (case, sentence) = cases.find_map(|case| record.when.get_key_value(case))?;
    Some((sentence.clone(), if record.risky.contains(case) { Weight::Risky } else { Weight::Known }))
}

fn first_sentence(note: &str) -> &str {
    note.find(". ").map_or(note, |end| &note[..=end]).trim()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Kind;

    #[test]
    fn every_record_is_about_real_keys_and_its_own_cases() {
        for record in RECORDS.iter() {
            for key in record.keys.iter().filter(|it| !it.starts_with("-X") && *it != "partitions") {
                assert!(Kind::ALL.iter().any(|kind| kind.key_info(key).is_some()), "{key}");
            }
            assert!(record.risky.iter().all(|case| record.when.contains_key(case)), "{:?}", record.keys);
        }
    }
}
