//! Plain `key=value` files.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use super::summary::{Candidate, Format, Properties, Summary};
use crate::knowledge::connectors::CLASS;
use crate::model::{Kind, Notation};
use crate::source::Text;
use crate::syntax::properties::{self, Dialect};
use crate::syntax::template;

pub const FORMAT: Format = Format { wants, summarise };

const EXTENSIONS: [&str; 4] = ["properties", "conf", "config", "cfg"];

pub struct KeyValue;

impl Notation for KeyValue {
    fn spell(&self, key: &str, _: Option<&str>, value: &str) -> String {
        format!("{key}={value}")
    }
}

pub fn wants(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let inner = template::inner_name(&name);
    let mut extensions = inner.rsplit('.').take(if inner == name { 1 } else { usize::MAX });
    name.contains('.')
        && extensions.any(|found| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(found)))
}

fn summarise(candidate: &Candidate) -> Option<Summary> {
    let (file, forced) = (candidate.file, candidate.forced());
    let is_ours = forced.is_some()
        || (wants(&file.path) && may_be_ours(file.name(), properties::first_words(&file.text)));
    is_ours.then(|| Summary::Properties(Box::new(read(file.name(), Text::whole(file), forced))))
}

/// Reads the text of a file called `name`, which may lie inside another file.
pub fn read(name: &str, text: Text, forced: Option<Kind>) -> Properties {
    Properties { name: name.to_owned(), parsed: properties::parse(&text, Dialect::Java), text, forced }
}

/// A quick test that most files of other programs fail. `keys` may hold more than the file's keys.
fn may_be_ours<'k>(name: &str, mut keys: impl Iterator<Item = &'k str>) -> bool {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        // A proxy's file is let through, so that the user hears that it is not judged.
        let tables = Kind::with_own_file().flat_map(Kind::file_tables);
        tables.flat_map(|table| table.keys()).map(|info| info.name()).collect()
    });
    Kind::with_own_file().any(|kind| name.eq_ignore_ascii_case(kind.facts().file))
        || keys.any(|key| key.contains('\\') || key == CLASS || KNOWN.contains(key))
}
