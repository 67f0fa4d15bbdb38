//! A chunk's bytes, and the lines that Lua sees in them.

use std::ops::Range;

use luck_token::Span;

pub struct Text {
    /// The chunk, with every line break as one `\n`. Lua does the same, even inside long strings.
    pub(super) bytes: Vec<u8>,
    line_starts: Vec<u32>,
}

impl Text {
    pub fn new(source: &[u8]) -> Self {
        let mut bytes = Vec::with_capacity(source.len());
        let mut line_starts = vec![0];
        let mut rest = source;
        while let Some(length) = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
            bytes.extend_from_slice(&rest[..length]);
            bytes.push(b'\n');
            line_starts.push(bytes.len() as u32);
            let is_pair = matches!(rest[length..], [b'\r', b'\n', ..] | [b'\n', b'\r', ..]);
            rest = &rest[length + 1 + usize::from(is_pair)..];
        }
        bytes.extend_from_slice(rest);
        Self { bytes, line_starts }
    }

    pub(super) fn slice(&self, span: Span) -> &[u8] {
        &self.bytes[Range::from(span)]
    }

    /// The number of the line that holds the byte at `offset`, from 1.
    pub(super) fn line_at(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|start| *start <= offset) as u32
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.split(|byte| *byte == b'\n')
    }
}
