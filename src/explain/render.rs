//! Lays Markdown out for a terminal, or as plain text.

use anstyle::{AnsiColor, Style};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use textwrap::core::display_width;

use crate::report::wrap;
use crate::safe::printable;

const BOLD: Style = Style::new().bold();
const CODE: Style = AnsiColor::Cyan.on_default();
const HEADING: Style = AnsiColor::Yellow.on_default().bold();
const GAP: &str = "  ";
/// A table whose last column would be narrower than this is written a row at a time.
const NARROWEST_COLUMN: usize = 24;

/// Prose is wrapped to `width`, and code never is. Control characters come out as text.
pub fn render(markdown: &str, colour: bool, width: usize) -> String {
    let mut layout = Layout { colour, width, ..Layout::default() };
    Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| layout.take(event));
    layout.out.trim_end().to_owned() + "\n"
}

#[derive(Default)]
struct Layout {
    colour: bool,
    width: usize,
    out: String,
    /// The text of the block or cell that is being read.
    text: String,
    in_code: bool,
    /// Where the open link leads, and where in `text` it starts.
    link: Option<(String, usize)>,
    /// For each open list, the next item's number.
    lists: Vec<Option<u64>>,
    /// The bullet that the next line starts with.
    marker: Option<String>,
    /// The indent that each open item adds.
    indents: Vec<usize>,
    rows: Vec<Vec<String>>,
}

impl Layout {
    fn take(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            Event::Text(text) if self.in_code => self.text += &text,
            Event::Text(text) | Event::InlineHtml(text) => self.text += &printable(&text),
            Event::Html(line) => self.text += &format!("{} ", printable(line.trim_end())),
            Event::Code(code) if self.colour => self.text += &self.paint(CODE, &printable(&code)),
            Event::Code(code) => self.text += &format!("`{}`", printable(&code)),
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.text.push('\n'),
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Strong if self.colour => self.text += &BOLD.render().to_string(),
            Tag::Link { dest_url, .. } => self.link = Some((printable(&dest_url).into(), self.text.len())),
            Tag::CodeBlock(_) => {
                self.prose();
                self.in_code = true;
            }
            Tag::List(first) => {
                self.prose();
                self.lists.push(first);
            }
            Tag::Item => {
                let marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}. ", std::mem::replace(next, *next + 1)),
                    _ => "- ".to_owned(),
                };
                self.indents.push(marker.len());
                self.marker = Some(marker);
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong if self.colour => self.text += &BOLD.render_reset().to_string(),
            TagEnd::Link => {
                // A link within the docs leads nowhere from a terminal.
                let link =
                    self.link.take().filter(|(url, at)| url.contains("://") && self.text[*at..] != *url);
                self.text.extend(link.map(|(url, _)| format!(" ({url})")));
            }
            TagEnd::Heading(level) => self.heading(level),
            TagEnd::Paragraph | TagEnd::HtmlBlock => {
                self.prose();
                self.blank_line();
            }
            TagEnd::CodeBlock => self.code(),
            TagEnd::Item => {
                self.prose();
                self.indents.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.blank_line();
                }
            }
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.text);
                self.rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => self.table(),
            _ => {}
        }
    }

    fn paint(&self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    fn line(&mut self, line: &str) {
        self.out += line.trim_end();
        self.out.push('\n');
    }

    fn blank_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }

    /// Writes `text` after `lead`, and its further lines after `indent` spaces.
    fn hang(&mut self, lead: &str, indent: usize, text: &str) {
        if text.is_empty() {
            return self.line(lead);
        }
        wrap(text, self.width, lead, &" ".repeat(indent)).split('\n').for_each(|line| self.line(line));
    }

    fn prose(&mut self) {
        let (text, indent) = (std::mem::take(&mut self.text), self.indents.iter().sum());
        if !text.is_empty() {
            let lead = format!("{:>indent$}", self.marker.take().unwrap_or_default());
            self.hang(&lead, indent, &text);
        }
    }

    fn heading(&mut self, level: HeadingLevel) {
        let text = std::mem::take(&mut self.text);
        let (style, stroke) = match level {
            HeadingLevel::H1 => (HEADING.underline(), "="),
            HeadingLevel::H2 => (HEADING, "-"),
            _ => (BOLD, ""),
        };
        self.hang("", 0, &self.paint(style, &text));
        if !self.colour && !stroke.is_empty() {
            self.line(&stroke.repeat(display_width(&text).min(self.width)));
        }
        self.blank_line();
    }

    fn code(&mut self) {
        let indent = self.indents.iter().sum::<usize>() + 4;
        for line in std::mem::take(&mut self.text).lines() {
            self.line(&format!("{:indent$}{}", "", printable(line)));
        }
        self.in_code = false;
        self.blank_line();
    }

    fn table(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        let Some((head, body)) = rows.split_first() else { return };
        let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
        let widths: Vec<usize> = (0..head.len()).map(widest).collect();
        let Some((last, leading)) = widths.split_last() else { return };
        let indent: usize = leading.iter().map(|width| width + GAP.len()).sum();
        let head: Vec<String> = head.iter().map(|name| self.paint(BOLD, name)).collect();
        if indent + NARROWEST_COLUMN.min(*last) > self.width {
            for row in body {
                for (name, cell) in head.iter().zip(row).filter(|(_, cell)| !cell.is_empty()) {
                    self.hang("", GAP.len(), &format!("{name}: {cell}"));
                }
                self.blank_line();
            }
            return;
        }
        for row in std::iter::once(&head).chain(body) {
            let padded = |(cell, width): (&String, &usize)| {
                format!("{cell}{}{GAP}", " ".repeat(width - display_width(cell)))
            };
            self.hang(&row.iter().zip(leading).map(padded).collect::<String>(), indent, &row[leading.len()]);
        }
        self.blank_line();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_and_items_wrap_and_code_does_not() {
        let markdown = "# Title\n\none two\nthree four five\n\n1. six seven eight nine\n   - ten\n\n```sh\na very long line of code\n```";
        let expected = "Title\n=====\n\none two three\nfour five\n\n1. six seven\n   eight nine\n   - ten\n\n    a very long line of code\n";
        assert_eq!(render(markdown, false, 15), expected);
    }

    #[test]
    fn a_table_is_aligned_if_it_fits_and_listed_if_not() {
        let markdown = "| Release | Default |\n|---|---|\n| 3.0 | `45000` |\n";
        assert_eq!(render(markdown, false, 40), "Release  Default\n3.0      `45000`\n");
        assert_eq!(render("| a | b |\n|---|---|\n| c | |\n", false, 40), "a  b\nc\n");
        assert_eq!(render(markdown, false, 15), "Release: 3.0\nDefault:\n  `45000`\n");
    }

    #[test]
    fn only_our_own_escapes_reach_the_terminal() {
        let markdown = "a\u{1b}[2J `b\u{1b}[2J`\n\n```\nc\u{1b}[2J\n```";
        assert!(!render(markdown, false, 80).contains('\u{1b}'));
        let styled = render(markdown, true, 80);
        assert!(styled.contains("\u{1b}[36m") && !styled.contains("\u{1b}[2J"), "{styled:?}");
    }
}
