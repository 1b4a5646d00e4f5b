//! Batched transaction writes are on, with a limit below the least that the broker takes.

use super::start;
use crate::knowledge::Key;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

/// Each switch, with its limits on records, bytes and delay.
const LOGS: [(Key<bool>, [&str; 3]); 2] = [
    (
        TRANSACTION_LOG_BATCHED_WRITE_ENABLED,
        [
            TRANSACTION_LOG_BATCHED_WRITE_MAX_RECORDS.name,
            TRANSACTION_LOG_BATCHED_WRITE_MAX_SIZE.name,
            TRANSACTION_LOG_BATCHED_WRITE_MAX_DELAY_IN_MILLIS.name,
        ],
    ),
    (
        TRANSACTION_PENDING_ACK_BATCHED_WRITE_ENABLED,
        [
            TRANSACTION_PENDING_ACK_BATCHED_WRITE_MAX_RECORDS.name,
            TRANSACTION_PENDING_ACK_BATCHED_WRITE_MAX_SIZE.name,
            TRANSACTION_PENDING_ACK_BATCHED_WRITE_MAX_DELAY_IN_MILLIS.name,
        ],
    ),
];
const LEAST: [i64; 3] = [10, 128 << 10, 1];

pub fn check(cx: &Context) -> Check {
    let limits =
        LOGS.iter().flat_map(|&(switch, names)| names.into_iter().zip(LEAST).map(move |it| (switch, it)));
    cx.each(limits, |(switch, (name, least))| {
        let key = Key::<i64>::new(name, 1);
        if !cx.get(switch)? || cx.get(key)? >= least || cx.version(Product::Pulsar).before("3.0") {
            return Ok(());
        }
        cx.report(
            Report::new(format!(
                "{name} is {}, but must be at least {least} while batching is on",
                cx.get(key)?
            ))
            .at(key)
            .help(start::EXITS)
            .set(key, least),
        )
    })
}
