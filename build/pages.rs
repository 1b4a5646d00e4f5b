//! A static for each rule page, with its front matter parsed. docs/adding-a-rule.md gives the format.

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

pub fn statics() -> String {
    let files = crate::files::texts("knowledge/rules", "md");
    let all: String = files.iter().map(|(id, _)| format!("&{},", id.replace('-', "_"))).collect();
    let pages: String = files.iter().map(|(id, text)| page(id, text)).collect();
    format!("{pages}pub static ALL: &[&Page] = &[{all}];\n")
}

fn page(id: &str, text: &str) -> String {
    let parts = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    let (front, body) = parts.unwrap_or_else(|| panic!("{id}.md has no front matter"));
    let field = |name: &str| front.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    let required = |name: &str| field(name).unwrap_or_else(|| panic!("{id}.md has no {name}"));
    let level = match required("level") {
        "off" => "None".to_owned(),
        level => format!("Some(Level::{})", level.to_upper_camel_case()),
    };
    let safe_fix = field("safe-fix").map_or("None".to_owned(), |mark| {
        let change = mark.trim_end_matches(" on a known version");
        format!(
            "Some(SafeFix {{ change: Change::{}, needs_version: {} }})",
            change.to_upper_camel_case(),
            change != mark
        )
    });
    let absorbs = field("absorbs")
        .map_or("None".to_owned(), |what| format!("Some(Absorbs::{})", what.to_upper_camel_case()));
    // A page goes by the name of its rule's module. rustc searches the whole crate for each static in lower case.
    let name = id.to_shouty_snake_case();
    format!(
        "pub use {name} as {};\npub static {name}: Page = Page {{ id: {id:?}, level: {level}, safe_fix: {safe_fix}, absorbs: {absorbs}, summary: {:?}, production_only: {}, body: {:?} }};\n",
        id.replace('-', "_"),
        required("summary"),
        field("production-only").unwrap_or("false"),
        body.trim_start(),
    )
}
