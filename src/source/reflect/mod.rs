//! Asks the compiler what the types in a kernel's signature are.
//!
//! Drivers name a parameter's type with its typedefs unresolved. A probe is a kernel, appended to the
//! source, that writes out each type's size, alignment, built-in type and field offsets.
//!
//! Only the compiler knows which `#if` branches are active. So each branch is given a macro to define, and
//! the probe reports those too. Where inactive code has hidden a type from the scan, a second probe is
//! written from the active code alone.

mod read;
mod scan;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::collections::HashSet;
use std::rc::Rc;

use super::lex;
use crate::error::Result;
use crate::types::{Type, is_identifier};
use read::Node;
use scan::{Base, Declarations};
use tokens::Tokens;
use write::{Detail, Writer};

/// The probe kernel. Its one parameter is a `global ulong *`, and one work-item runs it.
pub const KERNEL: &str = "luacl__probe";

const UNSIZED: [&str; 7] = ["void", "sampler_t", "event_t", "queue_t", "clk_event_t", "reserve_id_t", "pipe"];

pub struct Probe {
    /// The program's own text, with its branches marked, and the kernel.
    pub text: String,
    /// How many `ulong`s the kernel writes; never zero.
    pub words: usize,
    roots: Vec<Option<Node>>,
    /// The first words tell which of so many branches are active.
    branch_count: usize,
    /// The types and members that the kernel measures.
    questions: HashSet<String>,
}

impl Probe {
    /// A type for each name that the plan was made for, from the kernel's output.
    fn read(&self, words: &[u64]) -> Vec<Option<Rc<Type>>> {
        self.roots.iter().map(|root| root.as_ref()?.read(words).map(Rc::new)).collect()
    }
}

/// Whether `sizeof` of a type compiles.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Measurable {
    No,
    /// A struct or union whose definition the scan did not find.
    Undefined,
    Perhaps,
    Yes,
}

/// The types that `names` stand for in `source`. `run` gives a probe's words, or `None` if it does not build.
pub fn resolve(
    source: &str,
    names: &[String],
    run: impl Fn(&Probe) -> Result<Option<Vec<u64>>>,
) -> Result<Vec<Option<Rc<Type>>>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let first_to_build = |plans: Vec<Probe>| {
        plans
            .into_iter()
            .find_map(|plan| Some(run(&plan).transpose()?.map(|words| (plan, words))))
            .transpose()
    };
    let Some((first, words)) = first_to_build(plans(source, names, &[]))? else { return Ok(Vec::new()) };
    let inactive: Vec<_> = words.iter().take(first.branch_count).map(|word| *word == 0).collect();
    let mut better = if inactive.contains(&true) { plans(source, names, &inactive) } else { Vec::new() };
    better.retain(|plan| !plan.questions.is_subset(&first.questions));
    let (plan, words) = first_to_build(better)?.unwrap_or((first, words));
    Ok(plan.read(&words))
}

/// Probes for `names`, the most informative first. Each is for when those before it do not build.
/// There are none if no name can be probed. The branches that are known to be `inactive` are not read.
fn plans(source: &str, names: &[String], inactive: &[bool]) -> Vec<Probe> {
    let source = lex::clean(source);
    let tokens = Tokens::new(&source, inactive);
    let declarations = scan::scan(&tokens);
    let mut macro_words = tokens.macros.values().flat_map(|known| known.bodies.iter().flatten());
    let hidden_tags = macro_words.any(|word| matches!(*word, "struct" | "union"))
        || source.lines().any(|line| matches!(lex::directive(line), Some(("include", _))));
    let ratings: Vec<_> = names.iter().map(|name| measurable(name, &declarations, hidden_tags)).collect();
    let may_be_hidden = tokens.branch_count > 0 && ratings.contains(&Measurable::Undefined);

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
        if (may_be_hidden || !probe.questions.is_empty())
            && plans.iter().all(|earlier| earlier.text != probe.text)
        {
            plans.push(probe);
        }
    }
    plans
}

/// `sampler_t` or `queue_t`, if `name` is a typedef of it in `source`.
pub fn object_type(source: &str, name: &str) -> Option<&'static str> {
    let source = lex::clean(source);
    let declarations = scan::scan(&Tokens::new(&source, &[]));
    let next = |name: &&str| match &declarations.named.get(*name)?.first()?.base {
        Base::Named(next) => Some(next.as_str()),
        _ => None,
    };
    // The bound ends a chain that loops.
    let mut chain = std::iter::successors(Some(name), next).take(declarations.named.len() + 1);
    chain.find_map(|name| ["sampler_t", "queue_t"].into_iter().find(|own| *own == name))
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
        (false, _) if seen.iter().any(|name| tag(name)) => Measurable::Undefined,
        (false, _) => Measurable::No,
    }
}
