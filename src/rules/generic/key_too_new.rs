//! A key that only later releases read.

use super::library_key::{self, Fault};
use super::names::{is_catalogued, keys_of_other_releases};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if let Some(library) = cx.library() {
        return library_key::check(cx, library, Fault::TooNew);
    }
    // A topic refuses the key, which is another rule's finding.
    if cx.kind() == Kind::KafkaTopic {
        return Ok(());
    }
    cx.each(keys_of_other_releases(cx), |(assignment, info)| {
        let product = cx.kind().product_of(info.name());
        let version = cx.version(product);
        let first = info.eras().iter().find(|era| !era.unread && !version.reaches(era.since));
        let since = first.filter(|_| is_catalogued(cx)).ok_or(Silent::NotApplicable)?.since;
        cx.report(
            Report::new(format!(
                "{} needs {product} {since}, and does nothing on {}",
                info.name(),
                version.line()
            ))
            .on(assignment)
            .help(format!("The line is ignored until the upgrade to {since}, and then takes effect.")),
        )
    })
}
