//! Pairs new files with the deleted ones that they came from. `git diff` would run the repository's filters to do so.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::source::SourceFile;

/// As in git, half of a file must remain.
const LEAST_PERCENT: usize = 50;
/// How many deleted files each new one is compared with, so that the time stays linear.
const MOST_CANDIDATES: usize = 64;

fn lines(file: &SourceFile) -> HashSet<&str> {
    file.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

fn shared_parts(one: &Path, other: &Path) -> usize {
    one.iter().filter(|part| other.iter().any(|it| it == *part)).count()
}

/// The old path of each renamed file, by its new one.
pub fn find(added: &[Arc<SourceFile>], deleted: &[Arc<SourceFile>]) -> HashMap<PathBuf, PathBuf> {
    let old_lines: Vec<_> = deleted.iter().map(|file| lines(file)).collect();
    let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut by_ending: HashMap<PathBuf, Vec<usize>> = HashMap::new();
    for (index, file) in deleted.iter().enumerate() {
        old_lines[index].iter().for_each(|line| holders.entry(line).or_default().push(index));
        endings(&file.path).for_each(|ending| by_ending.entry(ending).or_default().push(index));
    }
    let mut pairs = Vec::new();
    for file in added {
        let new = lines(file);
        // The rarer a line or a path's ending, the better it points at the source.
        let mut hints: Vec<_> = new.iter().filter_map(|line| holders.get(line)).collect();
        hints.extend(endings(&file.path).filter_map(|ending| by_ending.get(&ending)));
        hints.sort_by_key(|hint| (hint.len(), hint[0]));
        let mut seen = HashSet::new();
        for &index in hints.into_iter().flatten().filter(|it| seen.insert(**it)).take(MOST_CANDIDATES) {
            let (old, from) = (&old_lines[index], &deleted[index].path);
            let percent = 200 * new.intersection(old).count() / (new.len() + old.len()).max(1);
            if percent >= LEAST_PERCENT {
                pairs.push((Reverse((percent, shared_parts(&file.path, from))), &file.path, from));
            }
        }
    }
    pairs.sort();
    let (mut renames, mut taken) = (HashMap::new(), HashSet::new());
    for (_, to, from) in pairs {
        if !renames.contains_key(to) && taken.insert(from) {
            renames.insert(to.clone(), from.clone());
        }
    }
    renames
}

/// For `/a/b/c`: `a/b/c`, `b/c` and `c`.
fn endings(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..path.iter().count()).map(|skipped| path.iter().skip(skipped).collect())
}
