//! Writes sources out with their headers in place of their `#include` lines.

use std::fmt::Write;

use super::conditionals::Branches;
use super::directives::Directive;
use super::headers::{Headers, Source};
use super::{MAX_DEPTH, MAX_INCLUDES, MAX_SIZE, lex};

/// How many copies of an unguarded file may be open at once. Two let a file include itself as a template.
const MAX_COPIES: usize = 2;
/// The source that a build's `defines` count as.
const DEFINES: usize = 0;

pub struct Expander<'a> {
    pub text: String,
    /// An `#include` that was not found, and that the compiler may reach.
    pub unresolved: bool,
    /// A directive whose file only the compiler can work out.
    pub computed: bool,
    /// A `#pragma once`, which now protects only the copies written here.
    pub replaced_once: bool,
    headers: &'a mut Headers,
    defines: &'a [(String, String)],
    branches: Branches,
    open: Vec<usize>,
    includes: usize,
}

/// The name and line numbers that logs show, which a source may change with its own `#line`.
struct Place {
    quoted: String,
    shift: isize,
}

/// `text` as a C string literal.
pub fn quote(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('?', "\\?");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}

/// The file that an `#include` names, and whether it is in angle brackets.
fn header_name(argument: &str) -> Option<(&str, bool)> {
    let quoted = || Some((argument.strip_prefix('"')?.split_once('"')?.0, false));
    quoted().or_else(|| Some((argument.strip_prefix('<')?.split_once('>')?.0, true)))
}

impl<'a> Expander<'a> {
    pub fn new(headers: &'a mut Headers, defines: &'a [(String, String)], macros: &[String]) -> Self {
        let mut branches = Branches::default();
        defines.iter().for_each(|(name, _)| branches.note_macro(name, Some(DEFINES)));
        macros.iter().for_each(|name| branches.note_macro(name, None));
        Expander {
            text: String::new(),
            unresolved: false,
            computed: false,
            replaced_once: false,
            headers,
            defines,
            branches,
            open: Vec::new(),
            includes: 0,
        }
    }

    pub fn write(&mut self, source: &Source) -> Result<(), String> {
        let outline = &source.outline;
        if self.text.len() + outline.text.len() > MAX_SIZE {
            let (name, limit) = (&source.name, MAX_SIZE >> 20);
            return Err(format!(
                "'{name}' takes the program past the limit of {limit} MiB, headers included"
            ));
        }
        let is_once = |directive: &Directive| directive.name == "pragma" && directive.argument == "once";
        let once = outline.directives.iter().any(is_once).then(|| format!("LUACL__ONCE_{}", source.id));
        if let Some(once) = &once {
            self.replaced_once = true;
            let _ = writeln!(self.text, "#ifndef {once}");
        }
        let mut guard = self.is_guarded(source);
        let mut place = Place { quoted: quote(&source.name), shift: 0 };
        self.mark(&place, 1);
        self.open.push(source.id);
        let mut done = 0;
        for directive in &outline.directives {
            self.text.push_str(&outline.text[done..directive.span.start]);
            done = directive.span.end;
            let start = self.text.len();
            self.text.push_str(&outline.text[directive.span.clone()]);
            let live = !self.branches.is_dead();
            let mut shifted = false;
            match (directive.name.as_str(), lex::word(&directive.argument).0) {
                ("if" | "ifdef" | "ifndef", _) => {
                    if guard {
                        self.branches.note_header(source.id);
                    }
                    self.branches.open(directive, std::mem::take(&mut guard));
                }
                // The compiler skips the `#line`s of an inactive branch, but counts the lines inserted there.
                ("elif" | "elifdef" | "elifndef" | "else", _) => shifted = self.branches.switch(directive),
                ("endif", _) => shifted = self.branches.close(directive),
                ("define", name) => self.branches.note_macro(name, Some(source.id)),
                ("undef", name) => self.branches.note_macro(name, None),
                ("pragma", _) if is_once(directive) => {
                    self.text.truncate(start);
                    let _ = writeln!(self.text, "#define {}", once.as_deref().unwrap_or_default());
                    self.branches.note_header(source.id);
                    shifted = true;
                }
                ("include", _) => shifted = self.include(source, directive, start)?,
                ("include_next" | "import" | "embed", _) => self.computed |= live,
                ("line", _) if live => place.follow(directive),
                _ => {}
            }
            if shifted {
                self.mark(&place, directive.next_line);
            }
        }
        self.text.push_str(&outline.text[done..]);
        self.open.pop();
        if once.is_some() {
            self.text.push_str("#endif\n");
        }
        Ok(())
    }

    fn mark(&mut self, place: &Place, line: usize) {
        self.branches.note_insertion();
        let _ = writeln!(self.text, "#line {} {}", line.saturating_add_signed(place.shift), place.quoted);
    }

    fn is_guarded(&self, source: &Source) -> bool {
        source.outline.guard.as_ref().is_some_and(|name| self.branches.owns(source.id, name))
    }

    /// Replaces the directive, already written from `start` on, if it can. Returns whether it did.
    fn include(&mut self, from: &Source, directive: &Directive, start: usize) -> Result<bool, String> {
        let at = |what: String| format!("{}:{}: {what}", from.name, directive.line);
        self.includes += 1;
        if self.includes > MAX_INCLUDES || self.text.len() > MAX_SIZE {
            return Err(at(format!("past the limit of {MAX_INCLUDES} includes or {} MiB", MAX_SIZE >> 20)));
        }
        let live = !self.branches.is_dead();
        let given = self.defines.iter().find(|(name, _)| *name == directive.argument);
        let given = given.filter(|(name, _)| self.branches.owns(DEFINES, name));
        let Some((name, angled)) = header_name(given.map_or(&directive.argument, |given| given.1.trim()))
        else {
            self.computed |= live;
            return Ok(false);
        };
        let found = self.headers.find_given(name, from).map(Ok);
        let Some(found) =
            found.or_else(|| self.headers.find(name, angled, from).map(|path| self.headers.file(&path)))
        else {
            self.unresolved |= live;
            return Ok(false);
        };
        self.text.truncate(start);
        match found.and_then(|header| self.admit(header)) {
            Ok(Some(header)) => self.write(&header)?,
            Ok(None) => self.text.push('\n'),
            // Whether this is reached is for the compiler to say.
            Err(why) if self.branches.is_conditional() => drop(writeln!(self.text, "#error {}", quote(&why))),
            Err(why) => return Err(at(why)),
        }
        Ok(true)
    }

    /// The header if it is to be written, or `None` if an earlier copy makes it empty.
    fn admit(&self, header: Source) -> Result<Option<Source>, String> {
        let name = &header.name;
        if self.branches.has_compiled(header.id)
            && (header.outline.guard.is_none() || self.is_guarded(&header))
        {
            return Ok(None);
        }
        if let Some(fault) = &header.outline.fault {
            return Err(format!("in '{name}', {fault}"));
        }
        if self.open.iter().filter(|id| **id == header.id).count() >= MAX_COPIES {
            return Err(format!("'{name}' includes itself again and again; give it an include guard"));
        }
        if self.open.len() > MAX_DEPTH {
            return Err(format!("'{name}' is past the limit of {MAX_DEPTH} nested includes"));
        }
        Ok(Some(header))
    }
}

impl Place {
    fn follow(&mut self, directive: &Directive) {
        let (number, name) = lex::word(&directive.argument);
        let Ok(number) = number.parse::<i32>() else { return };
        self.shift = number as isize - directive.next_line as isize;
        if name.ends_with('"') {
            self.quoted = name.trim_start().into();
        }
    }
}
