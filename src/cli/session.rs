//! What every command that reads files does first: find the project, and analyse it.

use std::path::PathBuf;

use super::Failure;
use super::args::Common;
use crate::config::ConfigError;
use crate::engine::{self, Analysis, Request};
use crate::project;
use crate::report::View;
use crate::source::{Disk, ReadError, relative};

pub struct Session {
    pub cwd: PathBuf,
    pub request: Request,
    pub analysis: Analysis,
}

impl Session {
    pub fn open(common: &Common, paths: &[PathBuf]) -> Result<Self, Failure> {
        let cwd =
            std::env::current_dir().map_err(|error| Failure(format!("no working directory: {error}")))?;
        for path in paths {
            path.metadata()
                .map_err(|error| Failure(format!("{}: {}", path.display(), ReadError::from(error))))?;
        }
        let failure = |error: ConfigError| {
            let line = error.line.map(|line| format!(":{line}")).unwrap_or_default();
            Failure(format!("{}{line}: {}", relative(&error.path, &cwd), error.message))
        };
        let mut request = project::locate(&cwd, paths, common.config.as_deref()).map_err(failure)?;
        common.assume.iter().for_each(|assumed| request.assume.overlay(assumed));
        if request.assume.kind.is_some() && request.named.is_empty() {
            return Err(Failure(
                "`--assume kind=...` applies to the files that you name, and you named none".into(),
            ));
        }
        request.profiles.clone_from(&common.profile);
        let analysis = engine::analyse(&Disk, &request).map_err(failure)?;
        Ok(Self { cwd, request, analysis })
    }

    pub fn view(&self) -> View<'_> {
        View { analysis: &self.analysis, request: &self.request, base: &self.cwd }
    }

    /// Fails if a named file could not be read. The others are reported first.
    pub fn finish(self) -> Result<(), Failure> {
        let causes = self
            .analysis
            .refused
            .iter()
            .map(|it| format!("{}: {}", relative(&it.path, &self.cwd), it.reason));
        let causes: Vec<String> = causes.collect();
        // The process is about to end, and freeing a large analysis piece by piece takes a while.
        std::mem::forget(self);
        if causes.is_empty() { Ok(()) } else { Err(Failure(causes.join("; "))) }
    }
}
