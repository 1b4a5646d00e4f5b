//! A value that upstream refuses: of the wrong type, out of range, not among those allowed, or empty.

use std::sync::Arc;

use super::slip::{self, Slip, slips};
use super::wording::quote;
use crate::knowledge::{Era, Type};
use crate::model::Assignment;
use crate::model::value::{self, Invalid};
use crate::rules::kafka_client::librdkafka;
use crate::rules::prelude::*;
use crate::safe;

pub fn check(cx: &Context) -> Check {
    super::java_object::check(cx)?;
    super::python_text::check(cx)?;
    cx.each(cx.user_lines(), |assignment| {
        let key = assignment.key.as_str();
        let era = cx.era(key).filter(|era| !era.unread).ok_or(Silent::NotApplicable)?;
        let Err(invalid) = value::read(cx.kind(), key, era, assignment.value.as_str()) else { return Ok(()) };
        // A placeholder where a number belongs is no reason to ask for its value.
        let text = cx.value_of(assignment).map_err(|_| Silent::NotApplicable)?;
        // A required key that is left blank is one that is missing, and code often supplies it.
        if era.required && text.trim().is_empty() && !cx.sees_all() {
            let help = "Unless code or the environment supplies it, start-up fails.";
            return cx.report(
                Report::new(format!("{key} is blank")).on(assignment).help(help).level(cx.level_of_blank(assignment)),
            );
        }
        if suits_another_role(cx, key, text) {
            return Ok(());
        }
        let report = report(cx.kind(), assignment, era, invalid);
        if let Some(library) = cx.library().filter(|it| it.checks_no_types) {
            let help = format!("{} does not check the value, and runs with one that was not meant.", library.product());
            // It converts a number to whatever it needs.
            return match text.parse::<f64>() {
                Ok(_) => Ok(()),
                Err(_) => cx.report(report.level(Level::Warning).help(help)),
            };
        }
        if cx.kind().is_client() && cx.kind().product() == Product::Kafka && librdkafka::may_accept(cx, key, era, text) {
            let help = "The Java client fails to start with this value. librdkafka takes it, and the file may be its.";
            return cx.report(report.level(Level::Note).help(help));
        }
        if suits_another_release(cx, key, text) {
            let help = "Another release takes this value, and the files do not say which one runs the connector.";
            return cx.report(report.level(Level::Note).help(help));
        }
        cx.report(report)
    })
}

/// A connector's release is rarely in its files, so a value of another release is a sign of that release.
fn suits_another_release(cx: &Context, key: &str, text: &str) -> bool {
    let mut eras = cx.kind().key_info(key).into_iter().flat_map(|info| info.eras());
    cx.kind().is_connector()
        && cx.declared_version(cx.kind().product_of(key)).is_none()
        && eras.any(|era| era.allowed().iter().any(|it| it.eq_ignore_ascii_case(text)))
}

/// A client whose role is unclear is wrong only if every role that has the key refuses the value.
fn suits_another_role(cx: &Context, key: &str, text: &str) -> bool {
    let product = cx.kind().product_of(key);
    let version = cx.version(product);
    // A connector's line that is not catalogued may have a value of the next one already.
    if cx.kind().is_connector() && product.releases().iter().all(|it| it.version.line() != version.line()) {
        let mut eras = cx.kind().key_info(key).into_iter().flat_map(|info| info.eras());
        return eras.any(|era| value::read(cx.kind(), key, era, text).is_ok());
    }
    let mut eras = cx.kind().tables().iter().filter_map(|table| table.era(key, version));
    // A name with no type takes any value, which is no excuse where the role is known.
    let counts = |era: &Era| era.value_type.is_some() || !cx.is_part_of_streams();
    eras.any(|era| counts(era) && value::read(cx.kind(), key, era, text).is_ok())
}

