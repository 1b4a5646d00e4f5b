//! The key catalogue and the release lists, as static tables. docs/catalogue.md gives the source format.

use std::collections::BTreeMap;

use heck::{ToShoutySnakeCase, ToUpperCamelCase};
use toml::{Table, Value};

#[derive(Default)]
pub struct Record {
    pub eras: Vec<Table>,
    pub curated: Table,
}

/// Records by table and key.
pub type Tables = BTreeMap<String, BTreeMap<String, Record>>;

pub fn load() -> Tables {
    let mut tables = Tables::new();
    for (name, keys) in crate::files::toml("knowledge/catalogue") {
        for (key, eras) in keys {
            let eras = eras.try_into().unwrap_or_else(|error| panic!("{name}: {key}: {error}"));
            tables.entry(name.clone()).or_default().entry(key).or_default().eras = eras;
        }
    }
    for (file, curated) in crate::files::toml("knowledge/curated") {
        for (name, keys) in curated {
            let table = tables.get_mut(&name).unwrap_or_else(|| panic!("{file}.toml: no table {name}"));
            let keys: BTreeMap<String, Table> = keys.try_into().expect("curated records are tables");
            for (key, facts) in keys {
                table.entry(key).or_default().curated.extend(facts);
            }
        }
    }
    tables
}

pub fn tables(tables: &Tables) -> String {
    let (mut code, mut pools) = (String::new(), Pools::default());
    for (name, records) in tables {
        code += &format!("pub static {}: &[KeyInfo] = &[\n", name.to_shouty_snake_case());
        for (key, record) in records {
            let mut curated = record.curated.clone();
            curated.remove("unit");
            let (name, eras, curated) = (pools.text(key), pools.eras(&record.eras), pools.fields(&curated));
            code += &format!("KeyInfo{{name:{name},eras:{eras},{curated}..K}},\n");
        }
        code += "];\n";
    }
    code += &format!("pub static TEXT: &str = {:?};\n", String::from_utf8_lossy(&pools.text.items));
    code += &format!("pub static LISTS: &[&str] = &{:?};\n", pools.lists.items);
    code += &format!("pub static ERAS: &[Era] = &[{}];\n", pools.eras.items.join(",\n"));
    code + &format!("pub static FACTS: &[Facts] = &[{}];\n", pools.facts.items.join(",\n"))
}

/// Runs of items, one after another. Each different run is stored once.
#[derive(Default)]
struct Pool<T> {
    items: Vec<T>,
    starts: BTreeMap<Vec<T>, usize>,
}

impl<T: Clone + Ord> Pool<T> {
    fn start(&mut self, run: Vec<T>) -> usize {
        *self.starts.entry(run).or_insert_with_key(|run| {
            self.items.extend_from_slice(run);
            self.items.len() - run.len()
        })
    }

    fn part(&mut self, run: Vec<T>) -> String {
        let (length, start) = (run.len(), self.start(run));
        format!("Part({start},{})", start + length)
    }
}

#[derive(Default)]
struct Pools {
    text: Pool<u8>,
    lists: Pool<String>,
    eras: Pool<String>,
    facts: Pool<String>,
}

impl Pools {
    fn text(&mut self, text: &str) -> String {
        self.text.part(text.into())
    }

    fn eras(&mut self, eras: &[Table]) -> String {
        let eras = eras.iter().map(|era| self.era(era)).collect();
        self.eras.part(eras)
    }

    fn era(&mut self, era: &Table) -> String {
        let (releases, facts): (Table, Table) =
            era.clone().into_iter().partition(|(name, _)| name == "since" || name == "until");
        let open = if releases.contains_key("until") { "" } else { "until:None," };
        let facts = format!("Facts{{{}..F}}", self.fields(&facts));
        format!("Era{{{}{open}facts:{}}}", self.fields(&releases), self.facts.start(vec![facts]))
    }

    /// TOML fields become the Rust fields of the same name, so a misspelt one does not compile.
    fn fields(&mut self, facts: &Table) -> String {
        let field = |(name, value): (&String, &Value)| match (name.as_str(), value) {
            ("since", Value::String(text)) => format!("since:{},", version(text)),
            ("until", Value::String(text)) => format!("until:Some({}),", version(text)),
            ("type", Value::String(text)) => {
                format!("value_type:Some(Type::{}),", text.to_upper_camel_case())
            }
            (_, Value::String(text)) => format!("{}:Some({}),", name.replace('-', "_"), self.text(text)),
            (_, Value::Array(items)) => {
                let items = items.iter().filter_map(Value::as_str).map(String::from).collect();
                format!("{}:{},", name.replace('-', "_"), self.lists.part(items))
            }
            _ => format!("{}:{value},", name.replace('-', "_")),
        };
        facts.iter().map(field).collect()
    }
}

fn version(text: &str) -> String {
    let mut parts: Vec<u16> = text.split(['.', '-']).map_while(|part| part.parse().ok()).take(3).collect();
    let given = parts.len();
    parts.resize(3, 0);
    format!("Version::new({parts:?},{given})")
}

pub fn releases() -> String {
    let mut code = String::new();
    for (product, file) in crate::files::toml("knowledge/catalogue/releases") {
        code += &format!("static {}: &[Release] = &[\n", product.to_shouty_snake_case());
        for release in file["release"].as_array().expect("[[release]] tables") {
            let text = |value: &Value| version(value.as_str().expect("versions are strings"));
            let bundles = release.get("bundles").and_then(Value::as_table).into_iter().flatten();
            let bundles: String =
                bundles.map(|(name, value)| format!("({name:?},{}),", text(value))).collect();
            code += &format!("Release{{version:{},bundles:&[{bundles}]}},\n", text(&release["version"]));
        }
        code += "];\n";
    }
    code
}
