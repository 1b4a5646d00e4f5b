//! Turns an analysis into what people and programs read.

pub mod annotated;
mod excerpt;
mod folded;
pub mod github;
pub mod json;
pub mod markdown;
pub mod sarif;
pub mod settings;
pub mod settings_text;
pub mod short;
pub mod summary;
pub mod unread;
mod wrap;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

use anstyle::{AnsiColor, Style};

pub use self::wrap::wrap;
use crate::engine::{Analysis, Request};
use crate::fix::{self, Fix};
use crate::formats::yaml::is_kustomization;
use crate::knowledge::Level;
use crate::model::Component;
use crate::project::since::Since;
use crate::rules::{Finding, Label};
use crate::source::{Tree, relative};

/// An analysis as one user sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub analysis: &'a Analysis,
    pub request: &'a Request,
    /// What was analysed, for trying fixes on.
    pub tree: &'a dyn Tree,
    /// Paths are written relative to this folder.
    pub base: &'a Path,
    /// With `--since`, how the files compare with that revision.
    pub since: Option<&'a Since>,
    /// The summary says in full what was withheld and not checked.
    pub verbose: bool,
}

impl<'a> View<'a> {
    /// The components that the user asked about, leaving out their neighbours.
    pub fn components(&self) -> impl Iterator<Item = &'a Component> {
        self.analysis.world.components.iter().filter(|component| self.request.concerns(component))
    }

    /// The findings for a person to read.
    pub fn readable(&self) -> Cow<'a, [Finding]> {
        if self.verbose { Cow::Borrowed(&self.analysis.findings) } else { folded::findings(self.analysis) }
    }

    pub fn count(&self, level: Level) -> usize {
        self.analysis.findings.iter().filter(|finding| finding.level == level).count()
    }

    /// Each finding with its fix, if that passes its trial.
    fn with_fixes(&self, findings: Vec<&'a Finding>) -> impl Iterator<Item = (&'a Finding, Option<Fix>)> {
        let fixes = fix::tried(self.tree, self.request, &self.analysis.world, &findings);
        findings.into_iter().zip(fixes)
    }

    fn worst_first(&self) -> Vec<&'a Finding> {
        let mut findings: Vec<&Finding> = self.analysis.findings.iter().collect();
        findings.sort_by_key(|finding| Reverse(finding.level));
        findings
    }

    /// Where paths start for a code host, which knows nothing of the subfolder that mqlint ran in.
    pub fn repository(&self) -> &'a Path {
        if self.base.starts_with(&self.request.root) { &self.request.root } else { self.base }
    }
}

/// "path:line", and what the label says there.
fn line_of(label: &Label, base: &Path) -> String {
    let place = format!("{}:{}", relative(&label.span.file.path, base), label.span.start().line);
    if label.message.is_empty() { place } else { format!("{place}: {}", label.message) }
}

/// What tells a component from the others that the same lines configure: its profile, workload and overlay.
pub fn variant(component: &Component) -> impl Iterator<Item = String> {
    let profile = component.profile.iter().map(|profile| format!("profile {profile}"));
    let workload = component.workload.iter().flat_map(|it| it.files.first());
    let is_overlay = component.files.iter().any(|it| it.folder() == component.group && is_kustomization(it));
    let overlay = component.group.file_name().filter(|_| is_overlay);
    (profile.chain(workload.map(|file| format!("run by {}", file.name()))))
        .chain(overlay.map(|name| format!("overlay {}", name.display())))
}

pub fn style(level: Level) -> Style {
    let color = match level {
        Level::Error => AnsiColor::Red,
        Level::Warning => AnsiColor::Yellow,
        Level::Note => AnsiColor::Cyan,
    };
    color.on_default().bold()
}

/// "1 error", "2 errors".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The same, with a long list cut short; the JSON report has it whole.
pub fn some_of(names: impl IntoIterator<Item = impl ToString>) -> String {
    const MOST_NAMED: usize = 4;
    let mut names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    if names.len() > MOST_NAMED {
        let rest = names.split_off(MOST_NAMED - 1);
        names.push(format!("{} more", rest.len()));
    }
    listed(&names)
}
