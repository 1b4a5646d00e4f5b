//! What Kafka's `KafkaConfig` works out for a broker's unset keys.

use super::Derived;
use crate::knowledge::keys::broker::*;
use crate::knowledge::{Duration, Key, Product};
use crate::model::{Reader, Silent};

/// Keys in milliseconds, each with the keys that stand in for it, strongest first.
pub const DURATION_FALLBACKS: [(Key<Duration>, &[Key<Duration>]); 3] = [
    (LOG_RETENTION_MS, &[LOG_RETENTION_MINUTES, LOG_RETENTION_HOURS]),
    (LOG_ROLL_MS, &[LOG_ROLL_HOURS]),
    (LOG_ROLL_JITTER_MS, &[LOG_ROLL_JITTER_HOURS]),
];

pub(super) fn derive(broker: &Reader, key: &str) -> Derived {
    if let Some((finest, coarser)) = DURATION_FALLBACKS.iter().find(|(finest, _)| finest.name == key) {
        let source = coarser.iter().find(|key| broker.is_set(**key)).unwrap_or(&coarser[coarser.len() - 1]);
        return Ok(Some(finest.write(&broker.get(*source)?.max(Duration::millis(-1)))));
    }
    let since = |first| broker.version(Product::Kafka).since(first);
    match key {
        _ if key == LOG_DIRS.name => broker.text(LOG_DIR.name),
        _ if key == LOG_FLUSH_INTERVAL_MS.name => broker.text(LOG_FLUSH_SCHEDULER_INTERVAL_MS.name),
        _ if key == NODE_ID.name && broker.is_set(BROKER_ID) && since("2.8") => broker.text(BROKER_ID.name),
        _ if key == BROKER_ID.name && broker.is_set(NODE_ID) && since("2.8") => broker.text(NODE_ID.name),
        _ if key == LISTENERS.name && !since("3.0") => {
            Ok(Some(plaintext(&broker.get(HOST_NAME)?, broker.get(PORT)?)))
        }
        _ if key == ADVERTISED_LISTENERS.name => advertised(broker).map(Some),
        _ if key == INTER_BROKER_LISTENER_NAME.name => {
            Ok(Some(broker.get(SECURITY_INTER_BROKER_PROTOCOL)?.to_uppercase()))
        }
        _ if key == LISTENER_SECURITY_PROTOCOL_MAP.name && since("3.1") => protocol_map(broker),
        _ => Ok(None),
    }
}

fn plaintext(host: &str, port: i64) -> String {
    format!("PLAINTEXT://{host}:{port}")
}

fn name(listener: &str) -> String {
    listener.rsplit_once("://").map_or(listener, |(name, _)| name).to_uppercase()
}

/// `controller.listener.names`. Kafka compares them as written: in their own case, and untrimmed before 4.2.
pub fn controller_names(broker: &Reader) -> Result<Vec<String>, Silent> {
    if !broker.is_set(CONTROLLER_LISTENER_NAMES) || broker.era(CONTROLLER_LISTENER_NAMES.name).is_none() {
        return Ok(Vec::new());
    }
    let names = broker.text(CONTROLLER_LISTENER_NAMES.name)?.unwrap_or_default();
    Ok(names.split(',').filter(|name| !name.is_empty()).map(String::from).collect())
}

/// What the broker role advertises. A controller's own address is worked out apart from this.
fn advertised(broker: &Reader) -> Result<String, Silent> {
    let (host, port) = (broker.optional(ADVERTISED_HOST_NAME)?, broker.optional(ADVERTISED_PORT)?);
    if host.is_some() || port.is_some() {
        let host = host.map_or_else(|| broker.get(HOST_NAME), Ok)?;
        return Ok(plaintext(&host, port.map_or_else(|| broker.get(PORT), Ok)?));
    }
    let controllers: std::collections::HashSet<_> =
        broker.quietly(|| controller_names(broker))?.into_iter().collect();
    let mut listeners = broker.get(LISTENERS)?;
    listeners.retain(|listener| !controllers.contains(&name(listener)));
    Ok(listeners.join(","))
}

/// Under KRaft the controller listeners count as PLAINTEXT, unless any listener is named for SSL or SASL.
fn protocol_map(broker: &Reader) -> Derived {
    broker.quietly(|| {
        let mut controllers = controller_names(broker)?;
        controllers.retain(|name| name != "PLAINTEXT");
        if controllers.is_empty() || (broker.is_set(ZOOKEEPER_CONNECT) && !broker.is_set(PROCESS_ROLES)) {
            return Ok(None);
        }
        let secure = |name: &str| matches!(name, "SSL" | "SASL_SSL" | "SASL_PLAINTEXT");
        if controllers.iter().any(|name| secure(name))
            || broker.get(LISTENERS)?.iter().any(|listener| secure(&name(listener)))
        {
            return Ok(None);
        }
        let default = broker.era(LISTENER_SECURITY_PROTOCOL_MAP.name).and_then(|era| era.default());
        Ok(default.map(|default| format!("{default},{}:PLAINTEXT", controllers.join(":PLAINTEXT,"))))
    })
}
