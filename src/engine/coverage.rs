//! Lists the files that seem to hold settings and gave none.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Request;
use super::user_config::UserConfig;
use crate::coverage::{self, Form, Reason, Sighting};
use crate::formats::summary::Skipped;
use crate::knowledge::{Level, pages};
use crate::resolve::Rendering;
use crate::rules::{Finding, Label};
use crate::source::{Confined, Span, Wanted};

pub struct Unread {
    /// Where the sighting is.
    pub span: Span,
    pub sighting: Sighting,
}

/// In the order of their paths. `accounted` gives the files that were read, or that are reported in another way.
pub fn unread<'p>(
    tree: &Confined,
    request: &Request,
    user: &UserConfig,
    are_plain: &[bool],
    accounted: impl Iterator<Item = &'p PathBuf>,
) -> Vec<Unread> {
    let accounted: HashSet<_> = accounted.map(|path| path.as_os_str()).collect();
    let is_candidate = |path: &&PathBuf| {
        !accounted.contains(path.as_os_str())
            && (request.lists_unread || level(path, user).is_some())
            && request.in_focus(path)
            && coverage::wants(own_part(path, request))
            && !user.excludes(path)
    };
    let sight = |path: &PathBuf| {
        let file = tree.read_listed(path, Wanted::Handwritten).ok()?;
        let sighting = coverage::scan(&file)?;
        Some(Unread { span: Span::new(&file, sighting.range.clone()), sighting })
    };
    let files =
        request.files.par_iter().zip(are_plain).filter_map(|(path, is_plain)| (!is_plain).then_some(path));
    let mut unread: Vec<Unread> = files.filter(is_candidate).filter_map(sight).collect();
    unread.sort_by(|one, other| one.span.cmp(&other.span));
    unread.dedup_by(|one, other| one.span == other.span);
    unread
}

/// A file that does not parse is unread for that reason, whatever its form.
pub fn explain_unparsed(unread: &mut [Unread], unparsed: &[Skipped]) {
    let reasons: HashMap<&Path, &String> =
        unparsed.iter().map(|it| (it.path.as_path(), &it.reason)).collect();
    for it in unread {
        if let Some(&reason) = reasons.get(it.path()) {
            it.sighting.reason = Reason::Tried(reason.clone());
        }
    }
}

/// Lists each run of Helm that failed, and says what became of the files of the charts that it was run on.
pub fn explain_charts(
    unread: &mut Vec<Unread>,
    renderings: &[Rendering],
    request: &Request,
    user: &UserConfig,
) {
    if renderings.is_empty() {
        return;
    }
    for Rendering { file, product, .. } in renderings.iter().filter(|it| it.failure.is_some()) {
        let is_wanted = request.lists_unread || level(&file.path, user).is_some();
        let is_listed = unread.iter().any(|it| it.path() == file.path);
        if is_wanted && !is_listed && request.in_focus(&file.path) && !user.excludes(&file.path) {
            let form = if file.name() == "Chart.yaml" { Form::HelmTemplate } else { Form::HelmValues };
            let span = Span::first_line(file);
            let sighting = Sighting { product, range: span.range(), form, reason: Reason::Form(form) };
            unread.push(Unread { span, sighting });
        }
    }
    for it in unread.iter_mut() {
        if let Some(reason) = Rendering::reason(renderings, it.path()) {
            it.sighting.reason = Reason::Tried(reason);
        }
    }
    unread.sort_by(|one, other| one.span.cmp(&other.span));
}

/// The path within the project or, outside it, within the folder that the user gave.
fn own_part<'p>(path: &'p Path, request: &Request) -> &'p Path {
    let given = || path.ancestors().skip(1).find(|folder| request.focus.contains(*folder)).or(path.parent());
    path.strip_prefix(&request.root).ok().or_else(|| path.strip_prefix(given()?).ok()).unwrap_or(path)
}

fn level(path: &Path, user: &UserConfig) -> Option<Level> {
    *user.choices_for_file(path).levels.get(pages::file_not_read.id)?
}

impl Unread {
    pub fn path(&self) -> &Path {
        &self.span.file.path
    }

    /// `None` while the rule is off. It has no settings and no evidence, so its fingerprint outlives any edit.
    pub(super) fn finding(&self, user: &UserConfig) -> Option<Finding> {
        let level = level(self.path(), user)?;
        let message =
            format!("this file seems to hold {} settings, and none were checked", self.sighting.product);
        let label = Label { span: self.span.clone(), message: String::new() };
        let mut finding = Finding::new(&pages::file_not_read, level, message, label);
        finding.is_of_policy = user.choices_for_file(self.path()).of_policy.contains(finding.rule.id);
        finding.notes.push(self.sighting.reason.to_string());
        finding.help = "Review its settings by hand. To accept that, add the comment `mqlint: ignore-file[file-not-read]`, or use a baseline.".into();
        Some(finding)
    }
}
