//! Source code outside the JVM that may configure a client. Other files are read only when one of these needs them.

use std::sync::Arc;

use super::summary::code::{Code, OnDemand, Usage};
use super::summary::{Candidate, Format, Summary};
use crate::coverage;
use crate::knowledge::libraries::Library;
use crate::source::SourceFile;
use crate::syntax::code::{self, Language};

pub const FORMAT: Format =
    Format { wants: |path| Language::of(path).is_some_and(|it| !it.is_jvm()), summarise };

fn summarise(candidate: &Candidate) -> Option<Summary> {
    let file = candidate.file;
    let language = Language::of(&file.path).filter(|it| !it.is_jvm())?;
    let is_wanted = !candidate.is_excluded
        && ["afka", "KAFKA", "sarama", "pulsar", "franz-go", "bootstrap.servers"]
            .iter()
            .any(|word| file.contains(word))
        && may_configure_clients(file, language)
        && coverage::wants(candidate.path_in_project())
        && !code::is_generated(file);
    Some(match is_wanted {
        true => Summary::Module(Box::new(Code {
            file: Arc::clone(file),
            usage: Usage::default(),
            parsed: Some(code::parse(file, language)),
            on_demand: OnDemand::new(),
            declares: Vec::new(),
            forced: candidate.forced(),
            is_test: false,
        })),
        false => Summary::Nothing,
    })
}

/// Whether it imports a library that we know, or has a map of librdkafka's for some wrapper to pass on.
fn may_configure_clients(file: &SourceFile, language: Language) -> bool {
    let is_imported = |name: &String| {
        file.places_of(name).any(|at| {
            let (before, after) = (&file.text[..at], &file.text[at + name.len()..]);
            let starts = match language {
                Language::Python => ["import ", "from "].iter().any(|it| before.ends_with(it)),
                Language::Go | Language::JavaScript => before.ends_with(['"', '\'', '`']),
                _ => true,
            };
            starts && !after.starts_with(|it: char| it.is_alphanumeric() || "_-".contains(it))
        })
    };
    // In C#, one file may import a namespace for all the others.
    let names_settings =
        |it: &Library| language == Language::CSharp && it.settings.iter().any(|it| file.contains(it));
    Library::all_in(language).any(|it| {
        it.imports.iter().any(is_imported)
            || it.marks.iter().any(|mark| file.contains(mark))
            || names_settings(it)
    }) || ["\"bootstrap.servers\"", "'bootstrap.servers'"].iter().any(|key| file.contains(key))
}
