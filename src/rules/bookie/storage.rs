//! Which ledger storage a bookie uses.

use crate::knowledge::keys::bookie::LEDGER_STORAGE_CLASS;
use crate::rules::prelude::*;

/// Ends a rule that holds only for `DbLedgerStorage`.
pub fn require_db(bookie: &Reader) -> Check {
    let class = bookie.quietly(|| bookie.get(LEDGER_STORAGE_CLASS))?;
    class.ends_with(".DbLedgerStorage").then_some(()).ok_or(Silent::NotApplicable)
}
