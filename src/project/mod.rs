//! From the paths that the user gave to a request: the project's folder, and the files that may matter.

mod git;
mod renames;
mod revision;
pub mod since;
mod walk;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::config::{self, ConfigError, Configs};
use crate::engine::Request;
use crate::frontend;
use crate::source::{Disk, ReadError, Tree, normalise};

/// `paths` and `config` are relative to `cwd`. A path that is not a folder is taken for a file, existing or not.
pub fn locate(
    tree: &dyn Tree,
    cwd: &Path,
    paths: &[PathBuf],
    config: Option<&Path>,
) -> Result<Request, ConfigError> {
    let absolute = |path: &Path| normalise(&cwd.join(path));
    let mut request = Request { config: config.map(absolute), ..Request::default() };
    let mut folders = BTreeSet::new();
    for path in paths.iter().map(|path| absolute(path)) {
        match path.parent() {
            // Naming a config checks all that it governs.
            Some(folder) if path.ends_with(config::FILE_NAME) => folders.insert(folder.to_owned()),
            _ if path.is_dir() => folders.insert(path),
            _ => request.named.insert(path),
        };
    }
    request.focus = folders.union(&request.named).cloned().collect();
    let starts =
        || folders.iter().map(PathBuf::as_path).chain(request.named.iter().filter_map(|file| file.parent()));
    let common = common_folder(starts(), cwd);
    let repository = repository(common, cwd);
    request.root = repository.unwrap_or(cwd).to_owned();
    let configs = Configs::load(&request.confined(tree), request.config.as_deref(), starts())?;
    // The git root, else the governing config's folder, else the working directory.
    request.root = repository.or_else(|| Some(&configs.governing(common)?.folder)).unwrap_or(cwd).to_owned();
    let confined = request.confined(tree);
    // A walk follows a link that it starts from. As a named file, one that leaves the project is refused.
    let is_inside = |folder: &Path| confined.admits(folder).is_ok();
    let strays: Vec<_> = folders.extract_if(.., |folder| !is_inside(folder)).collect();

    let governing = request.focus.iter().filter_map(|path| configs.governing(path));
    folders.extend(governing.filter(|config| config.has_deployments()).map(|config| config.folder.clone()));
    let mut files = walk::files(&folders, None);
    let siblings = request.named.iter().filter_map(|file| file.parent()).map(Path::to_owned);
    // A walk of the whole project has found every neighbour.
    let partly_walked = if folders.contains(&request.root) { &[][..] } else { &files };
    let further = frontend::neighbouring_folders(partly_walked.iter().chain(&request.named));
    let mut nearby: BTreeSet<PathBuf> = siblings.chain(further).collect();
    let is_walked = |folder: &Path| folder.ancestors().any(|above| folders.contains(above));
    nearby.retain(|folder| !is_walked(folder) && folder.is_dir() && is_inside(folder));
    files.extend(walk::files(&nearby, Some(1)));
    let above = folders_above(&request.focus, &request.root)
        .filter(|folder| !nearby.contains(*folder) && !is_walked(folder));
    let mut above: BTreeSet<PathBuf> = above.map(Path::to_owned).collect();
    above.retain(|folder| is_inside(folder));
    let above = walk::files(&above, Some(1));
    files.extend(above.into_iter().filter(|file| frontend::may_mount_files(file)));
    request.named.extend(strays);
    files.extend(request.named.iter().cloned());
    Ok(Request { files, ..request })
}

/// Reads what a run on the whole project would, and no more, so that naming a file only selects findings.
pub fn widen(request: &mut Request) {
    let Request { root, files, focus, named, .. } = request;
    named.clear();
    if focus.iter().any(|path| path.starts_with(&root)) {
        files.retain(|file| !file.starts_with(&root));
        files.extend(walk::files(&[root.clone()].into(), None));
    }
}

/// Where a Compose file that mounts or reads some of these paths is looked for.
fn folders_above<'p>(paths: &'p BTreeSet<PathBuf>, root: &'p Path) -> impl Iterator<Item = &'p Path> {
    paths
        .iter()
        .flat_map(move |path| path.ancestors().skip(1).take_while(move |folder| folder.starts_with(root)))
}

fn common_folder<'p>(mut starts: impl Iterator<Item = &'p Path>, cwd: &'p Path) -> &'p Path {
    let first = starts.next().unwrap_or(cwd);
    starts.fold(first, |common, other| common.ancestors().find(|it| other.starts_with(it)).unwrap_or(cwd))
}

/// The git root of a folder. A link in the working directory's repository does not make another one the project.
fn repository<'p>(folder: &'p Path, cwd: &Path) -> Option<&'p Path> {
    let is_root = |folder: &&Path| folder.join(".git").exists();
    let own = cwd.ancestors().find(is_root);
    let is_linked = |root: &Path| {
        own.is_some_and(|own| {
            root.starts_with(own) && matches!(Disk.confine(root, own), Err(ReadError::Outside))
        })
    };
    folder.ancestors().filter(is_root).find(|root| !is_linked(root))
}
