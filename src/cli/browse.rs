//! The forms of `mqlint explain` that are about the user's own files: a path, and the picker.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use super::args::{Common, Sources};
use super::session::Session;
use super::{Failure, print, uses_color, width};
use crate::explain::file;
use crate::explain::picker::{self, Screen, Stop};
use crate::knowledge::Level;

/// What a shell reports for a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

fn open(common: &Common, path: &Path) -> Result<Session, Failure> {
    let mut session = Session::open(common, &Sources { paths: vec![path.into()], ..Sources::default() })?;
    session.analysis.findings.retain(|finding| !(common.quiet && finding.level == Level::Note));
    Ok(session)
}

pub fn path(common: &Common, path: &Path) -> Result<ExitCode, Failure> {
    let session = open(common, path)?;
    print(&file::text(session.view(), uses_color(), width()))?;
    session.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// Prompts read standard input and are drawn on standard error; pages go to standard output.
pub fn has_terminal() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal() && !is_dumb
}

pub fn pick(common: &Common) -> Result<ExitCode, Failure> {
    let session = open(common, Path::new("."))?;
    let screen = Screen { colour: uses_color(), width: width(), notes: !common.quiet };
    match picker::run(&screen, session.view()) {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(Stop::Interrupted) => Ok(ExitCode::from(INTERRUPTED)),
        Err(Stop::Failed(cause)) => Err(Failure(cause)),
    }
}
