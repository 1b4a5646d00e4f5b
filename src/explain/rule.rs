//! A rule's page, for reading.

use crate::knowledge::Page;

pub fn rule(page: &Page) -> String {
    let level = page.level.map_or("off".into(), |level| level.to_string());
    format!("# {} ({level})\n\n{}.\n\n{}", page.id, page.summary, page.body)
}
