//! What each setting does and does not control, from knowledge/settings.

/// Table, setting and Markdown, sorted.
static NOTES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/notes.rs"));

/// The settings of one table that have a note, each with its note.
pub fn of(table: String) -> impl Iterator<Item = (&'static str, &'static str)> {
    NOTES.iter().filter(move |row| row.0 == table).map(|row| (row.1, row.2))
}
