//! Environment variables, as a script, an env file or a container sets them.

use indexmap::IndexMap;

use crate::source::Text;

#[derive(Clone)]
pub struct Variable {
    pub name: Text,
    pub value: Text,
}

#[derive(Clone, Default)]
pub struct Variables {
    by_name: IndexMap<String, Variable>,
    /// These are all that there are, so any other is unset. Otherwise any other is unknown.
    pub complete: bool,
}

impl Variables {
    pub fn set(&mut self, name: Text, value: Text) -> Option<Variable> {
        self.by_name.insert(name.to_string(), Variable { name, value })
    }

    pub fn unset(&mut self, name: &str) -> Option<Variable> {
        self.by_name.swap_remove(name)
    }

    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.by_name.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Variable> {
        self.by_name.values()
    }

    pub fn value(&self, name: &str) -> Option<&Text> {
        self.get(name).map(|variable| &variable.value)
    }
}

pub fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
