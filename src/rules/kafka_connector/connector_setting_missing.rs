//! A key that the connector requires is not set.

use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let keys = cx.kind().tables().iter().flat_map(|table| table.keys());
    let unset = keys.filter(|info| info.eras().iter().any(|era| era.required) && !cx.has(info.name()));
    cx.each(unset, |info| {
        // Defaults that we cannot see are no reason to ask for them.
        if !cx.era(info.name()).is_some_and(|era| era.required) || cx.text(info.name()) != Ok(None) {
            return Ok(());
        }
        cx.report(
            Report::new(format!("{} is not set, and the connector requires it", info.name()))
                .about(info.name())
                .help("Connect refuses the connector.")
                .level(cx.level_of_absence()),
        )
    })
}
