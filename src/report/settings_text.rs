//! Lays out `mqlint show` for a terminal: a profile as its difference from the base, and each caveat once.

use std::collections::{HashMap, HashSet};

use anstyle::Style;
use indexmap::{IndexMap, IndexSet};
use textwrap::core::display_width;

use super::json::Location;
use super::settings::{Row, rows};
use super::{View, plural, variant, wrap};
use crate::model::{Component, Origin};
use crate::safe::{self, printable};

/// A longer path is cut to its file's name, and given whole below the table.
const LONGEST_PATH: usize = 28;
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

struct Block<'a> {
    component: &'a Component,
    rows: Vec<Row>,
    /// The component that `rows` are the difference from.
    base: Option<&'a Component>,
    /// The base's keys that this one lacks.
    dropped: Vec<String>,
}

impl Block<'_> {
    fn is_like_base(&self) -> bool {
        self.base.is_some() && self.rows.is_empty() && self.dropped.is_empty()
    }
}

/// With colour codes, which the output stream drops where they are unwanted.
pub fn render(view: View, all: bool, width: usize) -> String {
    let blocks = blocks(view, all);
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for caveat in blocks.iter().flat_map(|it| &it.rows).filter_map(caveat) {
        *uses.entry(caveat).or_default() += 1;
    }
    let mut page = Page { width, uses, caveats: IndexSet::new(), paths: HashMap::new() };
    let is_one_line = |a: &Block, b: &Block| {
        let run = |it: &Block| (circumstances(it.component), it.base.map(base_name));
        a.is_like_base() && b.is_like_base() && a.component.group == b.component.group && run(a) == run(b)
    };
    let texts = blocks.chunk_by(is_one_line).map(|run| match run {
        [block] => page.table(block),
        _ => page.unchanged(run),
    });
    texts.collect::<Vec<_>>().join("\n")
}

fn blocks(view: View<'_>, all: bool) -> Vec<Block<'_>> {
    // One application may have several clients of one kind and name, so their order tells them apart.
    let (mut seen, mut bases) = (HashMap::<_, usize>::new(), HashMap::new());
    let mut blocks: Vec<Block> = Vec::new();
    for component in view.components() {
        let client = (component.kind, component.name.as_str());
        let run = (&component.group, &component.profile, &component.process);
        let order = *seen.entry((client, run)).and_modify(|it| *it += 1).or_default();
        // A profile or a workload adds files to those of the base.
        let first = component.files.iter().find_map(|file| bases.get(&(client, order, &file.path)).copied());
        bases.entry((client, order, &component.anchor.file.path)).or_insert(first.unwrap_or(blocks.len()));
        let mut block =
            Block { component, rows: rows(view, component, all), base: None, dropped: Vec::new() };
        let is_variant = component.profile.is_some() || component.workload.is_some();
        if let Some(base) = first.filter(|_| is_variant).map(|at| &blocks[at]) {
            let mut old: IndexMap<&str, &Row> = base.rows.iter().map(|it| (it.key.as_str(), it)).collect();
            let kept: HashSet<String> = block.rows.iter().map(|it| it.key.clone()).collect();
            block.rows.retain(|row| old.get(row.key.as_str()).is_none_or(|it| !is_same(it, row)));
            old.retain(|key, row| row.location.is_some() && !kept.contains(*key));
            block.dropped = old.into_keys().map(String::from).collect();
            block.base = Some(base.component);
        }
        blocks.push(block);
    }
    blocks
}

fn is_same(one: &Row, other: &Row) -> bool {
    let place = |row: &Row| row.location.as_ref().map(|at| (at.path.clone(), at.start.line));
    (&one.value, one.origin, &one.detail, place(one))
        == (&other.value, other.origin, &other.detail, place(other))
}

/// What was assumed of a value, or why it is unknown.
fn caveat(row: &Row) -> Option<&str> {
    row.detail.as_deref().filter(|_| matches!(row.origin, Origin::Assumed | Origin::Unknown))
}

/// What earlier tables have already said.
struct Page<'a> {
    width: usize,
    /// How many rows have each caveat.
    uses: HashMap<&'a str, usize>,
    /// Numbered by their place.
    caveats: IndexSet<&'a str>,
    /// The whole path that each short one last stood for.
    paths: HashMap<String, String>,
}

impl<'a> Page<'a> {
    fn unchanged(&self, run: &[Block]) -> String {
        let Block { component, base, .. } = run[0];
        let title = [vec![safe::prose(&component.name).into_owned()], circumstances(component)].concat();
        let note = format!(
            "{} the same as {}",
            plural(run.len(), "component"),
            base.map_or_else(String::new, base_name)
        );
        self.wrapped(BOLD, "", &title.join(", ")) + &self.wrapped(DIM, "  ", &note)
    }

