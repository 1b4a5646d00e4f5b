//! The parts of Jinja that need only a variable's value: a plain hole, and a plain condition.

use std::sync::LazyLock;

use regex::Regex;

use crate::source::Text;

const NAME: &str = "([A-Za-z_][A-Za-z0-9_.]*)";

fn compile(pattern: &str) -> Regex {
    Regex::new(&pattern.replace("NAME", NAME)).expect("the pattern is valid")
}

/// A variable, alone or with filters that leave a defined value much as it is.
pub static HOLE: LazyLock<Regex> = LazyLock::new(|| {
    compile(r"\{\{[ \t]*NAME[ \t]*(?:\|[ \t]*(?:int|string|default\([^(),{}\n]*\))[ \t]*)*\}\}")
});
static TAG: LazyLock<Regex> =
    LazyLock::new(|| compile(r"\{%[-+]?\s*(if|elif|else|endif|for|endfor)\b((?:[^%]|%[^}])*?)[-+]?%\}"));
static CONDITION: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"^\s*NAME\s*(?:([=!])=\s*["']([^"']*)["']\s*)?$"#));

/// The variables of the plain holes and conditions.
pub fn names(text: &str) -> impl Iterator<Item = String> {
    let tested = TAG.captures_iter(text).filter_map(|tag| Some(CONDITION.captures(&tag[2])?[1].to_owned()));
    HOLE.captures_iter(text).map(|hole| hole[1].to_owned()).chain(tested)
}

fn holds<'v>(condition: &str, value_of: impl Fn(&str) -> Option<&'v str>) -> Option<bool> {
    let found = CONDITION.captures(condition)?;
    let value = value_of(&found[1]).filter(|it| !it.contains("{{"))?;
    match found.get(3).map(|it| it.as_str()) {
        None => ["False", "True"].iter().position(|it| *it == value).map(|at| at == 1),
        // A number is equal to no string, and we do not know which the value is.
        Some(other) if other == value && value.parse::<f64>().is_ok() => None,
        Some(other) => Some((other == value) == (&found[2] == "=")),
    }
}

#[derive(Clone, Copy, Default)]
struct Branch {
    is_dropped: bool,
    /// It, or one before it, is surely taken.
    is_settled: bool,
}

/// Empties the branches that are surely not taken. The tags stay, and with them the doubt about the other lines.
pub fn without_dead_branches<'v>(text: &Text, value_of: impl Fn(&str) -> Option<&'v str>) -> Text {
    let (mut kept, mut copied, mut open) = (text.slice(0..0), 0, Vec::<Branch>::new());
    for tag in TAG.captures_iter(text) {
        let range = tag.get_match().range();
        if open.last().is_some_and(|it| it.is_dropped) {
            // The line's end keeps the tags apart from what follows.
            let line_end = text[copied..range.start].find('\n').map(|at| copied + at);
            line_end.into_iter().for_each(|at| kept.push(&text.slice(at..at + 1)));
            copied = range.start;
        }
        kept.push(&text.slice(copied..range.end));
        copied = range.end;
        let earlier = if matches!(&tag[1], "if" | "for") { None } else { open.pop() }.unwrap_or_default();
        let verdict = match &tag[1] {
            "if" | "elif" => holds(&tag[2], &value_of),
            "else" | "for" => None,
            _ => continue,
        };
        let is_dropped =
            earlier.is_settled || verdict == Some(false) || open.last().is_some_and(|it| it.is_dropped);
        open.push(Branch { is_dropped, is_settled: earlier.is_settled || verdict == Some(true) });
    }
    kept.push(&text.slice(copied..text.len()));
    kept
}
