//! Runs tree-sitter within bounds. Left alone, it takes gigabytes and minutes over a few megabytes of odd text.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tree_sitter::{Language, ParseOptions, ParseState, Parser, Tree};

use crate::source::{Span, SyntaxError};

const MAX_STEPS: usize = 1_000_000;
/// How often tree-sitter reports its progress.
const STEPS_A_REPORT: usize = 100;
/// For recovery from errors, where one step may read the whole text again.
const MAX_TIME: Duration = Duration::from_secs(3);
const CHUNK: usize = 64 << 10;

/// `place` is where `text` was written.
pub fn parse(language: Language, text: &str, place: Span) -> Result<Tree, SyntaxError> {
    let mut parser = Parser::new();
    parser.set_language(&language).expect("the grammar suits the library");
    let (start, steps) = (Instant::now(), Cell::new(0));
    let is_spent = || steps.get() > MAX_STEPS || start.elapsed() > MAX_TIME;
    let mut read = |at: usize, _| {
        let rest = text.as_bytes().get(at..).filter(|_| !is_spent()).unwrap_or_default();
        &rest[..rest.len().min(CHUNK)]
    };
    let mut report = |_: &ParseState| {
        steps.update(|it| it + STEPS_A_REPORT);
        if is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let tree =
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut report)));
    tree.filter(|_| !is_spent()).ok_or_else(|| {
        let seconds = MAX_TIME.as_secs();
        SyntaxError::past_limit(
            place,
            format!("parsing it takes more than the limit of {MAX_STEPS} steps or {seconds} s"),
        )
    })
}
