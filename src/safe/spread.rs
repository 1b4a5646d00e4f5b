//! Finds the lines that are secret because of other lines: continuations, blocks, and values that a sibling names.

use std::collections::HashSet;

use super::names::is_secret_key;
use super::secrets::{self, Reach, after_separator, first_name};
use crate::source::SourceFile;

/// A parent's key is read again for each child.
const LONGEST_KEY: usize = 200;
/// The languages that write `name: value,` on a line, where the comma ends the value.
const WITH_ENTRIES: [&str; 10] = ["py", "go", "js", "mjs", "cjs", "ts", "cs", "rs", "kt", "tf"];

/// For each line, whether all of it is hidden. Files that do not parse are shown too, so no parser is asked.
pub(super) fn secret_lines(file: &SourceFile) -> Vec<bool> {
    let lines = (0..file.line_count()).map(|line| &file.text[file.line_range(line)]);
    let mut hidden = vec![false; file.line_count()];
    let has_entries = file.path.extension().is_some_and(|own| WITH_ENTRIES.iter().any(|it| own == *it));
    let mut flow = Flow { has_entries, ..Flow::default() };
    let mut outline = Outline::default();
    for (number, line) in lines.enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        hidden[number] = flow.carries(line);
        outline.add(number, line);
    }
    outline.hide(&mut hidden);
    hidden
}

/// Where a line's own text starts. A comment is laid out like the code that it once was.
fn indent(line: &str) -> usize {
    let mut rest = line.trim_start_matches([' ', '\t', '#', '/']);
    while let Some(item) = rest.strip_prefix("- ") {
        rest = item.trim_start();
    }
    line.len() - rest.len()
}

/// Follows a secret from one line to the next.
#[derive(Default)]
struct Flow<'t> {
    previous: &'t str,
    was_hidden: bool,
    quote: Option<char>,
    in_private_key: bool,
    has_entries: bool,
}

impl<'t> Flow<'t> {
    fn carries(&mut self, line: &'t str) -> bool {
        let hidden = self.in_private_key
            || self.quote.is_some()
            || (self.is_joined(&line[indent(line)..]) && !self.is_next_entry(line));
        let is_odd = |text: &str, quote: char| text.matches(quote).count() % 2 == 1;
        self.quote = match self.quote {
            Some(quote) => Some(quote).filter(|it| !is_odd(line, *it)),
            None => ['"', '\''].into_iter().find(|&quote| {
                is_odd(line, quote)
                    && secret_end(line).is_some_and(|it| it.starts_with(quote) || quote == '"')
            }),
        };
        let begins = line.contains("-----BEGIN") && line.contains("PRIVATE KEY");
        self.in_private_key = (self.in_private_key || begins) && !line.contains("-----END");
        (self.previous, self.was_hidden) = (line.trim_end(), hidden);
        hidden
    }

    fn is_next_entry(&self, line: &str) -> bool {
        let is_entry = |line: &str| {
            let rest = first_name(line).1;
            after_separator(rest).is_some() || rest.trim_start_matches('"').starts_with(" to ")
        };
        // JSON may stand in any file, such as a script that posts it.
        let is_json = |line: &str| line.trim_start().starts_with('"') && first_name(line).1.starts_with('"');
        (self.has_entries || (!self.was_hidden && is_json(self.previous) && is_json(line)))
            && self.previous.ends_with(',')
            && indent(line) <= indent(self.previous)
            && is_entry(line)
    }

    fn is_joined(&self, body: &str) -> bool {
        let is_flag = body.strip_prefix('-').is_some_and(|it| !it.starts_with("--"));
        // `password=` alone is a blank setting, unless a quoted value follows.
        let is_blank = self.previous.ends_with('=') && !body.starts_with(['"', '\'']);
        let is_next = !is_blank && secrets::ends_in_name(self.previous);
        let is_open = self.previous.ends_with(['\\', '+', ',']) || body.starts_with('+');
        !is_flag && (is_next || (is_open && (self.was_hidden || secret_end(self.previous).is_some())))
    }
}

