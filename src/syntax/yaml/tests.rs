use proptest::prelude::*;
use serde_yaml::Value;

use super::Dialect::{GoYaml, SnakeYaml};
use super::*;
use crate::syntax::testing::{seeded, text};

fn root(input: &str) -> Node {
    parse(&text(input), SnakeYaml).unwrap().remove(0).root
}

fn value_of_a(input: &str) -> Node {
    root(input).get("a").unwrap().clone()
}

fn refusal(input: &str) -> SyntaxError {
    parse(&text(input), SnakeYaml).unwrap_err()
}

fn outline(node: &Node) -> String {
    let items = node.items().iter().map(outline);
    let entries = node.entries().iter().map(|(key, value)| format!("{}={}", key.as_str(), outline(value)));
    match node.scalar() {
        Some(scalar) => scalar.text.to_string(),
        None => format!("({})", items.chain(entries).collect::<Vec<_>>().join(" ")),
    }
}

#[test]
fn a_block_header_may_be_level_with_its_key_but_not_left_of_it() {
    assert_eq!(outline(&root("- a:\n  >\n    b\n")), "((a=b\n))");
    assert_eq!(refusal("a: >-\n    b:\n   >\n").span.start().line, 3);
    assert_eq!(refusal("a: \n>>消").span.start().line, 2);
}

#[test]
fn a_flag_keeps_its_span_in_every_style_and_with_every_line_end() {
    for (written, value) in [
        ("é\n  -Xmx2g", "é -Xmx2g"),
        ("'it''s \n\n  -Xmx2g'", "it's\n-Xmx2g"),
        ("\"\\u00e9\\t\\\"\\\n   \\ -Xmx2g\"", "é\t\" -Xmx2g"),
        ("| # note\n\n  é \n\n    -Xmx2g", "\né \n\n  -Xmx2g\n"),
        (">-\n  é\n  b\n\n  -Xmx2g", "é b\n-Xmx2g"),
        ("|+2\n   -Xmx2g", " -Xmx2g\n"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let input = format!("a: {written}\nb: 1\n").replace('\n', line_end);
            let node = value_of_a(&input);
            let scalar = node.text().unwrap();
            assert_eq!((scalar.as_str(), node.span().text()), (value, &*written.replace('\n', line_end)));
            let flag = scalar.find("-Xmx").unwrap();
            assert_eq!(scalar.span_of(flag..flag + 6).text(), "-Xmx2g", "{input:?}");
        }
    }
}

#[test]
fn yaml_inside_yaml_maps_back_to_the_file() {
    let outer = value_of_a("a: |\n  b:\n    c: >\n      one\n      two\n");
    let inner = parse(outer.text().unwrap(), SnakeYaml).unwrap().remove(0).root;
    let two = inner.get("b").unwrap().get("c").unwrap().text().unwrap().span_of(4..7);
    assert_eq!((two.text(), two.start().line), ("two", 5));
}

#[test]
fn collections_and_omitted_values_have_tight_spans() {
    assert_eq!(value_of_a("a:\n  b: [1, 2]\n  c: 3\n\n# note\nd: 4").span().text(), "b: [1, 2]\n  c: 3");
    assert_eq!(value_of_a("a:\n- 1\n- {}\n\nd: 4").span().text(), "- 1\n- {}");
    let omitted = value_of_a("a:\n\nb: 1");
    assert!(omitted.is_null() && omitted.text().is_none());
    assert_eq!(omitted.span().range(), 2..2);
}

#[test]
fn own_keys_beat_merged_ones_and_the_first_merge_wins() {
    let input = "p: &p {x: 1, y: 1}\nq: &q {y: 2, z: 2, w: 2}\na: {x: 0, <<: [*p, *q], w: 3, '<<': 4}";
    assert_eq!(outline(&value_of_a(input)), "(x=0 y=1 z=2 w=3 <<=4)");
    assert!(parse(&text(input), SnakeYaml).unwrap()[0].duplicates.is_empty());
}

#[test]
fn a_repeated_key_is_reported_in_its_document_and_the_last_wins() {
    let documents = parse(&text("a: 1\n---\na: 1\nb: 2\n'a': 3\n"), GoYaml).unwrap();
    assert!(documents[0].duplicates.is_empty());
    let [Duplicate { first, again }] = &documents[1].duplicates[..] else { panic!("{documents:?}") };
    assert_eq!((first.span().start().line, again.span().start().line), (3, 5));
    assert_eq!(outline(&documents[1].root), "(b=2 a=3)");
}

#[test]
fn scalars_resolve_as_in_yaml_1_1() {
    let changed = "-0=0 +5=5 off=false On=true 010=8 0x10=16 0b11=3 1_000=1000 5:00=300 1:30:00=5400 1e3=1000.0 \
                   1.10=1.1 1e7=1.0E7 .00015=1.5E-4 1:30.5=90.5 -.inf=-Infinity ~= null= '010'=010";
    let pairs = changed.split(' ').map(|pair| pair.split_once('=').unwrap());
    let same = "all y 30s 08 0o10 kafka:9092 30,000 -1 1.2.3 2020-01-01".split(' ').map(|same| (same, same));
    for (written, expected) in pairs.chain(same).chain([("!!str 010", "010"), ("!!int '010'", "8"), ("", "")])
    {
        assert_eq!(value_of_a(&format!("a: {written}")).scalar().unwrap().resolved().as_str(), expected);
    }
}

