//! How code outside the JVM writes a setting, in the style of one that it has.

use std::sync::Arc;

use super::python;
use crate::knowledge::libraries::{Library, Treatment};
use crate::knowledge::{Kind, Type};
use crate::model::{Form, Notation};
use crate::resolve::code::{Origin, Put};
use crate::syntax::code::Language;

const GO_UNITS: [(i64, &str); 3] = [(60_000, "time.Minute"), (1000, "time.Second"), (1, "time.Millisecond")];

pub struct InCode {
    library: &'static Library,
    kind: Kind,
    form: Form,
    /// What stands before the key, between it and the value, and after that.
    around: [String; 3],
    /// What a key is quoted with, if it is.
    quote: &'static str,
    /// The part of a key that the surrounding object gives.
    prefix: String,
    /// The name under which a Go or Python file has the library, with its dot.
    package: String,
    is_option: bool,
    has_time: bool,
    is_of_maker: bool,
}

/// The object that makes a client passes on only the keys that every role has, unless the library has one set of keys.
pub fn takes_from_maker(kind: Kind, key: &str) -> bool {
    kind.library().is_some_and(|it| it.language.is_none())
        || kind.tables().last().is_some_and(|it| it.has(key))
}

pub fn of(
    library: &'static Library,
    kind: Kind,
    origin: Option<&Origin>,
    prefix: &str,
    is_of_maker: bool,
) -> Arc<dyn Notation> {
    match origin {
        Some(Origin::Line(line)) => Arc::clone(&line.notation),
        Some(Origin::Code(put)) => {
            Arc::new(InCode { prefix: prefix.to_owned(), is_of_maker, ..InCode::like(library, kind, put) })
        }
        None => Arc::new(InCode::plain(library, kind)),
    }
}

/// What a C# file that does not import a library writes before its names.
fn qualifier(library: &Library, put: &Put) -> Option<String> {
    let namespace = library.imports.first().filter(|_| put.unit.language == Language::CSharp)?;
    (!put.unit.file.contains(&format!("using {namespace};"))).then(|| format!("{namespace}."))
}

impl InCode {
    /// For advice where there is no entry to follow. Nothing is edited in this style.
    pub fn plain(library: &'static Library, kind: Kind) -> Self {
        let has_quoted_keys = library.core().language.is_none() && !library.renames_keys;
        let between = match library.language {
            _ if has_quoted_keys => ": ",
            Some(Language::Python) => "=",
            Some(Language::JavaScript) => ": ",
            _ => " = ",
        };
        Self {
            library,
            kind,
            form: Form::Fixed,
            around: [String::new(), between.into(), String::new()],
            quote: if has_quoted_keys { "\"" } else { "" },
            prefix: String::new(),
            package: String::new(),
            is_option: false,
            has_time: false,
            is_of_maker: false,
        }
    }

    fn like(library: &'static Library, kind: Kind, put: &Put) -> Self {
        let (text, plain) = (&put.unit.file.text, Self::plain(library, kind));
        let part = |from: usize, to: usize| text.get(from..to).unwrap_or_default();
        let (key, value, between) =
            (put.unit.text(&put.key), put.unit.text(&put.value), part(put.key.end, put.value.start));
        let is_go = put.unit.language == Language::Go;
        let imports = || {
            put.unit.classes[0].fields.iter().filter(|_| is_go).map(|it| (&it.name, put.unit.text(&it.range)))
        };
        let package = imports()
            .find(|(_, line)| library.imports.iter().any(|it| line.contains(it)))
            .map(|(name, _)| format!("{name}."))
            .or_else(|| python::prefix(library, put.unit));
        let is_option = is_go && put.whole.is_none() && text[put.key.end..].starts_with('(');
        let (before, after) = put
            .whole
            .as_ref()
            .map_or(("", ""), |it| (part(it.start, put.key.start), part(put.value.end, it.end)));
        // Of a chain of calls, only the last link is this entry's.
        let before = before
            .rfind('.')
            .filter(|&at| before[..at].contains([')', '\n']))
            .map_or(before, |at| &before[at..]);
        // `a, b = 1, 2` and `a ??= 1` are no pattern for another line, which would repeat their other values.
        let is_multiple = put.whole.is_some() && between.contains('=') && between.contains(',');
        if is_multiple || after.contains(|it: char| it.is_alphanumeric() || "\"'`".contains(it)) {
            return plain;
        }
        // Go refuses to compile a variable or an import that an edit leaves unused.
        let is_literal = || {
            value.starts_with('"')
                || value.split(['*', ' ']).all(|it| {
                    !it.contains(char::is_alphabetic)
                        || ["true", "false"].contains(&it)
                        || it.starts_with("time.")
                        || package.as_ref().is_some_and(|own| it.starts_with(own))
                })
        };
        let is_typed = matches!(put.unit.language, Language::CSharp | Language::Rust);
        // An entry such as `{ "a", "b" }`, `["a"] = "b"` or `("a", "b")` has more to it than its key and its value.
        let is_wrapped = is_typed
            && if put.whole.is_some() {
                before == "(" || before.starts_with("new")
            } else {
                between.trim() != "="
            };
        // A variable holds the key, as in a loop over settings.
        let is_passed_on = is_typed && !key.starts_with('"') && between.trim() != "=";
        let form = match (&put.whole, put.key == put.value || (is_go && !is_literal())) {
            (_, true) => Form::Fixed,
            _ if is_wrapped || is_passed_on => Form::Fixed,
            (Some(_), _) => Form::Statement,
            (None, _) => Form::Entry,
        };
        let around = match is_option {
            true => ["", "(", ")"],
            false if is_wrapped && put.whole.is_none() && between.contains(']') => ["[", "] = ", ""],
            false if is_wrapped && put.whole.is_none() => ["{ ", ", ", " }"],
            false if between.is_empty() || between.contains(['\n', '\r', '#', '/']) => {
                [before, &plain.around[1], after]
            }
            false => [before, between, after],
        };
        let quote = ["\"", "'"].into_iter().find(|it| key.starts_with(it));
        Self {
            form,
            around: around.map(|it| it.trim_start_matches(['\n', '\r']).to_owned()),
            quote: quote.unwrap_or(if put.unit.language == Language::Python && between.contains(':') {
                "\""
            } else {
                plain.quote
            }),
            package: package.or_else(|| qualifier(library, put)).unwrap_or_default(),
            is_option,
            has_time: imports().any(|(name, _)| name == "time"),
            ..plain
        }
    }

