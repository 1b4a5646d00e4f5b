//! Rebuilds a scalar's value from slices of its source, so that each part keeps its own span.

use std::ops::Range;

use super::ScalarStyle;
use crate::source::Text;

const SPACES: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];
const BLANKS: [char; 4] = [' ', '\t', '\n', '\r'];

/// `body` is the scalar without quotes or header, and `value` is what the parser made of it in
/// `input`, the masked form of `text`.
pub fn locate(text: &Text, input: &str, body: Range<usize>, style: ScalarStyle, value: &str) -> Text {
    if input[body.clone()] == *value {
        return text.slice(body);
    }
    let (at, out) = (body.start, text.slice(body.start..body.start));
    let mut walk = Walk { text, input: &input[..body.end], value, copied: at, at, out };
    match style {
        ScalarStyle::Literal | ScalarStyle::Folded => walk.block(),
        _ => walk.flow(style),
    }
    walk.flush();
    // Should the walk ever disagree with the parser, the value matters more than its inner spans.
    if walk.out.len() == value.len() { walk.out } else { text.slice(body).rewritten(value) }
}

/// The run of blanks that opens `text`.
fn blanks(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(BLANKS).len()]
}

fn line_ends(blanks: &str) -> usize {
    blanks.matches(LINE_ENDS).count() - blanks.matches("\r\n").count()
}

/// How many spaces and tabs two runs of characters open with in common.
fn shared_spaces(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b && SPACES.contains(a)).count()
}

struct Walk<'a> {
    text: &'a Text,
    input: &'a str,
    value: &'a str,
    /// The source from `copied` to `at` belongs in `out` as it is.
    copied: usize,
    at: usize,
    out: Text,
}

impl<'a> Walk<'a> {
    fn rest(&self) -> &'a str {
        &self.input[self.at..]
    }

    fn rest_of_value(&self) -> &'a str {
        self.value.get(self.out.len() + self.at - self.copied..).unwrap_or_default()
    }

    fn flush(&mut self) {
        self.out.push(&self.text.slice(self.copied..self.at));
        self.copied = self.at;
    }

    /// The next `length` bytes of the source stand for `meaning`.
    fn replace(&mut self, length: usize, meaning: &str) {
        self.flush();
        self.at = self.input.ceil_char_boundary(self.at + length);
        if !meaning.is_empty() {
            self.out.push(&self.text.slice(self.copied..self.at).rewritten(meaning));
        }
        self.copied = self.at;
    }

    fn flow(&mut self, style: ScalarStyle) {
        while let Some(c) = self.rest().chars().next() {
            match c {
                '\'' if style == ScalarStyle::SingleQuoted => self.replace(2, "'"),
                '\\' if style == ScalarStyle::DoubleQuoted => self.escape(),
                _ if BLANKS.contains(&c) => {
                    let run = blanks(self.rest());
                    match line_ends(run) {
                        0 => self.at += run.len(),
                        1 => self.replace(run.len(), " "),
                        count => self.replace(run.len(), &"\n".repeat(count - 1)),
                    }
                }
                _ => self.at += c.len_utf8(),
            }
        }
    }

    fn escape(&mut self) {
        let after = &self.rest()[1..];
        if after.starts_with(LINE_ENDS) {
            let run = blanks(after);
            return self.replace(1 + run.len(), &"\n".repeat(line_ends(run) - 1));
        }
        let meaning = self.rest_of_value().chars().next().unwrap_or_default();
        let length = match after.chars().next() {
            Some('x') => 4,
            Some('u') => 6 * meaning.len_utf16(),
            Some('U') => 10,
            _ => 2,
        };
        self.replace(length, &meaning.to_string());
    }

    /// Source and value differ only in their runs of blanks, so those are paired off.
    fn block(&mut self) {
        while !self.rest().is_empty() {
            let (run, meant) = (blanks(self.rest()), blanks(self.rest_of_value()));
            if run == meant {
                self.at += run.len();
            } else {
                self.block_blanks(run, meant);
            }
            self.at += self.rest().find(BLANKS).unwrap_or(self.rest().len());
        }
    }

    fn block_blanks(&mut self, run: &str, meant: &str) {
        let trailing = shared_spaces(run.chars(), meant.chars());
        let (run, meant) = (&run[trailing..], &meant[trailing..]);
        let indented = shared_spaces(run.chars().rev(), meant.chars().rev());
        let (run, meant) = (&run[..run.len() - indented], &meant[..meant.len() - indented]);
        let breaks = run.trim_end_matches(SPACES).len();
        self.at += trailing;
        self.replace(breaks, meant);
        self.replace(run.len() - breaks, "");
        self.at += indented;
    }
}
