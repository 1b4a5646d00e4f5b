//! Lists files in parallel, honouring .gitignore.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

const NEVER_ENTERED: [&str; 4] = [".git", ".hg", ".svn", "node_modules"];

/// The regular files under some folders, in no order. Links are not followed.
pub fn files(folders: &BTreeSet<PathBuf>, depth: Option<usize>) -> Vec<PathBuf> {
    let nested =
        |folder: &PathBuf| depth.is_none() && folder.ancestors().skip(1).any(|above| folders.contains(above));
    let mut starts = folders.iter().filter(|folder| !nested(folder));
    let Some(first) = starts.next() else { return Vec::new() };
    let mut builder = WalkBuilder::new(first);
    for folder in starts {
        builder.add(folder);
    }
    // Hidden files include `.env`. A user's global ignore list would make results differ between machines.
    builder.hidden(false).git_global(false).require_git(false).max_depth(depth);
    builder.filter_entry(|entry| !NEVER_ENTERED.iter().any(|name| entry.file_name() == *name));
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
