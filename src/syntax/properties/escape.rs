//! Backslash escapes in the keys and values of a `.properties` file.

use super::Dialect;
use crate::source::{SyntaxError, Text};

const MALFORMED: &str = "`\\u` must be followed by four hexadecimal digits; write a backslash as `\\\\`";
/// The length of `\uXXXX`.
const UNIT: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Key,
    Value,
}

/// A malformed escape stays as written, and fills `error` if that is empty.
pub fn unescape(raw: Text, part: Part, dialect: Dialect, error: &mut Option<SyntaxError>) -> Text {
    if !raw.contains('\\') {
        return raw;
    }
    let commons_value = dialect == Dialect::Commons && part == Part::Value;
    let mut out = raw.slice(0..0);
    let (mut copied, mut at) = (0, 0);
    while let Some(found) = raw[at..].find('\\') {
        let start = at + found;
        let Some(letter) = raw[start + 1..].chars().next() else { break };
        at = start + 1 + letter.len_utf8();
        let meaning = match letter {
            't' => Some('\t'),
            'n' => Some('\n'),
            'r' => Some('\r'),
            'f' => Some('\x0C'),
            'b' if dialect == Dialect::Commons => Some('\x08'),
            'u' => match unicode(&raw[start..]) {
                Some((c, length)) => {
                    at = start + length;
                    Some(c)
                }
                // Commons drops an escape that the end of the value cuts short.
                None if commons_value && raw.len() - start < UNIT => {
                    at = raw.len();
                    None
                }
                None => {
                    error.get_or_insert_with(|| SyntaxError::new(raw.span_of(start..at), MALFORMED));
                    continue;
                }
            },
            // As in Commons Configuration 2. Version 1 keeps the backslash only before a comma.
            _ if commons_value && !":#=!\\'\"".contains(letter) => continue,
            _ => Some(letter),
        };
        out.push(&raw.slice(copied..start));
        out.push(&raw.slice(start..at).rewritten(String::from_iter(meaning)));
        copied = at;
    }
    // Commons trims a key before it unescapes it, which can leave a backslash with nothing to escape.
    let dangling = part == Part::Key && raw[at..].ends_with('\\');
    out.push(&raw.slice(copied..raw.len() - usize::from(dangling)));
    out
}

/// The character of the `\uXXXX`, or pair of them, that opens `text`, and the bytes it takes.
fn unicode(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = text.get(at..at + UNIT)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
    };
    let first = char::decode_utf16([unit(0)?].into_iter().chain(unit(UNIT))).next()?;
    // Java's strings can hold half of a surrogate pair; ours cannot.
    let c = first.unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((c, c.len_utf16() * UNIT))
}
