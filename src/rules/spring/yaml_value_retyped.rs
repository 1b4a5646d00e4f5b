//! YAML reads an unquoted value as a number or a boolean that was not meant.

use super::binding;
use crate::knowledge::Type;
use crate::knowledge::spring::client_key;
use crate::model::{Assignment, RemarkKind};
use crate::rules::prelude::*;
use crate::safe;

pub fn check(cx: &Context) -> Check {
    let is_in_force = |it: &Assignment| cx.line(&it.key).is_some_and(|winner| winner.key_span == it.key_span);
    let retyped = cx.remarked(|it| matches!(it, RemarkKind::Retyped));
    cx.each(retyped.filter(|it| is_in_force(it)), |assignment| {
        let (key, written, read) =
            (assignment.key.as_str(), assignment.value_span.text(), cx.value_of(assignment)?);
        let typed = binding::bound(cx, key);
        let property = client_key(key).and_then(|key| Kind::KafkaClient.key_info(key)?.eras().last());
        let value_type =
            typed.or(property.filter(|_| binding::is_map_entry(key))).and_then(|era| era.value_type);
        let report = |message: String| {
            client_key(key).into_iter().fold(Report::new(message).on(assignment), Report::about)
        };
        if typed.is_some() && value_type == Some(Type::Boolean) && written == read {
            return cx.report(
                report(format!("YAML reads {written} as a number, but `{key}` is a boolean"))
                    .level(Level::Error)
                    .help("Boot cannot convert it, and the application fails to start.")
                    .set_text(key, (written == "1").to_string()),
            );
        }
        let passed = client_key(key).filter(|_| matches!(value_type, Some(Type::String | Type::Int)));
        // A value that is then refused is reported as invalid.
        let refused = !binding::accepts(cx, key, read)
            || passed.is_some_and(|it| !binding::kafka_accepts(cx, it, read));
        let Some(reading) = unexpected_reading(written, read, value_type).filter(|_| !refused) else {
            return Ok(());
        };
        let message = match safe::is_secret_key(key) || safe::is_secret_key(assignment.written()) {
            true => format!("YAML reads the value of `{key}` as {reading}, which changes it"),
            false => format!("YAML reads {written} as {reading}, so `{key}` becomes {read}"),
        };
        cx.report(
            report(message).help(
                "Spring Boot follows YAML 1.1. Put the value in quotes, or write a plain decimal number.",
            ),
        )
    })
}

/// How YAML took the text, if that is not what a reader would expect for this type.
fn unexpected_reading(written: &str, read: &str, value_type: Option<Type>) -> Option<&'static str> {
    let is_text = matches!(value_type?, Type::String | Type::Password);
    let digits = written.trim_start_matches(['+', '-']);
    let is_octal = digits.starts_with('0') && digits.bytes().all(|it| it.is_ascii_digit());
    match read {
        _ if written.starts_with(['*', '&', '!']) || written.eq_ignore_ascii_case(read) => None,
        "true" | "false" => is_text.then_some("a boolean"),
        _ if written.contains(':') => Some("a number in base 60"),
        _ if is_octal && written.parse::<i64>() != read.parse() => Some("an octal number"),
        _ => is_text.then_some("a number"),
    }
}