    fn table(&mut self, block: &'a Block) -> String {
        let mut text = self.wrapped(BOLD, "", &heading(block.component));
        if let Some(base) = block.base {
            let relation = if block.is_like_base() { "the same as" } else { "what differs from" };
            text += &self.wrapped(DIM, "  ", &format!("{relation} {}", base_name(base)));
        }
        let short = short_paths(&block.rows);
        let mut notes = Vec::new();
        let mut table: Vec<[String; 3]> = Vec::new();
        for row in &block.rows {
            let value = row.value.as_deref().unwrap_or(if row.origin == Origin::Unknown { "?" } else { "-" });
            table.push(
                [&row.key, value, &self.source(row, &short, &mut notes)].map(|it| printable(it).into_owned()),
            );
        }
        table.extend(
            block.dropped.iter().map(|key| [printable(key).into_owned(), "-".into(), "not set".into()]),
        );
        // A long key or value does not push the rest of its column aside.
        let column = |at: usize, widest: usize| {
            table.iter().map(|row| display_width(&row[at])).filter(|&it| it <= widest).max().unwrap_or(0)
        };
        let widths = [column(0, self.width * 44 / 100), column(1, self.width / 5)];
        table.iter().for_each(|cells| text += &self.row(cells, widths));
        for (whole, short) in short.into_iter().filter(|(whole, short)| whole != short) {
            if self.paths.insert(short.into(), whole.into()).is_none_or(|old| old != whole) {
                notes.push(format!("{short} is {whole}"));
            }
        }
        notes.iter().for_each(|note| text += &self.wrapped(DIM, "  ", note));
        text
    }

    /// What does not fit goes on the next line. A word is never broken, so that it can be searched for.
    fn row(&self, [key, value, source]: &[String; 3], [keys, values]: [usize; 2]) -> String {
        const MORE: &str = "      ";
        let pad = |cell: &str, width: usize| " ".repeat(width.saturating_sub(display_width(cell)));
        let start = format!("  {key}{}  {value}", pad(key, keys));
        let gap = pad(&start, keys + values + 4);
        if display_width(&start) + gap.len() + 2 + display_width(source) <= self.width {
            return format!("{start}{gap}  {DIM}{source}{DIM:#}\n");
        }
        let start = if display_width(&start) <= self.width {
            start + "\n"
        } else {
            format!("  {key}\n{}", self.wrapped(Style::new(), MORE, value))
        };
        let column = " ".repeat(keys + values + 6);
        let fits = column.len() + display_width(source) <= self.width;
        start + &self.wrapped(DIM, if fits { &column } else { MORE }, source)
    }

    fn source(&mut self, row: &'a Row, short: &IndexMap<&str, &str>, notes: &mut Vec<String>) -> String {
        let line = |at: &Location| format!("{}:{}", short[at.path.as_str()], at.start.line);
        let origin = match row.origin {
            Origin::Written => None,
            Origin::Default if row.detail.is_some() => None,
            Origin::Default => Some("default"),
            Origin::Derived => Some("derived"),
            Origin::Assumed => Some("assumed"),
            Origin::Unknown => Some("unknown"),
        };
        let mut said = Vec::from_iter(origin.into_iter().chain(row.detail.as_deref())).join(" ");
        if let Some((caveat, origin)) = caveat(row).filter(|it| self.uses[it] > 1).zip(origin) {
            let (index, is_new) = self.caveats.insert_full(caveat);
            notes.extend(is_new.then(|| format!("[{}] {said}", index + 1)));
            said = format!("{origin} [{}]", index + 1);
        }
        let mut parts: Vec<String> = row.location.iter().map(line).collect();
        parts.extend((!said.is_empty()).then_some(said));
        parts.extend(row.shadows.last().map(|at| format!("overrides {}", line(at))));
        parts.join(", ")
    }

    fn wrapped(&self, style: Style, indent: &str, text: &str) -> String {
        wrap(&printable(text), self.width, indent, &format!("{indent}    "))
            .split('\n')
            .map(|line| format!("{style}{line}{style:#}\n"))
            .collect()
    }
}

/// Each path of the table, and how the table writes it.
fn short_paths(rows: &[Row]) -> IndexMap<&str, &str> {
    fn name(path: &str) -> &str {
        path.rsplit('/').next().unwrap_or(path)
    }
    let places = rows.iter().flat_map(|row| row.location.iter().chain(row.shadows.last()));
    let paths: IndexSet<&str> = places.map(|at| at.path.as_str()).collect();
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    paths.iter().for_each(|path| *namesakes.entry(name(path)).or_default() += 1);
    let is_cut = |path: &str| path.len() > LONGEST_PATH && namesakes[name(path)] == 1;
    paths.into_iter().map(|path| (path, if is_cut(path) { name(path) } else { path })).collect()
}

fn heading(component: &Component) -> String {
    let mut parts = vec![format!("{} {}", component.kind, safe::prose(&component.name))];
    parts.extend(circumstances(component));
    parts.extend(component.versions.iter().map(|(product, it)| {
        format!("{product} {}{}", it.version, if it.is_inferred() { " (inferred)" } else { "" })
    }));
    parts.join(", ")
}

fn circumstances(component: &Component) -> Vec<String> {
    let development = component.development.iter().map(|reason| format!("development ({reason})"));
    variant(component).chain(development).collect()
}

fn base_name(base: &Component) -> String {
    base.profile.as_ref().map_or_else(|| "the base".into(), |profile| format!("profile {profile}"))
}
