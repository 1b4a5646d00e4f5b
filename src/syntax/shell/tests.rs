use super::*;
use crate::syntax::testing::text;

fn value_of_x(script: &str) -> Text {
    read(&text(script), Variables::default()).unwrap().variables.value("X").unwrap().trimmed()
}

#[test]
fn appends_build_one_value() {
    for script in [
        "X=a\nX=\"$X b\"",
        "X=a; X+=' b'",
        "export X=\"${X} a \\\nb\"",
        "X=(a)\nX+=(b)",
        "X=a\r\nX=\"$X b\"\r\n",
    ] {
        let value = value_of_x(script);
        assert_eq!((value.as_str(), value.doubt()), ("a b", None), "{script}");
    }
}

#[test]
fn a_test_for_an_unset_variable_is_an_assumption() {
    for script in [
        "if [ -z \"$X\" ]; then X=a; fi",
        "if [ \"x$X\" = \"x\" ]; then\n export X=a\nfi",
        "[[ -n ${X:-} ]] || X=a",
        ": \"${X:=a}\"",
    ] {
        let value = value_of_x(script);
        assert_eq!(
            (value.as_str(), value.doubt()),
            ("a", Some(&Doubt::Assumed("X is not set".into()))),
            "{script}"
        );
    }
}

#[test]
fn any_other_condition_leaves_the_value_unknown() {
    assert_eq!(value_of_x("X=a\nif [ -f y ]; then X=b; else X=c; fi").as_str(), "${...}");
    assert_eq!(value_of_x("X=old\ncase $1 in a) X=\"$X new\";; esac").as_str(), "old ${...}");
}

#[test]
fn commands_are_expanded_where_they_stand() {
    let script =
        read(&text("X='-a -b'\nexec java $X \\\n -jar x.jar >log &\nX=c"), Variables::default()).unwrap();
    let words: Vec<&str> = script.commands[0].words.iter().map(Text::as_str).collect();
    assert_eq!(words, ["exec", "java", "-a", "-b", "-jar", "x.jar"]);
}

#[test]
fn runaway_scripts_are_refused() {
    for script in [format!("X=ab\n{}", "X=$X$X\n".repeat(60)), "{ ".repeat(500) + "X=a" + &"; }".repeat(500)]
    {
        assert!(read(&text(&script), Variables::default()).is_err_and(|error| error.past_limit));
    }
}
