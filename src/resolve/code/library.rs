//! The functions of the standard libraries, and of frameworks' config objects, that are worked out and not recorded.

use std::sync::Arc;

use super::machine::Machine;
use super::names::accessed;
use super::scalars::{self, Computed, derived};
use super::trace::Argument;
use super::value::{Scalar, Value};
use crate::formats::spring::name::{Binding, Name};
use crate::knowledge::{Type, streams};
use crate::model::Assignment;
use crate::source::{Doubt, Span, Text};
use crate::syntax::code::simple_name;

const MAP_CLASSES: [&str; 7] = [
    "HashMap",
    "LinkedHashMap",
    "TreeMap",
    "ConcurrentHashMap",
    "Hashtable",
    "newHashMap",
    "newLinkedHashMap",
];
const MAP_FUNCTIONS: [&str; 6] =
    ["mapOf", "mutableMapOf", "hashMapOf", "linkedMapOf", "emptyMap", "ofEntries"];
/// These give back their first argument, as far as we care.
const WRAPPERS: [&str; 8] = [
    "requireNonNull",
    "requireNotNull",
    "checkNotNull",
    "ofNullable",
    "unmodifiableMap",
    "InputStreamReader",
    "BufferedReader",
    "BufferedInputStream",
];
/// The types whose `getProperty` or `getValue` reads the framework's properties.
const RESOLVERS: [&str; 4] = ["Environment", "ConfigurableEnvironment", "PropertyResolver", "Config"];
/// Stands for the map that `System.getenv()` gives.
const VARIABLES: &str = "System.getenv";

