//! The poll budget: the records that a consumer holds must be processed before its deadline.

use super::group;
use super::request_timeout_too_short::MARGIN;
use super::setup::Limit;
use crate::knowledge::Key;
use crate::knowledge::keys::broker::GROUP_MAX_SESSION_TIMEOUT_MS;
use crate::knowledge::keys::concept::REBALANCE_TIMEOUT_MS;
use crate::knowledge::keys::consumer::*;
use crate::knowledge::libraries::Deadline;
use crate::knowledge::quirks::Does;
use crate::rules::prelude::*;

pub const EVICTION: &str = "The consumer is then thrown out of its group, its commit fails, \
    and the same records come back to overrun again.";

pub const USUAL_INTERVAL: Duration = Duration::seconds(300);
pub const LONG_INTERVAL: Duration = Duration::seconds(30 * 60);
/// Timeouts are 32-bit, and the request timeout may have to be above the interval.
pub const LONGEST_INTERVAL: Duration = Duration::millis(i32::MAX as i64 - 5000);
/// An interval of up to this many times the work is headroom.
const HEADROOM: i64 = 4;

#[derive(Clone, Copy, PartialEq)]
pub struct Budget {
    pub records: i64,
    /// The value of [`key`](Self::key).
    pub interval: Duration,
    pub deadline: Deadline,
}

/// A timeout that has to move with the deadline.
pub struct Companion {
    pub key: Key<Duration>,
    pub now: Duration,
    pub then: Duration,
}

impl Budget {
    pub fn read(consumer: &Reader) -> Result<Self, Silent> {
        // SmallRye's connector polls on a thread of its own, however slow the records are.
        // Streams polls again once half of the interval has passed, however many records are left.
        if consumer.linked(Kind::QuarkusIncoming).is_some() || consumer.is_part_of_streams() {
            return Err(Silent::NotApplicable);
        }
        group::may_join(consumer)?;
        Self::under(consumer.deadline()?, consumer)
    }

    pub fn under(deadline: Deadline, consumer: &Reader) -> Result<Self, Silent> {
        let records = match deadline {
            Deadline::None => return Err(Silent::NotApplicable),
            Deadline::Poll => consumer.get(MAX_POLL_RECORDS)?,
            Deadline::Record | Deadline::Session | Deadline::Rebalance => 1,
        };
        let unread = Self { records, interval: Duration::ZERO, deadline };
        let interval = consumer.get(unread.key())?;
        // A library may take values that leave nothing to divide.
        let is_usable = records > 0 && interval > Duration::ZERO;
        is_usable.then_some(Self { interval, ..unread }).ok_or(Silent::NotApplicable)
    }

    /// The key that sets the deadline.
    pub fn key(&self) -> Key<Duration> {
        match self.deadline {
            Deadline::Session => SESSION_TIMEOUT_MS,
            Deadline::Rebalance => REBALANCE_TIMEOUT_MS,
            Deadline::Poll | Deadline::Record | Deadline::None => MAX_POLL_INTERVAL_MS,
        }
    }

    pub fn is_poll_interval(&self) -> bool {
        matches!(self.deadline, Deadline::Poll | Deadline::Record)
    }

