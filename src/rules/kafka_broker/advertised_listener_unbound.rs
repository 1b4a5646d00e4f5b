//! A listener is advertised, and nothing listens under its name.

use super::listeners::{self, Names};
use super::node::{self, refusal};
use crate::knowledge::keys::broker::{ADVERTISED_LISTENERS, LISTENERS};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    node::serves_clients(cx)?;
    let (unbound, bound) = (unbound(cx)?, listeners::names(cx, LISTENERS)?);
    if unbound.is_empty() {
        return Ok(());
    }
    let message = format!(
        "{} is advertised, but listeners has only {}",
        listeners::list(&unbound),
        listeners::list(&bound)
    );
    let remedy = "Add a listener of that name to listeners, or use the same names in both keys.";
    cx.report(refusal(message, remedy).at(ADVERTISED_LISTENERS))
}

pub fn unbound(broker: &Reader) -> Result<Names, Silent> {
    let (advertised, bound) = (listeners::for_clients(broker)?, listeners::names(broker, LISTENERS)?);
    Ok(advertised.into_iter().map(|listener| listener.name).filter(|name| !bound.contains(name)).collect())
}
