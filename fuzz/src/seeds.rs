//! The first inputs, made from the test cases, the examples and the rule pages.

use std::path::Path;
use std::{fs, io};

use crate::bundle::Files;
use crate::knowledge::pages;
use crate::source::{Disk, Tree, relative};

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// Each folder of projects, and how far below it they lie.
const FOLDERS: [(&str, usize); 2] = [("tests/cases", 3), ("examples", 1)];

/// Fills the target's corpus, unless it has begun to grow.
pub fn plant(target: &str, seeds: fn(&Files) -> Vec<Vec<u8>>) -> io::Result<()> {
    let corpus = Path::new(PACKAGE).join("corpus").join(target);
    fs::create_dir_all(&corpus)?;
    if corpus.read_dir()?.next().is_none() {
        for (index, seed) in projects().iter().flat_map(seeds).enumerate() {
            fs::write(corpus.join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}

pub fn projects() -> Vec<Files> {
    let examples = pages::ALL.iter().flat_map(|page| ["Fails", "Passes"].map(|it| page.example(it)));
    let mut projects: Vec<Files> =
        examples.map(|files| files.into_iter().map(|(name, text)| (name, text.into())).collect()).collect();
    for (folder, depth) in FOLDERS {
        let folder = Path::new(PACKAGE).join("..").join(folder);
        let walk =
            ignore::WalkBuilder::new(folder).max_depth(Some(depth)).sort_by_file_name(Ord::cmp).build();
        let roots = walk.flatten().filter(|it| it.depth() == depth && it.path().is_dir());
        projects.extend(roots.map(|root| project(root.path())));
    }
    projects
}

fn project(root: &Path) -> Files {
    let file = |path: &Path| (relative(path, root), fs::read(path).expect("a readable example"));
    Disk.list(root).iter().map(|path| file(path)).collect()
}
