//! Makes users' text fit to print: secrets hidden, and control characters shown as text.

mod secrets;

use std::borrow::Cow;
use std::ops::Range;

pub use self::secrets::{in_line, is_secret_key};

pub const HIDDEN: &str = "***";

/// A setting's value: hidden whole if its key names a secret, else with any secret inside it hidden.
pub fn value<'a>(key: &str, value: &'a str) -> Cow<'a, str> {
    if is_secret_key(key) && !secrets::is_harmless(value) { HIDDEN.into() } else { prose(value) }
}

/// Text that may quote a value, with URL credentials, tokens and `password=...` pairs hidden.
pub fn prose(text: &str) -> Cow<'_, str> {
    hide(text, &secrets::in_text(text))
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

    #[test]
    fn control_characters_and_runner_commands_become_text() {
        assert_eq!(printable("a\x1b[2J\n\u{202e}b ##[error]"), "a\\u{1b}[2J\\n\\u{202e}b ## [error]");
    }
}
