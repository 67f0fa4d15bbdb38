//! A build's `defines`, as `#define` lines that cannot affect the lines after them.

use super::encoding;
use super::lex::{self, Piece};
use crate::error::{Error, Result};
use crate::types::is_identifier;

/// Sorted, so that the order in which a table happens to be walked does not change the cache key.
pub fn lines(defines: &[(String, String)]) -> Result<String> {
    let mut sorted: Vec<_> = defines.iter().collect();
    sorted.sort();
    let mut text = String::new();
    for (name, value) in sorted {
        let refuse = |why| Error::cl(cl::CL_INVALID_BUILD_OPTIONS, format!("defines: {name:?} {why}"));
        if !is_macro_name(name) {
            return Err(refuse("is not a macro name, such as N or F(x)"));
        }
        text.extend(["#define ", name, " ", &one_line(value).map_err(refuse)?, "\n"]);
    }
    Ok(text)
}

fn is_macro_name(name: &str) -> bool {
    let Some((name, rest)) = name.split_once('(') else { return is_identifier(name) };
    let Some(list) = rest.strip_suffix(')') else { return false };
    let mut parameters = list.split(',').map(|parameter| parameter.trim_matches(' '));
    let last = parameters.next_back().unwrap_or_default();
    is_identifier(name)
        && parameters.all(is_identifier)
        && (is_identifier(last) || last == "..." || list.bytes().all(|byte| byte == b' '))
}

fn one_line(value: &str) -> Result<String, &'static str> {
    if value.contains('\0') {
        return Err("has a NUL byte in its value");
    }
    let value = encoding::unix_lines(value);
    for (piece, _) in lex::pieces(&value) {
        match piece {
            Piece::Comment { closed: false } => return Err("has a comment that is never closed"),
            Piece::Literal { closed: false } => return Err("has a quote that is never closed"),
            _ => {}
        }
    }
    let mut line = lex::clean(&value).trim().replace('\n', " ");
    // Trigraphs are replaced before lines are joined, so a continuation keeps `??/` as it is.
    while line.contains("??") {
        line = line.replace("??", "?\\\n?");
    }
    if line.ends_with('\\') {
        line.push_str("/**/");
    }
    Ok(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn define(name: &str, value: &str) -> Result<String> {
        lines(&[(name.into(), value.into())])
    }

    #[test]
    fn names_are_checked() {
        for good in ["N", "_n1", "F()", "F(x)", "F(a, b)", "F(a, ...)"] {
            assert!(define(good, "1").is_ok(), "{good}");
        }
        for bad in ["", "1a", "a b", "a\nb", "a=1", "F(", "F (x)", "F(x) y", "F(x,)", "F(\n)", "F(..., a)"] {
            assert!(define(bad, "1").is_err(), "{bad}");
        }
    }

    #[test]
    fn values_stay_inside_their_macro() {
        for (value, line) in [
            ("1 // one\r\n+ 2", "1   + 2"),
            ("a \\\n b", "a  b"),
            ("a\\ ", "a\\/**/"),
            ("a???/", "a?\\\n?\\\n?/"),
            ("\"/* //\"", "\"/* //\""),
        ] {
            assert_eq!(define("V", value).unwrap(), format!("#define V {line}\n"));
        }
        for bad in ["1 /* open", "\"open", "a\0"] {
            assert!(define("V", bad).is_err(), "{bad}");
        }
    }
}
