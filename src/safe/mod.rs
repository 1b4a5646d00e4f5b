//! Makes users' text fit to print: secrets hidden, and control characters shown as text.

mod names;
mod secrets;
mod spread;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub use self::names::is_secret_key;
use self::secrets::Reach;
use crate::source::SourceFile;

pub const HIDDEN: &str = "***";

/// A longer line is hidden whole, unsearched.
const LONGEST_LINE: usize = 256 << 10;

/// A setting's value: hidden whole if its key names a secret, else with any secret inside it hidden.
pub fn value<'a>(key: &str, value: &'a str) -> Cow<'a, str> {
    if is_secret_key(key) && !secrets::is_harmless(value) {
        HIDDEN.into()
    } else {
        hide(value, &secrets::in_text(value, Reach::Phrase))
    }
}

/// Text that may quote a value, with URL credentials, tokens and `password=...` pairs hidden.
pub fn prose(text: &str) -> Cow<'_, str> {
    hide(text, &secrets::in_text(text, Reach::Word))
}

/// Whether all of a file's line belongs to a secret that is named on another.
pub fn is_secret_line(file: &SourceFile, line: usize) -> bool {
    file.secrets.whole_lines.get_or_init(|| spread::secret_lines(file)).get(line) == Some(&true)
}

/// The secrets on one line of a file, as ranges in that line, in order and apart.
pub fn in_line(file: &SourceFile, line: usize) -> Arc<[Range<usize>]> {
    let text = &file.text[file.line_range(line)];
    let search = || match text.len() > LONGEST_LINE || is_secret_line(file, line) {
        true => std::iter::once(text.len() - text.trim_start().len()..text.len()).collect(),
        false => secrets::in_line(text).into(),
    };
    Arc::clone(
        file.secrets.in_lines.lock().expect("no panic holds the lock").entry(line).or_insert_with(search),
    )
}

/// `ranges` are sorted and do not overlap.
pub fn hide<'a>(text: &'a str, ranges: &[Range<usize>]) -> Cow<'a, str> {
    if ranges.is_empty() {
        return text.into();
    }
    let (mut shown, mut done) = (String::new(), 0);
    for range in ranges {
        shown.extend([&text[done..range.start], HIDDEN]);
        done = range.end;
    }
    (shown + &text[done..]).into()
}

