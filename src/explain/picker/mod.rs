//! `mqlint explain` with no topic: a fuzzy list of this folder's findings, then every rule and setting.

mod finding;
mod knob;
mod prompt;
mod verdict;

use std::io::Write;

use self::prompt::Choice;
use crate::explain;
use crate::knowledge::{Page, pages};
use crate::model::Kind;
use crate::report::{View, summary};
use crate::rules::Finding;
use crate::source::relative;

pub struct Screen {
    pub colour: bool,
    pub width: usize,
    /// Whether findings that are only notes are shown.
    pub notes: bool,
}

/// Why the picker ended before the user left it.
pub enum Stop {
    /// Ctrl-C.
    Interrupted,
    Failed(String),
}

enum Topic<'a> {
    Finding(&'a Finding),
    Rule(&'static Page),
    Setting(Kind, String),
}

impl Screen {
    fn show(&self, text: &str) -> Result<(), Stop> {
        let mut out = anstream::stdout().lock();
        let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
        written.map_err(|error| Stop::Failed(format!("cannot write to the terminal: {error}")))
    }

    fn page(&self, markdown: &str) -> Result<(), Stop> {
        self.show(&format!("\n{}\n\n", explain::render(markdown, self.colour, self.width).trim_end()))
    }

    /// Shows a page, and waits under it, since the list would push it off the screen.
    fn read(&self, markdown: &str) -> Result<(), Stop> {
        self.page(markdown)?;
        self.menu(&["Back".to_owned()], 0).map(drop)
    }
}

/// The findings come first, the gravest at the top.
fn topics(view: View<'_>) -> Vec<Topic<'_>> {
    let mut findings: Vec<&Finding> = view.analysis.findings.iter().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.level));
    let rules = pages::ALL.iter().copied().map(Topic::Rule);
    let settings = explain::settings().into_iter().map(|(kind, key)| Topic::Setting(kind, key));
    findings.into_iter().map(Topic::Finding).chain(rules).chain(settings).collect()
}

fn choice(view: View, topic: &Topic) -> Choice {
    let (tag, name, detail) = match topic {
        Topic::Finding(it) => {
            let (path, at) = (relative(&it.primary.span.file.path, view.base), it.primary.span.start());
            (it.level.to_string(), it.rule.id, format!("{path}:{} · {}", at.line, it.message))
        }
        Topic::Rule(page) => ("rule".to_owned(), page.id, page.summary.to_owned()),
        Topic::Setting(kind, key) => ("setting".to_owned(), key.as_str(), kind.to_string()),
    };
    let first = matches!(topic, Topic::Finding(_));
    Choice { name: name.to_owned(), line: format!("{tag:7} {name} · {detail}"), first }
}

pub fn run(screen: &Screen, view: View) -> Result<(), Stop> {
    // A prompt that is cut short leaves the cursor on its last line, where the shell would write over it.
    browse(screen, view).inspect_err(|_| _ = screen.show("\n"))
}

fn browse(screen: &Screen, view: View) -> Result<(), Stop> {
    let topics = topics(view);
    let choices: Vec<Choice> = topics.iter().map(|topic| choice(view, topic)).collect();
    screen.show(&(summary::lines(view).join("\n") + "\n"))?;
    while let Some(chosen) = screen.search("Explain:", &choices)? {
        match &topics[chosen] {
            Topic::Finding(it) => finding::open(screen, view, it)?,
            Topic::Rule(page) => screen.read(&explain::rule(page))?,
            Topic::Setting(kind, key) => screen.read(&explain::setting(*kind, key))?,
        }
    }
    Ok(())
}
