//! Java source: its scopes, its maps, and the folding of every expression.

use crate::bundle::{Files, ending_in};
use crate::check;
use crate::knowledge::constants;
use crate::source::SourceFile;
use crate::syntax::java::{self, Folder, Source};

pub fn seeds(files: &Files) -> Vec<Vec<u8>> {
    ending_in(files, &[".java"])
}

pub fn run(data: &[u8]) {
    let file = SourceFile::decode("/project/Input.java", data);
    let Some(tree) = check::accepted(java::parse(&file)) else { return };
    let Some(source) = check::accepted(Source::new(&file, &tree)) else { return };
    let folder = Folder::new(&source, constants::key);
    for map in java::maps(&source, |(class, _)| class.contains("Kafka")) {
        for put in &map.puts {
            map.surely_ran(put);
            folder.constant(put.key);
            put.value.into_iter().chain([put.key]).for_each(|node| check::text(&folder.text(node)));
        }
    }
    for annotation in source.annotations("KafkaListener") {
        source.attribute(annotation, "properties").into_iter().for_each(|it| check::text(&folder.text(it)));
    }
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        if node.kind().ends_with("_expression") || node.kind().ends_with("_literal") {
            _ = folder.value(node).map(|value| value.to_string());
        }
        pending.extend(node.named_children(&mut node.walk()));
    }
}
