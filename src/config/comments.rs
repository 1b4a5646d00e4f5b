//! Inline comments: `ignore[rule]`, `ignore-file[rule]` and `assume KEY=VALUE`, in any file format.

use std::ops::Range;
use std::sync::Arc;

use crate::model::Declared;
use crate::source::{SourceFile, Span};
use crate::syntax::code::Language;

const MARKER: &str = "mqlint:";
/// What the editor writes where the reason goes.
pub const REASON_TO_GIVE: &str = "TODO: give the reason";
const COMMENT_STARTS: [&str; 3] = ["#", "//", "!"];

pub struct Ignore {
    pub comment: Span,
    pub rule: String,
    pub has_reason: bool,
    /// The lines, from 0, that it covers.
    pub lines: Range<usize>,
}

#[derive(Default)]
pub struct Comments {
    pub ignores: Vec<Ignore>,
    pub assumed: Declared,
    /// Whether any comment is an `assume`.
    pub assumes: bool,
    /// Comments that are addressed to us and make no sense, with the cause.
    pub invalid: Vec<(Span, String)>,
}

/// `None` if nothing in the file is addressed to us, as in nearly all.
pub fn read(file: &Arc<SourceFile>) -> Option<Comments> {
    let mut comments = None;
    let mut next_setting = 0..0;
    let mut lines: Vec<usize> =
        memchr::memmem::find_iter(file.text.as_bytes(), MARKER).map(|at| file.line_of(at)).collect();
    lines.dedup();
    for line in lines {
        let range = file.line_range(line);
        let text = file.text[range.clone()].trim_start();
        let Some(directive) = comment(text).and_then(|body| body.trim_start().strip_prefix(MARKER)) else {
            continue;
        };
        if next_setting.start <= line {
            next_setting = setting_after(file, line);
        }
        let span = Span::new(file, range.end - text.len()..range.end);
        let comments = comments.get_or_insert_with(Comments::default);
        if let Err(cause) = comments.add(directive.trim(), &span, &next_setting) {
            comments.invalid.push((span, cause));
        }
    }
    comments
}

impl Comments {
    fn add(&mut self, directive: &str, span: &Span, next_setting: &Range<usize>) -> Result<(), String> {
        if let Some(pairs) = directive.strip_prefix("assume").and_then(|rest| rest.strip_prefix([' ', '\t']))
        {
            // Several pairs are told apart by their `=`, so that one may be spaced out, as in `record-time = 2 s`.
            let pairs =
                if pairs.matches('=').count() > 1 { pairs.split_whitespace().collect() } else { vec![pairs] };
            self.assumes = true;
            for pair in pairs {
                self.assumed.overlay(&super::assume(pair.trim_end_matches(','))?);
            }
            return Ok(());
        }
        let expected =
            "expected `ignore[rule-id] reason`, `ignore-file[rule-id] reason` or `assume KEY=VALUE`";
        let (verb, rest) = directive.split_once('[').ok_or(expected)?;
        let lines = match verb.trim() {
            "ignore" => next_setting.clone(),
            "ignore-file" => 0..usize::MAX,
            _ => return Err(expected.into()),
        };
        let mut unknown = Ok(());
        let (ids, reason) = rest.split_once(']').ok_or(expected)?;
        let has_reason = reason.contains(char::is_alphanumeric) && reason.trim() != REASON_TO_GIVE;
        for id in ids.split(',').map(str::trim) {
            let ignore =
                || Ignore { comment: span.clone(), rule: id.into(), has_reason, lines: lines.clone() };
            match super::check_rule_id(id) {
                Ok(()) => self.ignores.push(ignore()),
                Err(cause) => unknown = Err(cause),
            }
        }
        unknown
    }
}

fn comment(trimmed_line: &str) -> Option<&str> {
    COMMENT_STARTS
        .iter()
        .any(|start| trimmed_line.starts_with(start))
        .then(|| trimmed_line.trim_start_matches(['#', '/', '!']))
}

/// The next line with a setting, and the lines that continue it: after a backslash, inside a
/// script's open quote, or, where indentation means nesting, indented further.
fn setting_after(file: &SourceFile, comment_line: usize) -> Range<usize> {
    let text = |line: usize| &file.text[file.line_range(line)];
    let indent = |line: usize| text(line).len() - text(line).trim_start().len();
    let idle = |line: usize| text(line).trim().is_empty() || comment(text(line).trim_start()).is_some();
    let count = file.line_count();
    let Some(first) = (comment_line + 1..count).find(|&line| !idle(line)) else { return count..count };
    let named =
        |endings: &[&str]| endings.iter().any(|ending| file.name().to_ascii_lowercase().ends_with(ending));
    let (nests, quotes) = (
        named(&[".yml", ".yaml", ".tf", ".tfvars"]) || Language::of(&file.path).is_some(),
        named(&[".sh", ".env"]),
    );
    let (mut last, mut in_quote) = (first, false);
    while last + 1 < count {
        in_quote ^= quotes && text(last).matches('"').count() % 2 == 1;
        let nested = nests && (idle(last + 1) || indent(last + 1) > indent(first));
        if !(in_quote || nested || text(last).ends_with('\\')) {
            break;
        }
        last += 1;
    }
    first..last + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covered(name: &str, text: &str) -> Vec<Range<usize>> {
        read(&SourceFile::decode(name, text.as_bytes()))
            .unwrap_or_default()
            .ignores
            .into_iter()
            .map(|ignore| ignore.lines)
            .collect()
    }

    #[test]
    fn an_ignore_covers_the_next_setting_whole() {
        let ignore = "# mqlint: ignore[memory-over-limit] why\n";
        assert_eq!(covered("a.properties", &format!("{ignore}\n# other\na=1,\\\n 2\n  b=3"))[0], 3..5);
        assert_eq!(covered("a.yml", &format!("{ignore}a: >\n  x\n  y\nb: 1"))[0], 1..4);
        assert_eq!(covered("a.sh", &format!("{ignore}A=\"x\ny\"\nB=1"))[0], 1..3);
    }

    #[test]
    fn a_comment_after_a_value_is_no_directive() {
        assert!(covered("a.properties", "a=1 # mqlint: ignore[memory-over-limit]\nb=2").is_empty());
    }
}
