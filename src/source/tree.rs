//! The files that an analysis may read. All its input comes through [`Tree`], so it does no I/O of its own.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use super::SourceFile;

pub const MAX_FILE_BYTES: u64 = 16 << 20;
/// A larger file is data. Nobody keeps its settings by hand.
pub const MAX_HANDWRITTEN_BYTES: u64 = 2 << 20;

/// Paths are absolute and [normalised](super::normalise).
pub trait Tree: Sync {
    fn read(&self, path: &Path) -> Result<Arc<SourceFile>, ReadError>;

    /// Reads what a walk has just seen to be a regular file, which spares a look before it is opened.
    fn read_walked(&self, path: &Path, _: Wanted) -> Result<Arc<SourceFile>, ReadError> {
        self.read(path)
    }

    /// The files at any depth under a folder, in no order. Links are not followed.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The files directly in a folder, in no order. It may hold other entries too, which cannot be read.
    fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        self.list(folder).into_iter().filter(|path| path.parent() == Some(folder)).collect()
    }

    /// Fails if a path, with its links followed, is not among the files of `folder`.
    fn confine(&self, path: &Path, folder: &Path) -> Result<(), ReadError>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Any,
    /// A file that is binary or very large, and so slow to decode, may be refused.
    Handwritten,
}

#[derive(Clone, Debug)]
pub enum ReadError {
    Missing,
    TooLarge,
    NotAFile,
    Outside,
    Other(String),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("no such file"),
            Self::TooLarge => write!(f, "larger than the limit of {} MiB a file", MAX_FILE_BYTES >> 20),
            Self::NotAFile => f.write_str("not a regular file"),
            Self::Outside => f.write_str("it leads out of the project; to have it read, name its real path"),
            Self::Other(cause) => f.write_str(cause),
        }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Other(error.to_string()),
        }
    }
}

/// Reads one file's bytes from a stream, refusing more than the limit.
pub fn read_limited(path: &Path, stream: impl Read, expected: u64) -> Result<Arc<SourceFile>, ReadError> {
    let mut bytes = Vec::with_capacity(expected.min(MAX_FILE_BYTES) as usize + 1);
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        Err(ReadError::TooLarge)
    } else {
        Ok(SourceFile::decode(path, &bytes))
    }
}

impl<T: Tree + ?Sized> Tree for &T {
    fn read(&self, path: &Path) -> Result<Arc<SourceFile>, ReadError> {
        (**self).read(path)
    }

    fn read_walked(&self, path: &Path, wanted: Wanted) -> Result<Arc<SourceFile>, ReadError> {
        (**self).read_walked(path, wanted)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        (**self).list(folder)
    }

    fn confine(&self, path: &Path, folder: &Path) -> Result<(), ReadError> {
        (**self).confine(path, folder)
    }
}

/// Text has NUL bytes only in UTF-16, which opens with a mark.
fn is_binary(start: &[u8]) -> bool {
    start[..start.len().min(256)].contains(&0) && encoding_rs::Encoding::for_bom(start).is_none()
}

pub struct Disk;

impl Tree for Disk {
    fn read(&self, path: &Path) -> Result<Arc<SourceFile>, ReadError> {
        // Opening a FIFO would block, so look before opening.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(ReadError::NotAFile);
        }
        read_limited(path, fs::File::open(path)?, metadata.len())
    }

    fn read_walked(&self, path: &Path, wanted: Wanted) -> Result<Arc<SourceFile>, ReadError> {
        thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; 64 << 10]));
        let mut file = fs::File::open(path)?;
        BUFFER.with_borrow_mut(|buffer| {
            let mut length = 0;
            while length < buffer.len() {
                match file.read(&mut buffer[length..]) {
                    Ok(0) => return Ok(SourceFile::decode(path, &buffer[..length])),
                    Ok(count) if wanted == Wanted::Handwritten && is_binary(&buffer[..length + count]) => {
                        return Err(ReadError::Other("not text".into()));
                    }
                    Ok(count) => length += count,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => return Err(error.into()),
                }
            }
            match file.metadata()?.len() {
                size if size > MAX_FILE_BYTES => Err(ReadError::TooLarge),
                size if size > MAX_HANDWRITTEN_BYTES && wanted == Wanted::Handwritten => {
                    Err(ReadError::Other("too large to be written by hand".into()))
                }
                size => read_limited(path, buffer.as_slice().chain(file), size),
            }
        })
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = ignore::WalkBuilder::new(folder).standard_filters(false).build().flatten();
        entries
            .filter(|entry| entry.file_type().is_some_and(|it| it.is_file()))
            .map(|it| it.into_path())
            .collect()
    }

    fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn confine(&self, path: &Path, folder: &Path) -> Result<(), ReadError> {
        // Most paths are only probed for, and one call finds that they are missing.
        fs::symlink_metadata(path)?;
        // A checkout's access token may lie in .git/config.
        let in_git = |inside: &Path| inside.iter().any(|part| part.eq_ignore_ascii_case(".git"));
        match path.canonicalize()?.strip_prefix(folder.canonicalize()?) {
            Ok(inside) if !in_git(inside) => Ok(()),
            _ => Err(ReadError::Outside),
        }
    }
}

/// Files held in memory.
#[derive(Clone, Default)]
pub struct Memory(pub BTreeMap<PathBuf, Arc<SourceFile>>);

impl Tree for Memory {
    fn read(&self, path: &Path) -> Result<Arc<SourceFile>, ReadError> {
        self.0.get(path).cloned().ok_or(ReadError::Missing)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.keys().filter(|path| path.starts_with(folder)).cloned().collect()
    }

    fn confine(&self, _: &Path, _: &Path) -> Result<(), ReadError> {
        Ok(())
    }
}

/// Unsaved text, such as standard input or an editor's buffers, in place of another tree's files.
#[derive(Clone)]
pub struct Overlay<T> {
    pub upper: Memory,
    pub lower: T,
}

impl<T: Tree> Tree for Overlay<T> {
    fn read(&self, path: &Path) -> Result<Arc<SourceFile>, ReadError> {
        self.upper.read(path).or_else(|_| self.lower.read(path))
    }

    fn read_walked(&self, path: &Path, wanted: Wanted) -> Result<Arc<SourceFile>, ReadError> {
        self.upper.read(path).or_else(|_| self.lower.read_walked(path, wanted))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = self.lower.list(folder);
        paths.retain(|path| !self.upper.0.contains_key(path));
        paths.extend(self.upper.list(folder));
        paths
    }

    fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        let lower = self.lower.entries(folder).into_iter().filter(|path| !self.upper.0.contains_key(path));
        lower.chain(self.upper.entries(folder)).collect()
    }

    fn confine(&self, path: &Path, folder: &Path) -> Result<(), ReadError> {
        if self.upper.0.contains_key(path) { Ok(()) } else { self.lower.confine(path, folder) }
    }
}
