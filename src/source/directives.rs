//! A source text with its directives found.

use std::ops::Range;

use super::lex::{self, Piece};

pub struct Directive {
    /// From the `#` to after the newline.
    pub span: Range<usize>,
    pub line: usize,
    pub next_line: usize,
    pub name: String,
    pub argument: String,
}

pub struct Outline {
    /// Ends with a newline that is not continued.
    pub text: String,
    pub directives: Vec<Directive>,
    /// The macro of an include guard: an `#ifndef` around the whole text, which defines its own macro.
    pub guard: Option<String>,
    /// What would spill into the text that follows this one.
    pub fault: Option<String>,
}

impl Outline {
    pub fn new(mut text: String) -> Outline {
        if !text.ends_with('\n') {
            text.push('\n');
        }
        if text.trim_end().ends_with(['\\', '/']) {
            text.push('\n');
        }
        let mut directives = Vec::new();
        let (mut at, mut line, mut blank) = (0, 1, true);
        let (mut open, mut code, mut fault) = (None, None::<Range<usize>>, None);
        for (piece, part) in lex::pieces(&text) {
            match piece {
                Piece::Newline => {
                    if let Some((start, first)) = open.take() {
                        let cleaned = lex::clean(&text[start..at]);
                        let (name, argument) = lex::directive(&cleaned).unwrap_or_default();
                        let (name, argument) = (name.into(), argument.into());
                        let span = start..at + 1;
                        directives.push(Directive { span, line: first, next_line: line + 1, name, argument });
                    }
                    blank = true;
                }
                Piece::Comment { closed: false } => {
                    fault = Some(format!("the comment on line {line} is never closed"));
                }
                Piece::Code | Piece::Literal { .. } if blank && !part.trim_start().is_empty() => {
                    let start = at + part.len() - part.trim_start().len();
                    blank = false;
                    if lex::after_hash(&text[start..]).is_some() {
                        open = Some((start, line));
                    } else {
                        code.get_or_insert(start..start).end = start;
                    }
                }
                _ => {}
            }
            at += part.len();
            if piece != Piece::Code {
                line += part.bytes().filter(|byte| *byte == b'\n').count();
            }
        }
        let fault = fault.or_else(|| imbalance(&directives));
        let guard = guard(&directives, code).map(String::from);
        Outline { text, directives, guard, fault }
    }
}

fn imbalance(directives: &[Directive]) -> Option<String> {
    let mut open = Vec::new();
    for Directive { name, line, .. } in directives {
        match name.as_str() {
            "if" | "ifdef" | "ifndef" => open.push((name, line)),
            "elif" | "elifdef" | "elifndef" | "else" | "endif" if open.is_empty() => {
                return Some(format!("the #{name} on line {line} has no #if"));
            }
            "endif" => drop(open.pop()),
            _ => {}
        }
    }
    open.pop().map(|(name, line)| format!("the #{name} on line {line} has no #endif"))
}

/// The macro that a condition tests, and whether it must be defined, if that is all the condition does.
pub fn tested_macro<'a>(name: &str, argument: &'a str) -> Option<(&'a str, bool)> {
    if name.ends_with("def") {
        return Some((lex::word(argument).0, !name.ends_with("ndef")));
    }
    let negated = argument.strip_prefix('!');
    let ("defined", operand) = lex::word(negated.unwrap_or(argument).trim_start()) else { return None };
    let (tested, rest) = lex::word(operand.trim_matches(['(', ')', ' ', '\t']));
    rest.is_empty().then_some((tested, negated.is_none()))
}

/// `code` spans the starts of the lines that are not directives.
fn guard(directives: &[Directive], code: Option<Range<usize>>) -> Option<&str> {
    let start = directives.iter().position(|first| first.name != "pragma" || first.argument != "once")?;
    let [first, inner @ .., last] = &directives[start..] else { return None };
    let (name, false) = tested_macro(&first.name, &first.argument)? else { return None };
    let encloses = code.is_none_or(|code| first.span.start < code.start && code.end < last.span.start);
    let defines = inner
        .iter()
        .take_while(|next| matches!(next.name.as_str(), "define" | "pragma"))
        .any(|next| next.name == "define" && lex::word(&next.argument).0 == name);
    let whole = first.name.starts_with("if") && last.name == "endif" && imbalance(inner).is_none();
    (whole && encloses && defines).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_only_real_directives() {
        let text = "/*\n#a\n*/ # /**/ b \\\n c // d\nx #e\n\"\\\n#f\"\n// \\\n#g\n%:h";
        let outline = Outline::new(text.into());
        let found = outline.directives.iter().map(|d| (&*d.name, &*d.argument, d.line, d.next_line));
        assert_eq!(found.collect::<Vec<_>>(), [("b", "c", 3, 5), ("h", "", 10, 11)]);
    }

    #[test]
    fn a_guard_encloses_everything() {
        for (text, guarded) in [
            ("// c\n#ifndef G\n#define G\nx\n#if A\n#else\n#endif\n#endif // G", true),
            ("#pragma once\n#if !defined(G)\n#define G 1\n#endif", true),
            ("#ifndef G\n#define G\n#endif\nx", false),
            ("x\n#ifndef G\n#define G\n#endif", false),
            ("#ifndef G\n#define H\n#endif", false),
            ("#ifndef G\n#define G\n#else\nx\n#endif", false),
            ("#ifndef G\n#define G\n#endif\n#if A\n#endif", false),
            ("#if !defined(G) || defined(A)\n#define G\n#endif", false),
        ] {
            assert_eq!(Outline::new(text.into()).guard.as_deref(), guarded.then_some("G"), "{text}");
        }
    }
}
