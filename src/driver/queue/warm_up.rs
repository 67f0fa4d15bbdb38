//! What `cl.warm_up` knows of its function: when to stop an attempt, and when to make the next.
//!
//! An attempt is stopped by an interruption, after which every operation leaves things as they were. What it
//! has compiled is kept, so each attempt gets further than the last.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::{Dependencies, Event, Queue};
use crate::driver::program::{BackgroundBuilds, Kernel};
use crate::error::{Error, Result};

/// An attempt that has taken this long stops at its next checkpoint.
const TIME_SLICE: Duration = Duration::from_millis(3);
/// A function that makes new functions at each attempt would reach new checkpoints for ever. So after this many
/// attempts that take no new program, only a build stops it.
const MAX_IDLE_ATTEMPTS: u32 = 100;

/// A program's address, a kernel's name, and the sizes of a range and its group.
type LaunchKind = (usize, String, [usize; 3], Option<[usize; 3]>);

#[derive(Default)]
pub struct WarmUp {
    pub(in crate::driver) builds: BackgroundBuilds,
    /// The launches of all attempts so far. PoCL compiles a kernel again at the first of each kind.
    launches: RefCell<HashSet<LaunchKind>>,
    idle_attempts: Cell<u32>,
    attempt: RefCell<Attempt>,
    /// Markers behind the last attempt's launches.
    markers: RefCell<Vec<Rc<Event>>>,
}

#[derive(Default)]
struct Attempt {
    deadline: Option<Instant>,
    queues: Vec<Rc<Queue>>,
    has_new_launch: bool,
    is_stopped: bool,
}

impl WarmUp {
    /// Whether the builds and launches of the last attempt have ended, and the launches' checks are judged.
    pub fn is_idle(&self) -> bool {
        let is_over = |marker: &Rc<Event>| marker.has_ended() && marker.poll_checks();
        self.builds.have_ended() && self.markers.borrow().iter().all(is_over)
    }

    /// What a wait for the last attempt's launches would raise. It would otherwise seem to come from the real work.
    pub fn report(&self) -> Result<()> {
        Event::report_wait(&self.markers.borrow())
    }

    pub fn begin_attempt(&self) {
        self.attempt.borrow_mut().deadline = Some(Instant::now() + TIME_SLICE);
    }

    /// Says whether the attempt was stopped. The function may have caught the error that stopped it.
    pub fn end_attempt(&self) -> bool {
        let attempt = self.attempt.take();
        // A queue that refuses a marker is broken, and so has nothing to wait for.
        let mark = |queue: &Rc<Queue>| queue.marker(&Dependencies::WITH_EVENT).ok().flatten();
        self.markers.replace(attempt.queues.iter().filter_map(mark).collect());
        self.idle_attempts.update(|count| if self.builds.take_progress() { 0 } else { count + 1 });
        attempt.is_stopped
    }

    /// The error that stops the attempt.
    pub(in crate::driver) fn stop(&self) -> Error {
        self.attempt.borrow_mut().is_stopped = true;
        Error::plain("cl.warm_up will call this function again: interrupted!")
    }

    fn stop_if(&self, is_due: bool) -> Result<()> {
        if is_due && self.idle_attempts.get() < MAX_IDLE_ATTEMPTS { Err(self.stop()) } else { Ok(()) }
    }

    /// Stops an attempt that has had its time. The caller has just stored some work for the next attempt.
    pub fn checkpoint(&self) -> Result<()> {
        let deadline = self.attempt.borrow().deadline;
        self.stop_if(deadline.is_some_and(|deadline| Instant::now() >= deadline))
    }

    /// Stops an attempt whose wait for the device may be a wait for its compiler.
    pub fn check_wait(&self) -> Result<()> {
        let has_new_launch = self.attempt.borrow().has_new_launch;
        self.stop_if(has_new_launch)
    }

    #[cold]
    #[inline(never)]
    pub(in crate::driver) fn note_launch(
        &self,
        queue: &Rc<Queue>,
        kernel: &Kernel,
        size: [usize; 3],
        group: Option<[usize; 3]>,
    ) {
        let kind = (kernel.program.raw().addr(), kernel.signature.name.clone(), size, group);
        let mut attempt = self.attempt.borrow_mut();
        attempt.has_new_launch |= self.launches.borrow_mut().insert(kind);
        if !attempt.queues.iter().any(|known| Rc::ptr_eq(known, queue)) {
            attempt.queues.push(queue.clone());
        }
    }
}
