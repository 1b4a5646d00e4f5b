//! Says in plain words, and without quoting the input, why YAML was refused.

use std::ops::Range;

use granit_parser::ErrorKind;

use crate::source::{Span, SyntaxError, Text, limits};

pub const TAB: &str = "a tab is used where YAML allows only spaces";
pub const ESCAPE: &str =
    "a backslash in double quotes starts no valid escape; double it, or use single quotes";

pub fn too_deep(span: Span) -> SyntaxError {
    SyntaxError::past_limit(span, limits::too_deep("its mappings and lists"))
}

/// The character at `at`. At the end of a line or of the text, the last visible one before it.
fn place(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    match text[at..].chars().next() {
        Some(c) if c != '\n' && c != '\r' => at..at + c.len_utf8(),
        _ => text[..at]
            .trim_end()
            .char_indices()
            .last()
            .map_or(at..at, |(start, c)| start..start + c.len_utf8()),
    }
}

pub fn explain(text: &Text, at: usize, kind: &ErrorKind) -> SyntaxError {
    use ErrorKind::*;
    let span = text.span_of(place(text, at));
    let message = match kind {
        RecursionLimitExceeded => return too_deep(span),
        TabNotAllowed
        | TabInBlockIndentation
        | TabInIndentation
        | TabInPlainScalar
        | TabAtBlockScalarStart => TAB,
        InvalidMappingValueWhitespace | InvalidBlockEntryWhitespace => TAB,
        MappingValueNotAllowed | InvalidColonPlacement | MappingKeyNotAllowed => {
            "a key cannot start here; check the indentation, or quote a value that holds `: `"
        }
        SimpleKeyExpected | InvalidSimpleKey => "a key must be followed by a colon and a space",
        ExpectedBlockMappingKey => "a key was expected here, lined up with the keys above",
        ExpectedBlockSequenceEntry => "a list item was expected here, lined up with the items above",
        BlockSequenceEntryNotAllowed | BlockEntryInFlowCollection => {
            "a list item cannot start here; give it its own line, or quote the value"
        }
        InvalidIndentation
        | InvalidBlockScalarIndent
        | InvalidQuotedScalarIndent
        | InvalidFlowScalarIndent => "this line's indentation does not match the lines above",
        CommentInterceptedScalar => "the text after this comment continues no value; check its indentation",
        CommentNotSeparated => "a comment needs a space before its `#`",
        UnclosedQuotedScalar | DocumentIndicatorInQuotedScalar => "a quote is never closed",
        InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => {
            "text follows a closing quote; quote the whole value"
        }
        UnknownQuotedScalarEscape | InvalidQuotedScalarHexEscape | InvalidUnicodeEscape => ESCAPE,
        InvalidLowSurrogateHexEscape | InvalidLowSurrogate | MissingLowSurrogate | UnpairedLowSurrogate => {
            ESCAPE
        }
        UnclosedFlowCollection { .. } | UnexpectedEofFlowSequence | UnexpectedEofFlowMapping => {
            "a bracket is never closed"
        }
        MisplacedFlowCollectionEnd | MismatchedFlowCollectionEnd { .. } => {
            "this bracket matches no opening one"
        }
        ExpectedFlowMappingSeparator | ExpectedFlowSequenceSeparator => {
            "a comma or a closing bracket was expected here"
        }
        UnknownAnchor => "this alias names no anchor above it; quote a value that starts with `*`",
        MissingAnchorOrAliasName => "a value that starts with `*` or `&` must be quoted",
        InvalidBlockScalarHeader | ZeroBlockScalarIndent => {
            "text cannot follow `|` or `>` on the same line; move it down, or quote the value"
        }
        UndeclaredTagHandle | InvalidTagTerminator | MissingTagUri | InvalidTagEscape
        | UnclosedVerbatimTag => "a value that starts with `!` must be quoted",
        UnexpectedCharacter { character } if character.is_ascii_graphic() => {
            "a value that starts with this character must be quoted"
        }
        UnexpectedCharacter { .. } => "YAML does not allow control characters",
        BomInsideDocument => "a byte order mark is in the middle of the file",
        ExpectedNodeContent => "a value was expected here",
        ExpectedDocumentStart | InvalidDocumentEnd => {
            "this text is outside the document above; check its indentation, or put `---` before it"
        }
        _ => "this is not valid YAML",
    };
    SyntaxError::new(span, message)
}
