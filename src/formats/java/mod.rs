//! Source code on the JVM: Java and Kotlin that may configure a client, and what any of it does with Spring's keys.

mod usage;

use std::path::{MAIN_SEPARATOR_STR, Path};
use std::sync::{Arc, LazyLock};

use super::summary::code::{Code, OnDemand};
use super::summary::{Candidate, Format, Summary};
use crate::knowledge::clients;
use crate::source::SourceFile;
use crate::syntax::code::{self, Language};

pub const FORMAT: Format =
    Format { wants: |path| language(path).is_some() || is_main_source(path), summarise };

/// Beans may be defined in XML too.
const LANGUAGES: [&str; 5] = ["java", "kt", "groovy", "scala", "xml"];

fn language(path: &Path) -> Option<Language> {
    Language::of(path).filter(|it| it.is_jvm())
}

pub fn is_main_source(path: &Path) -> bool {
    main_source_module(path).is_some()
}

/// The module whose main source a file is.
pub fn main_source_module(path: &Path) -> Option<&Path> {
    static MAIN: LazyLock<String> = LazyLock::new(|| ["", "src", "main", ""].join(MAIN_SEPARATOR_STR));
    // This is asked of most files, and taking a path apart is slow.
    let path =
        path.to_str().filter(|it| it.rsplit_once('.').is_some_and(|(_, end)| LANGUAGES.contains(&end)))?;
    Some(Path::new(&path[..path.rfind(MAIN.as_str())?.max(1)]))
}

/// Whether a file is worth parsing, or is no source code at all.
pub fn may_configure_clients(file: &SourceFile) -> bool {
    match language(&file.path) {
        Some(_) => {
            usage::speaks_of_our_products(file)
                && (clients::are_named_in(&file.text) || clients::are_declared_in(&file.text))
        }
        None => !is_main_source(&file.path),
    }
}

fn summarise(candidate: &Candidate) -> Option<Summary> {
    let file = candidate.file;
    if !(FORMAT.wants)(&file.path) {
        return None;
    }
    let language = self::language(&file.path);
    let declares = if language == Some(Language::Kotlin) { top_level_names(file) } else { Vec::new() };
    if !usage::speaks_of_our_products(file) {
        let may_consume = usage::may_consume(file);
        return Some(Summary::OtherSource { may_consume, declares, on_demand: OnDemand::new() });
    }
    let language = language.filter(|_| !candidate.is_excluded && may_configure_clients(file));
    Some(Summary::Code(Box::new(Code {
        file: Arc::clone(file),
        usage: usage::of(file),
        parsed: language.map(|language| code::parse(file, language)),
        on_demand: OnDemand::new(),
        declares,
        forced: candidate.forced(),
        is_test: is_test(file),
    })))
}

/// What a Kotlin file declares on lines that are not indented. It tells which file to parse for a name.
fn top_level_names(file: &SourceFile) -> Vec<String> {
    let name = |line: &str| {
        // Type arguments may have spaces, and stand before an extension's name.
        let mut depth = 0;
        let is_outside = |&letter: &char| {
            depth += i32::from(letter == '<');
            let is_outside = depth <= 0;
            depth -= i32::from(letter == '>');
            is_outside
        };
        let line: String = line.chars().filter(is_outside).collect();
        let mut words = line
            .split_whitespace()
            .skip_while(|word| !["class", "object", "interface", "val", "fun"].contains(word));
        let declared = words.nth(1)?.split(['(', ':', '{']).next()?;
        Some(declared.rsplit('.').next()?.to_owned())
    };
    file.lines()
        .filter(|line| line.starts_with(|first: char| first.is_alphabetic() || first == '@'))
        .filter_map(name)
        .collect()
}

fn is_test(file: &SourceFile) -> bool {
    let source_set = file.path.ancestors().find(|it| it.parent().is_some_and(|it| it.ends_with("src")));
    source_set.is_some_and(|it| it.ends_with("test"))
        || ["org.junit", "org.testng", "io.kotest", "kotlin.test"].iter().any(|it| file.contains(it))
}
