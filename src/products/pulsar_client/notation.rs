//! How code writes a call of a builder's method.

use crate::knowledge::Type;
use crate::knowledge::pulsar_client::Builder;
use crate::model::{Form, Notation};
use crate::products::code::notation::quoted;
use crate::syntax::code::{Language, Unit};

const TIME_UNIT: &str = "java.util.concurrent.TimeUnit";
const API: &str = "org.apache.pulsar.client.api";

pub struct Link {
    /// The builder that another call may be added to here. `None` in a policy, or in code that may not run.
    builder: Option<Builder>,
    language: Language,
    /// The classes and packages that the file imports.
    imported: Vec<String>,
}

impl Link {
    pub fn new(builder: Option<Builder>, unit: &Unit) -> Self {
        let all = unit.imports.values().chain(&unit.wildcards);
        let imported = all.filter(|it| it.starts_with(API) || TIME_UNIT.starts_with(*it)).cloned().collect();
        Self { builder, language: unit.language, imported }
    }

    fn class<'n>(&self, name: &'n str) -> &'n str {
        let (package, simple) = name.rsplit_once('.').unwrap_or_default();
        if self.imported.iter().any(|it| it == name || it == package) { simple } else { name }
    }
}

impl Notation for Link {
    fn spell(&self, key: &str, written: Option<&str>, value: &str) -> String {
        let method = Builder::ALL.into_iter().find_map(|it| it.method_for(key));
        let name = written.or(method.map(|it| it.name())).unwrap_or(key);
        format!("{name}({})", self.value(key, name, value))
    }

    fn form(&self) -> Form {
        Form::Link
    }

    fn name(&self, key: &str) -> String {
        self.builder.and_then(|it| it.method_for(key)).map(|it| it.name().to_owned()).unwrap_or_default()
    }

    fn value(&self, key: &str, _: &str, value: &str) -> String {
        let Some(era) = Builder::ALL.into_iter().find_map(|it| it.method_for(key)).map(|it| it.on(None))
        else {
            return value.to_owned();
        };
        match (era.value_type, value.parse::<i64>()) {
            (Some(Type::Duration), Ok(mut count)) => {
                let units =
                    [("ns", "NANOSECONDS"), ("us", "MICROSECONDS"), ("ms", "MILLISECONDS"), ("s", "SECONDS")];
                let mut at = units.iter().position(|it| Some(it.0) == era.unit()).unwrap_or_default();
                while at + 1 < units.len() && count % 1000 == 0 {
                    (at, count) = (at + 1, count / 1000);
                }
                format!("{count}, {}.{}", self.class(TIME_UNIT), units[at].1)
            }
            (Some(Type::Enum), _) => {
                let class = format!("{API}.{}{}", key[..1].to_uppercase(), &key[1..]);
                format!("{}.{value}", self.class(&class))
            }
            (Some(Type::String | Type::List), _) => quoted(value, self.language),
            _ => value.to_owned(),
        }
    }
}

/// A place where no value of the key can be written as it is, such as a property that the code gives a unit.
pub struct Converted;

impl Notation for Converted {
    fn spell(&self, key: &str, _: Option<&str>, value: &str) -> String {
        format!("{key}={value}")
    }

    fn form(&self) -> Form {
        Form::Fixed
    }
}
