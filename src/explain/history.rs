//! A setting's type, default and range, release by release.

use super::markdown::{code, codes, table};
use crate::knowledge::{Duration, Era, KeyInfo, Product, Size, Type, Version};

pub fn history(product: Product, info: &KeyInfo) -> String {
    let mut runs: Vec<(Version, Option<Version>, [String; 4])> = Vec::new();
    for era in info.eras() {
        let facts = [value_type(era), default(info.name(), era), range(era), remarks(era)];
        match runs.last_mut() {
            Some((_, until, same)) if *same == facts && *until == Some(era.since) => *until = era.until,
            _ => runs.push((era.since, era.until, facts)),
        }
    }
    let row = |(since, until, [value_type, default, range, remarks]): (Version, _, [String; 4])| {
        let releases = match until {
            Some(until) => format!("{since}, before {until}"),
            None => format!("{since} and later"),
        };
        [releases, value_type, default, range, remarks]
    };
    let rows: Vec<_> = runs.into_iter().map(row).collect();
    let mut text = table([&product.to_string(), "Type", "Default", "Range", "Remarks"], &rows) + "\n";
    let last = info.eras().last();
    if let Some(until) = last.map_or(info.until, |era| era.until) {
        text += &format!("It was removed in {product} {until}. ");
    }
    if let Some(replacement) = info.replacement().or(last.and_then(|era| era.replacement())) {
        text += &format!("Its replacement is {}. ", code(replacement));
    }
    if info.plugin {
        text += "A plugin reads it. ";
    }
    if info.vendor_specific {
        text += "Only some builds of the JDK have it. ";
    }
    text.trim().to_owned()
}

fn value_type(era: &Era) -> String {
    match era.value_type {
        Some(Type::DataSize) => "data size".into(),
        Some(other) => format!("{other:?}").to_lowercase(),
        None => String::new(),
    }
}

fn default(key: &str, era: &Era) -> String {
    match era.default() {
        None if era.required => "required".into(),
        None => "no fixed one".into(),
        Some("") => "empty".into(),
        Some(text) => code(text) + &in_words(key, text).map(|it| format!(" ({it})")).unwrap_or_default(),
    }
}

/// A count of milliseconds or bytes as people say it, unless it is small or stands for no limit.
fn in_words(key: &str, value: &str) -> Option<String> {
    let count = value.parse().ok().filter(|count| (1000..i64::from(i32::MAX)).contains(count))?;
    match key.rsplit('.').next()? {
        "ms" => Some(Duration::millis(count).to_string()),
        "bytes" => Some(Size::bytes(count).to_string()),
        _ => None,
    }
}

fn range(era: &Era) -> String {
    match (era.min(), era.max()) {
        _ if !era.allowed().is_empty() => codes(era.allowed().iter().filter(|it| !it.is_empty())),
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, Some(max)) => format!("at most {max}"),
        (None, None) if era.non_empty => "not empty".into(),
        (None, None) => String::new(),
    }
}

fn remarks(era: &Era) -> String {
    let number = |text: &str| text.parse::<f64>().ok();
    let is_default = |shipped: &str| {
        let default = era.default().unwrap_or_default();
        shipped == default || (number(shipped).is_some() && number(shipped) == number(default))
    };
    let marks = [
        (era.deprecated, "deprecated"),
        (era.internal, "internal"),
        (era.ignored, "accepted and ignored"),
        (era.unread, "not read by the server's own configuration class"),
    ];
    let details = [
        era.shipped()
            .filter(|it| !it.is_empty() && !is_default(it))
            .map(|it| format!("shipped as {}", code(it))),
        era.unit().map(|unit| format!("a bare number is in {unit}")),
        era.lock().map(|lock| format!("{lock}, so it must be unlocked")),
    ];
    let marks = marks.into_iter().filter(|(holds, _)| *holds).map(|(_, mark)| mark.to_owned());
    marks.chain(details.into_iter().flatten()).collect::<Vec<_>>().join("; ")
}
