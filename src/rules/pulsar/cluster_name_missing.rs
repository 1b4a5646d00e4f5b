//! The broker has no cluster name.

use super::start;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if cx.optional(CLUSTER_NAME)?.is_some() {
        return Ok(());
    }
    let state = if cx.is_set(CLUSTER_NAME) { "blank" } else { "not set" };
    let report = Report::new(format!("clusterName is required, but is {state}")).at(CLUSTER_NAME);
    start::missing(cx, report, "Use the name that the cluster's metadata was initialised with.")
}
