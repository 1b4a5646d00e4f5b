//! How a Spring file writes a setting.

use std::sync::Arc;

use super::name::{Binding, Name};
use crate::knowledge::{Type, spring};
use crate::model::{Form, Notation};
use crate::source::SourceFile;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Yaml,
    Properties,
}

struct SpringNotation {
    style: Style,
    /// The prefix under which a client's properties are set.
    group: String,
}

pub fn notation(style: Style, group: &str) -> Arc<dyn Notation> {
    Arc::new(SpringNotation { style, group: group.to_owned() })
}

impl Notation for SpringNotation {
    fn spell(&self, key: &str, written: Option<&str>, value: &str) -> String {
        let name = written.map_or_else(|| self.name(key), String::from);
        match self.style {
            Style::Yaml => format!("{name}: {value}"),
            Style::Properties => format!("{name}={value}"),
        }
    }

    fn form(&self) -> Form {
        Form::Path
    }

    fn name(&self, key: &str) -> String {
        let is_spring_key =
            key.starts_with(spring::ROOT) || (self.group == spring::ROOT && key.starts_with("spring."));
        if is_spring_key { key.to_owned() } else { spring::key_for(&self.group, key) }
    }

    /// A typed duration gets its unit. A map's entry reaches Kafka as it is, and so has none.
    fn value(&self, _: &str, name: &str, value: &str) -> String {
        let is_duration = matches!(Name::parse(name).binding(), Binding::Typed(key)
            if key.eras().iter().all(|era| era.value_type == Some(Type::Duration)));
        match value.parse::<u64>() {
            Ok(millis) if is_duration && millis % 1000 == 0 => format!("{}s", millis / 1000),
            Ok(millis) if is_duration => format!("{millis}ms"),
            _ => value.to_owned(),
        }
    }
}

impl Style {
    pub fn of(file: &SourceFile) -> Self {
        if file.name().to_ascii_lowercase().contains(".properties") { Self::Properties } else { Self::Yaml }
    }
}

pub fn variable_name(key: &str) -> String {
    key.replace(['.', '-'], "_").to_uppercase()
}

/// Spells a Spring key as its variable.
pub struct AsVariable {
    pub spring: Arc<dyn Notation>,
    pub file: Arc<dyn Notation>,
}

impl Notation for AsVariable {
    fn spell(&self, key: &str, written: Option<&str>, value: &str) -> String {
        self.file.spell(&self.name(key), written, value)
    }

    fn name(&self, key: &str) -> String {
        variable_name(&self.spring.name(key))
    }
}
