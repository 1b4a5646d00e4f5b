//! A ledger needs every bookie that the cluster has.

use super::ledger::Quorum;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let bookies = i64::from(*cx.fact(facts::BOOKIES).map_err(|_| Silent::NotApplicable)?);
    let quorum = Quorum::of(cx)?;
    // A single copy is the graver fault, and has its own rule.
    if quorum.bookies_needed(cx)? != bookies || quorum.ack == 1 || !quorum.is_ordered() {
        return Ok(());
    }
    let report = Report::new(format!("a ledger needs all {bookies} bookies, so none can be spared"));
    let outcome = "While one is down, restarting or read-only, no ledger can be created and writes stop.";
    cx.report(if bookies > 2 {
        let report = report.help(format!("{outcome} Add a bookie, or use fewer."));
        quorum.advise(quorum.map(|count| count.min(bookies - 1)), report)
    } else {
        report.at(MANAGED_LEDGER_DEFAULT_ENSEMBLE_SIZE).help(format!("{outcome} Add a bookie."))
    })
}
