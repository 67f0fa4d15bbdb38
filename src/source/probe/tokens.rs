//! Source as tokens, each with the conditions it stands under, and what its macros could expand to.

use std::collections::{HashMap, HashSet};

use crate::source::lex::{self, Piece};

/// How many macros are followed from one name before assuming the worst.
const MAX_FOLLOWED: usize = 64;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The innermost branch around the token, as a place in `Tokens::branches`.
    pub branch: Option<usize>,
    /// How many braces are open before it.
    pub depth: usize,
}

/// One branch of an `#if` group.
struct Branch<'a> {
    parent: Option<usize>,
    /// The group's branch before this one.
    previous: Option<usize>,
    name: &'a str,
    argument: &'a str,
    line: usize,
    depth: usize,
}

#[derive(Default)]
pub struct Macro<'a> {
    /// The words of each definition.
    pub bodies: Vec<Vec<&'a str>>,
    pub has_parameters: bool,
    last_change: usize,
}

#[derive(Default)]
pub struct Tokens<'a> {
    pub list: Vec<Token<'a>>,
    pub macros: HashMap<&'a str, Macro<'a>>,
    branches: Vec<Branch<'a>>,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    lex::pieces(line).flat_map(|(piece, mut text)| {
        std::iter::from_fn(move || {
            text = text.trim_start();
            let first = text.chars().next()?.len_utf8();
            let length = if piece == Piece::Code { lex::word(text).0.len().max(first) } else { text.len() };
            let (word, rest) = text.split_at(length);
            text = rest;
            Some(word)
        })
    })
}

impl<'a> Tokens<'a> {
    /// `source` has been through `lex::clean`.
    pub fn new(source: &'a str) -> Tokens<'a> {
        let mut tokens = Tokens::default();
        let (mut branch, mut depth) = (None, 0usize);
        for (line, text) in source.lines().enumerate() {
            let Some((name, argument)) = lex::directive(text) else {
                for text in words(text) {
                    tokens.list.push(Token { text, branch, depth });
                    depth = (depth + usize::from(text == "{")).saturating_sub(usize::from(text == "}"));
                }
                continue;
            };
            let (parent, previous) = match (name, branch.map(|place: usize| &tokens.branches[place])) {
                ("if" | "ifdef" | "ifndef", _) => (branch, None),
                ("elif" | "elifdef" | "elifndef" | "else", Some(current)) => {
                    // Each branch may open the same brace.
                    depth = current.depth;
                    (current.parent, branch)
                }
                ("endif", Some(current)) => {
                    branch = current.parent;
                    continue;
                }
                ("define" | "undef", _) => {
                    tokens.note_macro(name == "define", argument, line);
                    continue;
                }
                _ => continue,
            };
            branch = Some(tokens.branches.len());
            tokens.branches.push(Branch { parent, previous, name, argument, line, depth });
        }
        tokens
    }

    fn note_macro(&mut self, defined: bool, argument: &'a str, line: usize) {
        let (name, rest) = lex::word(argument);
        let entry = self.macros.entry(name).or_default();
        entry.last_change = line;
        if defined {
            let body = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
            entry.has_parameters |= body.is_some();
            entry.bodies.push(words(body.map_or(rest, |body| body.1)).collect());
        }
    }

    /// Whether `test` holds for `word` or for any word that it could expand to.
    pub fn reaches(&self, word: &'a str, test: impl Fn(&str) -> bool) -> bool {
        let (mut pending, mut followed) = (vec![word], HashSet::new());
        while let Some(word) = pending.pop() {
            if test(word) || followed.len() > MAX_FOLLOWED {
                return true;
            }
            if let Some(known) = self.macros.get(word).filter(|_| followed.insert(word)) {
                pending.extend(known.bodies.iter().flatten());
            }
        }
        false
    }

    /// `#if` lines, outermost first, that all hold at the end of the source if `branch` was active.
    /// Conditions that could have changed since, such as include guards, are left out.
    pub fn conditions(&self, branch: Option<usize>) -> Vec<String> {
        let mut lines = Vec::new();
        for own in std::iter::successors(branch, |place| self.branches[*place].parent).take(MAX_FOLLOWED) {
            let group = std::iter::successors(Some(own), |place| self.branches[*place].previous);
            for place in group.take(MAX_FOLLOWED) {
                let not = if place == own { "" } else { "!" };
                lines.extend(self.replay(&self.branches[place]).map(|test| format!("#if {not}({test})")));
            }
        }
        lines.reverse();
        lines
    }

    fn replay(&self, branch: &Branch<'a>) -> Option<String> {
        let changes = |word: &str| {
            matches!(word, "__LINE__" | "__COUNTER__" | "#")
                || self.macros.get(word).is_some_and(|known| known.last_change > branch.line)
        };
        let argument = branch.argument;
        if branch.name == "else" || words(argument).any(|word| self.reaches(word, changes)) {
            return None;
        }
        Some(match branch.name {
            "ifdef" | "elifdef" => format!("defined {}", lex::word(argument).0),
            "ifndef" | "elifndef" => format!("!defined {}", lex::word(argument).0),
            _ => argument.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replays_only_conditions_that_still_hold() {
        let source = "#ifndef G\n#define G\n#define M N\n#ifdef A\na\n#elif B > 1\nb\n#else\n#if M\nc\n#endif\n\
            #endif\n#endif\n#define N 1\n";
        let tokens = Tokens::new(source);
        let found: Vec<_> =
            tokens.list.iter().map(|token| tokens.conditions(token.branch).join(" ")).collect();
        assert_eq!(
            found,
            ["#if (defined A)", "#if !(defined A) #if (B > 1)", "#if !(defined A) #if !(B > 1)"]
        );
    }
}
