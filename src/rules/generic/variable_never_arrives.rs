//! A container's variable is meant for a setting, and the image does not pass it on.

use std::sync::Arc;

use crate::model::{Assignment, Loss, RemarkKind, value};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let lost = cx.component.remarks.iter().filter_map(|remark| match remark.kind {
        RemarkKind::NeverArrives(loss) if matters(cx, &remark.about) => Some((&remark.about, loss)),
        _ => None,
    });
    // These have one cause for all of a container's variables.
    let (together, single): (Vec<_>, Vec<_>) =
        lost.partition(|(_, loss)| matches!(loss, Loss::NotApplied | Loss::MountedFile));
    if let Some(&(first, loss)) = together.first() {
        cx.attempt(|| {
            let report = together[1..].iter().fold(report(cx, first, loss), |report, (other, _)| {
                report.label(other.key_span.clone(), "nor does this").about(&other.key).about(other.written())
            });
            cx.report(report)
        });
    }
    cx.each(single, |(variable, loss)| cx.report(report(cx, variable, loss)))
}

/// Whether the release reads the key, and has another value for it than the variable's.
fn matters(cx: &Context, variable: &Assignment) -> bool {
    let Some(era) = cx.era(&variable.key).filter(|era| !era.unread) else { return false };
    let meant = value::read(cx.kind(), &variable.key, era, variable.value.trim()).ok();
    let in_force = cx.quietly(|| cx.resolve(&variable.key));
    let is_written = in_force.assignment.is_some_and(|winner| !winner.is_builtin());
    // Beside a line that does arrive, a placeholder may well repeat it.
    let may_agree = is_written && (variable.value.is_unknown() || in_force.unusable.is_some());
    !variable.value.trim().is_empty() && !may_agree && meant != Some(in_force.value)
}

fn report(cx: &Context, variable: &Arc<Assignment>, loss: Loss) -> Report {
    let (name, key) = (variable.written(), variable.key.as_str());
    let server = if cx.kind() == Kind::Bookie { "bookie" } else { "broker" };
    let winner = cx.component.winner(key).filter(|winner| !winner.is_builtin());
    let report =
        Report::new(format!("{name} never reaches the {server}")).on(variable).about(key).about(name);
    let (help, renames) = match loss {
        Loss::ForeignPrefix => ("This image takes the key under another prefix.", true),
        Loss::NoLine { prefix_helps: true } => {
            ("A bare variable only replaces a line of the image's file, which has none for this key.", true)
        }
        Loss::NoLine { prefix_helps: false } => (
            "A variable only replaces a line of the image's file, which has none for this key. Mount a file \
             that has one.",
            false,
        ),
        Loss::ToPrefixed => ("The prefixed variable for the same key is applied after it.", true),
        Loss::NotApplied => (
            "Only apply-config-from-env.py copies variables into the config file, and the command does not run \
             it on that file. Run it before the server starts.",
            false,
        ),
        Loss::MountedFile => (
            "With a server.properties mounted, Bitnami's image applies no variable. Move the settings into \
             that file.",
            false,
        ),
    };
    match winner {
        Some(winner) => report.help(help).label(winner.span(), "this is in force"),
        None if renames => report.help(help).rename(variable, key),
        None => report.help(help),
    }
}
