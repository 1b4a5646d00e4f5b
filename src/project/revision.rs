//! The project as one commit holds it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::git::{self, Blobs, Entry};
use crate::source::{Disk, ReadError, SourceFile, Tree, normalise, relative};

const MOST_LINKS: usize = 16;

/// What the commit does not store (submodules, and files outside the repository) is taken as unchanged.
pub struct Revision {
    root: PathBuf,
    entries: BTreeMap<PathBuf, Entry>,
    blobs: Mutex<Blobs>,
    /// The first file whose content git could not give.
    lacking: OnceLock<PathBuf>,
}

impl Revision {
    pub fn open(root: &Path, revision: &str) -> Result<Self, String> {
        let entries = git::entries(root, &git::commit(root, revision)?)?.into_iter().collect();
        Ok(Self { root: root.into(), entries, blobs: Blobs::open(root)?.into(), lacking: OnceLock::new() })
    }

    pub fn has(&self, path: &Path) -> bool {
        !path.starts_with(&self.root) || self.entry(path).is_some()
    }

    /// Fails if a read did, since the commit was then not seen as it is.
    pub fn complete(&self) -> Result<(), String> {
        self.lacking.get().map_or(Ok(()), |path| {
            Err(format!(
                "this clone lacks that commit's {}; if it is a partial clone, run `git fetch --refetch --no-filter`",
                relative(path, &self.root)
            ))
        })
    }

    /// The entry at a path, or the link or submodule that the path leads through.
    fn entry(&self, path: &Path) -> Option<(&PathBuf, &Entry)> {
        let (at, entry) = path.ancestors().find_map(|at| self.entries.get_key_value(at))?;
        (at == path || !matches!(entry, Entry::File(_))).then_some((at, entry))
    }

    fn blob(&self, id: &str, path: &Path) -> Result<Arc<SourceFile>, ReadError> {
        self.blobs.lock().expect("no panic holds the lock").read(id, path).unwrap_or_else(|| {
            _ = self.lacking.set(path.to_owned());
            Err(ReadError::Missing)
        })
    }
}

impl Tree for Revision {
    fn read(&self, path: &Path) -> Result<Arc<SourceFile>, ReadError> {
        let mut target = path.to_owned();
        for _ in 0..MOST_LINKS {
            match self.entry(&target) {
                Some((_, Entry::File(id))) => return self.blob(id, path),
                Some((link, Entry::Link(id))) => {
                    let rest = target.strip_prefix(link).expect("the link is on the path");
                    target = normalise(&link.with_file_name(&self.blob(id, link)?.text).join(rest));
                }
                None if target.starts_with(&self.root) => return Err(ReadError::Missing),
                None if path.starts_with(&self.root) => return Err(ReadError::Outside),
                None => return Disk.read(path),
                Some((_, Entry::Submodule)) => {
                    return Disk.confine(path, &self.root).and_then(|()| Disk.read(path));
                }
            }
        }
        Err(ReadError::Other("too many levels of symbolic links".into()))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        if self.has(folder) {
            return Disk.list(folder);
        }
        let inside = self.entries.range(folder.to_owned()..).take_while(|(path, _)| path.starts_with(folder));
        inside.filter(|(_, entry)| matches!(entry, Entry::File(_))).map(|(path, _)| path.clone()).collect()
    }

    /// The commit's own links are checked as they are read.
    fn confine(&self, path: &Path, folder: &Path) -> Result<(), ReadError> {
        if path.starts_with(&self.root) { Ok(()) } else { Disk.confine(path, folder) }
    }
}
