//! Whether the checks passed in the launches that some values came from, which the host learns only later.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use crate::error::Result;

/// Stands for one launch, or for two other doubts. Links lead only to later doubts, and go once it is
/// settled, so a long computation keeps just those of its unfinished launches.
#[derive(Default)]
pub struct Doubt {
    verdict: OnceCell<Result<()>>,
    /// Whether it stands for two, and neither has been settled.
    awaits_both: Cell<bool>,
    dependents: RefCell<Vec<Rc<Doubt>>>,
}

impl Doubt {
    /// `None` while it is open.
    #[inline]
    pub fn verdict(&self) -> Option<&Result<()>> {
        self.verdict.get()
    }

    /// A doubt that fails if either does, or `None` if both have passed.
    pub fn join(first: Option<Rc<Doubt>>, second: Option<Rc<Doubt>>) -> Option<Rc<Doubt>> {
        let matters = |doubt: &Rc<Doubt>| !matches!(doubt.verdict(), Some(Ok(())));
        match (first.filter(matters), second.filter(matters)) {
            (None, only) | (only, None) => only,
            (Some(first), Some(second)) if Rc::ptr_eq(&first, &second) => Some(first),
            (Some(failed), _) | (_, Some(failed)) if failed.verdict().is_some() => Some(failed),
            (Some(first), Some(second)) => {
                let both = Rc::new(Doubt { awaits_both: Cell::new(true), ..Doubt::default() });
                first.dependents.borrow_mut().push(both.clone());
                second.dependents.borrow_mut().push(both.clone());
                Some(both)
            }
        }
    }

    /// Gives a launch's doubt its verdict, and so those that depend on it. A chain of them may be too long
    /// for recursion.
    pub fn settle(self: Rc<Self>, verdict: &Result<()>) {
        let mut due = vec![self];
        while let Some(doubt) = due.pop() {
            let is_decided = !doubt.awaits_both.take() || verdict.is_err();
            if is_decided && doubt.verdict.set(verdict.clone()).is_ok() {
                due.append(&mut doubt.dependents.take());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passed(doubt: &Doubt) -> Option<bool> {
        doubt.verdict().map(Result::is_ok)
    }

    #[test]
    fn a_long_chain_fails_from_its_failed_link_on() {
        let launches: Vec<Rc<Doubt>> = (0..100_000).map(|_| Rc::default()).collect();
        let mut chain = vec![launches[0].clone()];
        for launch in &launches[1..] {
            chain.extend(Doubt::join(chain.last().cloned(), Some(launch.clone())));
        }
        for (index, launch) in launches.into_iter().enumerate().rev() {
            assert_eq!(passed(&chain[0]), None);
            launch.settle(&if index == 70_000 { fail!("no") } else { Ok(()) });
        }
        assert!(chain.iter().enumerate().all(|(index, doubt)| passed(doubt) == Some(index < 70_000)));
    }
}
