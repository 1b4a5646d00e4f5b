//! The poll budget: one poll's records must be processed within the poll interval.

use crate::knowledge::keys::consumer::{MAX_POLL_INTERVAL_MS, MAX_POLL_RECORDS};
use crate::rules::prelude::*;

pub const EVICTION: &str = "The consumer is then thrown out of its group, its commit fails, \
    and the same records come back to overrun again.";

pub struct Budget {
    pub records: i64,
    pub interval: Duration,
}

impl Budget {
    pub fn read(consumer: &Reader) -> Result<Self, Silent> {
        Ok(Self { records: consumer.get(MAX_POLL_RECORDS)?, interval: consumer.get(MAX_POLL_INTERVAL_MS)? })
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

    /// Advises values that leave half the interval spare: fewer records, and a longer interval only if one is too many.
    pub fn advise(&self, report: Report, record_time: Duration) -> Report {
        let report = report.at(MAX_POLL_RECORDS).at(MAX_POLL_INTERVAL_MS);
        match self.interval / 2 / record_time {
            0 => report.set(MAX_POLL_RECORDS, 1).set(MAX_POLL_INTERVAL_MS, record_time * 2),
            records => report.set(MAX_POLL_RECORDS, records),
        }
    }
}
