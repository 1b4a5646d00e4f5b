//! How code writes a setting.

use crate::knowledge::{Type, constants};
use crate::model::{Form, Kind, Notation};
use crate::resolve::code::Put;
use crate::syntax::code::{Language, simple_name};

/// An entry of a map, in the style of one that the code has.
pub struct Call {
    /// What stands before the key, between it and the value, and after that.
    around: [String; 3],
    /// The class whose constants name the keys.
    class: Option<String>,
    strings_only: bool,
    language: Language,
}

impl Call {
    pub fn like(put: &Put, is_constant: bool, strings_only: bool) -> Self {
        let (text, language) = (&put.unit.file.text, put.unit.language);
        let part = |from: usize, to: usize| text.get(from..to).unwrap_or_default().trim();
        let (before, after) = put
            .whole
            .as_ref()
            .map_or(("", ""), |it| (part(it.start, put.key.start), part(put.value.end, it.end)));
        let between = match part(put.key.end, put.value.start) {
            "to" => " to ",
            between if between.starts_with(']') => "] = ",
            _ => ", ",
        };
        // Of a chain of calls, only the last link is this entry's.
        let link = before.rfind('.').filter(|&at| before[..at].contains(')')).map(|at| &before[at..]);
        let is_entry = ["entry(", "Entry(", "Entry<>("].iter().any(|it| before.ends_with(it));
        let end = if language == Language::Java && link.is_none() && !is_entry && !before.is_empty() {
            ";"
        } else {
            ""
        };
        // A statically imported constant does not bring its class into scope.
        let class = put
            .unit
            .text(&put.key)
            .rsplit_once('.')
            .filter(|_| is_constant)
            .map(|(class, _)| class.to_owned());
        Self {
            around: [link.unwrap_or(before).to_owned(), between.to_owned(), format!("{after}{end}")],
            class,
            strings_only: strings_only || before.ends_with("setProperty("),
            language,
        }
    }

    /// Kafka parses a string for a key of any type.
    fn literal(&self, key: &str, value: &str) -> String {
        let era = Kind::KafkaClient
            .key_info(key)
            .or(Kind::KafkaStreams.key_info(key))
            .and_then(|info| info.eras().last());
        let bare = match era.and_then(|era| era.value_type) {
            Some(Type::Int | Type::Long) => value.parse::<i32>().is_ok_and(|it| it.to_string() == value),
            Some(Type::Boolean) => value.parse::<bool>().is_ok(),
            _ => false,
        };
        if bare && !self.strings_only { value.to_owned() } else { quoted(value, self.language) }
    }
}

impl Notation for Call {
    fn form(&self) -> Form {
        Form::Call
    }

    fn name(&self, key: &str) -> String {
        let named =
            |class: &String| Some(format!("{class}.{}", constants::constant(simple_name(class), key)?));
        self.class.as_ref().and_then(named).unwrap_or_else(|| quoted(key, self.language))
    }

    fn value(&self, key: &str, _: &str, value: &str) -> String {
        self.literal(key, value)
    }

    fn spell(&self, key: &str, written: Option<&str>, value: &str) -> String {
        let name = match written {
            Some(written) if written == key => quoted(key, self.language),
            Some(expression) => expression.to_owned(),
            None => self.name(key),
        };
        let [before, between, after] = &self.around;
        format!("{before}{name}{between}{}{after}", self.literal(key, value))
    }
}

/// An item of a listener's `properties`.
pub struct Item(pub Language);

impl Notation for Item {
    fn spell(&self, key: &str, _: Option<&str>, value: &str) -> String {
        quoted(&format!("{key}={}", value.replace('\\', r"\\")), self.0)
    }
}

pub fn quoted(text: &str, language: Language) -> String {
    let text = text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r");
    format!("\"{}\"", if language == Language::Kotlin { text.replace('$', r"\$") } else { text })
}
