//! A key that a worker or MirrorMaker requires is not set.

use crate::model::RemarkKind;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    // The image's own test comes first, and names its variables.
    if cx.remarked(|it| matches!(it, RemarkKind::StopsImage { .. })).next().is_some() {
        return Ok(());
    }
    let keys = cx.kind().tables()[0].keys().iter().filter(|info| info.eras().iter().any(|era| era.required));
    let is_missing =
        |key: &&str| !cx.has(key) && cx.era(key).is_some_and(|era| era.required) && cx.text(key) == Ok(None);
    let missing: Vec<&str> = keys.map(|info| info.name()).filter(is_missing).collect();
    let subject = cx.kind().facts().subject;
    let message = match &missing[..] {
        [] => return Ok(()),
        [key] => format!("{key} is not set, and {subject} requires it"),
        [keys @ .., last] => {
            format!("{} and {last} are not set, and {subject} requires them", keys.join(", "))
        }
    };
    let report = missing.iter().fold(Report::new(message), |report, key| report.about(key));
    cx.report(report.help("The process exits when it starts.").level(cx.level_of_absence()))
}
