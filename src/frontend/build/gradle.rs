//! Versions from Gradle's scripts, in Groovy or Kotlin. A script is a program, so only the usual idioms are read.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::catalog::Catalog;
use super::{BOOT_GROUP, KAFKA_PROPERTY, Stated, above, interpolate};
use crate::frontend::Input;
use crate::knowledge::Product;
use crate::source::Text;
use crate::syntax::properties::{self, Dialect};

macro_rules! patterns {
    ($($name:ident = $pattern:expr;)*) => {$(
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("a valid pattern"));
    )*};
}

patterns! {
    STRING_OR_COMMENT = r#"("[^"\n]*"|'[^'\n]*')|//[^\n]*|(?s:/\*.*?(?:\*/|\z))"#;
    VARIABLE = r#"(?:\b([[:word:]]+)(?:\s*:\s*String)?\s*=|\[["']([[:word:].-]+)["']\]\s*=|\bset\(\s*["']([[:word:].-]+)["']\s*,)\s*["']([^"'\n]*)["']"#;
    REFERENCE = r#"\$\{(?:project\.|rootProject\.|ext\.|property\(["'])*([[:word:].]+?)(?:\.get\(\)|["']\))?\}|\$([[:word:]]+)"#;
    BOOT_PLUGIN = r#"["']org\.springframework\.boot["']\s*\)?\s*\.?version\s*\(?\s*(?:["']([^"'\n]+)["']|([[:word:].]+))"#;
    DEPENDENCY = r#"["'](org\.[a-z.]+):([[:word:].-]+):(\$\{[^}\n]*\}|[^"':@\n]+)"#;
    NAMED_DEPENDENCY = r#"group\s*[:=]\s*["'](org\.[a-z.]+)["']\s*,\s*name\s*[:=]\s*["']([[:word:].-]+)["']\s*,\s*version\s*[:=]\s*(?:["']([^"'\n]+)["']|([[:word:].]+))"#;
    ACCESSOR = r"libs\.([[:word:].]+)";
    JAVA = r#"(?:JavaLanguageVersion\.of\(|jvmToolchain\(|(?:source|target)Compatibility\s*=\s*(?:JavaVersion\.VERSION_)?)["']?([0-9][0-9._]*)"#;
}

/// A module's build: its own script, and those above it as far as the settings file.
#[derive(Default)]
struct Build {
    /// Without comments and test dependencies, the module's own first.
    scripts: Vec<String>,
    variables: HashMap<String, String>,
    catalog: Catalog,
}

pub(super) fn read(input: &Input, module: &Path) -> Option<Stated> {
    let build = Build::load(input, module)?;
    let mut stated = Stated::default();
    for script in &build.scripts {
        build.plugins_and_dependencies(script, &mut stated);
        build.catalogued(script, &mut stated);
        let java = || Product::Java.parse_version(&JAVA.captures(script)?[1].replace('_', ".")).ok();
        stated.java = stated.java.or_else(java);
    }
    // Only this plugin lets a property replace a version that Boot manages.
    let managed = build
        .scripts
        .iter()
        .any(|it| it.contains("dependency-management") || it.contains("dependency.management"));
    if let Some(version) = build.variables.get(KAFKA_PROPERTY).filter(|_| managed) {
        stated.kafka_is(&build.resolved(version));
    }
    Some(stated)
}

fn script(input: &Input, folder: &Path, stem: &str) -> Option<String> {
    let names = [format!("{stem}.gradle"), format!("{stem}.gradle.kts")];
    let file = names.iter().find_map(|name| input.read(&folder.join(name)).ok())?;
    let text = file.text.replace('\r', "\n");
    let code = STRING_OR_COMMENT.replace_all(&text, "$1");
    Some(code.lines().filter(|line| !line.trim_start().starts_with("test")).collect::<Vec<_>>().join("\n"))
}

impl Build {
    fn load(input: &Input, module: &Path) -> Option<Self> {
        let mut build = Self::default();
        script(input, module, "build")?;
        for folder in above(input, module) {
            let settings = script(input, folder, "settings");
            let is_root = settings.is_some();
            for code in script(input, folder, "build").into_iter().chain(settings) {
                for found in VARIABLE.captures_iter(&code) {
                    build.define(
                        found.iter().skip(1).flatten().next().map_or("", |it| it.as_str()),
                        &found[4],
                    );
                }
                build.scripts.push(code);
            }
            if let Ok(file) = input.read(&folder.join("gradle.properties")) {
                for entry in properties::parse(&Text::whole(&file), Dialect::Java).entries.iter().rev() {
                    build.define(&entry.key, entry.value.trim().trim_matches(['"', '\'']));
                }
            }
            if let Ok(file) = input.read(&folder.join("gradle/libs.versions.toml")) {
                build.catalog = Catalog::parse(&file.text.replace('\r', "\n"));
            }
            if is_root {
                break;
            }
        }
        for (alias, value) in build.catalog.entries("versions") {
            let version = build.catalog.version(value).unwrap_or_default();
            build.variables.insert(format!("libs.versions.{alias}"), version.to_owned());
        }
        Some(build)
    }

    fn define(&mut self, name: &str, value: &str) {
        self.variables.entry(name.to_owned()).or_insert_with(|| value.to_owned());
    }

    fn resolved(&self, text: &str) -> String {
        interpolate(text, &REFERENCE, |name| self.variables.get(name).cloned())
    }

    /// A version that is a string in this group of the match, or a bare variable in the next.
    fn version(&self, found: &Captures, group: usize) -> String {
        match found.get(group) {
            Some(string) => self.resolved(string.as_str()),
            None => self.resolved(&format!("${{{}}}", found[group + 1].trim_end_matches(".get"))),
        }
    }

    fn plugins_and_dependencies(&self, script: &str, stated: &mut Stated) {
        if let Some(found) = BOOT_PLUGIN.captures(script) {
            stated.dependency(BOOT_GROUP, "", &self.version(&found, 1));
        }
        for found in DEPENDENCY.captures_iter(script).chain(NAMED_DEPENDENCY.captures_iter(script)) {
            stated.dependency(&found[1], &found[2], &self.version(&found, 3));
        }
    }

    /// A catalog serves every module, so only the entries that this script names count.
    fn catalogued(&self, script: &str, stated: &mut Stated) {
        let used: HashSet<&str> =
            ACCESSOR.captures_iter(script).map(|found| found.extract::<1>().1[0]).collect();
        for (section, prefix) in [("plugins", "plugins."), ("libraries", "")] {
            let entries = self
                .catalog
                .entries(section)
                .filter(|(alias, _)| used.contains(&*format!("{prefix}{alias}")));
            for notation in entries.filter_map(|(_, entry)| self.catalog.notation(entry)) {
                match notation.split(':').collect::<Vec<_>>()[..] {
                    [id, version] if section == "plugins" => stated.dependency(id, "", version),
                    [group, artifact, version] => stated.dependency(group, artifact, version),
                    _ => {}
                }
            }
        }
    }
}
