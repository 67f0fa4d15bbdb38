//! Asks the compiler what the types in a kernel's signature are.
//!
//! Drivers name a parameter's type with its typedefs unresolved. A probe is a kernel, appended to the
//! source, that writes out each type's size, alignment, built-in type and field offsets.

mod read;
mod scan;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::collections::HashSet;
use std::rc::Rc;

use super::lex;
use crate::types::{Type, is_identifier};
use read::Node;
use scan::{Base, Declarations};
use tokens::Tokens;
use write::{Detail, Writer};

/// The probe kernel. Its one parameter is a `global ulong *`, and one work-item runs it.
pub const KERNEL: &str = "luacl__probe";

const UNSIZED: [&str; 7] = ["void", "sampler_t", "event_t", "queue_t", "clk_event_t", "reserve_id_t", "pipe"];

pub struct Probe {
    /// Goes after the program's own text.
    pub text: String,
    /// How many `ulong`s the kernel writes; never zero.
    pub words: usize,
    roots: Vec<Option<Node>>,
}

impl Probe {
    /// A type for each name that the plan was made for, from the kernel's output.
    pub fn read(&self, words: &[u64]) -> Vec<Option<Rc<Type>>> {
        self.roots.iter().map(|root| root.as_ref()?.read(words).map(Rc::new)).collect()
    }
}

/// Whether `sizeof` of a type compiles.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Measurable {
    No,
    Perhaps,
    Yes,
}

/// Probes for `names`, the most informative first. Each is for when those before it do not build.
/// There are none if no name can be probed.
pub fn plans(source: &str, names: &[String]) -> Vec<Probe> {
    let source = lex::clean(source);
    let tokens = Tokens::new(&source);
    let declarations = scan::scan(&tokens);
    let mut macro_words = tokens.macros.values().flat_map(|known| known.bodies.iter().flatten());
    let hidden_tags = macro_words.any(|word| matches!(*word, "struct" | "union"))
        || source.lines().any(|line| matches!(lex::directive(line), Some(("include", _))));
    let ratings: Vec<_> = names.iter().map(|name| measurable(name, &declarations, hidden_tags)).collect();

    let mut plans: Vec<Probe> = Vec::new();
    for (detail, least) in [
        (Detail::Fields, Measurable::Perhaps),
        (Detail::Fields, Measurable::Yes),
        (Detail::Kinds, Measurable::Perhaps),
        (Detail::Kinds, Measurable::Yes),
        (Detail::Sizes, Measurable::Yes),
    ] {
        let chosen =
            names.iter().zip(&ratings).map(|(name, rating)| (*rating >= least).then_some(name.as_str()));
        let probe = Writer::new(&tokens, &declarations, detail).probe(&chosen.collect::<Vec<_>>());
        if probe.words > 0 && plans.iter().all(|earlier| earlier.text != probe.text) {
            plans.push(probe);
        }
    }
    plans
}

/// Follows `name` through every definition it may have. `hidden_tags` is whether the source could
/// define a struct where the scan does not see it.
fn measurable(name: &str, declarations: &Declarations, hidden_tags: bool) -> Measurable {
    let tag = |name: &str| ["struct ", "union "].iter().any(|keyword| name.starts_with(keyword));
    let last_word = name.split_once(' ').filter(|_| tag(name) || name.starts_with("enum "));
    if !is_identifier(last_word.map_or(name, |words| words.1)) && Type::builtin(name).is_none() {
        return Measurable::No;
    }
    let (mut pending, mut seen) = (vec![name], HashSet::new());
    let (mut can, mut cannot) = (false, false);
    while let Some(name) = pending.pop() {
        if !seen.insert(name) {
            continue;
        }
        let Some(definitions) = declarations.named.get(name) else {
            let image = name.starts_with("image") && name.ends_with("_t");
            let sizeless = image || UNSIZED.contains(&name);
            can |= !sizeless && (!tag(name) || hidden_tags);
            cannot |= sizeless || tag(name);
            continue;
        };
        for definition in definitions {
            match &definition.base {
                Base::Named(next) => pending.push(next),
                Base::Body(_) | Base::Other => can = true,
            }
        }
    }
    match (can, cannot) {
        (true, false) => Measurable::Yes,
        (true, true) => Measurable::Perhaps,
        (false, _) => Measurable::No,
    }
}
