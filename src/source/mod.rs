//! Files, positions in them, and text that remembers where it was written.

mod confined;
mod file;
pub mod limits;
mod path;
mod text;
mod tree;
mod words;

pub use confined::Confined;
pub use file::{Position, SourceFile, Span};
pub use path::{extension, folder_above, has_extension, normalise, relative};
pub use text::{Doubt, Text};
pub use tree::{
    Disk, MAX_FILE_BYTES, MAX_HANDWRITTEN_BYTES, Memory, Overlay, ReadError, Tree, Wanted, read_limited,
};
pub use words::Words;

/// Input that its real consumer would refuse, or that is past one of our limits.
#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub span: Span,
    /// Names the cause. Never quotes the input, which may be a secret.
    pub message: String,
    /// The input may be valid, but is too deep or expands too far for us to read.
    pub past_limit: bool,
}

impl SyntaxError {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), past_limit: false }
    }

    pub fn past_limit(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), past_limit: true }
    }
}
