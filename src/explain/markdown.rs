//! Small pieces of Markdown.

/// A span of code, whatever backticks it holds.
pub fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

pub fn codes(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    items.into_iter().map(|item| code(item.as_ref())).collect::<Vec<_>>().join(", ")
}

/// Text that may quote the user's files, as one line in which nothing is markup.
pub fn literal(text: &str) -> String {
    let escaped = |letter: char| letter.is_ascii_punctuation().then_some('\\').into_iter().chain([letter]);
    crate::safe::printable(text).chars().flat_map(escaped).collect()
}

/// A heading and its body, or nothing if there is no body.
pub fn section(heading: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("## {heading}\n\n{}\n\n", body.trim_end()) }
}

/// A table, without the columns that are empty.
pub fn table<const N: usize>(head: [&str; N], rows: &[[String; N]]) -> String {
    let used: Vec<usize> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    let line = |cells: [&str; N]| {
        let cells: Vec<String> = used.iter().map(|&column| cells[column].replace('|', "\\|")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let body: String = rows.iter().map(|row| line(row.each_ref().map(String::as_str))).collect();
    if body.is_empty() { body } else { line(head) + &line(["---"; N]) + &body }
}

#[cfg(test)]
mod tests {
    use super::super::render;
    use super::*;

    #[test]
    fn quoted_text_stays_text() {
        let text = "# [a](b) *c* <d> `e` &amp; \\";
        assert_eq!(render(&literal(text), false, 80), format!("{text}\n"));
        assert_eq!(render(&code("`a` b"), false, 80), "``a` b`\n");
    }
}
