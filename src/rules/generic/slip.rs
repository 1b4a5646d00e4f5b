//! The slips behind a refused value, each with the value that was probably meant.

use crate::knowledge::{Era, Type};
use crate::rules::prelude::*;
use crate::spelling;

pub struct Slip {
    /// A sentence on the cause.
    pub cause: &'static str,
    /// The caller checks that upstream accepts it.
    pub meant: String,
}

pub const COMMENT: &str = "A comment needs a line of its own: after a value, it is part of the value.";

/// Every slip that the text may show, likeliest first.
pub fn slips(key: &str, era: &Era, text: &str) -> Vec<Slip> {
    let mut slips = Vec::new();
    let mut add = |cause, meant: Option<String>| slips.extend(meant.map(|meant| Slip { cause, meant }));
    let bare = text.trim_matches(|letter| letter <= ' ');
    add("The space around the value is read as part of it.", (bare != text).then(|| bare.to_owned()));
    add(COMMENT, before_comment(bare).or(bare.split_once('#').map(|it| it.0)).map(String::from));
    add("The quotes are read as part of the value.", unquoted(bare).map(String::from));
    add("The last character is read as part of the value.", bare.strip_suffix([';', ',']).map(String::from));
    add("The separator is written twice.", bare.strip_prefix(['=', ':']).map(|rest| rest.trim().to_owned()));
    let visible = bare.replace(|it: char| it.is_whitespace() || matches!(it, '\u{200B}' | '\u{FEFF}'), "");
    add("The value holds an invisible character.", (!bare.contains(' ')).then_some(visible));
    match era.value_type {
        Some(Type::Short | Type::Int | Type::Long | Type::Double) => {
            add("The value is a plain number, and takes no unit.", converted(key, bare));
            add("A number is written in plain digits.", plain_digits(bare));
            add("Arithmetic is not worked out.", product(bare));
        }
        Some(Type::Duration) => add(
            "A duration is one whole number with ns, us, ms, s, m, h or d right after it.",
            duration(bare).map(|time| format!("{}ms", time / Duration::millis(1))),
        ),
        Some(Type::DataSize) => add(
            "A size is a whole number with B, KB, MB, GB or TB, in capitals.",
            size(bare).map(|size| format!("{}B", size / Size::bytes(1))),
        ),
        Some(Type::Boolean) => {
            add("Other words for true and false are not read.", boolean_meant(bare).map(|it| it.to_string()))
        }
        _ => {}
    }
    let allowed = || era.allowed().iter().copied();
    add("Case matters here.", allowed().find(|known| known.eq_ignore_ascii_case(bare)).map(String::from));
    // One digit more or less is another value, not a misspelling.
    if bare.contains(char::is_alphabetic) && !bare.contains(',') {
        add("It looks misspelt.", spelling::nearest(bare, allowed()).map(String::from));
    }
    slips
}

/// The value before what was meant as a comment on the same line.
pub fn before_comment(text: &str) -> Option<&str> {
    let starts = [" #", "\t#", " // ", "\t// "].into_iter().filter_map(|marker| text.find(marker));
    starts.min().map(|start| text[..start].trim_end())
}

pub fn unquoted(text: &str) -> Option<&str> {
    [('"', '"'), ('\'', '\''), ('“', '”')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
}

/// What a person means by a word for yes or no.
pub fn boolean_meant(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" | "enable" | "enabled" => Some(true),
        "false" | "no" | "n" | "off" | "0" | "disable" | "disabled" => Some(false),
        word => spelling::nearest(word, ["true", "false"]).map(|meant| meant == "true"),
    }
}

/// A quantity with a unit, as a count of the unit that the key's name gives.
fn converted(key: &str, text: &str) -> Option<String> {
    let name = key.to_ascii_lowercase();
    let ends = |suffixes: &[&str]| suffixes.iter().any(|suffix| name.ends_with(suffix));
    let millis = match () {
        () if key.ends_with("Ms") || ends(&[".ms", "millis", "milliseconds"]) => Some(1),
        () if ends(&["seconds", "secs", "sec"]) => Some(1000),
        () if ends(&["minutes", "mins"]) => Some(60_000),
        () if ends(&["hours"]) => Some(3_600_000),
        () => None,
    };
    let count = match millis.map(Duration::millis) {
        Some(unit) => duration(text).filter(|&time| unit * (time / unit) == time)? / unit,
        None => {
            let unit = match () {
                () if ends(&["mb", "mbytes"]) => Size::mib(1),
                () if ends(&["gb"]) => Size::mib(1024),
                () if ends(&["kb", "kbytes"]) => Size::bytes(1024),
                () if ends(&["bytes", "size", "memory"]) => Size::bytes(1),
                () => return None,
            };
            size(text).filter(|&size| size.floor(unit) == size)? / unit
        }
    };
    Some(count.to_string())
}

fn duration(text: &str) -> Option<Duration> {
    text.to_ascii_lowercase().parse().ok()
}

/// In these products' own defaults a megabyte is binary, however it is written.
fn size(text: &str) -> Option<Size> {
    let upper = text.to_ascii_uppercase();
    let number = upper.trim_end_matches('B').trim_end_matches('I');
    let binary = if number.ends_with(char::is_alphabetic) { "i" } else { "" };
    (number != text || !binary.is_empty()).then(|| format!("{number}{binary}").parse().ok())?
}

/// `30_000`, `30,000`, `30000L`, `3e4` or `30000.0`.
fn plain_digits(text: &str) -> Option<String> {
    let mut groups = text.trim_end_matches(['L', 'l']).split(['_', ',', ' ']);
    let first = groups.next()?.to_owned();
    let digits = groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))?;
    if digits.parse::<i64>().is_ok() {
        return Some(digits);
    }
    // `30.000` is thirty thousand in much of the world.
    let number: f64 = digits.parse().ok().filter(|_| !digits.ends_with(".000"))?;
    (number.fract() == 0.0 && number.abs() < 1e15).then(|| (number as i64).to_string())
}

fn product(text: &str) -> Option<String> {
    let product =
        text.split('*').try_fold(1i64, |product, factor| product.checked_mul(factor.trim().parse().ok()?));
    product.map(|product| product.to_string())
}
