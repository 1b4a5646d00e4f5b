//! Replaces a baseline file atomically.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Baseline, Choice, MUST_BE_INSIDE, format};
use crate::engine::Request;
use crate::source::{Disk, Tree};

impl Baseline {
    pub fn write(&self, request: &Request) -> io::Result<()> {
        let existing = fs::metadata(&self.path).ok();
        if existing.as_ref().is_some_and(|it| it.len() > 0) && self.added + self.dropped == 0 {
            return Ok(());
        }
        let target = resolve(&self.path)?;
        let folder = target.parent().unwrap_or(&target);
        let is_bound =
            matches!(request.baseline.choice, Choice::Configured) || self.path.starts_with(&request.root);
        if is_bound && (Disk.confine(folder, &request.root).is_err() || target.ends_with(".git")) {
            return Err(io::Error::other(MUST_BE_INSIDE));
        }
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, and this one is to be an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut new = builder.prefix(".mqlint-").tempfile_in(folder)?;
        new.write_all(format::render(&self.entries).replace('\n', &self.line_end).as_bytes())?;
        if let Some(existing) = existing {
            new.as_file().set_permissions(existing.permissions())?;
        }
        new.as_file().sync_all()?;
        new.persist(&target).map(drop).map_err(|error| error.error)
    }
}

/// The path with its links followed. The file need not exist, but its folder must.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        let folder = folder.canonicalize().map_err(|_| io::Error::other("its folder does not exist"))?;
        Ok(folder.join(name))
    })
}
