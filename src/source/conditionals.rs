//! What is certain at a point in the source, without evaluating its conditions.
//!
//! Only the compiler knows which branches are active, so a guarded header is left out only where an
//! earlier copy is sure to have been compiled. Anywhere else it is written again, and its guard decides.

use std::collections::{HashMap, HashSet};

use super::directives::{Directive, tested_macro};

#[derive(Default)]
struct Group {
    /// An include guard that only its own header defines. What is included inside has been compiled
    /// by its end, in this copy or in an earlier one.
    guard: bool,
    dead: bool,
    /// Whether a branch so far is sure to be active, if the group is reached.
    settled: bool,
    headers: Vec<usize>,
    insertions: usize,
}

#[derive(Default)]
pub struct Branches {
    groups: Vec<Group>,
    dead: usize,
    /// The places in `groups` of those that are not guards.
    conditions: Vec<usize>,
    compiled: HashSet<usize>,
    /// For each macro, the one source that defines it, or `None` once anything else has touched it.
    owners: HashMap<String, Option<usize>>,
    insertions: usize,
}

/// The value of the conditions that headers shared with host code use to tell the two apart.
fn known(directive: &Directive) -> Option<bool> {
    match (directive.name.as_str(), directive.argument.as_str()) {
        ("else", _) | ("if" | "elif", "1") => Some(true),
        ("if" | "elif", "0") => Some(false),
        (name, argument) => match tested_macro(name, argument)? {
            ("__OPENCL_VERSION__" | "__OPENCL_C_VERSION__", defined) => Some(defined),
            ("__CUDACC__" | "__CUDA_ARCH__" | "__HIPCC__", defined) => Some(!defined),
            _ => None,
        },
    }
}

impl Branches {
    pub fn open(&mut self, directive: &Directive, guard: bool) {
        if !guard {
            self.conditions.push(self.groups.len());
        }
        self.groups.push(Group { guard, insertions: self.insertions, ..Group::default() });
        self.switch(directive);
    }

    /// Moves to the next branch. Returns whether lines were inserted since the `#if`.
    pub fn switch(&mut self, directive: &Directive) -> bool {
        let Some(group) = self.groups.last_mut() else { return false };
        for header in group.headers.drain(..) {
            self.compiled.remove(&header);
        }
        let value = known(directive);
        self.dead -= usize::from(group.dead);
        group.dead = group.settled || value == Some(false);
        group.settled |= value == Some(true);
        self.dead += usize::from(group.dead);
        group.insertions != self.insertions
    }

    /// Ends a group. Returns whether lines were inserted since the `#if`.
    pub fn close(&mut self, directive: &Directive) -> bool {
        let shifted = self.switch(directive);
        if let Some(group) = self.groups.pop() {
            self.dead -= usize::from(group.dead);
            self.conditions.truncate(self.conditions.len() - usize::from(!group.guard));
        }
        shifted
    }

    pub fn note_insertion(&mut self) {
        self.insertions += 1;
    }

    pub fn is_dead(&self) -> bool {
        self.dead > 0
    }

    pub fn is_conditional(&self) -> bool {
        !self.conditions.is_empty()
    }

    /// Records that `header` has been compiled, for as long as the current branch lasts.
    pub fn note_header(&mut self, header: usize) {
        let group = self.conditions.last().and_then(|place| self.groups.get_mut(*place));
        if let (true, Some(group)) = (self.compiled.insert(header), group) {
            group.headers.push(header);
        }
    }

    pub fn has_compiled(&self, header: usize) -> bool {
        self.compiled.contains(&header)
    }

    /// Records a `#define` in the source `by`, or with `None` any other change to a macro.
    pub fn note_macro(&mut self, name: &str, by: Option<usize>) {
        match self.owners.get_mut(name) {
            Some(owner) => *owner = owner.filter(|_| *owner == by),
            None => drop(self.owners.insert(name.into(), by)),
        }
    }

    /// Whether nothing but `#define` in the source `owner` has touched the macro.
    pub fn owns(&self, owner: usize, name: &str) -> bool {
        self.owners.get(name).is_none_or(|known| *known == Some(owner))
    }
}
