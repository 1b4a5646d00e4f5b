//! JSON files that hold connectors, as Connect's REST API takes them.

use std::path::Path;

use super::summary::{Candidate, Format, Skipped, Summary};
use crate::model::Kind;
use crate::source::{Text, has_extension};
use crate::syntax::{json, template};

pub const FORMAT: Format = Format { wants, summarise };

fn wants(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    has_extension(Path::new(template::inner_name(&name)), &["json"])
}

fn summarise(candidate: &Candidate) -> Option<Summary> {
    let file = candidate.file;
    if !wants(&file.path)
        || !file.contains("\"connector.class\"")
        || !candidate.forced().is_none_or(Kind::is_connector)
    {
        return None;
    }
    Some(match json::parse(&Text::whole(file)) {
        Ok(root) => Summary::Json(root?),
        Err(error) if error.past_limit => Summary::Unreadable(error.message),
        Err(error) => Summary::Skipped(Skipped::unparsed(&error)),
    })
}