    fn value_type(&self, key: &str) -> Option<Type> {
        self.kind.key_info(key)?.eras().last()?.value_type
    }

    /// Whether keys are the members of a type, so that a wrong name or type does not compile.
    fn is_typed(&self) -> bool {
        self.quote.is_empty()
            && (self.library.unknown_keys == Treatment::Compiler || self.library.renames_keys)
    }

    /// `None` where the value needs a constant that we cannot name.
    fn literal(&self, key: &str, value: &str) -> Option<String> {
        let language = self.library.language;
        if self.library.checks_types && self.value_type(key) == Some(Type::Enum) {
            let constant =
                self.library.spellings.get(key)?.get(value).filter(|_| !self.package.is_empty())?;
            return Some(format!("{}{constant}", self.package));
        }
        if let Some(constant) = self.library.spellings.get(key).filter(|_| self.quote.is_empty()) {
            return Some(format!("{}{}", self.package, constant.get(value)?));
        }
        if self.library.renames_keys
            && self.is_typed()
            && let Some(constant) = self.library.enum_constant(key, value)
        {
            return Some(format!("{}{constant}", self.package));
        }
        let is_number = value.parse::<f64>().is_ok();
        Some(match (self.value_type(key), value.parse::<i64>()) {
            _ if language == Some(Language::Rust) || (self.library.renames_keys && !self.is_typed()) => {
                format!("{value:?}")
            }
            (Some(Type::Duration), Ok(0)) => value.to_owned(),
            (Some(Type::Duration), Ok(millis)) => {
                let (size, unit) = GO_UNITS.into_iter().find(|(size, _)| millis % size == 0)?;
                format!("{} * {unit}", millis / size)
            }
            (Some(Type::Boolean), _) if language == Some(Language::Python) => {
                value.replace("true", "True").replace("false", "False")
            }
            (Some(Type::Boolean), _) => value.to_owned(),
            (Some(Type::Short | Type::Int | Type::Long | Type::Double), _) if is_number => value.to_owned(),
            (Some(Type::Enum | Type::List) | None, _) if self.is_typed() => return None,
            (Some(Type::Enum) | None, _) if is_number => value.to_owned(),
            _ if self.quote == "'" && !value.contains(['\'', '\\']) => format!("'{value}'"),
            _ => format!("{value:?}"),
        })
    }
}

impl Notation for InCode {
    fn form(&self) -> Form {
        self.form
    }

    fn can_write(&self, key: &str, value: &str) -> bool {
        let is_nested = |rest: &str| {
            rest.contains('.')
                && self.quote.is_empty()
                && !self.library.renames_keys
                && self.form == Form::Entry
        };
        key.strip_prefix(&self.prefix).is_some_and(|rest| !is_nested(rest))
            && !(self.library.renames_keys && self.is_typed() && self.library.property(key).is_none())
            && (!self.is_of_maker || takes_from_maker(self.kind, key))
            && (self.has_time || self.value_type(key) != Some(Type::Duration))
            && !(self.is_option && self.value_type(key) == Some(Type::Boolean))
            && self.literal(key, value).is_some()
    }

    fn name(&self, key: &str) -> String {
        let own = key.strip_prefix(&self.prefix).unwrap_or(key);
        let own = self.library.property(key).filter(|_| self.is_typed()).unwrap_or(own);
        let package = if self.is_option { self.package.as_str() } else { "" };
        format!("{package}{0}{own}{0}", self.quote)
    }

    fn value(&self, key: &str, _: &str, value: &str) -> String {
        self.literal(key, value).unwrap_or_else(|| value.to_owned())
    }

    fn spell(&self, key: &str, _: Option<&str>, value: &str) -> String {
        let [before, between, after] = &self.around;
        format!("{before}{}{between}{}{after}", self.name(key), self.value(key, key, value))
    }
}
