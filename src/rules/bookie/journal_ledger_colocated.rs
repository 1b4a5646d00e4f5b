//! The journal and the ledgers share a disk, or may.

use std::path::Path;

use crate::knowledge::keys::bookie::{JOURNAL_DIRECTORIES, JOURNAL_DIRECTORY, LEDGER_DIRECTORIES};
use crate::rules::prelude::*;

/// Comparing every pair is cheap up to here, and no real bookie has more directories.
const MAX_DIRECTORIES: usize = 256;

pub fn check(cx: &Context) -> Check {
    let (journals, ledgers) = (cx.get(JOURNAL_DIRECTORIES)?, cx.get(LEDGER_DIRECTORIES)?);
    let mounts = cx.fact(facts::MOUNTS).map_or(&[][..], Vec::as_slice);
    let pairs = journals.iter().take(MAX_DIRECTORIES).flat_map(|journal| {
        ledgers
            .iter()
            .take(MAX_DIRECTORIES)
            .filter_map(move |ledger| sharing(Path::new(journal), Path::new(ledger), mounts))
    });
    let Some((level, message)) = pairs.min_by_key(|(level, _)| std::cmp::Reverse(*level)) else {
        return Ok(());
    };
    let remedy = match level {
        Level::Note => "If each is a mount, say so with `mounts` under [facts] in mqlint.toml.",
        _ => {
            "Give the journal a device of its own; an existing bookie must be drained before its directories change."
        }
    };
    cx.report(Report::new(message).level(level).at(JOURNAL_DIRECTORIES).at(JOURNAL_DIRECTORY).help(format!(
        "Every write waits for a journal sync, which on a shared disk queues behind ledger flushes, reads and \
         compaction. {remedy}"
    )))
}

fn sharing(journal: &Path, ledger: &Path, mounts: &[String]) -> Option<(Level, String)> {
    let mount =
        |path: &Path| mounts.iter().filter(|mount| path.starts_with(mount)).max_by_key(|mount| mount.len());
    let both = format!("the journal ({}) and the ledgers ({})", journal.display(), ledger.display());
    let certain = |message| Some((Level::Warning, message));
    match (mount(journal), mount(ledger)) {
        (one, other) if one != other => None,
        _ if journal == ledger => {
            certain(format!("the journal and the ledgers share the directory {}", journal.display()))
        }
        (Some(mount), _) => certain(format!("{both} are both on the mount {mount}")),
        _ if journal.starts_with(ledger) || ledger.starts_with(journal) => {
            certain(format!("{both} lie one inside the other"))
        }
        _ if !journal.has_root() && !ledger.has_root() => {
            certain(format!("{both} are both under the working directory"))
        }
        _ if journal.parent() == ledger.parent() => {
            Some((Level::Note, format!("{both} share a disk, unless each is a mount")))
        }
        _ => None,
    }
}
