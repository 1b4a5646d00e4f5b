//! How `rd_kafka_conf_set` reads the text of a value.

use super::{Invalid, within_bounds};
use crate::knowledge::{Era, Type};

/// The strings with a validator, which is never given an empty text.
const VALIDATED: [&str; 3] = ["broker.version.fallback", "partitioner", "sasl.mechanism"];

pub(super) fn read(key: &str, era: &Era, text: &str) -> Result<Option<String>, Invalid> {
    let Some(value_type) = era.value_type else { return Ok(Some(text.to_owned())) };
    let is_text = matches!(value_type, Type::String | Type::Password);
    if text.is_empty() {
        return if is_text && !VALIDATED.contains(&key) { Ok(None) } else { Err(Invalid::Empty) };
    }
    // Blanks are skipped before a value, but not after it.
    let start = text.trim_start();
    let canonical = match value_type {
        Type::Boolean => boolean(text).ok_or(Invalid::Type(value_type))?.to_string(),
        Type::Int if choice(era, text).is_ok() => ALL_REPLICAS.to_owned(),
        Type::Int => integer(start).ok_or(Invalid::Type(value_type))?.to_string(),
        Type::Double => double(start).ok_or(Invalid::Type(value_type))?.to_string(),
        Type::Enum if start.is_empty() => return Ok(None),
        Type::Enum => choice(era, start)?.to_owned(),
        Type::List if !era.allowed().is_empty() => flags(era, text)?,
        _ => start.to_owned(),
    };
    within_bounds(era, &canonical)?;
    Ok(Some(canonical))
}

/// What `all` stands for, the one word that a number may be.
const ALL_REPLICAS: &str = "-1";

fn boolean(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "t" | "1" => Some(true),
        "false" | "f" | "0" => Some(false),
        _ => None,
    }
}

fn choice(era: &Era, text: &str) -> Result<&'static str, Invalid> {
    let known = era.allowed().iter().find(|known| known.eq_ignore_ascii_case(text));
    known.copied().ok_or(Invalid::NotAmong(era.allowed()))
}

/// Each flag may have a sign, which adds it or takes it away.
fn flags(era: &Era, text: &str) -> Result<String, Invalid> {
    let items: Vec<&str> = text.split(',').map(str::trim_start).filter(|item| !item.is_empty()).collect();
    let names = items.iter().map(|item| item.strip_prefix(['+', '-']).unwrap_or(item));
    names.filter(|name| !name.is_empty()).try_for_each(|name| choice(era, name).map(drop))?;
    Ok(items.join(",").to_ascii_lowercase())
}

/// As `(int) strtol(text, &end, 0)`: in C's bases, up to the first letter that is no digit, and cut to 32 bits.
fn integer(text: &str) -> Option<i32> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let hex = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X"));
    let (digits, radix) = match hex.filter(|it| it.starts_with(|letter: char| letter.is_ascii_hexdigit())) {
        Some(digits) => (digits, 16),
        None => (unsigned, if unsigned.starts_with('0') { 8 } else { 10 }),
    };
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let digits = digits.chars().map_while(|letter| letter.to_digit(radix)).map(|it| sign * i64::from(it));
    let long = digits.reduce(|sum, digit| sum.saturating_mul(radix.into()).saturating_add(digit))?;
    Some(long as i32)
}

/// As `strtod`: the longest start of the text that is a number.
fn double(text: &str) -> Option<f64> {
    if text.to_ascii_lowercase().trim_start_matches(['+', '-']).starts_with("0x") {
        return integer(text).map(f64::from);
    }
    let end = text.find(|it: char| !it.is_ascii_digit() && !"+-.eE".contains(it)).unwrap_or(text.len());
    (1..=end.min(LONGEST_NUMBER)).rev().find_map(|end| text[..end].parse().ok())
}

const LONGEST_NUMBER: usize = 64;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_integer_is_read_as_c_reads_it() {
        let texts = ["30s", "1e4", "1500.0", "0x400", "010", "09", "-1", "4294967297", "0x"];
        assert_eq!(texts.map(integer), [30, 1, 1500, 1024, 8, 0, -1, 1, 0].map(Some));
        assert_eq!(["ten", "-", "True"].map(integer), [None; 3]);
    }

    #[test]
    fn a_fraction_may_have_an_exponent_and_a_tail() {
        assert_eq!(["0.5", "1e4", "5ms", "1e", "0x10"].map(double), [0.5, 1e4, 5.0, 1.0, 16.0].map(Some));
        assert_eq!(double("soon"), None);
    }

    #[test]
    fn a_boolean_takes_no_blank_and_no_other_word() {
        assert_eq!(["T", "0", "yes", "true "].map(boolean), [Some(true), Some(false), None, None]);
    }
}