/// The secret that a line ends in.
fn secret_end(line: &str) -> Option<&str> {
    let last = || secrets::in_text(line, Reach::Phrase).pop().filter(|it| it.end == line.len());
    secrets::tail(line).or_else(|| Some(&line[last()?]))
}

/// Terraform names a variable in the label of its block, and gives the value inside.
fn is_secret_variable(line: &str) -> bool {
    matches!(first_name(line), ("variable", rest) if rest.starts_with(' ') && is_secret_key(first_name(rest).0))
}

/// The lines as a tree, by their indentation.
#[derive(Default)]
struct Outline<'t> {
    rows: Vec<Row<'t>>,
    last_code: Option<usize>,
    /// The mappings that name a secret variable, or are a Kubernetes Secret.
    secret_mappings: HashSet<usize>,
}

struct Row<'t> {
    number: usize,
    line: &'t str,
    /// Empty unless the line is an entry of a YAML mapping, or the `name` or `value` of an HCL block.
    key: &'t str,
    indent: usize,
    parent: Option<usize>,
    /// The first row of its mapping.
    mapping: usize,
}

impl<'t> Outline<'t> {
    fn add(&mut self, number: usize, line: &'t str) {
        let (index, indent) = (self.rows.len(), indent(line));
        let is_comment = line[..indent].contains(['#', '/']);
        // Code is never below a comment.
        let mut parent = if is_comment { index.checked_sub(1) } else { self.last_code };
        let mut sibling = None;
        while let Some(row) = parent.map(|it| &self.rows[it]).filter(|row| row.indent >= indent) {
            sibling = Some(row.mapping).filter(|_| row.indent == indent);
            parent = row.parent;
        }
        let starts_mapping = line[..indent].contains('-') || line.starts_with("---");
        let mapping = sibling.filter(|_| !starts_mapping).unwrap_or(index);
        let (key, rest) = first_name(line);
        let is_entry = rest.trim_start_matches('"').starts_with(':')
            || (matches!(key, "name" | "value") && indent > 0 && rest.trim_start().starts_with('='));
        let key = if key.len() < LONGEST_KEY && is_entry { key } else { "" };
        let value = || after_separator(rest).map_or("", |it| first_name(it).0);
        if (key == "name" && is_secret_key(value())) || (key == "kind" && value() == "Secret") {
            self.secret_mappings.insert(mapping);
        }
        self.rows.push(Row { number, line, key, indent, parent, mapping });
        self.last_code = if is_comment { self.last_code } else { Some(index) };
    }

    fn hide(&self, hidden: &mut [bool]) {
        let parents: HashSet<usize> = self.rows.iter().filter_map(|row| row.parent).collect();
        // Whether all that is below each row is secret.
        let mut covers = Vec::with_capacity(self.rows.len());
        for (index, row) in self.rows.iter().enumerate() {
            let is_covered = row.parent.is_some_and(|parent| covers[parent]) || self.is_named_elsewhere(row);
            let is_covered = is_covered || is_secret_variable(row.line);
            hidden[row.number] |= is_covered;
            let opens = || {
                secrets::tail(row.line).or_else(|| secrets::declared(row.line)).is_some()
                    || secrets::ends_in_name(row.line.trim_end())
            };
            covers.push(is_covered || (parents.contains(&index) && opens()));
        }
    }

    /// By a sibling, or by its key together with its parent's, as `config` under `jaas`.
    fn is_named_elsewhere(&self, row: &Row) -> bool {
        let (key, outer) = (row.key, row.parent.map(|parent| self.rows[parent].key));
        let is_nested = |outer: &str| is_secret_key(&[outer, ".", key].concat()) && !is_secret_key(key);
        (matches!(key, "value" | "data" | "stringData") && self.secret_mappings.contains(&row.mapping))
            || (!key.is_empty() && outer.is_some_and(is_nested))
    }
}
