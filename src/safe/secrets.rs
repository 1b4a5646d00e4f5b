//! Finds the secrets in one line or value: by the name that they are given, and by their own shape.

use std::ops::Range;

use super::names::{is_name, is_secret_key};

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// What code writes between a name and its value, or its value for when it is not set.
const OPERATORS: [&str; 7] = ["to ", "?:", "??", "||", "or ", ".unwrap_or", ".orElse"];

/// How far a value with no quotes of its own is taken to reach.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// To the next blank, in a sentence of ours.
    Word,
    /// To the next flag, in the user's text, where a secret may hold blanks.
    Phrase,
}

pub(super) fn is_harmless(value: &str) -> bool {
    matches!(value.trim(), "" | "true" | "false" | "\"\"" | "''")
}

/// The runs of the characters that `belongs` takes, with their offsets.
fn runs(text: &str, belongs: fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(move |letter| !belongs(letter)).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr() as usize - text.as_ptr() as usize, word))
}

/// What follows a name and its `=` or `:`.
pub(super) fn after_separator(rest: &str) -> Option<&str> {
    let rest = rest.trim_start_matches(['"', '\'', '[', ']', '\\']).trim_start_matches([' ', '\t']);
    Some(rest.strip_prefix(['=', ':'])?.trim_start_matches([' ', '\t']))
}

/// The length of the value that `text` starts with.
fn value_length(text: &str, reach: Reach) -> usize {
    let quoted = |text: &str| {
        ["\\\"", "\"", "'"].into_iter().find_map(|quote| {
            let inside = text.strip_prefix(quote)?;
            let mut closings = inside.match_indices(quote).filter(|(at, _)| !inside[..*at].ends_with('\\'));
            Some(closings.next().map_or(text.len(), |(at, _)| at + 2 * quote.len()))
        })
    };
    // A shell joins whatever follows a quote with no blank between, as in `'a'"'"'b'`.
    let quoted = quoted(text).map(|mut end| {
        while let Some(next) =
            text[end..].chars().next().filter(|it| !it.is_whitespace() && !";,)]}`".contains(*it))
        {
            end += quoted(&text[end..]).unwrap_or(next.len_utf8());
        }
        end
    });
    let is_flag = |rest: &str| rest.trim_start_matches(['"', '\'']).starts_with('-');
    quoted.unwrap_or_else(|| {
        let word = text.find(char::is_whitespace).unwrap_or(text.len());
        if reach == Reach::Word || is_harmless(&text[..word]) {
            return word;
        }
        text.match_indices(' ').map(|it| it.0).find(|at| is_flag(&text[at + 1..])).unwrap_or(text.len())
    })
}

/// In code, where a mark such as `f` or `@` may come before the quote.
fn starts_string(text: &str) -> bool {
    text.strip_prefix(['b', 'f', 'r', '@', '$']).unwrap_or(text).starts_with(QUOTES)
}

/// The text from a secret on, if `name`, between `before` and `rest`, introduces one.
fn introduced<'t>(before: &str, name: &str, rest: &'t str, reach: Reach) -> Option<&'t str> {
    let next_word = || rest.strip_prefix(' ').map(str::trim_start);
    let is_login = |word: &&str| word.split(' ').next().is_some_and(|it| it.contains(':'));
    // Java's properties take a blank for `=`, and a whole file of them may be one YAML string.
    let starts_escaped_line = before.ends_with('\\') && name.starts_with('n');
    match name {
        "Bearer" => next_word(),
        "-u" | "--user" => next_word().filter(is_login),
        _ => after_separator(rest)
            .or_else(|| rest.strip_prefix('(').filter(|it| starts_string(it)))
            .or_else(|| {
                next_word()
                    .filter(|_| starts_escaped_line || (name.starts_with('-') && reach == Reach::Phrase))
            })
            .filter(|_| is_secret_key(name)),
    }
}

/// The credentials before the `@` of an address that may have no scheme, or a `/` in its password.
fn login(address: &str) -> Option<Range<usize>> {
    let (at, start) = (address.rfind('@')?, address.find("://").map_or(0, |it| it + "://".len()));
    let (user, password) = address.get(start..at)?.split_once(':')?;
    // As in `${VOTERS:-1@host}`, `host:8080/@a`, `User:alice@REALM` and `image:tag@sha256:...`.
    let is_number = password.split('/').next()?.chars().all(|it| it.is_ascii_digit() || it == '-');
    let is_other = user.contains('/') || user == "User" || address[at..].starts_with("@sha256");
    (!is_number && !is_other).then(|| if start > 0 { start..at } else { user.len() + 1..at })
}

/// The length of the credentials that a URL has after its scheme. A password may hold `/`, `,`, `=` or `@`.
fn credentials(rest: &str) -> Option<usize> {
    let url = rest.split("://").next()?.split(char::is_whitespace).next()?;
    let authority = url.split(['/', ',']).next()?;
    // As in `host:8080/@a`, where no password starts.
    let is_port =
        |text: &str| !text.is_empty() && text.chars().all(|it| it.is_ascii_digit()) || text.starts_with("${");
    let goes_on =
        authority.split_once(':').is_some_and(|(_, rest)| !is_port(rest) && !rest.contains(['@', ']']));
    if goes_on { url } else { authority }.rfind('@')
}

