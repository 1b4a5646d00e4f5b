//! Kafka clients that Java code configures, in a map or on a `@KafkaListener`.

mod client;
mod listener;
mod notation;
mod role;

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;

pub use self::listener::Listener;
use super::{Input, Output, build};
use crate::knowledge::constants;
use crate::model::{Component, Declared};
use crate::source::{SourceFile, Span, SyntaxError, folder_above, limits};
use crate::syntax::java::{self, Folder, Source};

/// A file that has none of these gives no map a role.
static CLIENT_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let classes = "(Consumer|Producer)Config|Kafka(Consumer|Producer)|(Receiver|Sender)Options";
    Regex::new(&format!(r"{classes}|BOOTSTRAP_SERVERS|bootstrap\.servers|value\.(de)?serializer"))
        .expect("a valid pattern")
});

pub fn wants(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "java")
}

/// Most of a tree's source has nothing to do with Kafka, and is dropped unparsed.
pub fn passes_over(file: &SourceFile) -> bool {
    let may_tune_listener = || ["KafkaListener", "properties"].iter().all(|word| file.text.contains(word));
    wants(&file.path)
        && !(file.mentions("kafka") && (may_tune_listener() || CLIENT_WORDS.is_match(&file.text)))
}

/// The module whose main source a file is.
pub fn module(path: &Path) -> Option<&Path> {
    wants(path).then(|| folder_above(path, "src/main"))?
}

fn parsed<T>(file: &Arc<SourceFile>, read: impl FnOnce(&Folder) -> T) -> Result<T, SyntaxError> {
    let tree = java::parse(file)?;
    let source = Source::new(file, &tree)?;
    let folder = Folder::new(&source, constants::key);
    let found = read(&folder);
    match folder.went_too_deep.get() {
        true => Err(SyntaxError::past_limit(Span::first_line(file), limits::too_deep("its constants"))),
        false => Ok(found),
    }
}

/// The listeners that set consumer properties.
pub fn listeners(file: &Arc<SourceFile>) -> Vec<Listener> {
    parsed(file, listener::find).unwrap_or_default()
}

pub fn read(input: &Input, file: &Arc<SourceFile>) -> Output {
    let mut output = Output::default();
    let forced = input.declared(file, &Declared::default()).kind;
    let components = |folder: &Folder| {
        let mut components = client::clients(folder, is_test(file), forced);
        components.extend(listener::find(folder).iter().map(Listener::alone));
        components
    };
    match parsed(file, components) {
        Ok(components) => output.components = components,
        Err(error) => output.errors.push(error),
    }
    if output.components.is_empty() {
        output.skip(file, "no map in it is known to configure a Kafka consumer or producer");
        return output;
    }
    let declared = build::nearest(input, file);
    for component in &mut output.components {
        component.declared = declared.clone();
        component.development = is_test(file).then(|| "test code".into());
    }
    output
}

fn is_test(file: &SourceFile) -> bool {
    let source_set = file.path.ancestors().find(|it| it.parent().is_some_and(|it| it.ends_with("src")));
    source_set.is_some_and(|it| it.ends_with("test"))
        || ["org.junit", "org.testng"].iter().any(|it| file.text.contains(it))
}

/// A listener that was laid over its application's consumer is not judged alone as well.
pub fn drop_lone_listeners(components: &mut Vec<Component>) {
    let in_java = |component: &Component| wants(&component.anchor.file.path);
    let laid = components.iter().filter(|it| in_java(it) && it.process.is_some());
    let laid: HashSet<Span> = laid.map(|it| it.anchor.clone()).collect();
    components.retain(|it| !in_java(it) || it.process.is_some() || !laid.contains(&it.anchor));
}
