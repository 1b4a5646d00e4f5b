//! Authorization is on while authentication is off.

use super::start;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if !cx.get(AUTHORIZATION_ENABLED)? || cx.get(AUTHENTICATION_ENABLED)? {
        return Ok(());
    }
    cx.report(
        Report::new("authorization is on, but authentication is off")
            .at(AUTHENTICATION_ENABLED)
            .at(AUTHORIZATION_ENABLED)
            .help(format!(
                "{} Set `{}` and name a provider, or turn authorization off.",
                start::EXITS,
                cx.spell(AUTHENTICATION_ENABLED, &true)
            )),
    )
}
