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
        let is_spring_s =
            key.starts_with(spring::ROOT) || (self.group == spring::ROOT && key.starts_with("spring."));
        if is_spring_s { key.to_owned() } else { spring::key_for(&self.group, key) }
    }

    /// A typed duration gets its unit. A map's entry reaches Kafka as it is, and so has none.
    fn value(&self, _: &str, name: &str, value: &str) -> String {
        let is_duration = matches!(Name::parse(name).binding(), Binding::Typed(key)
            if key.eras.iter().all(|era| era.value_type == Some(Type::Duration)));
        match value.parse::<u64>() {
            Ok(millis) if is_duration && millis % 1000 == 0 => format!("{}s", millis / 1000),
            Ok(millis) if is_duration => format!("{millis}ms"),
            _ => value.to_owned(),
        }
    }
}

impl Style {
    pub fn of(file: &SourceFile) -> Self {
        if file.name().contains(".properties") { Self::Properties } else { Self::Yaml }
    }
}
