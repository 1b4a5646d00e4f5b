//! Summaries that outlive one analysis, so that an editor's next one redoes only the files that changed.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, RwLock};

use crate::formats::summary::Summary;

#[derive(Default)]
pub struct Kept(RwLock<HashMap<OsString, Option<Arc<Summary>>>>);

impl Kept {
    pub(super) fn get(
        &self,
        path: &Path,
        summarise: impl FnOnce() -> Option<Arc<Summary>>,
    ) -> Option<Arc<Summary>> {
        let known = self.0.read().expect("no panic holds the lock").get(path.as_os_str()).cloned();
        known.unwrap_or_else(|| {
            let summary = summarise();
            self.0.write().expect("no panic holds the lock").insert(path.into(), summary.clone());
            summary
        })
    }

    /// For source that says nothing of our products and that no other file has needed, whether it may take records.
    pub fn unneeded_source(&self, path: &Path) -> Option<bool> {
        match self.0.read().expect("no panic holds the lock").get(path.as_os_str())?.as_deref()? {
            Summary::OtherSource { may_consume, on_demand, .. } if on_demand.get().is_none() => {
                Some(*may_consume)
            }
            _ => None,
        }
    }

    pub fn forget(&self, path: &Path) {
        self.0.write().expect("no panic holds the lock").remove(path.as_os_str());
    }
}
