//! What a module's own source does with Spring's Kafka keys.

use std::collections::HashSet;
use std::path::Path;

use super::name::Name;
use crate::source::Tree;

const LANGUAGES: [&str; 4] = ["java", "kt", "groovy", "scala"];
/// Code that names one of these sets up the guard around a deserializer itself.
const GUARD_WORDS: [&str; 2] = ["ErrorHandlingDeserializer", "spring.deserializer."];

#[derive(Default)]
pub struct Code {
    /// The module has source files, and every one could be read.
    pub seen: bool,
    pub guards_deserializers: bool,
    /// The uniform names that start a string or a placeholder: whole keys, and prefixes that are bound or joined.
    names: HashSet<String>,
}

impl Code {
    pub fn scan(tree: &dyn Tree, module: &Path) -> Self {
        let (mut code, mut all_read) = (Self::default(), true);
        for path in tree.list(&module.join("src/main")) {
            let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
            let is_source = LANGUAGES.contains(&extension);
            if !is_source && extension != "xml" {
                continue;
            }
            code.seen |= is_source;
            match tree.read(&path) {
                Ok(file) => code.add(&file.text),
                Err(_) => all_read = false,
            }
        }
        code.seen &= all_read;
        code
    }

    fn add(&mut self, text: &str) {
        self.guards_deserializers |= GUARD_WORDS.iter().any(|word| text.contains(word));
        // A package may be called `com.example.spring.kafka`.
        let starts =
            text.match_indices("spring.kafka").filter(|(at, _)| text[..*at].ends_with(['"', '\'', '{']));
        for (start, _) in starts {
            let name = text[start..].split(|it: char| !it.is_alphanumeric() && !".-_[]".contains(it)).next();
            self.names.insert(Name::parse(name.unwrap_or_default()).uniform);
        }
    }

    pub fn reads(&self, name: &Name) -> bool {
        name.prefixes().any(|prefix| self.names.contains(prefix))
    }
}
