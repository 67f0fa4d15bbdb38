//! Parses Lua, for kernels that are written in it. lua/luacl/frontend/syntax.lua describes the tree.

mod expression;
mod literal;
mod lower;
mod scope;
mod screen;
pub mod script;
mod standalone;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod tree;

use std::ops::Range;

pub use luck_token::LuaVersion;
use luck_token::Span;

use lower::Lowering;
use scope::{Declaration, Scopes};
pub use text::Text;
pub use tree::{ITEM, Id, Tree, Value};

/// The length of the longest chunk.
const MAX_BYTES: usize = 4 << 20;
/// How many operators, suffixes, brackets and blocks may be on one path down the tree.
const MAX_DEPTH: usize = 1000;

/// The parser has a thread, since the caller's stack may be small. This is enough for `MAX_DEPTH` in an
/// unoptimised build.
const STACK_BYTES: usize = 64 << 20;

/// A function that a chunk defines.
pub struct Function {
    pub table: Id,
    /// What `debug.getinfo` gives as `linedefined` and `lastlinedefined`.
    pub lines: (u32, u32),
    /// From the `(` to the `end`.
    body: Span,
    is_method: bool,
    /// The outer declarations that it uses.
    captures: Vec<usize>,
    /// Its part of `Chunk::numerals`.
    numerals: Range<usize>,
}

pub struct Chunk {
    text: Text,
    pub tree: Tree,
    /// The function that is the whole chunk.
    pub main: Id,
    /// The other functions, in the order in which they end.
    pub functions: Vec<Function>,
    declarations: Vec<Declaration>,
    numerals: Vec<Span>,
    version: LuaVersion,
}

impl Chunk {
    /// A function's numerals as they are written. Before Lua 5.3, bytecode does not tell `2` from `2.0`.
    pub fn numerals(&self, function: &Function) -> String {
        let spans = &self.numerals[function.numerals.clone()];
        let numerals: Vec<_> = spans.iter().map(|span| self.text.slice(*span)).collect();
        String::from_utf8_lossy(&numerals.join(&b' ')).into_owned()
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("it is longer than {} MiB", MAX_BYTES >> 20)]
    TooLong,
    #[error("line {line} nests or chains more than {MAX_DEPTH} operations")]
    TooDeep { line: u32 },
    #[error("line {line}: {message}")]
    Invalid { line: u32, message: String },
    #[error("no thread could be started to parse it")]
    NoThread,
}

/// Parses what `load` would take. LuaJIT's dialect is that of Lua 5.4, with a few more numerals.
pub fn parse(source: &[u8], version: LuaVersion) -> Result<Chunk, Refusal> {
    if source.len() > MAX_BYTES {
        return Err(Refusal::TooLong);
    }
    let text = Text::new(source);
    let mut masked = screen::mask(&text.bytes);
    let survey = screen::survey(&masked, version, MAX_DEPTH);
    if let Some(offset) = survey.too_deep_at {
        return Err(Refusal::TooDeep { line: text.line_at(offset) });
    }
    for offset in survey.keywords_as_names {
        masked.replace_range(offset as usize..=offset as usize, "_");
    }
    let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
    let thread = builder.spawn(move || parse_screened(text, masked, version)).or(Err(Refusal::NoThread))?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn parse_screened(text: Text, masked: String, version: LuaVersion) -> Result<Chunk, Refusal> {
    let parsed = luck_parser::parse(masked, version);
    if let Some(error) = parsed.errors.into_iter().min_by_key(|error| error.span.start) {
        return Err(Refusal::Invalid { line: text.line_at(error.span.start), message: error.message });
    }
    let mut lowering = Lowering::new(&text, &parsed.source, version);
    let main = lowering.main(&parsed.block);
    lowering.fill_declarations();
    let Lowering { tree, functions, numerals, scopes: Scopes { declarations, .. }, .. } = lowering;
    Ok(Chunk { text, tree, main, functions, declarations, numerals, version })
}