    /// What the deadline is called.
    pub fn noun(&self) -> &'static str {
        match self.deadline {
            Deadline::Session => "session",
            Deadline::Rebalance => "rebalance timeout",
            Deadline::Poll | Deadline::Record | Deadline::None => "poll interval",
        }
    }

    /// Why the deadline binds the handler, where that is not Java's reason. It ends in a space.
    pub fn mechanism(&self) -> &'static str {
        match self.deadline {
            Deadline::Session => {
                "No heartbeat is sent while a handler runs, unless it calls heartbeat() itself. "
            }
            Deadline::Rebalance => "A rebalance waits only that long for the record in hand. ",
            Deadline::Poll | Deadline::Record | Deadline::None => "",
        }
    }

    pub fn per_record(&self) -> Duration {
        self.interval / self.records
    }

    /// "500 records at 1 s each take 500 s".
    pub fn work(&self, record_time: Duration) -> String {
        match self.records {
            1 => format!("one record takes {record_time}"),
            records => format!("{records} records at {record_time} each take {}", record_time * records),
        }
    }

    /// Whether a full poll leaves a fifth of the interval spare.
    pub fn is_sound(&self, record_time: Duration) -> bool {
        record_time * self.records * 5 <= self.interval * 4
    }

    /// Whether the interval is long, and far longer than the work needs.
    pub fn is_idle(&self, record_time: Duration) -> bool {
        self.interval > LONG_INTERVAL && record_time * self.records * HEADROOM < self.interval
    }

    /// Values that leave half the interval spare: fewer records, and a longer interval only if one is too many.
    pub fn fitted(&self, record_time: Duration) -> Self {
        match self.interval / 2 / record_time {
            0 => Self { records: 1, interval: record_time * 2, ..*self },
            records => Self { records, ..*self },
        }
    }

    /// The most that a library's consumer, or its broker, takes for the deadline.
    pub fn longest(&self, consumer: &Reader) -> Result<Duration, Silent> {
        if self.deadline == Deadline::Session {
            return Ok(Limit::read(consumer, GROUP_MAX_SESSION_TIMEOUT_MS)?.value);
        }
        let most = consumer.era(consumer.key_name(self.key())).and_then(|era| self.key().parse(era.max()?));
        Ok(most.map_or(LONGEST_INTERVAL, |most| most.min(LONGEST_INTERVAL)))
    }

    /// What else must grow in a library's consumer, for this deadline to hold.
    pub fn companions(&self, consumer: &Reader, record_time: Duration) -> Result<Vec<Companion>, Silent> {
        let mut all = Vec::new();
        if self.deadline == Deadline::Session && consumer.knows(REBALANCE_TIMEOUT_MS) {
            let rebalance = Self::under(Deadline::Rebalance, consumer)?;
            if !rebalance.is_sound(record_time) {
                all.push(Companion {
                    key: REBALANCE_TIMEOUT_MS,
                    now: rebalance.interval,
                    then: record_time * 2,
                });
            }
        }
        if consumer.does(Does::TimeOutJoin) {
            let join = group::join_key(consumer);
            let wait = if join.name == self.key().name { self.interval } else { consumer.get(join)? };
            all.extend(outlasting(consumer, wait)?);
        }
        Ok(all)
    }

    pub fn advise(&self, consumer: &Reader, report: Report, record_time: Duration) -> Report {
        let then = self.fitted(record_time);
        let report = match self.deadline {
            Deadline::Poll => report.at(MAX_POLL_RECORDS).at(self.key()).set(MAX_POLL_RECORDS, then.records),
            _ => report.at(self.key()),
        };
        let is_allowed = consumer.library().is_none()
            || consumer.aside(|it| self.longest(it)).is_ok_and(|longest| then.interval <= longest);
        if then.interval == self.interval || !is_allowed {
            return report;
        }
        let companions = consumer.aside(|it| then.companions(it, record_time)).unwrap_or_default();
        companions
            .iter()
            .fold(report.set(self.key(), then.interval), |report, it| report.set(it.key, it.then))
    }
}

/// The changes after which a library's request outlasts `wait`, and its connection outlasts the request.
pub fn outlasting(consumer: &Reader, wait: Duration) -> Result<Vec<Companion>, Silent> {
    let (now, then) = (consumer.get(REQUEST_TIMEOUT_MS)?, wait + MARGIN);
    if now > wait {
        return Ok(Vec::new());
    }
    let idle =
        consumer.optional(CONNECTIONS_MAX_IDLE_MS)?.filter(|&idle| idle > Duration::ZERO && idle <= then);
    let idle = idle.map(|now| Companion { key: CONNECTIONS_MAX_IDLE_MS, now, then: then + MARGIN });
    Ok([Companion { key: REQUEST_TIMEOUT_MS, now, then }].into_iter().chain(idle).collect())
}
