//! Finds the typedefs and structs at file scope. It reads names only: sizes are the compiler's to tell.
//!
//! The grammar is strict on purpose. A body with anything unexpected in it has no list of members at all.

use std::collections::HashMap;

use super::tokens::{Token, Tokens};
use crate::types::{MAX_DEPTH, is_identifier};

const QUALIFIERS: &str = "const volatile restrict __restrict global __global local __local constant __constant \
    private __private read_only __read_only write_only __write_only read_write __read_write __extension__";
const INTEGER_WORDS: [&str; 6] = ["unsigned", "signed", "char", "short", "int", "long"];

/// The type that a declaration starts with.
#[derive(Clone, Debug)]
pub enum Base {
    /// A typedef's name, a built-in type's, or one such as `struct U`.
    Named(String),
    /// A place in `Declarations::bodies`.
    Body(usize),
    /// An enum, a pointer, or something not understood.
    Other,
}

#[derive(Clone, Debug)]
pub struct Declared {
    /// Empty for an anonymous struct or union inside another.
    pub name: String,
    pub base: Base,
    pub dimensions: usize,
    pub branch: Option<usize>,
}

#[derive(Default)]
pub struct Body {
    pub tag: Option<String>,
    /// `None` for a union, or where a member may have been missed.
    pub members: Option<Vec<Declared>>,
    /// Whether an attribute may have spread the members out.
    pub has_attributes: bool,
}

#[derive(Default)]
pub struct Declarations {
    /// Every definition of each typedef and tag, since inactive branches are scanned too.
    pub named: HashMap<String, Vec<Declared>>,
    pub bodies: Vec<Body>,
}

struct Scanner<'a> {
    tokens: &'a Tokens<'a>,
    at: usize,
    attributes: usize,
    found: Declarations,
}

pub fn scan<'a>(tokens: &'a Tokens<'a>) -> Declarations {
    let mut scanner = Scanner { tokens, at: 0, attributes: 0, found: Declarations::default() };
    while let Some(token) = tokens.list.get(scanner.at) {
        match (token.depth, token.text) {
            (0, "typedef") => {
                scanner.at += 1;
                for declared in scanner.declaration(0).unwrap_or_default() {
                    scanner.define(declared);
                }
            }
            (0, "struct" | "union" | "enum") => drop(scanner.tagged(0)),
            _ => scanner.at += 1,
        }
    }
    scanner.found
}

impl<'a> Scanner<'a> {
    fn define(&mut self, declared: Declared) {
        self.found.named.entry(declared.name.clone()).or_default().push(declared);
    }

    fn peek(&self) -> &'a str {
        self.tokens.list.get(self.at).map_or("", |token| token.text)
    }

    fn next(&mut self) -> Option<Token<'a>> {
        self.tokens.list.get(self.at).copied().inspect(|_| self.at += 1)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.peek() == text && self.next().is_some()
    }

    fn identifier(&mut self) -> Option<Token<'a>> {
        is_identifier(self.peek()).then(|| self.next())?
    }

    /// Moves past the `close` that matches an `open` just read.
    fn finish(&mut self, open: &str, close: &str) -> Option<()> {
        let mut depth = 1;
        while depth > 0 {
            let text = self.next()?.text;
            depth += i64::from(text == open) - i64::from(text == close);
        }
        Some(())
    }

    /// Moves past qualifiers, attributes, and macros that stand for nothing else.
    fn skip_decorations(&mut self) {
        let is_attribute = |word: &str| matches!(word, "__attribute__" | "__attribute" | "_Alignas");
        let is_qualifier = |word: &str| QUALIFIERS.split_whitespace().any(|known| known == word);
        let decorates = |body: &Vec<&str>| {
            !body.contains(&";") && (body.iter().all(|word| is_qualifier(word)) || is_attribute(body[0]))
        };
        while let Some(&Token { text: word, .. }) = self.tokens.list.get(self.at) {
            let known = self.tokens.macros.get(word).filter(|known| !known.bodies.is_empty());
            let known = known.filter(|known| known.bodies.iter().all(decorates));
            if !is_qualifier(word) && !is_attribute(word) && known.is_none() {
                return;
            }
            self.at += 1;
            self.attributes += usize::from(!is_qualifier(word));
            if (is_attribute(word) || known.is_some_and(|known| known.has_parameters)) && self.eat("(") {
                self.finish("(", ")");
            }
        }
    }

    /// Reads a declaration up to its semicolon.
    fn declaration(&mut self, depth: usize) -> Option<Vec<Declared>> {
        self.skip_decorations();
        let branch = self.tokens.list.get(self.at)?.branch;
        let base = self.base(depth)?;
        if self.eat(";") {
            let anonymous = matches!(base, Base::Body(body) if self.found.bodies[body].tag.is_none());
            return anonymous.then(|| vec![Declared { name: String::new(), base, dimensions: 0, branch }]);
        }
        let mut list = vec![self.declarator(&base)?];
        while self.eat(",") {
            list.push(self.declarator(&base)?);
        }
        self.eat(";").then_some(list)
    }

    fn base(&mut self, depth: usize) -> Option<Base> {
        if matches!(self.peek(), "struct" | "union" | "enum") {
            return self.tagged(depth);
        }
        let word = self.identifier()?.text;
        while INTEGER_WORDS.contains(&word) && INTEGER_WORDS.contains(&self.peek()) {
            self.at += 1;
        }
        let makes_members = self.tokens.reaches(word, |word| matches!(word, ";" | ","));
        (!makes_members).then(|| Base::Named(word.into()))
    }

    fn declarator(&mut self, base: &Base) -> Option<Declared> {
        let mut base = base.clone();
        self.skip_decorations();
        while self.eat("*") {
            base = Base::Other;
            self.skip_decorations();
        }
        let Token { text, branch, .. } = self.identifier()?;
        let mut dimensions = 0;
        while self.eat("[") {
            // An array without a length has no size.
            (self.peek() != "]").then(|| self.finish("[", "]"))??;
            dimensions += 1;
        }
        self.skip_decorations();
        Some(Declared { name: text.into(), base, dimensions, branch })
    }

    /// Reads `struct`, `union` or `enum` with its tag, its body or both.
    fn tagged(&mut self, depth: usize) -> Option<Base> {
        let attributes = self.attributes;
        let keyword = self.next()?;
        self.skip_decorations();
        let tag = self.identifier().map(|tag| format!("{} {}", keyword.text, tag.text));
        if !self.eat("{") {
            return tag.map(Base::Named);
        }
        let wanted = keyword.text == "struct" && depth < MAX_DEPTH;
        let members = if wanted { self.members(depth + 1) } else { None };
        if members.is_none() {
            while self.next().is_some_and(|token| token.text != "}" || token.depth > keyword.depth + 1) {}
        }
        self.skip_decorations();
        let base = if keyword.text == "enum" { Base::Other } else { Base::Body(self.found.bodies.len()) };
        self.found.bodies.push(Body {
            tag: tag.clone(),
            members,
            has_attributes: self.attributes > attributes,
        });
        if let Some(name) = tag {
            self.define(Declared { name, base: base.clone(), dimensions: 0, branch: keyword.branch });
        }
        Some(base)
    }

    fn members(&mut self, depth: usize) -> Option<Vec<Declared>> {
        let mut members = Vec::new();
        while !self.eat("}") {
            if !self.eat(";") {
                let declared = self.declaration(depth)?;
                if declared.iter().any(|member| self.tokens.macros.contains_key(member.name.as_str())) {
                    return None;
                }
                members.extend(declared);
            }
        }
        Some(members)
    }
}
