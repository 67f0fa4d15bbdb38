//! Characters that word processors and input methods put into code. Compilers refuse them without naming them.

use super::lex::{self, Piece};
use super::log::Places;

const MAX_NOTES: usize = 5;
/// From the full-width forms, U+FF01 to U+FF5E, to ASCII.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

/// What a character is, and the ASCII that was probably meant. An empty one means that it should go.
fn identify(c: char) -> Option<(&'static str, String)> {
    let (kind, plain) = match c {
        ' '..='~' | '\t'..='\r' => return None,
        '\u{FF01}'..='\u{FF5E}' => {
            let plain = char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET)?;
            return Some(("a full-width form", plain.into()));
        }
        '\u{3000}' => ("an ideographic space", " "),
        '\u{A0}' | '\u{2007}' | '\u{202F}' => ("a no-break space", " "),
        '\u{85}' | '\u{2028}' | '\u{2029}' => ("a Unicode line break", " "),
        _ if c.is_whitespace() => ("a typographic space", " "),
        '\u{200B}' => ("a zero-width space", ""),
        '\u{AD}' => ("a soft hyphen", ""),
        '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            ("a direction mark", "")
        }
        '\u{180E}' | '\u{200C}' | '\u{200D}' | '\u{2060}'..='\u{2064}' => ("invisible", ""),
        '\u{FE00}'..='\u{FE0F}' => ("invisible", ""),
        '‘' | '’' | '‚' | '′' | '´' => ("a typographic quote", "'"),
        '“' | '”' | '„' | '″' | '«' | '»' => ("a typographic quote", "\""),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash or minus", "-"),
        '×' | '∗' | '⋅' => ("a multiplication sign", "*"),
        '÷' | '⁄' | '∕' => ("a division sign", "/"),
        '≤' => ("a mathematical sign", "<="),
        '≥' => ("a mathematical sign", ">="),
        '≠' => ("a mathematical sign", "!="),
        '。' => ("an ideographic full stop", "."),
        '、' => ("an ideographic comma", ","),
        '【' => ("a lenticular bracket", "["),
        '】' => ("a lenticular bracket", "]"),
        '\u{37E}' => ("a Greek question mark", ";"),
        _ if c.is_control() => ("a control character", ""),
        // Names may have letters of any script.
        _ if c.is_alphabetic() => return None,
        _ => ("no character of OpenCL C", ""),
    };
    Some((kind, plain.into()))
}

fn describe(c: char) -> Option<String> {
    let (kind, plain) = identify(c)?;
    let advice = match plain.as_str() {
        "" => "remove it".into(),
        " " => "write a plain space".into(),
        plain => format!("write {plain}"),
    };
    Some(format!("U+{:04X} is {kind}; {advice}", u32::from(c)))
}

/// The characters of `text` outside comments and literals, each with its line and column.
fn code_characters(text: &str) -> impl Iterator<Item = (usize, usize, char)> {
    let all = lex::pieces(text).flat_map(|(piece, part)| part.chars().map(move |c| (piece, c)));
    let (mut line, mut column) = (1, 0);
    all.filter_map(move |(piece, c)| {
        (line, column) = if c == '\n' { (line + 1, 0) } else { (line, column + 1) };
        (piece == Piece::Code).then_some((line, column, c))
    })
}

/// A line for each of the first few such characters in `text`, whose build failed with `log`.
pub fn notes(text: &str, log: &str) -> Vec<String> {
    let mut strays: Vec<_> = code_characters(text).filter(|(.., c)| identify(*c).is_some()).collect();
    if strays.is_empty() {
        return Vec::new();
    }
    strays.dedup_by_key(|(line, _, c)| (*line, *c));
    let places = Places::new(text);
    let place = |line| places.of(line).unwrap_or_else(|| format!("source:{line}"));
    // Others may lie in an inactive branch, so those on the lines that the compiler blames come first.
    let blamed = |line| log.contains(&format!("{}:", place(line)));
    let (first, rest): (Vec<_>, Vec<_>) = strays.into_iter().partition(|(line, ..)| blamed(*line));
    let note = |(line, column, c)| Some(format!("{}:{column}: note: {}", place(line), describe(c)?));
    first.into_iter().chain(rest).take(MAX_NOTES).filter_map(note).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_each_with_its_place() {
        let text =
            "#line 7 \"k.cl\"\n/* “a”\n*/ é\u{3000}\u{3000}= f（\"—\"，x\u{200B}); // ；\nx = ‘a − §;\n";
        assert_eq!(
            notes(text, ""),
            [
                "k.cl:8:5: note: U+3000 is an ideographic space; write a plain space",
                "k.cl:8:10: note: U+FF08 is a full-width form; write (",
                "k.cl:8:14: note: U+FF0C is a full-width form; write ,",
                "k.cl:8:16: note: U+200B is a zero-width space; remove it",
                "k.cl:9:5: note: U+2018 is a typographic quote; write '",
            ]
        );
        assert_eq!(
            notes(text, "error: k.cl:9:5: no")[1..3],
            [
                "k.cl:9:8: note: U+2212 is a typographic dash or minus; write -",
                "k.cl:9:10: note: U+00A7 is no character of OpenCL C; remove it",
            ]
        );
    }
}
