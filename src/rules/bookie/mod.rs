//! Rules for the bookie.

mod journal_ledger_colocated;

pub(super) const RULES: &[super::Rule] = &[rule!(journal_ledger_colocated: Bookie)];
