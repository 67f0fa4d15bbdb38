//! Writes a probe kernel, and the tree that its output is read by.

use std::collections::HashSet;
use std::fmt::Write;

use super::read::{Form, Member, Node, builtins};
use super::scan::{Base, Declarations, Declared};
use super::tokens::{Tokens, marker};
use super::{KERNEL, Probe};
use crate::types::{MAX_DEPTH, Scalar};

/// How many fields and definitions are visited for one name. A type with more is opaque.
const MAX_STEPS: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Fields,
    /// Size, alignment, and which built-in type it is.
    Kinds,
    /// `sizeof` alone, which every compiler has.
    Sizes,
}

pub struct Writer<'a> {
    tokens: &'a Tokens<'a>,
    declarations: &'a Declarations,
    detail: Detail,
    body: String,
    words: usize,
    steps: usize,
    questions: HashSet<String>,
}

/// A part of the type `root`, by a path such as `.cells[0].mass`.
#[derive(Clone)]
struct Place<'a> {
    root: &'a str,
    path: String,
    depth: usize,
}

impl Place<'_> {
    fn inner(&self, step: &str) -> Self {
        Place { root: self.root, path: format!("{}{step}", self.path), depth: self.depth + 1 }
    }
}

impl<'a> Writer<'a> {
    pub fn new(tokens: &'a Tokens<'a>, declarations: &'a Declarations, detail: Detail) -> Self {
        Writer {
            tokens,
            declarations,
            detail,
            body: String::new(),
            words: 0,
            steps: 0,
            questions: HashSet::new(),
        }
    }

    pub fn probe(mut self, names: &[Option<&str>]) -> Probe {
        let branch_count = self.tokens.branch_count;
        for branch in 0..branch_count {
            self.under(Some(branch), |writer| Some(writer.put("1")));
            self.steps = 0;
        }
        let roots = names.iter().map(|name| Some(self.root((*name)?))).collect();
        let mut text = format!("{}\n#line 1 \"type probe\"\n", self.tokens.marked);
        // A source may well say `#define float double`.
        let types = builtins().map(|ty| ty.name).chain(["unsigned".into(), "signed".into()]);
        for name in types.filter(|name| self.is_redefined(name)) {
            let _ = writeln!(text, "#undef {name}");
        }
        if self.detail != Detail::Sizes {
            text.push_str(&kind_macros());
        }
        let Writer { body, words, questions, .. } = self;
        // A word that stays zero marks an inactive branch.
        let _ = write!(
            text,
            "__kernel void {KERNEL}(__global unsigned long *luacl__out) {{\n\
             for (int luacl__i = 0; luacl__i < {words}; luacl__i++) luacl__out[luacl__i] = 0;\n{body}}}\n"
        );
        Probe { text, words, roots, branch_count, questions }
    }

    /// C's own type names are taken to be, since `-D` can do it unseen and a driver never would.
    fn is_redefined(&self, name: &str) -> bool {
        matches!(name, "char" | "short" | "int" | "long" | "float" | "double")
            || self.tokens.macros.contains_key(name)
    }

    fn root(&mut self, name: &str) -> Node {
        let place = Place { root: name, path: String::new(), depth: 0 };
        let (length, words) = (self.body.len(), self.words);
        let questions = self.questions.clone();
        self.steps = 0;
        let mut node = self.measure(&place, name);
        if self.detail == Detail::Fields
            && self.forms(&place, &Base::Named(name.into()), 0, &mut node).is_none()
        {
            self.body.truncate(length);
            self.words = words;
            self.questions = questions;
            node = self.measure(&place, name);
        }
        node
    }

    fn put(&mut self, value: &str) -> usize {
        let _ = writeln!(self.body, "luacl__out[{}] = {value};", self.words);
        self.words += 1;
        self.words - 1
    }

    /// Writes the four words of a node: size, alignment, kind and offset.
    fn measure(&mut self, place: &Place, name: &str) -> Node {
        let Place { root, path, .. } = place;
        let (ty, offset) = match path.strip_prefix('.') {
            Some(field) => (
                format!("__typeof__((({root} *)0)->{field})"),
                format!("__builtin_offsetof({root}, {field})"),
            ),
            None if path.is_empty() => (root.to_string(), "0".into()),
            None => (
                format!("__typeof__((*({root} *)0){path})"),
                format!("__builtin_offsetof(struct {{ {root} luacl__a; }}, luacl__a{path})"),
            ),
        };
        self.questions.insert(ty.clone());
        let word = self.put(&format!("sizeof({ty})"));
        if self.detail == Detail::Sizes {
            self.words += 3;
        } else {
            for value in [format!("__alignof__({ty})"), format!("LUACL__KIND({ty})"), offset] {
                self.put(&value);
            }
        }
        Node { name: name.into(), word, forms: Vec::new() }
    }

