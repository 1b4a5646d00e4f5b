//! Makes a connector of a class and the entries of a mapping.

use std::sync::Arc;

use crate::knowledge::connectors::{CLASS, kind_of};
use crate::knowledge::{Era, Kind, Type};
use crate::model::{Assignment, Cause, Component, Notation};
use crate::source::{Doubt, Text};
use crate::syntax::template;

/// A connector with its class and nothing else. A worker adds no key to what it is sent.
pub fn new(name: &str, class: Assignment) -> Component {
    let mut connector =
        Component::new(kind_of(&class.value), name, class.span(), Arc::clone(&class.notation));
    connector.gaps.close(&Cause::Launcher);
    connector.assign(class);
    connector
}

pub fn assign(connector: &mut Component, key: &Text, value: &Text) {
    // Such a key stands for entries that a template or a variable adds.
    if key.is_unknown() || key.contains(|letter: char| letter.is_whitespace() || "\"${<".contains(letter)) {
        connector.gaps.push(Cause::Template.at(key.span()));
    } else if key.as_str() != CLASS {
        let value = marked(connector.kind, key, value);
        let notation: &Arc<dyn Notation> = &connector.notation;
        connector.assign(Assignment::new(key, value, notation));
    }
}

/// These files pass through envsubst, sed and shells, which leave more kinds of hole than a template does.
pub fn marked(kind: Kind, key: &str, value: &Text) -> Text {
    let value = template::mark(value);
    let starts_variable =
        |rest: &str| rest.starts_with(|it: char| it.is_ascii_alphabetic() || "_(".contains(it));
    let has_variable = !key.ends_with(".type") && value.split('$').skip(1).any(starts_variable);
    let is_not_text =
        |era: &Era| matches!(era.value_type, Some(Type::Boolean | Type::Short | Type::Int | Type::Long));
    let is_token = value.contains('_')
        && value.starts_with(|it: char| it.is_ascii_uppercase())
        && value.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == '_')
        && (key == "slot.name" || kind.key_info(key).is_some_and(|it| it.eras().iter().any(is_not_text)));
    match !value.is_unknown() && (has_variable || is_token || value.contains('`')) {
        true => value.doubted(Doubt::Unknown("a placeholder".into())),
        false => value,
    }
}
