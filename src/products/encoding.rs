//! Files that mqlint reads as they were meant, but whose encoding or line ends defeat the software that loads them.

use std::collections::BTreeMap;
use std::sync::Arc;

use encoding_rs::UTF_8;

use crate::formats::summary::shell::Layout;
use crate::formats::{properties, shell, yaml};
use crate::model::Component;
use crate::source::{SourceFile, Span};

pub struct Misread {
    pub span: Span,
    pub cause: &'static str,
    /// What the software makes of the file, and the cure.
    pub help: &'static str,
}

/// At most one for each file that configures a component.
pub fn misread(components: &[Component]) -> Vec<Misread> {
    let files = components.iter().flat_map(|it| &it.files).filter(|file| !file.builtin && !file.is_dump());
    let files: BTreeMap<_, _> = files.map(|file| (&file.path, file)).collect();
    files.into_values().filter_map(fault).collect()
}

fn fault(file: &Arc<SourceFile>) -> Option<Misread> {
    let layout = shell::layout(&file.path);
    let (cause, help) = match layout {
        _ if yaml::is_yaml(&file.path) => return invalid_yaml(file),
        _ if file.encoding != UTF_8 && (layout.is_some() || properties::wants(&file.path)) => (
            "the file is saved as UTF-16, so none of it is read",
            "The software that loads it takes each byte for a character. Save the file as UTF-8 without a byte \
             order mark.",
        ),
        Some(Layout::Script | Layout::Env) if file.ends_lines_with_carriage_returns() => (
            "the lines end in carriage returns alone, so they are read as one line",
            "A shell and Compose end a line only at a line feed. Save the file with LF line ends.",
        ),
        Some(Layout::Script) if file.has_bom => (
            "the script starts with a byte order mark, which breaks its first line",
            "The shell takes the mark for the start of a command's name, and a `#!` after it names no interpreter. \
             Save the script as UTF-8 without the mark.",
        ),
        // Java's launcher drops whatever touches the `#` of a comment.
        Some(Layout::List) if file.has_bom && !file.text.starts_with('#') => (
            "the file starts with a byte order mark, which Java takes for the main class",
            "The mark becomes a part of the first word, which is then no flag. Save the file as UTF-8 without the mark.",
        ),
        _ => return None,
    };
    Some(Misread { span: Span::first_line(file), cause, help })
}

/// kubectl replaces such bytes. Spring Boot, Compose, Helm and Ansible refuse them.
fn invalid_yaml(file: &Arc<SourceFile>) -> Option<Misread> {
    if !file.lossy || yaml::is_manifest(file) {
        return None;
    }
    let at = file.text.find(char::REPLACEMENT_CHARACTER)?;
    Some(Misread {
        span: Span::new(file, at..at + 1),
        cause: "this line is not valid UTF-8, so the whole file is refused",
        help: "Spring Boot, Compose, Helm and Ansible take no GBK or Latin-1 in YAML, not even in a comment. Save the \
               file as UTF-8.",
    })
}
