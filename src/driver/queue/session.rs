//! The unfinished work of one script's queues.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::raw_queue::RawQueue;
use super::tracer::Tracer;
use super::{EventSet, NoHooks, Queue, Waiter, WarmUp};
use crate::driver::memory::{HostSlice, WeakSlice};
use crate::driver::resource::Resources;
use crate::driver::sys::{self, at_exit, release_thread};
use crate::error::Result;

/// How long closing waits for unfinished commands before it abandons what they use.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Session {
    pub resources: Rc<Resources>,
    pub tracer: Tracer,
    /// The queues whose commands may be unfinished.
    pub(super) busy: RefCell<Vec<Rc<RawQueue>>>,
    /// The queues that have deferred commands.
    pub(super) stalled: RefCell<Vec<Rc<Queue>>>,
    /// Events that need watching until they end, with the host memory that each uses.
    pub(in crate::driver) in_flight: EventSet<Option<HostSlice>>,
    /// Counts failures. One can end events out of order, so whoever assumes order looks again.
    pub(super) failures: Cell<u64>,
    pub(super) failures_swept: Cell<u64>,
    /// Whether an event has ended since the deferred commands were last looked at.
    pub(super) events_moved: Cell<bool>,
    catching_up: Cell<bool>,
    /// Whether any command has failed. Until then, no Array's values can be lost.
    pub(super) has_failed: Cell<bool>,
    /// How many launches have results, and checks that have yet to be judged.
    pub(super) doubts: Cell<usize>,
    warm_up: RefCell<Option<Rc<WarmUp>>>,
}

impl Session {
    /// The warm-up whose function is running.
    #[inline]
    pub fn warm_up(&self) -> Option<Rc<WarmUp>> {
        self.warm_up.borrow().clone()
    }

    /// Runs `work`, which must not throw, as a part of `warm_up`, or of none.
    pub fn with_warm_up<T>(&self, warm_up: Option<Rc<WarmUp>>, work: impl FnOnce() -> T) -> T {
        let outer = self.warm_up.replace(warm_up);
        let outcome = work();
        self.warm_up.replace(outer);
        outcome
    }

    pub(super) fn note_busy(&self, raw_queue: Rc<RawQueue>) {
        self.busy.borrow_mut().push(raw_queue);
        self.resources.is_busy.set(true);
    }

    pub(super) fn note_idle(&self, raw_queue: &RawQueue) {
        // The caller holds the queue, so none is dropped under the borrow.
        self.busy.borrow_mut().retain(|other| other.raw() != raw_queue.raw());
        if self.busy.borrow().is_empty() {
            self.resources.note_idle();
        }
    }

    /// Sends the commands that may now go, and lets go of what ended commands used. Never waits.
    #[inline]
    pub fn progress(&self) {
        if !self.in_flight.is_empty() || !self.stalled.borrow().is_empty() {
            self.catch_up();
        }
    }

    #[inline(never)]
    fn catch_up(&self) {
        // Letting go of a mapping submits its unmap, which comes back here.
        if self.catching_up.replace(true) {
            return;
        }
        loop {
            while let Some((ended, memory)) = self.in_flight.next_ended(self) {
                // If the connection comes back, the driver may yet carry the command out.
                if ended.failure().is_some_and(|error| error.code() == Some(sys::LOST)) {
                    std::mem::forget(memory);
                }
            }
            if !self.events_moved.take() || self.stalled.borrow().is_empty() {
                break;
            }
            self.advance();
        }
        self.catching_up.set(false);
    }

    /// As `progress`, and also frees what only waits for the queues to be idle.
    pub fn reclaim(&self) {
        self.progress();
        let abandoned = |raw_queue: &Rc<RawQueue>| Rc::strong_count(raw_queue) == 1;
        let owed = self.resources.has_deferred_releases();
        let raw_queues: Vec<_> =
            self.busy.borrow().iter().filter(|raw_queue| owed || abandoned(raw_queue)).cloned().collect();
        raw_queues.iter().for_each(RawQueue::refresh);
    }

    /// Waits for every command that a driver has. Deferred ones are left as they are.
    pub fn drain(&self, waiter: &mut Waiter) -> Result<bool> {
        let raw_queues = self.busy.borrow().clone();
        for raw_queue in raw_queues {
            if let Ok(Some(end)) = raw_queue.end()
                && waiter.for_handle(&raw_queue, &end)?.is_none()
            {
                return Ok(false);
            }
            raw_queue.refresh();
        }
        self.progress();
        Ok(true)
    }

    /// Gives the `release_thread` a moment to free what has been released.
    pub fn await_releases(&self) {
        release_thread::settles_by(Instant::now() + Duration::from_secs(1));
    }

    /// Ends every use of foreign `memory`, which a closing Lua state is about to free. It cannot be leaked as
    /// luacl's own is, so this waits for as long as the commands take.
    pub fn stop_using(&self, memory: &WeakSlice) {
        if !memory.is_in_use() || sys::forked() {
            return;
        }
        memory.close();
        self.abandon_deferred();
        let drain = || self.drain(&mut Waiter::new(self, &mut NoHooks, Some(CLOSE_TIMEOUT)));
        while memory.is_in_use() && matches!(drain(), Ok(false)) {
            self.progress();
        }
    }

    /// Ends the session, after its objects are gone. What running commands use is leaked, not freed.
    pub fn close(&self) {
        self.abandon_deferred();
        let patience = at_exit::unguarded_timeout().filter(|_| !sys::forked());
        if let Some(patience) = patience {
            release_thread::settles_by(Instant::now() + patience);
        }
        let drain = || self.drain(&mut Waiter::new(self, &mut NoHooks, patience.or(Some(CLOSE_TIMEOUT))));
        if sys::forked() || !matches!(drain(), Ok(true)) {
            self.in_flight.leak();
            self.judge();
            self.busy.borrow().iter().for_each(|raw_queue| raw_queue.ledger.report_unraised());
        }
        self.in_flight.clear();
    }
}
