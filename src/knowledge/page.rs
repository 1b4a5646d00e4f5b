//! A rule's page: its default level, its reference text and its examples.

use std::collections::BTreeMap;
use std::fmt;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Note,
    Warning,
    Error,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// The start of the id of each rule that a `[[require]]` makes.
pub const HOUSE: &str = "house/";

#[derive(Debug)]
pub struct Page {
    pub id: &'static str,
    /// `None` for a rule that is off until the user gives it a level.
    pub level: Option<Level>,
    pub summary: &'static str,
    /// The rule is about surviving faults, so it is withheld in development.
    pub production_only: bool,
    pub safe_fix: Option<SafeFix>,
    pub absorbs: Option<Absorbs>,
    /// Markdown, without the front matter.
    pub body: &'static str,
}

/// The findings of other rules that follow from this rule's, and are reported as a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absorbs {
    /// The rule finds a misread value, which another rule may refuse.
    ErrorsOnItsValue,
    /// The rule finds a line that never takes effect. It absorbs the errors and warnings, in the same
    /// component, about the key that its fix renames the line to.
    FindingsOnItsKey,
}

/// The one kind of change by which a rule's fix leaves behaviour as it is.
#[derive(Clone, Copy, Debug)]
pub struct SafeFix {
    pub change: Change,
    /// That is true only of some releases, so the version must not be a guess.
    pub needs_version: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Remove,
    Rename,
}

pub mod pages {
    use super::{Absorbs, Change, Level, Page, SafeFix};

    include!(concat!(env!("OUT_DIR"), "/pages.rs"));
}

impl Page {
    pub fn is_house_rule(&self) -> bool {
        self.id.starts_with(HOUSE)
    }

    /// The text before the first heading.
    pub fn opening(&self) -> &'static str {
        self.body.split("\n## ").next().unwrap_or_default()
    }

    pub fn section(&self, heading: &str) -> Option<&'static str> {
        self.body.split("\n## ").skip(1).find_map(|section| section.strip_prefix(heading))
    }

    /// The fixed words of each line that a victim sees.
    pub fn log_lines(&self) -> impl Iterator<Item = &'static str> {
        let blocks = self.body.split("```log\n").skip(1).filter_map(|rest| rest.split("```").next());
        blocks.flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty())
    }

    /// The files under a heading: each is a line with its name in backticks, then a fenced block.
    #[cfg_attr(not(test), allow(dead_code, reason = "for tests and the fuzz targets"))]
    pub fn example(&self, heading: &str) -> BTreeMap<String, String> {
        let parts: Vec<&str> = self.section(heading).unwrap_or_default().split("```").collect();
        let file = |pair: &[&str]| {
            let (name, (language, text)) = (pair[0].rsplit('`').nth(1)?, pair[1].split_once('\n')?);
            Some((
                name.to_owned(),
                text.replace('\n', if language.ends_with(" crlf") { "\r\n" } else { "\n" }),
            ))
        };
        parts.chunks_exact(2).filter_map(file).collect()
    }

    /// The page of a rule id, or a message with the nearest id.
    pub fn find(id: &str) -> Result<&'static Page, String> {
        let ids = pages::ALL.iter().map(|page| page.id);
        let unknown = || format!("unknown rule `{id}`{}", crate::spelling::did_you_mean(id, ids));
        pages::ALL.iter().copied().find(|page| page.id == id).ok_or_else(unknown)
    }
}
