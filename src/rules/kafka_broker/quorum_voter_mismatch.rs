//! A controller is not among the voters, or a node that is only a broker is.

use super::node::{self, Role, refusal, since};
use super::quorum_address_malformed::voter_id;
use crate::knowledge::keys::broker::{CONTROLLER_QUORUM_VOTERS, NODE_ID};
use crate::rules::prelude::*;
use crate::source::Doubt;

pub fn check(cx: &Context) -> Check {
    let role = node::role(cx)?;
    if role == Role::ZooKeeperBroker || !since(cx, "3.0") {
        return Ok(());
    }
    let id = cx.get(NODE_ID)?;
    let voters: Option<Vec<i64>> =
        cx.get(CONTROLLER_QUORUM_VOTERS)?.iter().map(|entry| voter_id(cx, entry)).collect();
    let voters = voters.ok_or(Silent::NotApplicable)?;
    if id < 0 || voters.is_empty() || voters.contains(&id) == role.is_controller() {
        return Ok(());
    }
    let report = if role.is_controller() {
        let voters: Vec<String> = voters.iter().map(i64::to_string).collect();
        refusal(
            format!("controller {id} is not among the voters, which are {}", voters.join(", ")),
            "Give this node the id that the voters list for its address, or add it to them on every node.",
        )
    } else {
        // The preview in 2.8 allowed this, and its sample config, which people copied, did it.
        if cx.version_in_force(Product::Kafka).is_inferred() {
            cx.rest_on(Some(&Doubt::Assumed("Kafka is 3.0 or later".into())));
        }
        refusal(
            format!("node {id} is only a broker, but a voter has its id"),
            "Brokers and controllers share one range of ids. Choose a free one, or add `controller` to \
             process.roles.",
        )
    };
    cx.report(report.at(NODE_ID).at(CONTROLLER_QUORUM_VOTERS))
}
