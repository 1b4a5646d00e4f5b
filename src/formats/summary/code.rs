//! What one source file does with our products.

use std::sync::{Arc, OnceLock};

use crate::model::Kind;
use crate::source::{SourceFile, SyntaxError};
use crate::syntax::code::Unit;

/// A file that suggests no client is parsed when another first needs one of its names.
pub type OnDemand = OnceLock<Option<Box<Unit>>>;

pub struct Code {
    pub file: Arc<SourceFile>,
    pub usage: Usage,
    /// `None` if the file was not parsed, as nothing in it suggests a client.
    pub parsed: Option<Result<Unit, SyntaxError>>,
    pub on_demand: OnDemand,
    /// Its top-level names, where its own name does not tell them.
    pub declares: Vec<String>,
    pub forced: Option<Kind>,
    pub is_test: bool,
}

impl Code {
    pub fn unit(&self) -> Option<&Unit> {
        self.parsed.as_ref()?.as_ref().ok()
    }
}

/// What its text shows, in any language of the JVM, of the clients that Spring Boot builds for its module.
#[derive(Default)]
pub struct Usage {
    pub may_consume: bool,
    /// It guards the deserializers or chooses its own.
    pub sets_deserializers: bool,
    /// The property names that start a string or a placeholder: whole keys, and prefixes that are bound or joined.
    pub names: Vec<String>,
}
