//! A bundle split algorithm is unknown, or the default one is not among those supported.

use super::start;
use crate::knowledge::keys::pulsar::*;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let key = SUPPORTED_NAMESPACE_BUNDLE_SPLIT_ALGORITHMS;
    let supported = cx.get(key)?;
    // Each release supports by default all that it has.
    let available =
        cx.era(key.name).and_then(|era| key.parse(era.default()?)).ok_or(Silent::NotApplicable)?;
    let report = if let Some(unknown) = supported.iter().find(|it| !available.contains(it)) {
        Report::new(format!("this release has no bundle split algorithm {unknown}")).at(key)
    } else {
        let default = cx.get(DEFAULT_NAMESPACE_BUNDLE_SPLIT_ALGORITHM)?;
        if supported.contains(&default) {
            return Ok(());
        }
        let report =
            Report::new(format!("the default bundle split algorithm {default} is not among those supported"));
        report.at(DEFAULT_NAMESPACE_BUNDLE_SPLIT_ALGORITHM).at(key)
    };
    cx.report(report.help(format!("{} Both keys take names from: {}.", start::EXITS, available.join(", "))))
}
