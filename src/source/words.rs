//! Looks for several words in one pass, to pass over the files that have nothing to do with us.

use aho_corasick::AhoCorasick;

/// A word that is given in lower case: as it is, capitalised and in upper case.
pub(super) fn cases(word: &str) -> [String; 3] {
    let upper = word.to_ascii_uppercase();
    [word.to_owned(), [&upper[..1], &word[1..]].concat(), upper]
}

pub struct Words(AhoCorasick);

impl Words {
    /// Finds `words` in each of their [`cases`], and `exact` as they are.
    pub fn new(words: &[&str], exact: &[&str]) -> Self {
        let all = words.iter().copied().flat_map(cases).chain(exact.iter().copied().map(String::from));
        // This kind of match lets the search use vector instructions.
        let search = AhoCorasick::builder().match_kind(aho_corasick::MatchKind::LeftmostFirst).build(all);
        Self(search.expect("a few short words"))
    }

    pub fn any_in(&self, text: &str) -> bool {
        self.0.is_match(text)
    }
}
