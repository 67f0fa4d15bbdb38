//! The first phases of C: line continuations, comments and literals.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Code,
    Newline,
    Continuation,
    Comment { closed: bool },
    Literal { closed: bool },
}

/// Cuts `text` into pieces that cover it. Every cut is next to an ASCII byte.
pub fn pieces(mut text: &str) -> impl Iterator<Item = (Piece, &str)> {
    std::iter::from_fn(move || {
        let (piece, length) = first_piece(text.as_bytes())?;
        let (head, rest) = text.split_at_checked(length)?;
        text = rest;
        Some((piece, head))
    })
}

fn first_piece(bytes: &[u8]) -> Option<(Piece, usize)> {
    if let Some(end) = continuation(bytes, 0) {
        return Some((Piece::Continuation, end));
    }
    Some(match *bytes.first()? {
        b'\n' => (Piece::Newline, 1),
        quote @ (b'"' | b'\'') => literal(bytes, quote),
        b'/' => match next(bytes, 1) {
            Some((b'/', at)) => line_comment(bytes, at),
            Some((b'*', at)) => block_comment(bytes, at),
            _ => (Piece::Code, 1),
        },
        _ => {
            let special = |byte: &u8| matches!(byte, b'\n' | b'"' | b'\'' | b'/' | b'\\' | b'?');
            (Piece::Code, bytes[1..].iter().position(special).map_or(bytes.len(), |at| at + 1))
        }
    })
}

/// The end of the continuation at `at`. Compilers allow blanks after the backslash, and its trigraph.
#[inline]
fn continuation(bytes: &[u8], at: usize) -> Option<usize> {
    let mut rest = match bytes.get(at..)? {
        [b'\\', rest @ ..] | [b'?', b'?', b'/', rest @ ..] => rest,
        _ => return None,
    };
    while let [b' ' | b'\t' | b'\x0B' | b'\x0C', more @ ..] = rest {
        rest = more;
    }
    rest.starts_with(b"\n").then(|| bytes.len() - rest.len() + 1)
}

/// The first byte from `at` that is not part of a continuation, and the place after it.
#[inline]
fn next(bytes: &[u8], mut at: usize) -> Option<(u8, usize)> {
    while let Some(end) = continuation(bytes, at) {
        at = end;
    }
    Some((*bytes.get(at)?, at + 1))
}

fn line_comment(bytes: &[u8], mut at: usize) -> (Piece, usize) {
    while let Some((byte, after)) = next(bytes, at) {
        if byte == b'\n' {
            return (Piece::Comment { closed: true }, after - 1);
        }
        at = after;
    }
    (Piece::Comment { closed: true }, bytes.len())
}

fn block_comment(bytes: &[u8], mut at: usize) -> (Piece, usize) {
    while let Some(star) = bytes[at..].iter().position(|byte| *byte == b'*') {
        at += star + 1;
        if let Some((b'/', end)) = next(bytes, at) {
            return (Piece::Comment { closed: true }, end);
        }
    }
    (Piece::Comment { closed: false }, bytes.len())
}

/// A literal that is not closed, such as the apostrophe in `#error can't`, ends with its line.
fn literal(bytes: &[u8], quote: u8) -> (Piece, usize) {
    let (mut at, mut escaped) = (1, false);
    while let Some((byte, after)) = next(bytes, at) {
        if byte == b'\n' {
            return (Piece::Literal { closed: false }, after - 1);
        }
        if byte == quote && !escaped {
            return (Piece::Literal { closed: true }, after);
        }
        (at, escaped) = (after, byte == b'\\' && !escaped);
    }
    (Piece::Literal { closed: false }, bytes.len())
}

/// `text` with continued lines joined and a space for each comment.
pub fn clean(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (piece, text) in pieces(text) {
        match piece {
            Piece::Continuation => {}
            Piece::Comment { .. } => out.push(' '),
            Piece::Literal { .. } if text.contains('\n') => {
                for line in text.split_inclusive('\n') {
                    let continued = line.strip_suffix('\n').map(str::trim_end);
                    let joined =
                        continued.and_then(|line| line.strip_suffix('\\').or(line.strip_suffix("??/")));
                    out.push_str(joined.unwrap_or(line));
                }
            }
            _ => out.push_str(text),
        }
    }
    out
}

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The identifier or number that `text` starts with, which may be empty, and the rest.
pub fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_word_char(c)).unwrap_or(text.len()))
}

/// What follows the `#` that starts `line`, in any of its spellings.
pub fn after_hash(line: &str) -> Option<&str> {
    let line = line.trim_start();
    ["#", "%:", "??="].into_iter().find_map(|hash| line.strip_prefix(hash))
}

/// The name and argument of a cleaned line, if it is a directive.
pub fn directive(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = word(after_hash(line)?.trim_start());
    Some((name, rest.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleans_as_a_compiler_does() {
        for (text, cleaned) in [
            ("a/* x\ny */b // c\nd", "a b  \nd"),
            ("a // c \\\n still\nd", "a  \nd"),
            ("a // c ??/\n still\nd", "a  \nd"),
            ("a/\\\n* x *\\\n/b", "a b"),
            ("fo\\ \no \"b\\\nar\"", "foo \"bar\""),
            (r#""/*\"//" '"' é/é"#, r#""/*\"//" '"' é/é"#),
            ("can't /* x\ny", "can't /* x\ny"),
            ("a /*/ b", "a  "),
        ] {
            assert_eq!(clean(text), cleaned);
            assert_eq!(pieces(text).map(|piece| piece.1).collect::<String>(), text);
        }
    }
}
