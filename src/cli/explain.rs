//! `mqlint explain`: works out what kind of thing the topic is.

use std::process::ExitCode;

use super::args::{Common, Explain};
use super::{Failure, browse, print, uses_color, width};
use crate::explain;
use crate::knowledge::Page;

const USAGE: &str = "name a rule, a setting, a file or a log message. Usage: mqlint explain <TOPIC>, \
                     or mqlint explain - < app.log";

pub fn run(common: &Common, args: &Explain) -> Result<ExitCode, Failure> {
    let Some(topic) = args.topic() else {
        return if browse::has_terminal() { browse::pick(common) } else { Err(Failure(USAGE.into())) };
    };
    if let Ok(page) = Page::find(&topic) {
        return show(&explain::rule(page));
    }
    if std::path::Path::new(&topic).exists() {
        return browse::path(common, &topic);
    }
    if let Some((kind, key)) = explain::settings().into_iter().find(|(_, key)| *key == topic) {
        return show(&explain::setting(kind, &key));
    }

    show(&explain::rule(Page::find(&topic).map_err(Failure)?))
}

fn show(markdown: &str) -> Result<ExitCode, Failure> {
    print(&explain::render(markdown, uses_color(), width()))?;
    Ok(ExitCode::SUCCESS)
}
