//! Pulsar's namespace and topic policies, as the `pulsar-admin` commands in a shell script set them.

mod apply;
mod call;
mod units;

use std::sync::Arc;

use indexmap::IndexMap;

use self::call::Call;
use super::Output;
use crate::model::{Component, Kind};
use crate::source::{SourceFile, SyntaxError, Text};
use crate::syntax::shell;
use crate::syntax::template;
use crate::syntax::variables::Variables;

const PROGRAM: &str = "pulsar-admin";
/// How many times `sh -c` is followed into its argument.
const MAX_NESTED_SHELLS: usize = 8;

fn is_script(file: &SourceFile) -> bool {
    [".sh", ".bash"].iter().any(|end| template::inner_name(file.name()).ends_with(end))
}

/// A script may start a JVM as well, so only a forced kind keeps it from the other frontends.
pub fn read(file: &Arc<SourceFile>, forced: Option<Kind>) -> Output {
    let mut output = Output::default();
    if !forced.map_or_else(|| is_script(file) && file.text.contains(PROGRAM), Kind::is_policy) {
        return output;
    }
    let mut calls = Vec::new();
    if let Err(error) = collect(&without_carriage_returns(file), 0, &mut calls) {
        output.errors.push(error);
        return output;
    }
    let mut policies: IndexMap<(Kind, String), Component> = IndexMap::new();
    for call in &calls {
        let name = call.target.trim_start_matches("persistent://");
        let policy = policies.entry((call.kind, name.to_owned())).or_insert_with(|| {
            Component::new(call.kind, name, call.anchor.clone(), Arc::new(units::Options(call.kind)))
        });
        apply::apply(call, policy);
    }
    output.components.extend(policies.into_values());
    output
}

/// A checkout on Windows adds them, and the server that runs the script does not see them.
fn without_carriage_returns(file: &Arc<SourceFile>) -> Text {
    let whole = Text::whole(file);
    if file.ends_lines_with_carriage_returns() {
        return whole;
    }
    let mut text = whole.slice(0..0);
    whole.split('\r').for_each(|part| text.push(&whole.part(part)));
    text
}

fn collect(script: &Text, depth: usize, calls: &mut Vec<Call>) -> Result<(), SyntaxError> {
    for command in shell::read(script, Variables::default())?.commands {
        let first = calls.len();
        let inner = command.words.windows(2).find(|pair| {
            matches!(pair[0].as_str(), "-c" | "-lc" | "-ec" | "-xc")
                && pair[1].contains(PROGRAM)
                && pair[1].contains(' ')
        });
        match inner {
            // What a placeholder hides may be what would close a quote, so a fault in there is not the user's.
            Some(pair) if depth < MAX_NESTED_SHELLS => collect(&pair[1], depth + 1, calls)
                .or_else(|error| if error.past_limit { Err(error) } else { Ok(()) })?,
            Some(pair) => {
                let reason = format!("its `sh -c` commands nest past the limit of {MAX_NESTED_SHELLS}");
                return Err(SyntaxError::past_limit(pair[1].span(), reason));
            }
            None => calls.extend(Call::parse(&command.words)),
        }
        calls[first..].iter_mut().for_each(|call| call.conditional |= command.conditional);
    }
    Ok(())
}
