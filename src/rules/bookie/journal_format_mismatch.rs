//! Only one of the journal's and the index files' formats stores the explicit last-add-confirmed mark.

use crate::knowledge::keys::bookie::{FILE_INFO_FORMAT_VERSION_TO_WRITE, JOURNAL_FORMAT_VERSION_TO_WRITE};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let (journal, index) =
        (cx.get(JOURNAL_FORMAT_VERSION_TO_WRITE)?, cx.get(FILE_INFO_FORMAT_VERSION_TO_WRITE)?);
    if (journal >= 6) == (index >= 1) {
        return Ok(());
    }
    let report = Report::new(format!("journal format {journal} does not go with file info format {index}"))
        .at(JOURNAL_FORMAT_VERSION_TO_WRITE)
        .at(FILE_INFO_FORMAT_VERSION_TO_WRITE)
        .help("The bookie refuses to start: the pair must be 6 and 1, or both older.");
    cx.report(match cx.is_set(JOURNAL_FORMAT_VERSION_TO_WRITE) {
        true => report.set(FILE_INFO_FORMAT_VERSION_TO_WRITE, i64::from(journal >= 6)),
        false => report.set(JOURNAL_FORMAT_VERSION_TO_WRITE, 5),
    })
}
