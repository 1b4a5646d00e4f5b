use std::collections::HashMap;

use proptest::prelude::*;

use super::Dialect::{Commons, Java, Spring};
use super::*;
use crate::syntax::testing::{seeded, text};

fn pairs(parsed: &Parsed) -> Vec<(String, String)> {
    parsed.entries.iter().map(|entry| (entry.key.to_string(), entry.value.to_string())).collect()
}

fn read(input: &str, dialect: Dialect) -> Vec<String> {
    let parsed = parse(&text(input), dialect);
    assert!(parsed.error.is_none(), "{input:?}");
    pairs(&parsed).iter().map(|(key, value)| format!("{key}|{value}")).collect()
}

#[test]
fn agrees_with_the_recorded_answers_of_java() {
    let answers = include_str!("../../../tests/upstream/properties/answers.jsonl");
    assert!(answers.lines().count() >= 5000);
    for line in answers.lines() {
        let (input, expected): (String, Option<Vec<(String, String)>>) = serde_json::from_str(line).unwrap();
        let parsed = parse(&text(&input), Java);
        assert_eq!(parsed.error.is_none().then(|| pairs(&parsed)), expected, "{input:?}");
    }
}

#[test]
fn each_part_of_a_value_keeps_its_place() {
    let parsed = parse(&text("# 消费\r\n  a\\ b : -Xms1g \\\r\n    -Xmx2g\\t!\r\nempty = \r\n"), Java);
    let [first, empty] = &parsed.entries[..] else { panic!("{parsed:?}") };
    assert_eq!((first.key.as_str(), first.key.span().text()), ("a b", "a\\ b"));
    assert_eq!(first.value.as_str(), "-Xms1g -Xmx2g\t!");
    assert_eq!(first.value.span_of(7..13).text(), "-Xmx2g");
    assert_eq!(first.value.span_of(13..14).text(), "\\t");
    let place = empty.value.span();
    assert_eq!((place.text(), place.start().line, place.start().column), ("", 4, 9));
}

#[test]
fn the_scan_goes_on_after_a_malformed_escape() {
    let parsed = parse(&text("dir=C:\\users\\ugo\ngroup.id=a\n"), Java);
    assert_eq!(parsed.error.as_ref().unwrap().span.range(), 6..8);
    assert_eq!(pairs(&parsed)[1], ("group.id".into(), "a".into()));
}

#[test]
fn spring_splits_documents_only_at_a_separator_clear_of_comments() {
    let documents =
        |input| parse(&text(input), Spring).entries.iter().map(|e| e.document).collect::<Vec<_>>();
    assert_eq!(documents("a=1\n#---\nb=2\r\n!--- \r\nc=3"), [0, 1, 2]);
    assert_eq!(documents("#---\na=1\n#---\n#---\nb=2\n# note\nc=3"), [0, 1, 1]);
    assert_eq!(documents("a=1\n# note\n\n#---\nb=2"), [0, 1]);
    assert_eq!(documents("a=1\n! note\n#---\nb=2"), [0, 1]);
    for between in [" #---", "#----", "#--- x", "# note\n#---", "#---\n# note", "#---\n\n# note"] {
        let parsed = parse(&text(&format!("a=1\n{between}\nb=2")), Spring);
        assert_eq!(parsed.entries[1].document, 0, "{between:?}");
    }
    assert_eq!(parse(&text("a=1\n#---\nb=2"), Java).entries[1].document, 0);
}

#[test]
fn spring_trims_keys_but_not_values() {
    assert_eq!(read("\\ a\\t=1 \n=2\n\\#b=3\nc[]=x,y", Spring), ["a|1 ", "c[]|x,y"]);
}

#[test]
fn commons_trims_lines_and_skips_comments_inside_an_entry() {
    let input = "a = x,\\ \n# note\n\n  y  \nb=1\\,2\\:\\d\na=2\nc=cut\\";
    assert_eq!(read(input, Commons), ["a|x,y", "b|1\\,2:\\d", "a|2"]);
    assert_eq!(read("a\\ =1", Commons), ["a|1"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn reads_what_java_properties_writes(
        map in prop::collection::hash_map("[ -~\t\n]{1,12}", "[ -~\t\n\u{4e00}-\u{4eff}]{0,20}", 0..8),
    ) {
        let mut written = Vec::new();
        java_properties::write(&mut written, &map).unwrap();
        let ours: HashMap<_, _> = pairs(&parse(&text(str::from_utf8(&written).unwrap()), Java)).into_iter().collect();
        prop_assert_eq!(&ours, &java_properties::read(&written[..]).unwrap());
        prop_assert_eq!(ours, map);
    }
}
