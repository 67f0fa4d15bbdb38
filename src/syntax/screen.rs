//! Makes a chunk fit for the parser crate, which knows neither LuaJIT nor bytes, and recurses freely.
//!
//! What it would refuse is masked byte for byte, so its spans still hold for the real text.

use luck_lexer::Lexer;
use luck_token::{LuaVersion, TokenKind};

/// The text in ASCII, with zeros in place of the numerals that only LuaJIT has: `1LL`, `2i` and `0b11`.
/// Strings and comments may be changed too, as nothing reads them here.
pub fn mask(text: &[u8]) -> String {
    let mut masked: Vec<u8> = text.iter().map(|&byte| if byte.is_ascii() { byte } else { b'_' }).collect();
    if text.first() == Some(&b'#') {
        // The crate would skip the line, but `load` does not.
        masked[0] = b'?';
    }
    for word in masked.split_mut(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_') {
        if let [b'0'..=b'9', .., b'l' | b'L' | b'i' | b'I'] | [b'0', b'b' | b'B', ..] = word {
            word.fill(b'0');
        }
    }
    String::from_utf8(masked).expect("ASCII")
}

/// What one pass over the tokens finds.
#[derive(Default)]
pub struct Survey {
    /// Where a path down the syntax tree has more operators, suffixes, brackets and blocks than allowed.
    pub too_deep_at: Option<u32>,
    /// The offsets at which `goto` or `global` is a name, as LuaJIT and Lua 5.5 allow.
    pub keywords_as_names: Vec<u32>,
}

/// The inside of a pair of brackets or of a block.
#[derive(Default)]
struct Level {
    /// The operators and suffixes of the current expression, each of which may make it deeper.
    chain: usize,
    /// The depth of the deepest level within the current expression.
    inner: usize,
    /// The depth of the deepest expression before it.
    earlier: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.earlier.max(self.chain + self.inner)
    }

    fn end_expression(&mut self) {
        *self = Self { earlier: self.depth(), ..Self::default() };
    }
}

fn ends_expression(token: &TokenKind) -> bool {
    use TokenKind::*;
    matches!(token, Identifier(_) | Number(_) | StringLiteral(_) | Nil | True | False | DotDotDot)
        || matches!(token, RightParen | RightBracket | RightBrace | End)
}

/// Whether a `goto` or a `global` between these tokens starts a statement.
fn is_keyword(previous: &TokenKind, next: &TokenKind) -> bool {
    use TokenKind::*;
    let may_start = ends_expression(previous)
        || matches!(previous, Eof | Do | Then | Else | Repeat | Break | Semicolon | DoubleColon | Greater);
    may_start && matches!(next, Identifier(_) | Function | Star | Less)
}

pub fn survey(masked: &str, version: LuaVersion, max_depth: usize) -> Survey {
    use TokenKind::*;
    let mut survey = Survey::default();
    let mut lexer = Lexer::new(masked, version);
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    let mut previous = Eof;
    let mut next = lexer.next_token();
    while next.kind != Eof {
        let mut token = std::mem::replace(&mut next, lexer.next_token());
        if matches!(token.kind, Goto | Global) && !is_keyword(&previous, &next.kind) {
            survey.keywords_as_names.push(token.span.start);
            token.kind = Identifier("".into());
        } else if token.kind == Star && matches!(previous, Global | Greater) {
            // This is no operator, but the end of `global *` or `global <const> *`.
            token.kind = Semicolon;
        }
        let is_suffix = ends_expression(&previous);
        match &token.kind {
            LeftParen | LeftBracket | LeftBrace | Function | Do | If | Repeat => {
                level.chain +=
                    usize::from(matches!(token.kind, LeftParen | LeftBracket | LeftBrace) && is_suffix);
                outer.push(std::mem::take(&mut level));
            }
            RightParen | RightBracket | RightBrace | End | Until => {
                let depth = level.depth() + 1;
                level = outer.pop().unwrap_or_default();
                level.inner = level.inner.max(depth);
            }
            Identifier(_) if is_suffix => level.end_expression(),
            Comma | Semicolon | Equal | Then | Else | ElseIf | While | For | Local | Return => {
                level.end_expression()
            }
            StringLiteral(_) => level.chain += usize::from(is_suffix),
            other => {
                let is_operator = other.is_unary_op() || other.binary_precedence().is_some();
                level.chain += usize::from(is_operator || *other == Dot);
            }
        }
        if outer.len() + level.depth() > max_depth {
            survey.too_deep_at = Some(token.span.start);
            break;
        }
        previous = token.kind;
    }
    survey
}
