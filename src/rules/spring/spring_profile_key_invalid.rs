//! A `spring.profiles` key where Boot 2.4 and later refuse it.

use crate::model::RemarkKind;
use crate::rules::prelude::*;

const ON_PROFILE: &str = "spring.config.activate.on-profile";

pub fn check(cx: &Context) -> Check {
    let since = |release| cx.version(Product::SpringBoot).since(release);
    cx.each(&cx.component.remarks, |remark| match remark.kind {
        RemarkKind::LegacyProfileKey if since("3.0") => cx.report(
            Report::new("Spring Boot 3.0 and later refuse `spring.profiles` as a document's condition")
                .on(&remark.about)
                .help("The application fails to start.")
                .rename(&remark.about, ON_PROFILE),
        ),
        RemarkKind::ActivationInProfile if since("2.4.2") => cx.report(
            Report::new(format!("a profile's own file or document may not set `{}`", remark.about.key))
                .on(&remark.about)
                .help(
                    "The application fails to start. Set it in the base document; to make one profile bring \
                     others, list them there under `spring.profiles.group`.",
                ),
        ),
        _ => Ok(()),
    })
}
