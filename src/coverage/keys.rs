//! Knows a product's keys in all their spellings, and under any prefix.

use std::collections::HashMap;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::lines::{fold, words};
use crate::knowledge::Table;
use crate::knowledge::coverage::{CONTENTS, Signs};

/// No key has more words.
const MOST_WORDS: usize = 12;
const SHORT_KEY_WORDS: usize = 2;

/// What a key needs around it to count, from most to least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Needs {
    /// Others use the name too, so the product's name must be in it, on its block or in the file's name.
    Block,
    /// It is spelt just as upstream does, and the file must name the product.
    Mention,
    Nothing,
}

pub struct Keys {
    signs: &'static Signs,
    tables: &'static [Table],
    /// By the key's letters and digits, in lower case.
    folded: OnceLock<HashMap<String, Needs>>,
}

impl Keys {
    pub const fn new(signs: &'static Signs, tables: &'static [Table]) -> Self {
        Self { signs, tables, folded: OnceLock::new() }
    }

    fn fold_all(&self) -> HashMap<String, Needs> {
        let catalogued = self.tables.iter().flat_map(|table| table.keys()).map(|key| key.name());
        let common = catalogued.filter(|key| words(key).nth(1).is_some());
        let common = common.chain(self.signs.other_keys.iter().copied()).map(|key| (key, Needs::Block));
        let telling = self.signs.telling_keys.iter().map(|key| (*key, Needs::Nothing));
        common.chain(telling).map(|(key, needs)| (fold(key), needs)).collect()
    }

    /// `None` if the name does not end in a key.
    pub fn needs(&self, name: &str) -> Option<Needs> {
        if self.signs.exact_keys.contains(&name) {
            return Some(Needs::Nothing);
        }
        let (mut letters, mut starts) = (String::with_capacity(name.len()), SmallVec::<[usize; 16]>::new());
        for word in words(name) {
            starts.push(letters.len());
            letters += word;
        }
        letters.make_ascii_lowercase();
        let folded = self.folded.get_or_init(|| self.fold_all());
        let ending = |word: usize| {
            let needs = *folded.get(&letters[starts[word]..])?;
            // A short key is the end of many names, such as security_group_id.
            let is_short = needs == Needs::Block && word > 0 && starts.len() - word <= SHORT_KEY_WORDS;
            let leads = |prefix: &&str| letters[..starts[word]].ends_with(prefix);
            (!is_short || self.signs.names.iter().chain(CONTENTS.prefixes).any(leads)).then_some(needs)
        };
        let needs = (0..starts.len()).rev().take(MOST_WORDS).filter_map(ending).max()?;
        let is_verbatim = name.contains('.') && self.tables.iter().any(|table| table.has(name));
        Some(if is_verbatim { needs.max(Needs::Mention) } else { needs })
    }
}
