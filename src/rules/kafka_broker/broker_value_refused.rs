//! A value that fits its key's declared type and range, and that the broker refuses all the same.

use std::collections::HashSet;

use super::listeners::{PROTOCOLS, awaits_a_script, map_entries};
use super::node::{refusal, since};
use crate::knowledge::keys::broker::*;
use crate::knowledge::{Key, Value};
use crate::model::derived::broker::DURATION_FALLBACKS;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (retention, coarser) = DURATION_FALLBACKS[0];
    if let Some(&key) = std::iter::once(&retention).chain(coarser).find(|key| cx.is_set(**key)) {
        require(cx, key, "above 0, or -1 to keep records for ever", |time| *time != Duration::ZERO);
    }
    require(cx, LOG_ROLL_MS, "at least 1", |time| *time > Duration::ZERO);
    require(cx, LOG_ROLL_JITTER_MS, "at least 0", |time| *time >= Duration::ZERO);
    require(cx, LOG_CLEANER_THREADS, "at least 1", |threads| *threads != 0);
    require(cx, if cx.is_set(LOG_DIRS) { LOG_DIRS } else { LOG_DIR }, "a directory", |dirs| !dirs.is_empty());
    require(cx, OFFSETS_COMMIT_REQUIRED_ACKS, "at least -1", |acks| *acks >= -1);
    require(cx, SHARE_COORDINATOR_SNAPSHOT_UPDATE_RECORDS_PER_SNAPSHOT, "at most 500", |records| {
        *records <= 500 || !since(cx, "4.0")
    });
    require(cx, PROCESS_ROLES, "a list without repeats", |roles| {
        roles.iter().collect::<HashSet<_>>().len() == roles.len() || since(cx, "4.2")
    });
    for key in [OFFSETS_TOPIC_COMPRESSION_CODEC, SHARE_COORDINATOR_STATE_TOPIC_COMPRESSION_CODEC] {
        require(cx, key, "a codec's number, from 0 to 4", |codec| (0..=4).contains(codec));
    }
    require(cx, COMPRESSION_TYPE, "one of producer, uncompressed, gzip, snappy, lz4, zstd", |name| {
        let codecs = ["producer", "uncompressed", "gzip", "snappy", "lz4", "zstd"];
        codecs.iter().any(|codec| codec.eq_ignore_ascii_case(name))
    });
    require(cx, SECURITY_INTER_BROKER_PROTOCOL, &format!("one of {}", PROTOCOLS.join(", ")), |name| {
        PROTOCOLS.iter().any(|protocol| protocol.eq_ignore_ascii_case(name))
    });
    require(cx, MAX_CONNECTIONS_PER_IP_OVERRIDES, "a list of host:count", |overrides| {
        map_entries(overrides).all(|entry| is_override(cx, entry))
    });
    let lists = [LISTENERS, ADVERTISED_LISTENERS, CONTROLLER_LISTENER_NAMES, LOG_DIRS, LOG_DIR];
    for key in lists.into_iter().filter(|key| cx.is_set(*key)) {
        require(cx, Key::<String>::new(key.name, 1), "a list with no empty item", |list| {
            !list.split(',').any(str::is_empty) || !since(cx, "4.2")
        });
    }
    Ok(())
}

fn is_override(cx: &Context, entry: &str) -> bool {
    let in_host = |letter: char| letter.is_ascii_alphanumeric() || "-%._:".contains(letter);
    entry.rsplit_once(':').is_some_and(|(host, count)| {
        count.trim().parse::<i32>().is_ok() && (host.trim().chars().all(in_host) || !since(cx, "2.1"))
    })
}

fn require<T: Value>(cx: &Context, key: Key<T>, wanted: &str, holds: impl FnOnce(&T) -> bool) {
    cx.attempt(|| {
        if !cx.is_set(key) {
            return Ok(());
        }
        let value = cx.get(key)?;
        let text = key.write(&value);
        if holds(&value) || awaits_a_script(&text) {
            return Ok(());
        }
        let shown = if text.is_empty() { "blank".to_owned() } else { format!("`{text}`") };
        cx.report(refusal(format!("{} is {shown}, but must be {wanted}", key.name), "").at(key))
    });
}
