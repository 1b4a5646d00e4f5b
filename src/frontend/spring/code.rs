//! What a module's own source does with Spring's Kafka keys.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::name::Name;
use crate::frontend::Input;
use crate::frontend::java::{self, Listener};
use crate::model::Kind;
use crate::source::{SourceFile, Words};

static SUBJECTS: LazyLock<Words> = LazyLock::new(|| Words::new(&["kafka", "deserializer"], &[]));
const LANGUAGES: [&str; 4] = ["java", "kt", "groovy", "scala"];
/// Code that names one of these sets up the guard around a deserializer itself.
const GUARD_WORDS: [&str; 2] = ["ErrorHandlingDeserializer", "spring.deserializer."];
/// A consumer factory beside one of these has a deserializer that the code chose.
const DESERIALIZER_WORDS: [&str; 2] = ["VALUE_DESERIALIZER_CLASS_CONFIG", "\"value.deserializer\""];
/// Code that takes records, from a listener, a client or a Cloud Stream function, has one of these.
static CONSUMING_WORDS: LazyLock<Words> =
    LazyLock::new(|| Words::new(&["listener", "consumer", "function", "receiver", "inbound"], &[]));

/// A method that returns a factory: in Java, in Kotlin with a declared type, and in Kotlin without one.
static FACTORY: LazyLock<Regex> = LazyLock::new(|| {
    let class = "(ConsumerFactory|ProducerFactory|KafkaListenerContainerFactory)";
    let pattern = format!(r"{class}(?:<[^(){{}};=]*>)?\s+\w+\s*\(|\)\s*[:=]\s*\w*{class}\b");
    Regex::new(&pattern).expect("a valid pattern")
});

/// All that matters of a source file that does not speak of Kafka.
#[derive(Clone, Copy)]
pub struct Bystander {
    may_consume: bool,
}

impl Bystander {
    pub fn of(file: &SourceFile) -> Option<Self> {
        (!SUBJECTS.any_in(&file.text)).then(|| Self { may_consume: CONSUMING_WORDS.any_in(&file.text) })
    }
}

#[derive(Default)]
pub struct Code {
    /// The module has source files, and every one could be read.
    pub seen: bool,
    /// It guards the deserializers or chooses its own.
    sets_deserializers: bool,
    may_consume: bool,
    /// The listeners that set consumer properties, and how many there are of any sort.
    pub listeners: Vec<Listener>,
    pub listener_count: usize,
    /// The roles that have a factory bean of the module's own.
    factories: HashSet<Kind>,
    /// The uniform names that start a string or a placeholder: whole keys, and prefixes that are bound or joined.
    names: HashSet<String>,
}

impl Code {
    pub fn scan(input: &Input, module: &Path) -> Self {
        let (mut code, mut all_read) = (Self::default(), true);
        let mut paths = input.tree.list(&module.join("src/main"));
        paths.retain(|path| {
            let Some(known) = input.bystanders.get(path.as_os_str()) else { return true };
            code.seen = true;
            code.may_consume |= known.may_consume;
            false
        });
        paths.sort();
        for path in paths {
            let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
            let is_source = LANGUAGES.contains(&extension);
            if !is_source && extension != "xml" {
                continue;
            }
            code.seen |= is_source;
            let Ok(file) = input.tree.read(&path) else {
                all_read = false;
                continue;
            };
            code.may_consume |= CONSUMING_WORDS.any_in(&file.text);
            if SUBJECTS.any_in(&file.text) {
                code.add(&file);
            }
        }
        code.seen &= all_read;
        code
    }

    fn add(&mut self, file: &Arc<SourceFile>) {
        let text = file.text.as_str();
        let listeners = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with(['*', '/']));
        let count = listeners.map(|line| line.matches("@KafkaListener").count()).sum::<usize>();
        self.listener_count += count;
        if count > 0 && java::wants(&file.path) && text.contains("properties") {
            self.listeners.extend(java::listeners(file));
        }
        if text.contains("@Bean") {
            let role = |found: regex::Match| match found.as_str().contains("ProducerFactory") {
                true => Kind::KafkaProducer,
                false => Kind::KafkaConsumer,
            };
            self.factories.extend(FACTORY.find_iter(text).map(role));
        }
        let builds_consumers = text.contains("DefaultKafkaConsumerFactory");
        self.sets_deserializers |= GUARD_WORDS.iter().any(|word| text.contains(word))
            || (builds_consumers && DESERIALIZER_WORDS.iter().any(|word| text.contains(word)));
        // A package may be called `com.example.spring.kafka`.
        let starts =
            text.match_indices("spring.kafka").filter(|(at, _)| text[..*at].ends_with(['"', '\'', '{']));
        for (start, _) in starts {
            let name = text[start..].split(|it: char| !it.is_alphanumeric() && !".-_[]".contains(it)).next();
            self.names.insert(Name::parse(name.unwrap_or_default()).uniform);
        }
    }

    /// Whether no record passes through a deserializer just as the files name it.
    pub fn bypasses_deserializers(&self) -> bool {
        self.sets_deserializers || (self.seen && !self.may_consume)
    }

    pub fn has_factory(&self, kind: Kind) -> bool {
        self.factories.contains(&kind) || (kind == Kind::KafkaClient && !self.factories.is_empty())
    }

    pub fn reads(&self, name: &Name) -> bool {
        name.prefixes().any(|prefix| self.names.contains(prefix))
    }
}
