//! Lists files in parallel, honouring .gitignore.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use ignore::{DirEntry, WalkBuilder, WalkState};

use crate::source::MAX_FILE_BYTES;

const NEVER_ENTERED: [&str; 4] = [".git", ".hg", ".svn", "node_modules"];

/// The regular files under some folders, in no order. Links are not followed.
pub fn files(folders: &BTreeSet<PathBuf>, depth: Option<usize>) -> Vec<PathBuf> {
    let nested =
        |folder: &PathBuf| depth.is_none() && folder.ancestors().skip(1).any(|above| folders.contains(above));
    let mut verdicts = HashMap::new();
    let starts = folders.iter().filter(|folder| !nested(folder));
    let (odd, plain): (Vec<_>, Vec<_>) = starts.partition(|folder| {
        folder.ancestors().any(|it| *verdicts.entry(it).or_insert_with(|| has_endless_ignore_file(it)))
    });
    let (sender, receiver) = mpsc::channel();
    let mut files = walk(plain, depth, Some(sender));
    let found: Vec<PathBuf> = receiver.try_iter().filter(|_| depth.is_none()).collect();
    files.extend(walk(odd.into_iter().chain(&found).collect(), depth, None));
    files
}

/// The walker would read a FIFO, a device or a link into /proc for ever.
fn has_endless_ignore_file(folder: &Path) -> bool {
    let path = folder.join(".gitignore");
    path.metadata()
        .is_ok_and(|it| !it.is_file() || it.len() > MAX_FILE_BYTES || (it.len() == 0 && path.is_symlink()))
}

/// With `odd`, .gitignore is honoured, and the folders where it cannot be are sent there and not entered.
fn walk(starts: Vec<&PathBuf>, depth: Option<usize>, odd: Option<Sender<PathBuf>>) -> Vec<PathBuf> {
    let Some((first, others)) = starts.split_first() else { return Vec::new() };
    let mut builder = WalkBuilder::new(first);
    for folder in others {
        builder.add(folder);
    }
    // Hidden files include `.env`. A user's global ignore list would make results differ between machines.
    builder.standard_filters(odd.is_some()).ignore(false);
    builder.hidden(false).git_global(false).require_git(false).max_depth(depth);
    builder.filter_entry(move |entry| {
        let is_odd =
            || entry.file_type().is_some_and(|it| it.is_dir()) && has_endless_ignore_file(entry.path());
        !NEVER_ENTERED.iter().any(|name| entry.file_name() == *name)
            && odd.as_ref().filter(|_| is_odd()).is_none_or(|odd| odd.send(entry.path().to_owned()).is_err())
    });
    let file = |entry: Result<DirEntry, ignore::Error>| {
        entry.ok().filter(|entry| entry.file_type().is_some_and(|it| it.is_file())).map(DirEntry::into_path)
    };
    // Threads cost more than they save on a few folders.
    if depth.is_some() {
        return builder.build().filter_map(file).collect();
    }
    let (sender, receiver) = mpsc::channel();
    builder.build_parallel().run(|| {
        Box::new(|entry| match file(entry).map(|path| sender.send(path)) {
            Some(Err(_)) => WalkState::Quit,
            _ => WalkState::Continue,
        })
    });
    drop(sender);
    receiver.into_iter().collect()
}