impl<'a> Machine<'a, '_> {
    /// A constructor or a function that needs no receiver.
    pub fn library_function(
        &mut self,
        name: &str,
        arguments: &[Argument<'a>],
        span: &Span,
    ) -> Option<Value<'a>> {
        let values: Vec<Value> = arguments.iter().map(|it| it.value.clone()).collect();
        Some(match (name, &values[..]) {
            ("Properties", [Value::Map(defaults)]) => {
                self.trace.maps[*defaults].is_used = true;
                self.map_of(&[Value::Unknown])
            }
            ("Properties", _) => self.map_of(&[]),
            (_, [Value::Scalar(_), ..]) if MAP_CLASSES.contains(&name) => self.map_of(&[]),
            _ if MAP_CLASSES.contains(&name) || MAP_FUNCTIONS.contains(&name) => self.map_of(&values),
            ("buildMap", [.., block]) => {
                let map = self.map_of(&[]);
                self.apply(block, Some(map.clone()), Vec::new(), span);
                map
            }
            ("Pair" | "SimpleEntry" | "entry" | "immutableEntry", [_, _]) => {
                self.pair(&arguments[0], &arguments[1], Some(span))
            }
            ("listOf" | "arrayOf" | "setOf" | "asList" | "singletonList" | "singleton", [list])
                if list.known().is_some_and(|it| it.class == "List") =>
            {
                list.clone()
            }
            ("listOf" | "arrayOf" | "setOf" | "asList" | "singletonList" | "singleton", _) => {
                Value::List(values.into())
            }
            ("lazy" | "run" | "runBlocking", [.., block @ Value::Lambda(..)]) => {
                self.apply(block, None, Vec::new(), span)
            }
            ("with", [receiver, block]) => self.apply(block, Some(receiver.clone()), Vec::new(), span),
            ("ClassPathResource", [name]) => Value::Resource(name.str()?.into()),
            (_, [first, ..]) if WRAPPERS.contains(&name) => first.clone(),
            _ => return None,
        })
    }

    pub fn library_method(
        &mut self,
        receiver: &Value<'a>,
        name: &str,
        arguments: &[Argument<'a>],
        span: &Span,
    ) -> Option<Value<'a>> {
        let values: Vec<&Value> = arguments.iter().map(|it| &it.value).collect();
        if let Some(value) = self.scoped(receiver, name, &values, span) {
            return Some(value);
        }
        if let ("getResourceAsStream" | "getResource", [resource]) = (name, &values[..]) {
            return Some(resource.str().map_or(Value::Unknown, |it| Value::Resource(it.into())));
        }
        match (receiver, name, &values[..]) {
            (&Value::Map(map), ..) => self.call_on_map(map, name, arguments, span),
            (Value::Library(owner), ..) => self.static_method(owner, name, arguments, span),
            (Value::Resource(_), "getInputStream" | "openStream" | "reader" | "bufferedReader", _) => {
                Some(receiver.clone())
            }
            (Value::Result(_), "getClass" | "getJavaClass", []) => self.class_of_serde(receiver, span),
            (Value::Pair(pair), "getKey" | "getFirst", []) => Some(pair.0.clone()),
            (Value::Pair(pair), "getValue" | "getSecond", []) => Some(pair.1.clone()),
            (Value::List(items), "joinToString", [separator]) => {
                Some(scalars::listed(items, separator, span))
            }
            (Value::List(_), "stream" | "toList", []) => Some(receiver.clone()),
            (Value::Properties(prefix), ..) => Some(self.framework_property(prefix, name)),
            (Value::Given(declared), ..) if RESOLVERS.contains(&declared.simple()) => {
                self.resolver(name, &values, span)
            }
            (Value::Scalar(_) | Value::Null(_), "get" | "orElseThrow", []) => Some(receiver.clone()),
            (Value::Scalar(_) | Value::Null(_), ..) => scalars::emptiness(receiver, name, span)
                .or_else(|| scalars::method(receiver, name, &values, span)),
            _ => None,
        }
    }

    /// The class of what a method such as `Serdes.String()` returned.
    fn class_of_serde(&self, serde: &Value<'a>, span: &Span) -> Option<Value<'a>> {
        let (_, call) = self.trace.maker(serde)?;
        let class = format!(
            "org.apache.kafka.common.serialization.Serdes${}Serde",
            call.name.trim_end_matches("Serde")
        );
        (call.owner() == "Serdes" && call.arguments.is_empty()).then(|| derived(class, "Class", &[], span))
    }

    /// Kotlin's scope functions, and `Optional`, which is taken for its value.
    fn scoped(
        &mut self,
        receiver: &Value<'a>,
        name: &str,
        values: &[&Value<'a>],
        span: &Span,
    ) -> Option<Value<'a>> {
        let &[argument] = values else { return None };
        let is_function = matches!(argument, Value::Lambda(..) | Value::Reference(_));
        let with = |it: &mut Self, value: &Value<'a>| it.apply(argument, None, vec![value.clone()], span);
        Some(match name {
            "orElse" => self.or_else(receiver.clone(), span, |_| argument.clone()),
            _ if !is_function => return None,
            "orElseGet" => {
                self.or_else(receiver.clone(), span, |it| it.apply(argument, None, Vec::new(), span))
            }
            "let" | "use" => with(self, receiver),
            "run" => self.apply(argument, Some(receiver.clone()), Vec::new(), span),
            "apply" => {
                self.apply(argument, Some(receiver.clone()), Vec::new(), span);
                receiver.clone()
            }
            "also" => {
                with(self, receiver);
                receiver.clone()
            }
            "ifPresent" => self.either(&scalars::is_null(receiver, span), |it, is_null| {
                if is_null { Value::Unknown } else { with(it, receiver) }
            }),
            "forEach" => {
                self.for_each(receiver, |it, item| with(it, &item));
                Value::Unknown
            }
            _ => return None,
        })
    }

    fn static_method(
        &mut self,
        owner: &str,
        name: &str,
        arguments: &[Argument<'a>],
        span: &Span,
    ) -> Option<Value<'a>> {
        let values: Vec<&Value> = arguments.iter().map(|it| &it.value).collect();
        let scaled = |number: &Value<'a>, by: i64, over: i64, class| match by == over {
            true => Some(scalars::reclassed(number.known()?, class)),
            false => Some(derived(number.number()?.checked_mul(by)? / over, class, &[number], span)),
        };
        Some(match (simple_name(owner), name, &values[..]) {
            ("Map" | "ImmutableMap", "of", _) | ("Collections", "singletonMap", _) => {
                let pairs: Vec<_> =
                    arguments.as_chunks().0.iter().map(|[key, value]| self.pair(key, value, None)).collect();
                self.map_of(&pairs)
            }
            ("ImmutableMap", "builder" | "Builder", _) => self.map_of(&[]),
            ("Map" | "ImmutableMap", "copyOf", [other]) => self.map_of(&[(*other).clone()]),
            ("List" | "Set" | "ImmutableList", "of", _) => Value::List(values.into_iter().cloned().collect()),
            ("Optional", "of", [value]) => (*value).clone(),
            (
                "Map" | "Maps" | "Collections" | "Arrays" | "Objects" | "Optional" | "Preconditions" | "util",
                ..,
            ) => {
                let test = values.first().and_then(|value| scalars::emptiness(value, name, span));
                return test.or_else(|| self.library_function(name, arguments, span));
            }
            ("StringUtils" | "Strings" | "ObjectUtils", _, [value]) => scalars::emptiness(value, name, span)?,
            ("PropertiesLoaderUtils", "loadAllProperties" | "loadProperties", [resource]) => {
                let map = self.map_of_lines(Vec::new());
                self.load(map, &resource.str().map_or((*resource).clone(), |it| Value::Resource(it.into())));
                Value::Map(map)
            }
            ("String", "valueOf", [value])
            | ("Integer" | "Long" | "Boolean" | "Short", "toString", [value]) => {
                scalars::joined(&derived("", "String", &[], span), value, span)
            }
            ("String", "format", [pattern, rest @ ..]) => scalars::formatted(pattern, rest, span),
            ("String", "join", [separator, Value::List(items)]) => scalars::listed(items, separator, span),
            ("String", "join", [separator, Value::Scalar(list)]) if separator.str() == Some(",") => {
                scalars::reclassed(list, "String")
            }
            (class @ ("Integer" | "Long" | "Short" | "Boolean"), _, [Value::Scalar(text)])
                if name == "valueOf" || name.starts_with("parse") =>
            {
                scalars::converted(text, class)
            }
            ("StreamsConfig", _, [key]) => {
                scalars::joined(&derived(streams::prefix_of_helper(name)?, "String", &[], span), key, span)
            }
            ("Math", "toIntExact", [number]) => scalars::cast((*number).clone(), "int"),
            ("Duration", _, [number]) => {
                scaled(number, scalars::millis(name.strip_prefix("of")?)?, 1, "Duration")?
            }
            ("UUID", "randomUUID", []) | ("System", "currentTimeMillis" | "nanoTime", []) => {
                scalars::random(span)
            }
            ("System", "getenv", []) => Value::Library(VARIABLES.into()),
            ("System", "getenv", [name]) => self.variable(name, span),
            ("System", "getProperty", [name, default @ ..]) => {
                self.with_default(unset(name.str()?), default, span)
            }
            ("getenv", "get" | "getOrDefault", [name, default @ ..]) => {
                let value = self.variable(name, span);
                self.with_default(value, default, span)
            }
            ("ConfigProvider", "getConfig", []) => Value::Library("ConfigProvider.Config".into()),
            ("Config", ..) if owner.starts_with("ConfigProvider") => self.resolver(name, &values, span)?,
            (constant, "name", []) if owner.contains('.') && !constant.contains(char::is_lowercase) => {
                derived(constant, "String", &[], span)
            }
            (unit, _, [number]) => {
                scaled(number, scalars::millis(unit)?, scalars::millis(name.strip_prefix("to")?)?, "Long")?
            }
            _ => return None,
        })
    }

    pub fn with_default(&mut self, value: Value<'a>, default: &[&Value<'a>], span: &Span) -> Value<'a> {
        match default.last() {
            Some(&default) => self.or_else(value, span, |_| supplied(default)),
            None => value,
        }
    }

    /// `object[key]`.
    pub fn lookup(&mut self, object: &Value<'a>, key: &Value<'a>, span: &Span) -> Value<'a> {
        let argument = Argument { name: None, value: key.clone(), span: span.clone() };
        self.library_method(object, "get", &[argument], span).unwrap_or(Value::Unknown)
    }

    pub fn variable(&mut self, name: &Value<'a>, span: &Span) -> Value<'a> {
        let Some(name) = name.str() else { return Value::Unknown };
        let Some(value) = self.environment.variable(name) else { return unset(name) };
        let place = if value.span().file.builtin { span.clone() } else { value.span() };
        let line =
            Assignment::new(&Text::new(name, place.clone()), value.clone(), &(Arc::new(Computed) as _));
        Scalar {
            source: Some(Arc::new(Assignment { value_span: place, ..line })),
            ..Scalar::new(value, "String")
        }
        .into()
    }

    /// A property as a string, or null.
    pub fn property(&mut self, name: &str) -> Value<'a> {
        match self.environment.property(name) {
            Some(line) => {
                Scalar { source: Some(Arc::clone(&line)), ..Scalar::new(line.value.clone(), "String") }.into()
            }
            None => unset(name),
        }
    }

    /// `getProperty(name, class, default)`, where either of the last two may be left out.
    fn resolver(&mut self, method: &str, values: &[&Value<'a>], span: &Span) -> Option<Value<'a>> {
        let reads =
            ["getProperty", "getRequiredProperty", "getValue", "getOptionalValue", "get"].contains(&method);
        let (name, rest) = values.split_first().filter(|_| reads)?;
        let class = rest.first().and_then(|it| it.known()).filter(|it| it.class == "Class");
        let value = match (self.property(name.str()?), class) {
            (Value::Scalar(text), Some(class)) => scalars::converted(&text, &class.text),
            (value, _) => value,
        };
        Some(self.with_default(value, &rest[usize::from(class.is_some())..], span))
    }

    /// A method of Spring Boot's `KafkaProperties`, or of one of its parts.
    fn framework_property(&mut self, prefix: &str, method: &str) -> Value<'a> {
        if let Some(lines) = self.environment.built_by(method) {
            let map = self.map_of_lines(lines);
            self.trace.maps[map].is_built = true;
            self.trace.maps[map].is_open = !self.environment.is_complete();
            return Value::Map(map);
        }
        let Some(name) = accessed(method, &["get", "is"]).map(|it| format!("{prefix}.{it}")) else {
            return if method.starts_with("build") { self.map_of(&[Value::Unknown]) } else { Value::Unknown };
        };
        let Binding::Typed(key) = Name::parse(&name).binding() else { return Value::Properties(name.into()) };
        let era = key.eras().last();
        let class = match era.and_then(|era| era.value_type) {
            Some(Type::Map) => return self.map_under(key.name()),
            Some(Type::String) => "String",
            Some(Type::Int) => "Integer",
            Some(Type::Boolean) => "Boolean",
            Some(Type::List) => "List",
            Some(Type::Class) => "Class",
            Some(Type::Duration) => "Duration",
            Some(Type::Enum) => "Enum",
            _ => return Value::Unknown,
        };
        match self.property(key.name()) {
            Value::Scalar(text) => scalars::converted(&text, class),
            Value::Null(_)
                if era.is_some_and(|era| era.default().is_none()) && !matches!(class, "List" | "Class") =>
            {
                self.absent(key.name())
            }
            _ => Value::Unknown,
        }
    }

    /// The map that a framework binds the properties under a prefix to.
    pub fn map_under(&mut self, prefix: &str) -> Value<'a> {
        let map = self.map_of_lines(self.environment.under(prefix));
        self.trace.maps[map].is_filled = !self.environment.is_complete();
        Value::Map(map)
    }

    /// What a bound field holds where its property is not set.
    pub fn absent(&self, name: &str) -> Value<'a> {
        if self.environment.is_complete() { Value::Null(None) } else { unset(name) }
    }
}

fn unset<'a>(name: &str) -> Value<'a> {
    Value::Null(Some(Doubt::Assumed(format!("{name} is not set").into())))
}

/// A fallback stands in for a value from outside, so no fix writes over the expression that reads it.
pub fn supplied<'a>(fallback: &Value<'a>) -> Value<'a> {
    let Value::Scalar(scalar) = fallback else { return fallback.clone() };
    let line = Assignment::new(&scalar.text, scalar.text.clone(), &(Arc::new(Computed) as _));
    Scalar { source: scalar.source.clone().or(Some(Arc::new(line))), ..(**scalar).clone() }.into()
}