fn report(kind: Kind, assignment: &Arc<Assignment>, era: &Era, invalid: Invalid) -> Report {
    let (key, text) = (assignment.key.as_str(), assignment.value.as_str());
    let invalid = match invalid {
        Invalid::Type(Type::Enum) if !era.allowed().is_empty() => Invalid::NotAmong(era.allowed()),
        other => other,
    };
    let accepted = |meant: &str| !meant.is_empty() && value::read(kind, key, era, meant).is_ok();
    let message = match text.trim() {
        "" => format!("{key} is blank, but must be {}", wanted(invalid, text)),
        _ if kind.library().is_some()
            && era.value_type == Some(Type::Duration)
            && matches!(invalid, Invalid::Below(_) | Invalid::Above(_)) =>
        {
            let cause = if text.contains('.') { ": in Go a bare number counts nanoseconds" } else { "" };
            format!("{key} is {text} ms, but must be {} ms{cause}", wanted(invalid, text))
        }
        _ => {
            // The quotation leaves out the space, so alone it would show a sound value.
            let space = if accepted(text.trim_end()) { " with space after it" } else { "" };
            format!("{key} is {}{space}, but must be {}", quote(key, text), wanted(invalid, text))
        }
    };
    let report = Report::new(message).on(assignment);
    let outcome = match kind {
        Kind::KafkaTopic => "With this value Kafka refuses to create or change the topic.".to_owned(),
        _ => format!("With this value {} fails to start.", kind.facts().subject),
    };
    let written = assignment.value.span();
    if text.contains("e+") && written.text().parse::<i64>().is_ok() && accepted(written.text()) {
        return report.help(format!(
            "Helm holds a number without quotes as a float, and prints a large one with an exponent. {outcome} Put it in quotes."
        ));
    }
    let as_in_java = kind
        .library()
        .and_then(|it| it.concept(key))
        .filter(|it| it.key() == key)
        .map(|it| Slip { cause: "That is how the Java client says it.", meant: it.own(text) });
    match slips(key, era, text).into_iter().chain(as_in_java).find(|slip| accepted(&slip.meant)) {
        Some(slip) if safe::is_secret_key(key) => report.help(format!("{} {outcome}", slip.cause)),
        Some(slip) => report.help(format!("{} {outcome}", slip.cause)).set_text(key, slip.meant),
        None if text.trim().is_empty() && !era.required => report
            .help(format!("A blank is a value, and does not select the default. {outcome}"))
            .remove(assignment),
        None if slip::before_comment(text).is_some() => report.help(format!("{} {outcome}", slip::COMMENT)),
        None => report.help(outcome),
    }
}

fn wanted(invalid: Invalid, text: &str) -> String {
    match invalid {
        Invalid::Type(value_type) => match (width(value_type), text.trim().parse::<i128>()) {
            (Some(max), Ok(number)) if number > max.into() => {
                format!("at most {max}, the most that its type holds")
            }
            (Some(max), Ok(number)) if number < (-max - 1).into() => format!("at least {}", -max - 1),
            (Some(_), _) => "a whole number".to_owned(),
            (None, _) => type_name(value_type).to_owned(),
        },
        Invalid::Below(min) => format!("at least {min}"),
        Invalid::Above(max) => format!("at most {max}"),
        Invalid::NotAmong(allowed) => {
            format!(
                "one of {}",
                allowed.iter().copied().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
            )
        }
        Invalid::Empty => "given a value".to_owned(),
    }
}

fn width(value_type: Type) -> Option<i64> {
    match value_type {
        Type::Short => Some(i16::MAX.into()),
        Type::Int => Some(i32::MAX.into()),
        Type::Long => Some(i64::MAX),
        _ => None,
    }
}

fn type_name(value_type: Type) -> &'static str {
    match value_type {
        Type::Boolean => "true or false",
        Type::Double => "a number",
        Type::Duration => "a duration such as 500ms or 30s",
        Type::DataSize | Type::Size => "a size such as 16KB",
        Type::Enum => "one of its named values",
        Type::Class => "the name of a class",
        Type::List => "a comma-separated list of valid items",
        Type::Map => "a list of key=value pairs",
        _ => "well-formed",
    }
}