/// The secrets in running text, in order and apart.
pub(super) fn in_text(text: &str, reach: Reach) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, name) in runs(text, is_name) {
        let end = start + name.len();
        if found.last().is_some_and(|last| start < last.end) {
            continue;
        }
        if name.starts_with("eyJ") && name.contains('.') {
            found.push(start..end);
        } else if let Some(rest) = text[end..].strip_prefix("://") {
            found.extend(credentials(rest).map(|length| end + 3..end + 3 + length));
        } else if let Some(rest) = introduced(&text[..start], name, &text[end..], reach) {
            let (from, length) = (text.len() - rest.len(), value_length(rest, reach));
            found.extend((!is_harmless(&rest[..length])).then_some(from..from + length));
        }
    }
    if text.contains('@') {
        let addresses = runs(text, |it| !it.is_whitespace() && !",;=\"'`".contains(it));
        found.extend(addresses.filter_map(|(at, it)| login(it).map(|it| at + it.start..at + it.end)));
    }
    merged(found)
}

fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    ranges
}

/// A line's first name and what follows it, past any comment mark, dash or quote.
pub(super) fn first_name(line: &str) -> (&str, &str) {
    let body = line.trim_start_matches(|it: char| it.is_whitespace() || "#!/-\"'\u{feff}".contains(it));
    let body = body.strip_prefix("export ").unwrap_or(body).trim_start();
    body.split_at(body.find(|it: char| !(is_name(it) || "[]".contains(it))).unwrap_or(body.len()))
}

/// The value, if the line as a whole gives a secret name one.
fn assigned(line: &str) -> Option<&str> {
    let (key, rest) = first_name(line);
    // Java's properties also take a blank for `=`. A comment that starts with a plain word is a sentence.
    let is_sentence = line.trim_start().starts_with(['#', '/']) && !key.contains('.');
    let spaced = || (rest.starts_with([' ', '\t']) && !is_sentence).then(|| rest.trim_start());
    after_separator(rest).or_else(spaced).filter(|_| is_secret_key(key))
}

/// The rest of a line that passes a secret by name, as in `put("ssl.key.password", ...)` or `{name: TOKEN, value: ...}`.
fn passed(line: &str) -> Option<&str> {
    let (mut value, last_quote) = (None, line.rfind(QUOTES));
    runs(line, is_name).find_map(|(start, name)| {
        let rest = &line[start + name.len()..];
        value = value.or_else(|| after_separator(rest).filter(|_| name == "value"));
        let rest = rest.trim_start_matches(['"', '\'']).trim_start();
        let after_comma = rest.strip_prefix(',').map(str::trim_start);
        let after_operator = || {
            let rest = rest.trim_start_matches([')', ']', ' ']);
            let rest = OPERATORS.iter().find_map(|it| rest.strip_prefix(it))?.trim_start();
            (last_quote? >= line.len() - rest.len()).then_some(rest)
        };
        let passed =
            value.filter(|_| rest.starts_with(['}', ','])).or(after_comma).or_else(after_operator)?;
        is_secret_key(name).then_some(passed)
    })
}

/// What code assigns to a secret name that is not first on its line, as in `user, password = ...` or
/// `var password string = ...`.
pub(super) fn declared(line: &str) -> Option<&str> {
    let (targets, values) = line.split_once('=').filter(|(_, rest)| !rest.starts_with(['=', '>']))?;
    let is_statement = targets.matches(['(', '[', '{']).count() == targets.matches([')', ']', '}']).count()
        && (targets.ends_with([' ', '\t']) || targets.contains(','))
        && !targets.match_indices('(').any(|(at, _)| targets[..at].ends_with(is_name));
    let is_secret = |target: &str| {
        let untyped = target.split(':').next().unwrap_or(target);
        let names = runs(untyped, is_name).map(|it| it.1).filter(|name| *name != "string");
        names.last().is_some_and(is_secret_key)
    };
    (is_statement && targets.split(',').any(is_secret)).then(|| values.trim_start())
}

/// The rest of a line, if all of it is a secret's value.
pub(super) fn tail(line: &str) -> Option<&str> {
    assigned(line).or_else(|| passed(line))
}

/// Whether a line ends where a secret is about to start, as after `--password` or `String TOKEN =`.
pub(super) fn ends_in_name(line: &str) -> bool {
    let bare = line.trim_end_matches([' ', '\t', '\\', '"', '\'', '=', '(']);
    let name = bare.rsplit(|it| !is_name(it)).next().unwrap_or_default();
    (name.starts_with('-') && !name.starts_with("-D") && !line.ends_with('=')
        || name.starts_with("--")
        || line.ends_with(['(', '=']))
        && is_secret_key(name)
}

/// The secrets on a line that carries on none from above, in order and apart.
pub(super) fn in_line(line: &str) -> Vec<Range<usize>> {
    let mut found = in_text(line, Reach::Phrase);
    let ends = tail(line).into_iter().chain(declared(line));
    found.extend(ends.filter(|it| !is_harmless(it)).map(|it| line.len() - it.len()..line.len()));
    merged(found)
}
