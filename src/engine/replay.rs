//! Replays the verdicts that the real software gave; tests/upstream/README.md has their format.
//!
//! `cargo test replay -- --nocapture` prints the figures of docs/accuracy.md, and each config that was missed.

use std::collections::BTreeMap;
use std::fs;

use rayon::prelude::*;
use serde::Deserialize;

use super::{Analysis, Request, analyse_files};
use crate::knowledge::Level;
use crate::model::{Component, Kind, Reader, Trail, World};

const LEAST_CAUGHT_PERCENT: usize = 98;
const MOST_SHOWN: usize = 30;

#[derive(Deserialize)]
struct Verdict {
    release: String,
    files: BTreeMap<String, String>,
    #[serde(default)]
    profiles: Vec<String>,
    refused: Option<serde_json::Value>,
    #[serde(default)]
    missing: bool,
    #[serde(default)]
    values: BTreeMap<Kind, BTreeMap<String, String>>,
}

impl Verdict {
    fn analyse(&self, product: &str) -> Analysis {
        let assume = crate::config::assume(&format!("{product}={}", self.release)).unwrap();
        let files = self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let request = Request { assume, profiles: self.profiles.clone(), ..Request::default() };
        let mut analysis = analyse_files(files, request);
        // mqlint judges every Spring profile, but upstream ran with those of the first component only.
        let others: Vec<_> =
            analysis.world.components.iter().filter(|it| !was_run(&analysis.world, it)).collect();
        let is_other = |id: &String| others.iter().any(|it| it.id == *id);
        analysis.findings.retain(|it| it.components.is_empty() || !it.components.iter().all(is_other));
        analysis
    }

    /// How the findings depart from upstream's verdict, if they do.
    fn departure(&self, analysis: &Analysis) -> Option<String> {
        let at_least = |level| analysis.findings.iter().filter(move |it| it.level >= level);
        match &self.refused {
            None => at_least(Level::Error).next().map(|it| format!("{}: {}", it.rule.id, it.message)),
            Some(_) if self.missing && at_least(Level::Warning).next().is_some() => None,
            Some(cause) => at_least(Level::Error).next().is_none().then(|| cause.to_string()),
        }
    }

    fn wrong_values(&self, analysis: &Analysis) -> Vec<String> {
        let (world, trail, mut wrong) = (&analysis.world, Trail::default(), Vec::new());
        for (kind, values) in &self.values {
            // Spring builds both clients, but a component exists only where its own config is seen.
            let Some(component) = world.components.iter().find(|it| it.kind == *kind && was_run(world, it))
            else {
                continue;
            };
            for (key, theirs) in values {
                let ours = Reader::new(world, component, &trail).resolve(key).value.unwrap_or_default();
                if !same(key, &ours, theirs) {
                    wrong.push(format!("{kind} {key}: ours {ours:?}, upstream's {theirs:?}"));
                }
            }
        }
        wrong
    }
}

fn was_run(world: &World, component: &Component) -> bool {
    component.profile == world.components[0].profile
}

/// Java prints `acks=all` as -1, and a fraction in its own notation.
fn same(key: &str, ours: &str, theirs: &str) -> bool {
    let fraction = |text: &str| text.parse::<f64>().ok().map(|number| number as f32);
    ours == theirs
        || (key == "acks" && ours.eq_ignore_ascii_case("all") && theirs == "-1")
        || (theirs.contains('.') && fraction(theirs).is_some() && fraction(ours) == fraction(theirs))
}

fn replay(name: &str, product: &str) {
    let path = format!("{}/tests/upstream/verdicts/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let verdicts: Vec<Verdict> =
        fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let judge = |verdict: &Verdict| {
        let analysis = verdict.analyse(product);
        (verdict.departure(&analysis), verdict.wrong_values(&analysis))
    };
    let results: Vec<_> = verdicts.par_iter().map(judge).collect();
    let (mut false_errors, mut missed, mut wrong) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (verdict, (departure, values))) in verdicts.iter().zip(results).enumerate() {
        let placed = |what: String| format!("{name}.jsonl:{} ({}): {what}", index + 1, verdict.release);
        if verdict.refused.is_some() { &mut missed } else { &mut false_errors }.extend(departure.map(placed));
        wrong.extend(values.into_iter().map(placed));
    }
    let refused = verdicts.iter().filter(|verdict| verdict.refused.is_some()).count();
    let values: usize = verdicts.iter().flat_map(|verdict| verdict.values.values()).map(BTreeMap::len).sum();
    for (title, lines) in [("false error", &false_errors), ("missed", &missed), ("wrong value", &wrong)] {
        lines.iter().take(MOST_SHOWN).for_each(|line| println!("{title}: {line}"));
    }
    println!(
        "{name}: {} accepted, {} with an error; {refused} refused, {} missed; {values} values, {} wrong",
        verdicts.len() - refused,
        false_errors.len(),
        missed.len(),
        wrong.len()
    );
    assert!(false_errors.is_empty() && wrong.is_empty());
    assert!((refused - missed.len()) * 100 >= refused * LEAST_CAUGHT_PERCENT);
}

#[test]
fn kafka_consumer() {
    replay("kafka-consumer", "kafka");
}

#[test]
fn kafka_producer() {
    replay("kafka-producer", "kafka");
}

#[test]
fn kafka_broker() {
    replay("kafka-broker", "kafka");
}

#[test]
fn spring() {
    replay("spring", "spring-boot");
}

#[test]
fn pulsar_broker() {
    replay("pulsar-broker", "pulsar");
}

#[test]
fn bookie() {
    replay("bookie", "bookkeeper");
}

#[test]
fn jvm() {
    replay("jvm", "java");
}
