//! The node has two ids, or one outside its range.

use super::node::{self, Role, refusal, since};
use crate::knowledge::keys::broker::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if cx.is_set(NODE_ID) && cx.is_set(BROKER_ID) && since(cx, "3.1") {
        let (node, broker) = (cx.get(NODE_ID)?, cx.get(BROKER_ID)?);
        if node != broker {
            let message = format!("node.id is {node}, but broker.id is {broker}");
            let remedy =
                "They are two names for one id. Keep the one that the data directory was formatted with.";
            return cx.report(refusal(message, remedy).at(BROKER_ID).at(NODE_ID));
        }
    }
    if !cx.is_set(NODE_ID) && !cx.is_set(BROKER_ID) {
        return Ok(());
    }
    // Before 3.1 the two may differ, and node.id wins unless it is negative.
    let by_node_id = cx.is_set(NODE_ID) && cx.quietly(|| cx.optional(NODE_ID))?.is_some_and(|id| id >= 0);
    let key = if by_node_id || !cx.is_set(BROKER_ID) { NODE_ID } else { BROKER_ID };
    let id = cx.get(key)?;
    let generated = generates_ids(cx)?;
    if id < if generated { -1 } else { 0 } {
        let message = format!("{} is {id}, but this node needs an id of 0 or more", key.name);
        return cx.report(refusal(message, "Give it one that no other node has.").at(key));
    }
    if !generated {
        return Ok(());
    }
    let highest = cx.get(RESERVED_BROKER_MAX_ID)?;
    if id <= highest {
        return Ok(());
    }
    let message = format!("{} is {id}, but ids above {highest} are kept for generated ones", key.name);
    let remedy = "If every broker has an id of its own, none needs generating.";
    cx.report(refusal(message, remedy).at(key).set(BROKER_ID_GENERATION_ENABLE, false))
}

/// Whether ZooKeeper hands out an id to a broker that has none.
pub fn generates_ids(broker: &Reader) -> Result<bool, Silent> {
    Ok(node::role(broker)? == Role::ZooKeeperBroker
        && broker.quietly(|| broker.get(BROKER_ID_GENERATION_ENABLE))?
        && !(node::migrating(broker)? && since(broker, "3.9")))
}
