//! Text that remembers where each part of it was written, and how sure we are of that part.
//!
//! Parsers read and return [`Text`], so text inside text (flags in a YAML scalar, properties in
//! a ConfigMap) maps back to its host file with no help from the caller.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use compact_str::CompactString;
use smallvec::{SmallVec, smallvec};

use super::{SourceFile, Span};

/// Further parts share one place, so that a text of escapes is not fifty times the size of its file.
const MAX_PIECES: usize = 1 << 18;

/// Why a value is less than certain. `Unknown` is the greater doubt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// One possible value. Completes "This assumes that ...", as in "POLL_MS is not set".
    Assumed(Arc<str>),
    /// No value at all. Names what would supply it, as in "${POLL_MS}".
    Unknown(Arc<str>),
}

/// A parsed file is mostly these, so one is small, and a short one allocates nothing.
#[derive(Clone)]
pub struct Text {
    string: CompactString,
    /// Never empty, so that even empty text has a place.
    pieces: SmallVec<[Piece; 1]>,
}

#[derive(Clone)]
struct Piece {
    /// Where this piece ends in `Text::string`. The limits on files and on what they expand to keep it small.
    end: u32,
    span: Span,
    /// The piece is its span's text byte for byte, so that a part of it has a span too.
    verbatim: bool,
    doubt: Option<Arc<Doubt>>,
}

impl Piece {
    fn end(&self) -> usize {
        self.end as usize
    }
}

impl Text {
    /// Text that was written at `span`, perhaps in another form (escaped, quoted, substituted).
    pub fn new(string: impl Into<String>, span: Span) -> Self {
        let string = CompactString::from(string.into());
        let verbatim = string == span.text();
        let pieces = smallvec![Piece { end: string.len() as u32, span, verbatim, doubt: None }];
        Self { string, pieces }
    }

    pub fn whole(file: &Arc<SourceFile>) -> Self {
        Self::new(file.text.clone(), Span::new(file, 0..file.text.len()))
    }

    /// Upstream's text; see [`SourceFile::builtin`].
    pub fn builtin(description: &str, text: &str) -> Self {
        Self::whole(&SourceFile::builtin(description, text))
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The pieces that overlap `range`, cut to it. An empty range gets the one piece it lies in.
    fn cut(&self, range: Range<usize>) -> impl Iterator<Item = Piece> {
        let last = self.pieces.len() - 1;
        let first = self.pieces.partition_point(|piece| piece.end() <= range.start).min(last);
        let last = self.pieces.partition_point(|piece| piece.end() < range.end).clamp(first, last);
        (first..=last).map(move |index| self.cut_piece(index, &range))
    }

    /// The same for text of one piece, which nearly all is.
    fn only_cut(&self, range: &Range<usize>) -> Option<Piece> {
        (self.pieces.len() == 1).then(|| self.cut_piece(0, range))
    }

    fn cut_piece(&self, index: usize, range: &Range<usize>) -> Piece {
        let piece = &self.pieces[index];
        let start = index.checked_sub(1).map_or(0, |before| self.pieces[before].end());
        let (from, to) = (range.start.max(start), range.end.min(piece.end()));
        let base = piece.span.range().start;
        let span = match piece.verbatim {
            true => Span::new(&piece.span.file, base + (from - start)..base + (to - start)),
            false => piece.span.clone(),
        };
        Piece { end: (to - range.start) as u32, span, verbatim: piece.verbatim, doubt: piece.doubt.clone() }
    }

    pub fn slice(&self, range: Range<usize>) -> Text {
        let string = CompactString::new(&self.string[range.clone()]);
        let only = self.only_cut(&range).map(|piece| SmallVec::from_buf([piece]));
        Text { string, pieces: only.unwrap_or_else(|| self.cut(range).collect()) }
    }

    /// The slice that `part`, which must be borrowed from this text, covers.
    pub fn part(&self, part: &str) -> Text {
        let start = part.as_ptr() as usize - self.string.as_ptr() as usize;
        self.slice(start..start + part.len())
    }

    /// What this text stands for (unescaped, folded, resolved), with the same place and doubt.
    pub fn rewritten(&self, string: impl Into<String>) -> Text {
        let mut text = Text::new(string, self.span());
        text.pieces[0].doubt = self.shared_doubt().cloned();
        text
    }

    /// About how many bytes a copy takes.
    pub fn weight(&self) -> usize {
        self.string.len() + self.pieces.len() * size_of::<Piece>()
    }

    pub fn trimmed(&self) -> Text {
        self.part(self.string.trim())
    }

    /// Where `range` was written. Text joined from several places gets the first, in a user's file if any.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        if let Some(piece) = self.only_cut(&range) {
            return piece.span;
        }
        let spans = self.cut(range).map(|piece| piece.span);
        spans
            .reduce(
                |so_far, next| {
                    if so_far.file.builtin && !next.file.builtin { next } else { so_far.to(&next) }
                },
            )
            .expect("text has at least one piece")
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.string.len())
    }

    /// Where each part was written.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.pieces.iter().map(|piece| piece.span.clone())
    }

    pub fn push(&mut self, other: &Text) {
        if other.is_empty() && other.doubt().is_none() {
            return;
        }
        if self.is_empty() && self.doubt().is_none() {
            self.pieces.clear();
        }
        let base = self.string.len() as u32;
        self.string.push_str(&other.string);
        match self.pieces.get_mut(MAX_PIECES..) {
            Some([.., last]) => {
                let doubt = last.doubt.take().max(other.shared_doubt().cloned());
                *last = Piece {
                    end: self.string.len() as u32,
                    span: last.span.to(&other.span()),
                    verbatim: false,
                    doubt,
                };
            }
            _ => self
                .pieces
                .extend(other.pieces.iter().map(|piece| Piece { end: base + piece.end, ..piece.clone() })),
        }
    }

    /// Adds a doubt to every part that has no greater one.
    pub fn doubted(mut self, doubt: Doubt) -> Text {
        let doubt = Arc::new(doubt);
        for piece in &mut self.pieces {
            piece.doubt = piece.doubt.take().max(Some(doubt.clone()));
        }
        self
    }

    /// For a caller that knows the text to arrive just as it stands.
    pub fn certain(mut self) -> Text {
        self.pieces.iter_mut().for_each(|piece| piece.doubt = None);
        self
    }

    /// The greatest doubt about any part.
    pub fn doubt(&self) -> Option<&Doubt> {
        self.shared_doubt().map(Arc::as_ref)
    }

    fn shared_doubt(&self) -> Option<&Arc<Doubt>> {
        self.pieces.iter().filter_map(|piece| piece.doubt.as_ref()).max()
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.doubt(), Some(Doubt::Unknown(_)))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.string.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(content: &str) -> Text {
        Text::whole(&SourceFile::decode("a", content.as_bytes()))
    }

    #[test]
    fn a_slice_of_joined_text_maps_back_to_the_file() {
        let file = text("-Xms1g \\\n  -Xmx2g");
        let mut joined = file.slice(0..7);
        joined.push(&file.slice(11..17));
        assert_eq!(joined.as_str(), "-Xms1g -Xmx2g");
        assert_eq!(joined.span_of(11..13).text(), "2g");
        assert_eq!(joined.span().text(), file.as_str());
    }

    #[test]
    fn doubt_stays_with_its_part() {
        let file = text("a $B");
        let mut joined = file.slice(0..2);
        joined.push(&file.slice(2..4).doubted(Doubt::Unknown("$B".into())));
        assert!(joined.is_unknown());
        assert!(!joined.slice(0..1).is_unknown());
    }
}
