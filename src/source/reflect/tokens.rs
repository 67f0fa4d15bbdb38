//! Source as tokens, each with the branch it stands in, and what its macros could expand to.

use std::collections::{HashMap, HashSet};

use crate::source::lex::{self, Piece};

/// How many macros are followed from one name before assuming the worst.
const MAX_FOLLOWED: usize = 64;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The innermost branch around the token, by its number.
    pub branch: Option<usize>,
    /// How many braces are open before it.
    pub depth: usize,
}

/// An `#if` group that is open.
struct Group {
    branch: usize,
    /// How many braces were open at its start.
    depth: usize,
}

/// The macro that is defined only if `branch` is active.
pub fn marker(branch: usize) -> String {
    format!("luacl__branch_{branch}")
}

#[derive(Default)]
pub struct Macro<'a> {
    /// The words of each definition.
    pub bodies: Vec<Vec<&'a str>>,
    pub has_parameters: bool,
}

#[derive(Default)]
pub struct Tokens<'a> {
    pub list: Vec<Token<'a>>,
    pub macros: HashMap<&'a str, Macro<'a>>,
    /// The source, in which each branch of an `#if` group defines its `marker`.
    pub marked: String,
    pub branch_count: usize,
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
    /// `source` has been through `lex::clean`. The lines of the `inactive` branches are passed over.
    pub fn new(source: &'a str, inactive: &[bool]) -> Tokens<'a> {
        let mut tokens = Tokens::default();
        let (mut groups, mut depth) = (Vec::<Group>::new(), 0usize);
        for line in source.lines() {
            tokens.marked.extend([line, "\n"]);
            let branch = groups.last().map(|group| group.branch);
            let is_inactive = branch.is_some_and(|branch| inactive.get(branch) == Some(&true));
            match lex::directive(line) {
                Some(("if" | "ifdef" | "ifndef", _)) => groups.push(tokens.open_branch(depth)),
                Some(("elif" | "elifdef" | "elifndef" | "else", _)) => {
                    let Some(group) = groups.last_mut() else { continue };
                    // Each branch may open the same brace, unless only the active one is read.
                    depth = if inactive.is_empty() { group.depth } else { depth };
                    *group = tokens.open_branch(depth);
                }
                Some(("endif", _)) => drop(groups.pop()),
                _ if is_inactive => {}
                Some((name @ ("define" | "undef"), argument)) => {
                    tokens.note_macro(name == "define", argument)
                }
                Some(_) => {}
                None => {
                    for text in words(line) {
                        tokens.list.push(Token { text, branch, depth });
                        depth = (depth + usize::from(text == "{")).saturating_sub(usize::from(text == "}"));
                    }
                }
            }
        }
        tokens
    }

    fn open_branch(&mut self, depth: usize) -> Group {
        let branch = self.branch_count;
        self.marked.extend(["#define ", &marker(branch), "\n"]);
        self.branch_count += 1;
        Group { branch, depth }
    }

    fn note_macro(&mut self, defined: bool, argument: &'a str) {
        let (name, rest) = lex::word(argument);
        let entry = self.macros.entry(name).or_default();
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_every_branch_and_reads_the_active_ones() {
        let source = "#if A\na {\n#else\n#ifdef B\n#define M\nb\n#endif\n#endif\nc\n";
        let found = |inactive| {
            let list = Tokens::new(source, inactive).list;
            list.iter().map(|token| (token.text, token.branch, token.depth)).collect::<Vec<_>>()
        };
        assert_eq!(found(&[]), [("a", Some(0), 0), ("{", Some(0), 0), ("b", Some(2), 0), ("c", None, 0)]);
        assert_eq!(found(&[false, true, true]), [("a", Some(0), 0), ("{", Some(0), 0), ("c", None, 1)]);
        let tokens = Tokens::new(source, &[false, true, true]);
        assert!(tokens.macros.is_empty());
        assert!(
            tokens.marked.contains("#else\n#define luacl__branch_1\n#ifdef B\n#define luacl__branch_2\n")
        );
    }
}
