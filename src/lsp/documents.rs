//! The editor's buffers, and places in files as the editor counts them.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::{Location, Position, Range, Uri};

use super::uri;
use crate::source::{Disk, Memory, Overlay, SourceFile, Span, read_limited};

const BOM: char = '\u{feff}';

/// What a column counts.
#[derive(Clone, Copy, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|it| it.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    fn width(self, letter: char) -> usize {
        match self {
            Self::Utf8 => letter.len_utf8(),
            Self::Utf16 => letter.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

pub struct Document {
    /// As the editor spells it.
    uri: Uri,
    pub version: Option<i32>,
    pub file: Arc<SourceFile>,
    /// The editor's text starts with a byte order mark, which then takes up a column.
    counts_bom: bool,
}

#[derive(Default)]
pub struct Documents {
    pub open: BTreeMap<PathBuf, Document>,
    pub encoding: Encoding,
}

impl Documents {
    /// A text past the size limit is treated as closed.
    pub fn put(&mut self, path: &Path, uri: Uri, version: Option<i32>, text: &str) {
        let counts_bom = text.starts_with(BOM);
        // Most editors hide the mark and write it back on saving, where it becomes part of Java's first key.
        let hidden = if !counts_bom && is_saved_with_bom(path) { BOM.to_string() } else { String::new() };
        match read_limited(path, hidden.as_bytes().chain(text.as_bytes()), text.len() as u64) {
            Ok(file) => self.open.insert(path.to_owned(), Document { uri, version, file, counts_bom }),
            Err(_) => self.open.remove(path),
        };
    }

    /// Saving may have added or dropped the byte order mark that the editor hides.
    pub fn saved(&mut self, path: &Path) {
        if let Some(document) = self.open.get(path).filter(|it| !it.counts_bom) {
            let file = Arc::clone(&document.file);
            self.put(path, document.uri.clone(), document.version, &file.text);
        }
    }

    pub fn tree(&self) -> Overlay<Disk> {
        let files = self.open.iter().map(|(path, document)| (path.clone(), Arc::clone(&document.file)));
        Overlay { upper: Memory(files.collect()), lower: Disk }
    }

    pub fn uri(&self, path: &Path) -> Uri {
        self.open.get(path).map_or_else(|| uri::from_path(path), |document| document.uri.clone())
    }

    pub fn location(&self, span: &Span) -> Location {
        Location { uri: self.uri(&span.file.path), range: self.range(span) }
    }

    pub fn range(&self, span: &Span) -> Range {
        let position = |offset: usize| {
            let line = span.file.line_of(offset);
            let before = &span.file.text[span.file.line_range(line).start..offset];
            let width: usize = before.chars().map(|letter| self.encoding.width(letter)).sum();
            Position { line: line as u32, character: (self.margin(&span.file, line) + width) as u32 }
        };
        Range { start: position(span.range().start), end: position(span.range().end) }
    }

    /// A position past the end of its line, or of the file, is taken for that end.
    pub fn offset(&self, file: &SourceFile, position: Position) -> usize {
        let line = file.line_range(position.line as usize);
        let mut column = self.margin(file, position.line as usize);
        let reached = file.text[line.clone()].char_indices().find(|&(_, letter)| {
            column += self.encoding.width(letter);
            column > position.character as usize
        });
        reached.map_or(line.end, |(at, _)| line.start + at)
    }

    /// The columns that the editor has before our text of a line.
    fn margin(&self, file: &SourceFile, line: usize) -> usize {
        let counts_bom = line == 0 && self.open.get(&file.path).is_some_and(|it| it.counts_bom);
        if counts_bom { self.encoding.width(BOM) } else { 0 }
    }
}

fn is_saved_with_bom(path: &Path) -> bool {
    let mut start = [0; 3];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == BOM.to_string().as_bytes()
}
