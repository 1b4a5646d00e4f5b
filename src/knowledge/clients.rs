//! How source code makes clients, from `knowledge/clients`. Parsed on first use.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Kind;
use crate::source::Words;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Libraries {
    words: Vec<String>,
    declarations: Vec<String>,
    constructors: Vec<Constructor>,
    packages: HashMap<String, Vec<String>>,
    inherits: HashMap<String, String>,
    constants: HashMap<String, HashMap<String, String>>,
}

/// A call that takes a map of settings.
#[derive(Deserialize, PartialEq)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Constructor {
    pub class: String,
    /// A static method, in place of the class's constructor.
    method: Option<String>,
    /// `None` for a user of the same keys that we do not judge.
    pub kind: Option<Kind>,
    /// It builds clients later, and may add to the map.
    #[serde(default)]
    pub is_factory: bool,
}

static JVM: LazyLock<Libraries> =
    LazyLock::new(|| toml::from_str(include_str!("../../knowledge/clients/jvm.toml")).expect("valid data"));

/// `owner` is the class that `name` is called on, if any.
pub fn constructor(owner: &str, name: &str) -> Option<&'static Constructor> {
    JVM.constructors
        .iter()
        .find(|it| it.method.as_ref().map_or(it.class == name, |method| method == name && it.class == owner))
}

pub fn are_named_in(code: &str) -> bool {
    static WORDS: LazyLock<Words> =
        LazyLock::new(|| Words::new(&[], &Vec::from_iter(JVM.words.iter().map(String::as_str))));
    WORDS.any_in(code)
}

pub fn are_declared_in(code: &str) -> bool {
    JVM.declarations.iter().any(|word| code.contains(word))
}

pub fn constant(class: &str, name: &str) -> Option<&'static str> {
    let declared = |class: &str| JVM.constants.get(class)?.get(name).map(String::as_str);
    declared(class).or_else(|| declared(JVM.inherits.get(class)?))
}

/// The qualified name of a library's class that one of these packages has.
pub fn class_in(packages: &[String], name: &str) -> Option<String> {
    let has_it = |package: &&String| {
        JVM.packages.get(*package).is_some_and(|classes| classes.iter().any(|it| it == name))
    };
    packages.iter().find(has_it).map(|package| format!("{package}.{name}"))
}
