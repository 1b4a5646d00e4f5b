//! What a format is given and what it gives back. This is all that the formats share.

pub mod code;
pub mod dockerfile;
pub mod dump;
pub mod shell;
pub mod terraform;
pub mod yaml;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::{Declared, Kind};
use crate::source::{SourceFile, SyntaxError, Text};
use crate::syntax::properties::Parsed;

/// One entry of the registry.
pub struct Format {
    /// Whether a file of this name is worth opening.
    pub wants: fn(&Path) -> bool,
    /// `None` leaves the file to the next format.
    pub summarise: fn(&Candidate) -> Option<Summary>,
}

/// A file, and what the user declared of it.
pub struct Candidate<'a> {
    pub file: &'a Arc<SourceFile>,
    root: &'a Path,
    /// It is read only for what it says of other files.
    pub is_excluded: bool,
    declare: &'a dyn Fn() -> Declared,
    declared: OnceCell<Declared>,
}

impl<'a> Candidate<'a> {
    /// `declare` is called only if a format asks, as most files are turned away sooner.
    pub fn new(
        file: &'a Arc<SourceFile>,
        root: &'a Path,
        is_excluded: bool,
        declare: &'a dyn Fn() -> Declared,
    ) -> Self {
        Self { file, root, is_excluded, declare, declared: OnceCell::new() }
    }

    pub fn path_in_project(&self) -> &'a Path {
        self.file.path.strip_prefix(self.root).unwrap_or(Path::new(self.file.name()))
    }

    pub fn declared(&self) -> &Declared {
        self.declared.get_or_init(self.declare)
    }

    /// The kind that the file is to be read as, whatever its name.
    pub fn forced(&self) -> Option<Kind> {
        self.declared().kind
    }
}

pub enum Summary {
    /// Source that does not speak of Kafka. That is most of a tree, so its text is not kept.
    OtherSource {
        may_consume: bool,
        /// As [`code::Code::declares`].
        declares: Vec<String>,
        on_demand: code::OnDemand,
    },
    Code(Box<code::Code>),
    /// Source outside the JVM that may configure a client.
    Module(Box<code::Code>),
    /// One of Spring Boot's files. It is parsed later, as the module's build may rewrite it.
    Spring(Arc<SourceFile>),
    Yaml(Box<yaml::Yaml>),
    /// JSON that names a connector's class.
    Json(crate::syntax::yaml::Node),
    Dockerfile(Box<dockerfile::Dockerfile>),
    Shell(Box<shell::Shell>),
    Host(HostFile, Arc<SourceFile>),
    Terraform(Box<terraform::Terraform>),
    Properties(Box<Properties>),
    Dump(dump::Dump),
    Skipped(Skipped),
    /// It could not be opened, for this reason.
    Unreadable(String),
    Nothing,
}

pub enum HostFile {
    /// A systemd service, or a drop-in for one.
    Unit,
    /// PAM's `limits.conf`.
    Limits,
    RoleVariables,
    InventoryVariables,
}

/// Flat keys and values, whose product is yet to be told.
pub struct Properties {
    /// The file's name, or the entry's where it lies inside another file.
    pub name: String,
    pub text: Text,
    pub parsed: Parsed,
    pub forced: Option<Kind>,
}

/// A file that we recognise and do not judge.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skipped {
    pub path: PathBuf,
    /// Says what would work, if anything would.
    pub reason: String,
    /// Our guess at what the file configures may be wrong, so that a declared kind could help.
    pub kind_may_help: bool,
    /// It is in a language that we read, and the reason says where our parser stopped.
    pub is_unparsed: bool,
}

impl Skipped {
    pub fn new(path: &Path, reason: impl Into<String>) -> Self {
        Self { path: path.to_owned(), reason: reason.into(), kind_may_help: false, is_unparsed: false }
    }

    /// Our grammars lag behind the languages, so what they cannot parse is no fault of the file's.
    pub fn unparsed(error: &SyntaxError) -> Self {
        let (line, cause) = (error.span.start().line, &error.message);
        let reason = format!("mqlint cannot parse line {line}: {cause}");
        Self { is_unparsed: true, ..Self::new(&error.span.file.path, reason) }
    }
}
