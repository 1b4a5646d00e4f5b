//! A ledger needs more bookies than the cluster has.

use super::ledger::Quorum;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    // Every broker has an ensemble, which is no reason to ask each user for the count.
    let bookies = i64::from(*cx.fact(facts::BOOKIES).map_err(|_| Silent::NotApplicable)?);
    let quorum = Quorum::of(cx)?;
    let needed = quorum.bookies_needed(cx)?;
    // With none of its own, a deployment uses bookies that are run elsewhere.
    if needed <= bookies || bookies == 0 {
        return Ok(());
    }
    let report = Report::new(format!("a ledger needs {needed} bookies, but the cluster has {bookies}"))
        .help("No ledger can be created, so no topic takes a write. Add bookies, or use fewer.");
    cx.report(quorum.advise(quorum.map(|count| count.min(bookies)), report))
}
