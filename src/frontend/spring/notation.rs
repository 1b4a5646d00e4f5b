//! How a Spring file writes a setting.

use std::sync::Arc;

use crate::knowledge::spring;
use crate::model::Notation;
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
        let name = match written {
            Some(written) => written.to_owned(),
            None if key.starts_with(spring::ROOT)
                || (self.group == spring::ROOT && key.starts_with("spring.")) =>
            {
                key.to_owned()
            }
            None => spring::key_for(&self.group, key),
        };
        match self.style {
            Style::Yaml => format!("{name}: {value}"),
            Style::Properties => format!("{name}={value}"),
        }
    }
}

impl Style {
    pub fn of(file: &SourceFile) -> Self {
        if file.name().contains(".properties") { Self::Properties } else { Self::Yaml }
    }
}
