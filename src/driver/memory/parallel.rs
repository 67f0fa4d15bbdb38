//! Shares out the parts of a large copy. The threads last for one copy, so a fork or an exit never meets one.

use std::sync::{Mutex, OnceLock};
use std::thread;

use crate::driver::sys::lock;
use crate::error::Result;

/// How many threads a copy may have. Eight nearly fill PCIe 5.
pub fn max_threads() -> usize {
    static COUNT: OnceLock<usize> = OnceLock::new();
    *COUNT.get_or_init(|| thread::available_parallelism().map_or(1, usize::from).min(8))
}

/// Runs `work` on a thread for each of `states`, of which there must be one at least. This thread is the
/// first. All take from the same `parts`, which end early if one of them fails.
pub fn share_out<State: Send, Part>(
    mut states: impl Iterator<Item = State>,
    parts: impl Iterator<Item = Part> + Send,
    work: impl Fn(State, &mut dyn Iterator<Item = Part>) -> Result<()> + Sync,
) -> Result<()> {
    let remaining = Mutex::new(Ok(parts));
    let next = || lock(&remaining).as_mut().ok()?.next();
    let run = |state| {
        if let Err(error) = work(state, &mut std::iter::from_fn(next)) {
            *lock(&remaining) = Err(error);
        }
    };
    thread::scope(|scope| {
        let own = states.next();
        // A thread that cannot start only leaves more to the others.
        states.for_each(|state| drop(thread::Builder::new().spawn_scoped(scope, move || run(state))));
        own.map(run);
    });
    lock(&remaining).as_ref().map(drop).map_err(Clone::clone)
}
