//! A bookie's derived values.

use super::Derived;
use crate::knowledge::keys::bookie::{JOURNAL_DIRECTORIES, JOURNAL_DIRECTORY};
use crate::model::Reader;

pub(super) fn derive(bookie: &Reader, key: &str) -> Derived {
    if key == JOURNAL_DIRECTORIES.name { bookie.text(JOURNAL_DIRECTORY.name) } else { Ok(None) }
}
