//! The node keeps its data under /tmp.

use std::path::Path;

use super::node;
use crate::knowledge::keys::broker::{LOG_DIR, LOG_DIRS, METADATA_LOG_DIR};
use crate::rules::prelude::*;

const TEMPORARY: &str = "/tmp";

pub fn check(cx: &Context) -> Check {
    // A few overrides say nothing of where the data goes.
    if !cx.is_set(LOG_DIRS) && !cx.is_set(LOG_DIR) && !cx.component.whole {
        node::role(cx)?;
    }
    let mounts = cx.fact(facts::MOUNTS).map_or(&[][..], Vec::as_slice);
    let volumes: Vec<&Path> = mounts.iter().map(Path::new).filter(|it| it.starts_with(TEMPORARY)).collect();
    let is_temporary = |dir: &String| {
        let dir = Path::new(dir);
        dir.starts_with(TEMPORARY) && !volumes.iter().any(|volume| dir.starts_with(volume))
    };
    let report = match cx.get(LOG_DIRS)?.into_iter().find(is_temporary) {
        Some(dir) => Report::new(format!("Kafka keeps its data in {dir}")).at(LOG_DIRS).at(LOG_DIR),
        None => match cx.optional(METADATA_LOG_DIR)?.filter(is_temporary) {
            Some(dir) => {
                Report::new(format!("Kafka keeps the cluster's metadata in {dir}")).at(METADATA_LOG_DIR)
            }
            None => return Ok(()),
        },
    };
    cx.report(report.help(
        "Systems clear /tmp at boot or by age, which loses the records and can stop a running node. Move the \
         data to a lasting disk; if a volume is mounted there, say so with `mounts` under [facts] in mqlint.toml.",
    ))
}
