//! The blocks of one folder's `.tf` files.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::source::Text;
use crate::syntax::hcl::{Block, Body, Expression};

pub struct Module<'a> {
    pub folder: &'a Path,
    pub variables: HashMap<String, Body>,
    pub locals: HashMap<String, (Text, Expression)>,
    /// Providers, resources and calls of modules.
    pub blocks: Vec<Block>,
    /// Where its `moved` and `import` blocks lead, up to the first index.
    pub adopting: HashSet<String>,
}

impl<'a> Module<'a> {
    /// The blocks of files such as `override.tf` must come last.
    pub fn new(folder: &'a Path, all: impl Iterator<Item = Block>) -> Self {
        let (mut locals, mut blocks, mut places) = (HashMap::new(), Vec::<Block>::new(), HashMap::new());
        let mut adopting = HashSet::new();
        for block in all {
            if matches!(block.kind.as_str(), "moved" | "import") {
                let to = block.body.get("to").and_then(|it| it.span.text().split('[').next());
                adopting.extend(to.map(String::from));
                continue;
            }
            if block.kind.as_str() == "locals" {
                locals.extend(block.body.attributes.into_iter().map(|it| (it.0.to_string(), it)));
                continue;
            }
            let alias = block.body.get("alias").filter(|_| block.kind.as_str() == "provider");
            let name =
                (block.kind.to_string(), block.labels.clone(), alias.map(|it| it.span.text().to_owned()));
            let place = *places.entry(name).or_insert(blocks.len());
            match blocks.get_mut(place) {
                Some(earlier) => lay_over(&mut earlier.body, block.body),
                None => blocks.push(block),
            }
        }
        let variables = blocks.extract_if(.., |it| it.kind.as_str() == "variable");
        let variables = variables.filter_map(|mut it| Some((it.labels.pop()?, it.body))).collect();
        Self { folder, variables, locals, blocks, adopting }
    }

    /// `address` starts from this module.
    pub fn may_adopt(&self, address: &str) -> bool {
        let mut ends = address.match_indices('.').map(|it| it.0).chain([address.len()]);
        ends.any(|end| self.adopting.contains(&address[..end]))
    }

    pub fn blocks(&self, kind: &'static str) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |it| it.kind.as_str() == kind && !it.labels.is_empty())
    }
}

fn lay_over(base: &mut Body, stronger: Body) {
    base.attributes.retain(|(name, _)| stronger.get(name).is_none());
    base.blocks.retain(|old| !stronger.blocks.iter().any(|new| *new.kind == *old.kind));
    base.attributes.extend(stronger.attributes);
    base.blocks.extend(stronger.blocks);
}
