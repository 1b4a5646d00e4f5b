//! What the arguments of a builder's method come to, in the unit and spelling of the key that it sets.

use std::sync::Arc;

use super::OBJECT;
use super::notation::Converted;
use crate::knowledge::keys::{pulsar_consumer, pulsar_producer};
use crate::knowledge::{Era, Type};
use crate::model::{Assignment, Kind};
use crate::products::code::site::text_of;
use crate::resolve::code::{Call, Trace, Value};
use crate::source::{Span, Text};

/// Each unit, by its name in code or in the catalogue, in nanoseconds or bytes.
const UNITS: [(&[&str], i128); 11] = [
    (&["NANOSECONDS", "ns"], 1),
    (&["MICROSECONDS", "us"], 1000),
    (&["MILLISECONDS", "ms"], 1_000_000),
    (&["SECONDS", "s"], 1_000_000_000),
    (&["MINUTES"], 60_000_000_000),
    (&["HOURS"], 3_600_000_000_000),
    (&["DAYS"], 86_400_000_000_000),
    (&["BYTES"], 1),
    (&["KILO_BYTES"], 1 << 10),
    (&["MEGA_BYTES"], 1 << 20),
    (&["GIGA_BYTES"], 1 << 30),
];

/// The objects of which it matters which one is given, or that may be null.
const TOLD_APART: [&str; 2] =
    [pulsar_consumer::DEAD_LETTER_POLICY.name, pulsar_producer::BATCHER_BUILDER.name];

pub fn unknown(span: &Span) -> Text {
    text_of(&Value::Unknown, span)
}

/// The name of a library's constant, however it is imported.
fn constant<'v>(value: &'v Value) -> Option<&'v str> {
    if let Value::Library(name) = value { name.rsplit('.').next() } else { value.constant() }
}

fn worth(unit: &str) -> Option<i128> {
    UNITS.iter().find(|(names, _)| names.contains(&unit)).map(|it| it.1)
}

/// The text of a constant of one of the client's enums.
pub fn named(trace: &Trace, value: &Value, allowed: &[&str], span: &Span) -> Option<Text> {
    if let Some((_, parsed)) = trace.maker(value).filter(|it| it.1.name == "valueOf") {
        return Some(parsed.argument(0).known()?.text.clone());
    }
    let name = constant(value)?;
    let name = *allowed.iter().find(|it| it.eq_ignore_ascii_case(name))?;
    Some(value.known().map_or_else(|| Text::new(name, span.clone()), |it| it.text.rewritten(name)))
}

/// `None` if the arguments are not known, or are another overload's. A null gives the empty text.
pub fn value(trace: &Trace, call: &Call, method: &Era, kind: Kind, key: &str, span: &Span) -> Option<Text> {
    let (first, of_key) = (call.argument(0), kind.key_info(key)?.eras().last()?);
    match (method.value_type, call.arguments.len()) {
        (Some(Type::Duration | Type::DataSize), count @ (1 | 2)) => {
            // The one overload with no unit, that of `patternAutoDiscoveryPeriod`, counts minutes.
            let unit = if count == 1 { "MINUTES" } else { constant(call.argument(1))? };
            let amount = i128::from(first.number()?) * worth(unit)?;
            let amount = i64::try_from(amount / method.unit().map_or(Some(1), worth)?).ok()?;
            Some(first.known()?.text.rewritten(amount.to_string()))
        }
        (Some(Type::List), 1..) => {
            let items = |value: &Value| text_of(value, span);
            let mut texts = call.arguments.iter().map(|it| items(&it.value));
            let mut all = texts.next()?;
            for text in texts {
                all.push(&Text::new(",", span.clone()));
                all.push(&text);
            }
            Some(all)
        }
        (Some(Type::Enum), 1) => named(trace, first, of_key.allowed(), span),
        (Some(Type::String), 1) => {
            let pattern =
                trace.maker(first).filter(|it| it.1.owner() == "Pattern").map(|it| it.1.argument(0));
            Some(text_of(pattern.unwrap_or(first), span))
        }
        (Some(Type::Int | Type::Long | Type::Boolean), 1) => Some(text_of(first, span)),
        (None, 0) => Some(Text::new("true", span.clone())),
        (None, 1) if of_key.value_type.is_none() => object(trace, first, key, span),
        _ => None,
    }
}

pub fn object(trace: &Trace, value: &Value, key: &str, span: &Span) -> Option<Text> {
    let text = match value {
        Value::Null(None) => "",
        _ if !TOLD_APART.contains(&key) => OBJECT,
        Value::Library(_) => constant(value).filter(|it| ["DEFAULT", "KEY_BASED"].contains(it))?,
        _ => trace
            .maker(value)
            .filter(|(_, it)| it.name == "build" || it.receiver.is_none())
            .map(|_| OBJECT)?,
    };
    Some(Text::new(text, span.clone()))
}

/// The property or variable that gives an argument, whose key then has the value `text`.
pub fn source(argument: &Value, text: &Text) -> Option<Arc<Assignment>> {
    let Value::Scalar(scalar) = argument else { return None };
    let line = scalar.source.as_ref()?;
    Some(match scalar.text.eq_ignore_ascii_case(text) && text.as_str() != "0" {
        true => Arc::clone(line),
        false => Arc::new(Assignment { notation: Arc::new(Converted), ..Assignment::clone(line) }),
    })
}

/// Where a call's name is written, and its arguments.
pub fn places(call: &Call) -> (Span, Span) {
    let (whole, file) = (call.span.range(), &call.span.file);
    let arguments =
        call.arguments.first().zip(call.arguments.last()).map(|(first, last)| first.span.to(&last.span));
    let arguments = arguments.filter(|it| it.same_file(&call.span) && whole.contains(&it.range().start));
    let end = arguments.as_ref().map_or(whole.end, |it| it.range().start);
    let name = match file.text[whole.start..end].rfind(&call.name) {
        Some(at) => Span::new(file, whole.start + at..whole.start + at + call.name.len()),
        None => call.span.clone(),
    };
    (name.clone(), arguments.unwrap_or(name))
}
