//! The replication factors that a broker's config decides, and the in-sync minimums that go with them.

use super::node;
use crate::knowledge::Key;
use crate::knowledge::keys::broker::*;
use crate::rules::prelude::*;

/// Enough to lose one broker and still have two copies.
pub const USUAL_FACTOR: i64 = 3;

/// Topics that take their replication factor from one key.
#[derive(Clone, Copy)]
pub struct Topics {
    pub name: &'static str,
    pub factor: Key<i64>,
    pub min_isr: Key<i64>,
}

pub const NEW_TOPICS: Topics =
    Topics { name: "new topics", factor: DEFAULT_REPLICATION_FACTOR, min_isr: MIN_INSYNC_REPLICAS };
pub const OFFSETS: Topics = Topics {
    name: "consumer offsets",
    factor: OFFSETS_TOPIC_REPLICATION_FACTOR,
    min_isr: MIN_INSYNC_REPLICAS,
};
pub const TRANSACTIONS: Topics = Topics {
    name: "transaction state",
    factor: TRANSACTION_STATE_LOG_REPLICATION_FACTOR,
    min_isr: TRANSACTION_STATE_LOG_MIN_ISR,
};
pub const ALL: [Topics; 3] = [NEW_TOPICS, OFFSETS, TRANSACTIONS];

pub fn is_written(broker: &Reader, key: Key<i64>) -> bool {
    broker.component.winner(key.name).is_some_and(|assignment| !assignment.is_builtin())
}

/// Whether this is the only broker. Where they cannot be counted, a single pod that wants one copy of the offsets is.
pub fn is_lone(broker: &Reader) -> bool {
    match &broker.component.facts().brokers {
        Some(count) => count.value <= 1,
        None => {
            broker.component.replicas == Some(1) && broker.quietly(|| broker.get(OFFSETS.factor)) == Ok(1)
        }
    }
}

/// The topics whose factor is known and passes `test`. Only those factors join the finding.
pub fn matching(broker: &Reader, test: impl Fn(Topics, i64) -> bool) -> Result<Vec<(Topics, i64)>, Silent> {
    let passes =
        |topics: &Topics| broker.quietly(|| broker.get(topics.factor)).is_ok_and(|it| test(*topics, it));
    ALL.into_iter().filter(passes).map(|topics| Ok((topics, broker.get(topics.factor)?))).collect()
}

/// Topics are usually created with a factor of their own, so an unset default of 1 proves nothing.
pub fn known_factor(broker: &Reader, topics: Topics) -> Result<i64, Silent> {
    if topics.name == NEW_TOPICS.name && !broker.is_set(topics.factor) {
        return Err(Silent::NotApplicable);
    }
    broker.get(topics.factor)
}

/// Reports, once for each in-sync minimum, the first topics whose minimum and factor `judge` finds fault with.
pub fn each_minimum(cx: &Context, judge: impl Fn(Topics, i64, i64) -> Option<Report>) -> Check {
    node::serves_clients(cx)?;
    let mut reported = None;
    cx.each(ALL, |topics| {
        if reported == Some(topics.min_isr.name) {
            return Ok(());
        }
        let Some(report) = judge(topics, cx.get(topics.min_isr)?, known_factor(cx, topics)?) else {
            return Ok(());
        };
        reported = Some(topics.min_isr.name);
        cx.report(report.at(topics.min_isr).at(topics.factor))
    })
}

/// "a, b and c".
pub fn names(found: &[(Topics, i64)]) -> String {
    match found.iter().map(|(topics, _)| topics.name).collect::<Vec<_>>().split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        other => other.map_or("", |(only, _)| only).to_owned(),
    }
}
