//! Compose files: each, with its override file, is one deployment of containers.

use std::path::Path;

use super::deployment::{self, Parsed};
use super::{Input, Output};
use crate::source::SourceFile;
use crate::syntax::yaml::Node;

/// Whether a file's name says that it is a Compose file.
pub fn is_named(path: &Path) -> bool {
    deployment::is_yaml(path)
        && path.file_name().is_some_and(|name| name.to_string_lossy().contains("compose"))
}

/// A chart's values may have a `services` key too, but their `image` is seldom a plain string.
pub fn describes_services(file: &SourceFile, root: &Node) -> bool {
    let runs = |service: &Node| {
        service.get("image").is_some_and(|image| image.text().is_some())
            || ["build", "extends"].iter().any(|key| service.get(key).is_some())
    };
    root.get("services")
        .is_some_and(|all| is_named(&file.path) || all.entries().iter().any(|(_, service)| runs(service)))
}

pub fn read(input: &Input, files: &[Parsed]) -> Output {
    _ = (input, files);
    Output::default()
}
