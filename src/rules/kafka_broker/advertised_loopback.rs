//! The broker advertises only loopback addresses.

use super::{listeners, node};
use crate::knowledge::keys::broker::{ADVERTISED_LISTENERS, LISTENERS};
use crate::model::value::is_loopback;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    node::serves_clients(cx)?;
    let advertised = listeners::for_clients(cx)?;
    let Some(first) = advertised.first().filter(|_| advertised.iter().all(|it| is_loopback(&it.host))) else {
        return Ok(());
    };
    cx.report(
        Report::new(format!("the broker advertises only {}, which no other machine can reach", first.host))
            .at(ADVERTISED_LISTENERS)
            .at(LISTENERS)
            .help(
                "A remote client or broker is sent on to its own machine after the first request. Advertise a \
                 name that they can resolve.",
            ),
    )
}