#[test]
fn template_holes_keep_their_text() {
    for hole in ["@project.version@", "{{ x }}", "{{ é | default('a: b') }}-y", "%X%", "@a@:@b@"] {
        let node = value_of_a(&format!("a: {hole}\nb: 1"));
        assert_eq!((node.text().unwrap().as_str(), node.span().text()), (hole, hole));
    }
    assert_eq!(outline(&root("a: ['{{', '}}']")), "(a=({{ }}))");
}

#[test]
fn both_branches_of_a_template_are_read_and_are_not_duplicates() {
    let documents = parse(&text("{{- if .A }}\na: 1\n{{- else }}\na: 2\n{{- end }}\nb: 3"), GoYaml).unwrap();
    assert_eq!((outline(&documents[0].root).as_str(), documents[0].duplicates.len()), ("(a=2 b=3)", 0));
}

#[test]
fn takes_what_the_real_parsers_take() {
    assert_eq!(outline(&root("a:\n  b:\n  >-\n    x\n    y\nc: 1")), "(a=(b=x y) c=1)");
    assert_eq!(outline(&root("a: \"x\"#c\nb: [sh, -c, -]#d\nc: x -, y'#z")), "(a=x b=(sh -c -) c=x -, y'#z)");
    assert_eq!(outline(&root("a: 1\t# a\tb\nb: [\n1]\nc: |\n  x\n  \ty")), "(a=1 b=(1) c=x\n\ty)");
    assert_eq!(outline(&root(&format!("a:\n{}  - 1", "# note\n".repeat(2000)))), "(a=(1))");
}

#[test]
fn only_snakeyaml_refuses_stray_tabs_and_custom_tags() {
    for (input, place) in
        [("a:\t1", "\t"), ("a: 'x'\t\n", "\t"), ("a: !prod\n", "!prod"), ("a: \"\\/\"", "\\/")]
    {
        assert_eq!(refusal(input).span.text(), place);
        assert!(parse(&text(input), GoYaml).is_ok(), "{input:?}");
    }
}

#[test]
fn an_error_names_its_cause_and_not_the_input() {
    for (input, cause) in [
        ("a:\n\tb: secret", "tab"),
        ("a: ${secret: 1}", "quote a value"),
        ("a: 'secret", "never closed"),
        ("a: *secret", "no anchor"),
        ("a: @secret", "must be quoted"),
        ("a: \"\\secret\"", "backslash"),
        ("a:\n    b: 'secret'\n  c: 1", "lined up"),
        ("<<: secret", "merge"),
    ] {
        let error = refusal(input);
        assert!(error.message.contains(cause) && !error.message.contains("secret"), "{input:?}: {error:?}");
        assert!(!error.past_limit && !error.span.text().is_empty(), "{input:?}");
    }
}

#[test]
fn depth_and_aliases_have_limits() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(root(&nested(128)).is_sequence());
    let chain = |copies: usize| {
        let link = |n: usize| format!("- &n{n} [{}]\n", format!("*n{},", n - 1).repeat(copies));
        format!("- &n0 x\n{}", (1..200).map(link).collect::<String>())
    };
    let wide = format!("- &a {}\n{}", "x".repeat(100_000), "- *a\n".repeat(200));
    for input in
        [nested(129), nested(100_000), "- ".repeat(100_000), chain(1), chain(9), wide, "&a [*a]".into()]
    {
        assert!(refusal(&input).past_limit);
    }
}

fn to_value(node: &Node) -> Value {
    match node.scalar() {
        Some(scalar) => scalar.text.as_str().into(),
        None if node.is_sequence() => node.items().iter().map(to_value).collect(),
        None => {
            Value::Mapping(node.entries().iter().map(|(k, v)| (k.as_str().into(), to_value(v))).collect())
        }
    }
}

fn values() -> impl Strategy<Value = Value> {
    "([ -~]|[ \n\té消😀]){0,24}".prop_map(Value::from).prop_recursive(3, 24, 4, |inner| {
        let key = "[a-z. :#'-]{1,8}".prop_map(Value::from);
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..4)
                .prop_map(|pairs| Value::Mapping(pairs.into_iter().collect())),
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn reads_what_serde_yaml_writes(value in values()) {
        let written = serde_yaml::to_string(&value).unwrap();
        prop_assert_eq!(to_value(&root(&written)), serde_yaml::from_str::<Value>(&written).unwrap());
    }

    #[test]
    fn every_letter_of_a_block_scalar_maps_to_itself(
        header in "[|>][-+]?",
        lines in "( {0,4}\n|  [ \t]?[a-zé#][a-z \t]{0,6}\n){0,6}",
    ) {
        let written = format!("a: {header}\n  first\n{lines}b: 1\n");
        let (node, theirs) = (value_of_a(&written), serde_yaml::from_str::<Value>(&written).unwrap());
        let ours = node.text().unwrap();
        prop_assert_eq!(Some(ours.as_str()), theirs["a"].as_str());
        for (at, letter) in ours.match_indices(char::is_alphabetic) {
            let span = ours.span_of(at..at + letter.len());
            prop_assert_eq!(span.text(), letter);
        }
    }
}