/// Whether a terminal would act on this character, or reorder the text around it.
pub fn is_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// One line of text for a terminal or a CI log. A runner obeys `##[command]` anywhere in a line, so that is broken up.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) && !text.contains("##[") {
        return text.into();
    }
    let shown = |letter: char| {
        if is_control(letter) { letter.escape_default().collect() } else { letter.to_string() }
    };
    text.chars().map(shown).collect::<String>().replace("##[", "## [").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_key_hides_its_value_and_a_look_alike_does_not() {
        assert_eq!(value("ssl.keystore.password", "hunter2"), HIDDEN);
        assert_eq!(value("sasl.jaas.config", "a.B required username=u password=p;"), HIDDEN);
        assert_eq!(value("brokerClientAuthenticationParameters", "token:abc"), HIDDEN);
        assert_eq!(value("delegation.token.max.lifetime.ms", "604800000"), "604800000");
        assert_eq!(value("key.serializer", "a.B"), "a.B");
        assert_eq!(value("ssl.key.password", ""), "");
    }

    #[test]
    fn secrets_inside_other_values_are_hidden() {
        assert_eq!(prose("https://user:p@ss@host/a"), "https://***@host/a");
        assert_eq!(
            prose("-Xmx1g -Djavax.net.ssl.keyStorePassword=abc -Da=b"),
            "-Xmx1g -Djavax.net.ssl.keyStorePassword=*** -Da=b"
        );
        assert_eq!(prose(r#"{"clientSecret": "a b", "id": "c"}"#), r#"{"clientSecret": ***, "id": "c"}"#);
        assert_eq!(prose("x eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2ln y"), "x *** y");
    }

    fn shown(text: &str) -> String {
        shown_in("a", text)
    }

    fn shown_in(name: &str, text: &str) -> String {
        let file = SourceFile::decode(name, text.as_bytes());
        let line = |line| hide(&file.text[file.line_range(line)], &in_line(&file, line)).into_owned();
        (0..file.line_count()).map(line).collect::<Vec<_>>().join("\n")
    }

    /// Any line may be the context of a finding or a diff. In these files, each secret starts with "hush".
    #[test]
    fn no_line_of_any_format_shows_its_secret() {
        let files = ignore::Walk::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/secrets")).flatten();
        let all: Vec<_> = files.filter_map(|it| std::fs::read_to_string(it.path()).ok()).collect();
        let shown: String = all.iter().map(|text| shown(text)).collect();
        assert!(all.concat().contains("hush"));
        assert_eq!(shown.lines().filter(|line| line.contains("hush")).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_secret_is_hidden_however_long_it_is() {
        assert!(!shown(&format!("key-store-key: |\n{}", "  hush\n".repeat(1000))).contains("hush"));
    }

    #[test]
    fn what_is_around_a_secret_stays() {
        assert_eq!(shown("a: 1\npassword: x\nb: 2"), "a: 1\npassword: ***\nb: 2");
        assert_eq!(shown("java -Dpassword=x \\\n  -Xmx1g"), "java -Dpassword=***\n  -Xmx1g");
        assert_eq!(shown("java -Dpassword=x y -Xmx1g"), "java -Dpassword=*** -Xmx1g");
        for text in [
            "ssl.key.password=\nacks=1",
            "# The password isn't set here\nacks=1",
            "- name: TOKEN\n- name: ACKS\n  value: 1",
            "kind: Secret\n---\nkind: ConfigMap\ndata:\n  acks: 1",
            "voters=${VOTERS:-1@a:9093},2@b:9093 super.users=User:alice@EXAMPLE.COM",
            "image: kafka:3.8.0@sha256:abc",
        ] {
            assert_eq!(shown(text), text);
        }
    }

    #[test]
    fn a_secret_is_hidden_wherever_its_name_stands_among_the_targets() {
        for target in ["user, password", "a.User,a.Password", "const [user, password]", "var password string"]
        {
            assert_eq!(shown(&format!(r#"{target} = "a", "b""#)), format!("{target} = ***"));
        }
        assert_eq!(shown(r#"String password = "a" + "b";"#), "String password = ***");
        assert_eq!(shown(r#"f(a, password = "x", acks = 0)"#), "f(a, password = ***, acks = 0)");
        assert_eq!(shown("final TokenReader reader = f(1);"), "final TokenReader reader = f(1);");
    }

    #[test]
    fn a_secret_is_hidden_after_each_language_s_operators_and_quotes() {
        for line in [
            r#"mapOf(ACKS to "1", SslConfigs.SSL_KEY_PASSWORD_CONFIG to "hush" + "hush")"#,
            r#"val p = System.getenv("PASSWORD") ?: "hush""#,
            r#"let p = env::var("PASSWORD").unwrap_or("hush".into());"#,
            "const p = process.env.PASSWORD || 'hush'",
            "p = os.environ.get('PASSWORD') or 'hush'",
            "a = pulsar.AuthenticationToken('hush')",
            "const a = withToken(`hush`)",
            r#"var a = Factory.Token(@"hush");"#,
            "String password = Optional.ofNullable(given)\n    .orElse(\"hush\");",
            "val password: String =\n    \"hush\"",
            "var password = []byte(\n\t\"hush\",\n)",
        ] {
            assert!(!shown(line).contains("hush"), "{line}");
        }
        assert_eq!(shown("# Give the password to nobody"), "# Give the password to nobody");
        assert!(shown("fun of(password: String) = mapOf(\n    ACKS to 1,\n)").contains("ACKS"));
    }

    #[test]
    fn the_entry_after_a_secret_stays() {
        for (name, separator) in [("a.json", ": "), ("a.sh", " : "), ("a.tf", " = "), ("A.kt", " to ")] {
            let text = format!("{{\n  \"a.password\"{separator}\"hush\",\n  \"acks\"{separator}\"1\"\n}}");
            let shown = shown_in(name, &text);
            assert!(shown.contains("\"acks\"") && !shown.contains("hush"), "{shown}");
        }
        assert!(!shown("secret={\"a\": \"hush\",\n\"b\": \"hush\",\n\"c\": \"hush\"}").contains("hush"));
    }

    #[test]
    fn control_characters_and_runner_commands_become_text() {
        assert_eq!(printable("a\x1b[2J\n\u{202e}b ##[error]"), "a\\u{1b}[2J\\n\\u{202e}b ## [error]");
    }
}
