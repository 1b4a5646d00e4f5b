//! Auto commit is switched on, but there is no group to commit for.

use super::setup;
use crate::knowledge::keys::consumer::{ENABLE_AUTO_COMMIT, GROUP_ID};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    // Spring's listeners usually name their own group.
    if setup::built_by_spring(cx) || cx.is_set(GROUP_ID) || !cx.is_set(ENABLE_AUTO_COMMIT) {
        return Ok(());
    }
    if !cx.get(ENABLE_AUTO_COMMIT)? || cx.version(Product::Kafka).before("2.2") {
        return Ok(());
    }
    let report = Report::new("enable.auto.commit is true, but no group.id is set")
        .at(ENABLE_AUTO_COMMIT)
        .about(GROUP_ID.name)
        .help("Unless the application supplies a group, the client refuses to build this consumer.");
    cx.report(report.level(cx.level_of_absence()))
}
