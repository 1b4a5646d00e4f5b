//! Wraps text for the terminal.

use textwrap::{Options, WordSeparator, WordSplitter};

/// Breaks at spaces only, so that flags and keys can be copied whole. `first` and `later` go before the lines.
pub fn wrap(text: &str, width: usize, first: &str, later: &str) -> String {
    let options = Options::new(width)
        .initial_indent(first)
        .subsequent_indent(later)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
