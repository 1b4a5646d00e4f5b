//! A bookie keeps its data where a restart erases it.

use std::path::Path;

use crate::knowledge::keys::bookie::{JOURNAL_DIRECTORIES, JOURNAL_DIRECTORY, LEDGER_DIRECTORIES};
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    let journal_is_set = cx.is_set(JOURNAL_DIRECTORIES) || cx.is_set(JOURNAL_DIRECTORY);
    let stores = [
        (LEDGER_DIRECTORIES, "ledgers", cx.is_set(LEDGER_DIRECTORIES)),
        (JOURNAL_DIRECTORIES, "journal", journal_is_set),
    ];
    let mounts = cx.quietly(|| cx.fact(facts::MOUNTS)).map_or(&[][..], Vec::as_slice);
    // In a fragment, something else may name the directories.
    cx.each(stores.into_iter().filter(|&(.., is_set)| is_set || cx.component.whole), |(key, what, _)| {
        let directories = cx.get(key)?;
        let Some(directory) = directories.iter().find(|it| is_temporary(Path::new(it), mounts)) else {
            return Ok(());
        };
        cx.report(
            Report::new(format!("the bookie keeps its {what} in {directory}, which is temporary storage"))
                .at(key)
                .help(
                    "A reboot or a cleaner of old files erases it. The bookie then loses entries that it has \
                 acknowledged, and refuses to start. Use a persistent volume.",
                ),
        )
    })
}

fn is_temporary(directory: &Path, mounts: &[String]) -> bool {
    let in_tmp = |path: &Path| path.starts_with("/tmp");
    in_tmp(directory) && !mounts.iter().any(|mount| in_tmp(Path::new(mount)) && directory.starts_with(mount))
}
