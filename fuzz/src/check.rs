//! What must hold of any parser's result.

use crate::source::{SourceFile, Span, SyntaxError, Text};

pub fn input(data: &[u8]) -> Text {
    Text::whole(&SourceFile::decode("/project/input", data))
}

/// It lies inside its file, on character boundaries, and does not end before it starts.
pub fn span(span: &Span) {
    assert!(span.file.text.get(span.range()).is_some(), "{span:?} is not a part of its file");
    assert!(span.start() <= span.end(), "{span:?} runs backwards");
}

/// The whole has a place, and so does either half.
pub fn text(text: &Text) {
    let middle = text.floor_char_boundary(text.len() / 2);
    for range in [0..text.len(), 0..middle, middle..text.len()] {
        span(&text.slice(range).span());
    }
}

pub fn accepted<T>(result: Result<T, SyntaxError>) -> Option<T> {
    result.inspect_err(|error| span(&error.span)).ok()
}
