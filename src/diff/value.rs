//! A value in force, in the form that is compared and in the form that is shown.

use std::sync::Arc;

use crate::knowledge::{Duration, Era, Size, Type};
use crate::model::{Assignment, Kind, Origin, Resolved, Silent, value};
use crate::safe;

/// Lists whose order means nothing, by the end of their keys.
const SETS: [&str; 16] = [
    "bootstrap.servers",
    "bootstrap-servers",
    "metadata.broker.list",
    "brokers",
    "cleanup.policy",
    "controller.quorum.voters",
    "listener.security.protocol.map",
    "process.roles",
    "sasl.enabled.mechanisms",
    "ssl.enabled.protocols",
    "topics",
    "trusted.packages",
    ".include.list",
    ".exclude.list",
    "superUserRoles",
    "replication_clusters",
];

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Value {
    /// In upstream's unit.
    Known(String),
    /// The key has no value.
    Unset,
    /// This release does not read the key.
    Ignored,
    /// With the text that stands for it, if that is a placeholder.
    Unknown(Option<String>),
}

/// One key in one state.
#[derive(Clone)]
pub struct Reading {
    pub value: Value,
    pub is_derived: bool,
    /// The user's line that sets it.
    pub line: Option<Arc<Assignment>>,
    pub era: Option<&'static Era>,
    /// The other keys that went into it.
    pub inputs: Vec<String>,
}

impl Reading {
    pub fn new(kind: Kind, key: &str, era: Option<&'static Era>, resolved: Resolved) -> Self {
        let is_default = resolved.source == Origin::Default && resolved.assignment.is_none();
        let line = resolved.assignment.filter(|it| !it.is_builtin());
        let is_catalogued = kind.key_info(key).is_some_and(|it| !it.plugin && !it.vendor_specific);
        let value = match (resolved.unusable, resolved.value) {
            _ if is_catalogued && era.is_none_or(|it| it.ignored) => Value::Ignored,
            (Some(_), None) | (Some(Silent::Unknown { .. }), _) => {
                let text = line.as_ref().map(|it| it.value.trim()).filter(|it| is_placeholder(it));
                Value::Unknown(text.map(String::from))
            }
            (_, Some(text)) => {
                // The catalogue spells a default as upstream does.
                let typed = era.and_then(|era| value::read(kind, key, era, &text).ok().flatten());
                Value::Known(typed.filter(|_| is_default).unwrap_or(text))
            }
            (None, None) => Value::Unset,
        };
        Self { value, is_derived: resolved.source == Origin::Derived, line, era, inputs: Vec::new() }
    }

    /// The same for every spelling of one value.
    pub fn meaning(&self, key: &str) -> Value {
        let text = match &self.value {
            Value::Known(text) => text,
            Value::Unknown(Some(text)) => {
                return Value::Unknown(Some(text.replace(|it: char| "{} \t".contains(it), "")));
            }
            other => return other.clone(),
        };
        let value_type = self.era.and_then(|it| it.value_type);
        if text.is_empty() && (self.line.is_none() || matches!(value_type, Some(Type::List | Type::Map))) {
            return Value::Unset;
        } else if safe::is_secret_key(key) && !key.ends_with("jaas.config") {
            return self.value.clone();
        } else if key.ends_with("acks") && text == "-1" {
            return Value::Known("all".into());
        } else if text.starts_with(['{', '['])
            && let Ok(mut json) = serde_json::from_str::<serde_json::Value>(text)
        {
            json.sort_all_objects();
            return Value::Known(json.to_string());
        }
        let is_switch = ["true", "false"].iter().any(|it| text.eq_ignore_ascii_case(it));
        let ignores_case = is_switch || self.era.is_some_and(|it| it.ignore_case);
        let text = if ignores_case { text.to_lowercase() } else { text.clone() };
        let mut items: Vec<String> =
            text.split(',').map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        if SETS.iter().any(|it| key.ends_with(it)) {
            items.sort();
        }
        Value::Known(items.join(","))
    }

    /// Whether the line is the rest of a secret that runs on with no backslash, and only looks like a key.
    pub fn is_part_of_secret(&self, kind: Kind, key: &str) -> bool {
        let span = self.line.as_ref().map(|it| &it.key_span);
        kind != Kind::Jvm
            && kind.key_info(key).is_none()
            && span.is_some_and(|it| safe::is_secret_line(&it.file, it.file.line_of(it.range().start)))
    }

    /// For programs: in upstream's unit, with secrets hidden.
    pub fn plain(&self, key: &str) -> Option<String> {
        match &self.value {
            Value::Known(text) | Value::Unknown(Some(text)) => Some(safe::value(key, text).into_owned()),
            _ => None,
        }
    }

    /// For people.
    pub fn shown(&self, key: &str) -> String {
        match (&self.value, self.plain(key)) {
            (_, Some(text)) if text.is_empty() => "empty".into(),
            (_, Some(text)) => self.in_words(key, &text).map_or(text.clone(), |it| format!("{text} ({it})")),
            (Value::Unset, _) => "unset".into(),
            (Value::Ignored, _) => "ignored".into(),
            _ => "unknown".into(),
        }
    }

    /// A count of milliseconds or bytes as people say it, unless it is small or stands for no limit.
    fn in_words(&self, key: &str, text: &str) -> Option<String> {
        let is_limit = |count: &i64| (1000..1 << 53).contains(count) && *count != i64::from(i32::MAX);
        let count = text.parse().ok().filter(is_limit)?;
        let ends = |words: &[&str]| words.iter().any(|it| key.ends_with(it));
        let value_type = self.era.and_then(|it| it.value_type);
        if value_type == Some(Type::Duration) || ends(&[".ms", "_ms", "Ms", "Millis"]) {
            Some(Duration::millis(count).to_string())
        } else if matches!(value_type, Some(Type::DataSize | Type::Size))
            || ends(&[".bytes", "_bytes", "Bytes", "-Xmx", "-Xms", "-Xmn", "-Xss", "MemorySize"])
        {
            Some(Size::bytes(count).to_string())
        } else {
            None
        }
    }
}

/// `${unknown}` is the resolver's own stand-in, and no text of the user's.
fn is_placeholder(text: &str) -> bool {
    (text.contains('$') || text.contains("{{")) && text != "${unknown}"
}
