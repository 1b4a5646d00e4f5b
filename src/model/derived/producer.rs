//! A Kafka producer's derived values: idempotence, what it implies, and the delivery timeout.

use super::Derived;
use crate::knowledge::keys::producer::*;
use crate::knowledge::{Duration, Product, Version};
use crate::model::{Reader, Silent};

/// The most requests in flight that a broker can keep in order for an idempotent producer.
pub const MAX_IDEMPOTENT_IN_FLIGHT: i64 = 5;

pub(super) fn derive(producer: &Reader, key: &str) -> Derived {
    let implied = |until, value: &str| -> Derived {
        let applies = producer.version(Product::Kafka).before(until) && producer.get(ENABLE_IDEMPOTENCE)?;
        Ok(applies.then(|| value.to_owned()))
    };
    match key {
        _ if key == ENABLE_IDEMPOTENCE.name => Ok(idempotence(producer)?.map(|on| on.to_string())),
        _ if key == ACKS.name => implied("3.0", "all"),
        _ if key == RETRIES.name => implied("2.1", &i32::MAX.to_string()),
        _ if key == MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION.name => implied("1.0", "1"),
        _ if key == DELIVERY_TIMEOUT_MS.name => raised_delivery_timeout(producer),
        _ => Ok(None),
    }
}

/// 3.0.0 and 3.1.0 declare a default of true, which has no effect.
pub fn idempotent_by_default(version: Version) -> bool {
    version.since("3.0.1") && !version.within("3.1.0", "3.1.0")
}

pub fn waits_for_all(acks: &str) -> bool {
    matches!(acks, "all" | "-1")
}

/// The time that one attempt may take, which the delivery timeout has to cover.
pub fn one_attempt(producer: &Reader) -> Result<Duration, Silent> {
    let sum = producer.get(LINGER_MS)? + producer.get(REQUEST_TIMEOUT_MS)?;
    Ok(sum.min(Duration::millis(i32::MAX.into())))
}

fn idempotence(producer: &Reader) -> Result<Option<bool>, Silent> {
    let version = producer.version(Product::Kafka);
    if !idempotent_by_default(version) {
        let on = producer.is_set(TRANSACTIONAL_ID);
        return Ok((on != version.since("3.0")).then_some(on));
    }
    let too_many = || Ok(producer.get(MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION)? > MAX_IDEMPOTENT_IN_FLIGHT);
    let given_up = !waits_for_all(&producer.get(ACKS)?)
        || producer.get(RETRIES)? == 0
        || (version.before("4.0") && too_many()?);
    Ok(given_up.then_some(false))
}

fn raised_delivery_timeout(producer: &Reader) -> Derived {
    let era = producer.era(DELIVERY_TIMEOUT_MS.name);
    let Some(default) = era.and_then(|era| DELIVERY_TIMEOUT_MS.parse(era.default()?)) else {
        return Ok(None);
    };
    let attempt = one_attempt(producer)?;
    Ok((attempt > default).then(|| DELIVERY_TIMEOUT_MS.write(&attempt)))
}
