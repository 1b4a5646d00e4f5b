//! How Spring Boot's binder converts text to a typed key's value.

use crate::knowledge::{Era, Type};

const NANOS_PER_MILLI: i128 = 1_000_000;
const NANOS_PER_SECOND: i128 = 1000 * NANOS_PER_MILLI;

/// The canonical value, with durations in milliseconds and sizes in bytes. `None` if binding fails.
pub(super) fn convert(era: &Era, value_type: Type, text: &str) -> Option<String> {
    let compact: String = text.split_whitespace().collect();
    Some(match value_type {
        Type::Boolean => match text.trim().to_ascii_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => "true".to_owned(),
            "false" | "off" | "no" | "0" => "false".to_owned(),
            _ => return None,
        },
        Type::Short => i16::try_from(integer(&compact)?).ok()?.to_string(),
        Type::Int => i32::try_from(integer(&compact)?).ok()?.to_string(),
        Type::Long => i64::try_from(integer(&compact)?).ok()?.to_string(),
        Type::Double => super::double(&compact)?.to_string(),
        Type::Duration => (nanos(text, era.unit().unwrap_or("ms"))? / NANOS_PER_MILLI).to_string(),
        Type::DataSize => bytes(&compact)?.to_string(),
        Type::Enum => {
            let letters = |name: &str| name.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase();
            (*era.allowed().iter().find(|known| letters(known) == letters(text))?).to_owned()
        }
        Type::List => text.split(',').map(str::trim).collect::<Vec<_>>().join(","),
        Type::Class => text.trim().to_owned(),
        _ => text.to_owned(),
    })
}

fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    match ["0x", "0X", "#"].iter().find_map(|prefix| digits.strip_prefix(prefix)) {
        Some(hex) => Some(sign * i128::from_str_radix(hex, 16).ok()?),
        None => text.parse().ok(),
    }
}

/// A whole number and the letters after it.
fn with_unit(text: &str) -> Option<(i128, &str)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.parse::<i64>().ok()?.into(), unit))
}

fn nanos(text: &str, default_unit: &str) -> Option<i128> {
    let text = text.to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    if let Some(fields) = unsigned.strip_prefix('p') {
        return Some(iso_nanos(fields)? * if text.starts_with('-') { -1 } else { 1 });
    }
    let (count, unit) = with_unit(&text)?;
    Some(count * unit_nanos(if unit.is_empty() { default_unit } else { unit })?)
}

fn unit_nanos(unit: &str) -> Option<i128> {
    Some(match unit {
        "ns" => 1,
        "us" => 1000,
        "ms" => NANOS_PER_MILLI,
        "s" => NANOS_PER_SECOND,
        "m" => 60 * NANOS_PER_SECOND,
        "h" => 3600 * NANOS_PER_SECOND,
        "d" => 86_400 * NANOS_PER_SECOND,
        _ => return None,
    })
}

/// What follows the `P` of `java.time.Duration`'s form: days, then `T`, hours, minutes and seconds.
pub(super) fn iso_nanos(fields: &str) -> Option<i128> {
    let (days, time) = fields.split_once('t').unwrap_or((fields, ""));
    let mut total = None;
    for (mut rest, units) in [(days, &["d"][..]), (time, &["h", "m", "s"])] {
        for unit in units {
            let Some((number, after)) = rest.split_once(unit) else { continue };
            let whole = || Some(i128::from(number.parse::<i64>().ok()?) * unit_nanos(unit)?);
            let fraction = || Some((number.replace(',', ".").parse::<f64>().ok()? * 1e9).round() as i128);
            let amount = whole().or_else(|| fraction().filter(|_| *unit == "s"))?;
            (total, rest) = (Some(amount.saturating_add(total.unwrap_or(0))), after);
        }
        if !rest.is_empty() {
            return None;
        }
    }
    total.filter(|total| !fields.ends_with('t') && *total != i128::MIN)
}

fn bytes(text: &str) -> Option<i64> {
    let (count, unit) = with_unit(text)?;
    let power = ["B", "KB", "MB", "GB", "TB"].iter().position(|known| *known == unit || unit.is_empty())?;
    (count << (10 * power)).try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_take_one_unit_or_the_iso_form() {
        let millis = |text| nanos(text, "ms").map(|nanos| nanos / NANOS_PER_MILLI);
        assert_eq!(["1500", "2S", "pt1.5s", "P1DT1M"].map(millis), [1500, 2000, 1500, 86_460_000].map(Some));
        assert_eq!(["1.5s", "5min", "1m30s", "30 s", "3s ", "PT", "P1H"].map(millis), [None; 7]);
    }

    #[test]
    fn sizes_are_binary_and_their_units_upper_case() {
        assert_eq!(["16KB", "64", "16kb", "1MiB"].map(bytes), [Some(16_384), Some(64), None, None]);
    }
}
