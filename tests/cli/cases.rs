//! Runs `tests/cases`. In each, `bad/` must get a finding that names one of the case's `keys`, with its
//! `rule`, `level` and a label `at` that line where given, and `good/` neither that finding nor any error.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Project, items, place, repository, text};

#[derive(Deserialize)]
struct Case {
    keys: Vec<String>,
    rule: Option<String>,
    level: Option<String>,
    at: Option<String>,
}

impl Case {
    fn is_about(&self, finding: &Value) -> bool {
        self.rule.as_ref().is_none_or(|rule| finding["rule"] == **rule)
            && items(&finding["settings"]).iter().any(|key| self.keys.iter().any(|wanted| key == wanted))
    }

    fn has_level(&self, finding: &Value) -> bool {
        self.level.as_ref().map_or(finding["level"] != "note", |level| finding["level"] == **level)
    }

    fn has_place(&self, finding: &Value) -> bool {
        let mut labels = items(&finding["related"]).iter().chain([finding]);
        self.at.as_ref().is_none_or(|at| labels.any(|label| place(&label["location"]) == *at))
    }
}

fn fault(folder: &Path) -> Option<&'static str> {
    let case: Case = toml::from_str(&fs::read_to_string(folder.join("case.toml")).unwrap()).unwrap();
    let [bad, good] = ["bad", "good"].map(|side| Project::copy_of(folder.join(side)).json("check"));
    let (bad, good) = (items(&bad["findings"]), items(&good["findings"]));
    if good.iter().any(|finding| finding["level"] == "error") {
        return Some("good/ has an error");
    }
    let remains = |rule: &str| {
        good.iter().any(|it| {
            it["rule"] == rule && case.is_about(it) && (case.has_level(it) || it["level"] != "note")
        })
    };
    let caught = |it: &Value| {
        case.is_about(it) && case.has_level(it) && case.has_place(it) && !remains(text(&it["rule"]))
    };
    (!bad.iter().any(caught)).then_some("no finding tells bad/ from good/")
}

#[test]
fn every_case_is_right() {
    let folders = |path: &Path| fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> =
        folders(&repository().join("tests/cases")).flat_map(|group| folders(&group)).collect();
    assert!(!cases.is_empty());
    let faults: Vec<_> =
        cases.iter().filter_map(|case| Some(format!("{}: {}", case.display(), fault(case)?))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
