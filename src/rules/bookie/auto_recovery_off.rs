//! The bookie does not run the daemon that restores lost replicas.

use crate::knowledge::keys::bookie::AUTO_RECOVERY_DAEMON_ENABLED;
use crate::rules::prelude::*;

pub fn check(cx: &Context) -> Check {
    if cx.get(AUTO_RECOVERY_DAEMON_ENABLED)? {
        return Ok(());
    }
    cx.report(
        Report::new("the bookie runs no recovery daemon")
            .at(AUTO_RECOVERY_DAEMON_ENABLED)
            .help("Unless one runs elsewhere, the ledgers of a lost bookie stay a replica short.")
            .set(AUTO_RECOVERY_DAEMON_ENABLED, true),
    )
}