    /// Runs `write` for code that is compiled only if `branch` is active.
    fn under<T>(&mut self, branch: Option<usize>, write: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return None;
        }
        let Some(branch) = branch else { return write(self) };
        let _ = writeln!(self.body, "#ifdef {}", marker(branch));
        let result = write(self);
        self.body.push_str("#endif\n");
        result
    }

    fn node(&mut self, place: &Place, base: &Base, dimensions: usize) -> Option<Node> {
        let name = match base {
            Base::Named(name) => name,
            Base::Body(body) => self.declarations.bodies[*body].tag.as_deref().unwrap_or("struct or union"),
            Base::Other => "pointer",
        };
        let mut node = self.measure(place, name);
        self.forms(place, base, dimensions, &mut node)?;
        Some(node)
    }

    /// Adds to `node` a form for each definition that its type may have. `None` is past `MAX_STEPS`.
    fn forms(&mut self, place: &Place, base: &Base, dimensions: usize, node: &mut Node) -> Option<()> {
        // A list rather than recursion, as a chain of typedefs has no bound.
        let start = Declared { name: String::new(), base: base.clone(), dimensions, branch: None };
        let mut pending = vec![(&start, Vec::new())];
        while let Some((declared, mut branches)) = pending.pop() {
            self.steps += 1;
            if self.steps > MAX_STEPS || branches.len() > MAX_DEPTH {
                return None;
            }
            branches.extend(declared.branch.filter(|branch| !branches.contains(branch)));
            match &declared.base {
                _ if place.depth >= MAX_DEPTH => {}
                Base::Named(name) if declared.dimensions == 0 => {
                    let definitions = self.declarations.named.get(name).into_iter().flatten();
                    let others = definitions.filter(|_| *name != declared.name);
                    pending.extend(others.map(|next| (next, branches.clone())));
                }
                Base::Other if declared.dimensions == 0 => {}
                _ => node.forms.push(self.form(place, declared, &branches)?),
            }
        }
        Some(())
    }

    fn form(&mut self, place: &Place, declared: &Declared, branches: &[usize]) -> Option<(usize, Form)> {
        if let [outer, inner @ ..] = branches {
            return self.under(Some(*outer), |writer| writer.form(place, declared, inner));
        }
        let active = self.put("1");
        let form = match (&declared.base, declared.dimensions) {
            (base, dimensions @ 1..) => Form::Array(self.node(&place.inner("[0]"), base, dimensions - 1)?),
            (Base::Body(body), _) => {
                let mut members = Vec::new();
                let whole = self.members(place, *body, &mut members)?;
                let has_attributes = self.declarations.bodies[*body].has_attributes;
                if whole { Form::Struct { members, has_attributes } } else { Form::Unknown }
            }
            _ => Form::Unknown,
        };
        Some((active, form))
    }

    /// Adds a body's members, with those of its anonymous structs. Returns whether that is all of them.
    fn members(&mut self, place: &Place, body: usize, members: &mut Vec<Member>) -> Option<bool> {
        let Some(list) = &self.declarations.bodies[body].members else { return Some(false) };
        let mut whole = true;
        for Declared { name, base, dimensions, branch } in list {
            whole &= self.under(*branch, |writer| match base {
                Base::Body(inner) if name.is_empty() => writer.members(place, *inner, members),
                _ => {
                    let node = writer.node(&place.inner(&format!(".{name}")), base, *dimensions)?;
                    members.push(Member { name: name.clone(), node });
                    Some(true)
                }
            })?;
        }
        Some(whole)
    }
}

/// `LUACL__KIND(T)`: the place of `T` among `builtins`, from 1, or 0.
fn kind_macros() -> String {
    let (mut always, mut half, mut double) = (String::new(), String::new(), String::new());
    for (index, ty) in builtins().enumerate() {
        let sum = match ty.lane() {
            // Plain `half` can be named without the extension.
            Some(Scalar::Half) if ty.name != "half" => &mut half,
            Some(Scalar::Double) => &mut double,
            _ => &mut always,
        };
        let signed = (ty.name == "char").then_some("signed char");
        for name in [ty.name.as_str()].into_iter().chain(signed) {
            let _ = write!(sum, " + {} * __builtin_types_compatible_p(luacl__t, {name})", index + 1);
        }
    }
    let optional = |name: &str, test: &str, sum: &str| {
        format!(
            "#if {test}\n#ifdef cl_khr_{name}\n#pragma OPENCL EXTENSION cl_khr_{name} : enable\n#endif\n\
             #define luacl__{name}(luacl__t){sum}\n#else\n#define luacl__{name}(luacl__t)\n#endif\n"
        )
    };
    format!(
        "{}{}#define LUACL__KIND(luacl__t) (0{always} luacl__fp16(luacl__t) luacl__fp64(luacl__t))\n",
        optional("fp16", "defined cl_khr_fp16", &half),
        optional("fp64", "defined cl_khr_fp64 || defined __opencl_c_fp64", &double),
    )
}
