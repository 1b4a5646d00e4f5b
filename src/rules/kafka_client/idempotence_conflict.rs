//! Idempotence is required, and another setting rules it out.

use super::idempotence::{Obstacle, most_in_flight};
use crate::knowledge::keys::producer::*;
use crate::rules::prelude::*;

const REFUSAL: &str = "The client refuses to build this producer.";

pub fn check(cx: &Context) -> Check {
    cx.attempt(|| transactions_without_it(cx));
    cx.each(Obstacle::ALL, |obstacle| {
        if !obstacle.is_present(cx)? {
            return Ok(());
        }
        let Some(cause) = obstacle.refused_for(cx)? else { return Ok(()) };
        let (key, most) = (obstacle.key(), most_in_flight(cx));
        let value = cx.text(key)?.unwrap_or_default();
        let needs = |what: &str| {
            Report::new(format!("{key} is {value}, but {cause} needs {what}"))
                .about(ENABLE_IDEMPOTENCE.name)
                .help(REFUSAL)
        };
        cx.report(match obstacle {
            Obstacle::Acks => needs("acks=all").at(ACKS).set(ACKS, "all".to_owned()),
            Obstacle::Retries => needs("retries").at(RETRIES).set(RETRIES, i32::MAX.into()),
            Obstacle::InFlight => needs(&format!("at most {most}"))
                .at(MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION)
                .set(MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, most),
        })
    })
}

fn transactions_without_it(cx: &Context) -> Check {
    if !cx.is_set(TRANSACTIONAL_ID) || !cx.is_set(ENABLE_IDEMPOTENCE) || cx.get(ENABLE_IDEMPOTENCE)? {
        return Ok(());
    }
    cx.report(
        Report::new("enable.idempotence is false, but a transactional.id needs it")
            .at(ENABLE_IDEMPOTENCE)
            .about(TRANSACTIONAL_ID.name)
            .help(REFUSAL)
            .set(ENABLE_IDEMPOTENCE, true),
    )
}
