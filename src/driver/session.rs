//! What the objects of one script share: accounts, unfinished work and releases that must wait.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use super::foreign::Known;
use super::ledger::Ledger;
use super::line::Line;
use super::pool::Pool;
use super::trace::Tracer;
use super::{Context, Device, NoErrands, Queue, Span, Waiter, Watch, api, event, reaper};
use crate::error::Result;

/// How long closing waits for unfinished commands before it abandons what they use.
const CLOSING_PATIENCE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Session {
    pub ledger: Ledger,
    pub tracer: Tracer,
    pub(super) contexts: Known<Context>,
    pub(super) queues: Known<Queue>,
    pub(super) pools: RefCell<Vec<Weak<Pool>>>,
    /// The queues whose commands may be unfinished.
    pub(super) busy: RefCell<Vec<Rc<Line>>>,
    /// The queues that hold commands back.
    pub(super) stalled: RefCell<Vec<Rc<Queue>>>,
    /// Events that need watching until they end, with the host memory that each uses.
    pub(super) in_flight: Watch<Option<Span>>,
    /// Counts failures. One can end events out of order, so whoever assumes order looks again.
    pub(super) failures: Cell<u64>,
    pub(super) failures_swept: Cell<u64>,
    /// Whether an event has ended since the held commands were last looked at.
    pub(super) events_moved: Cell<bool>,
    catching_up: Cell<bool>,
    /// Whether this is the session of a native kernel's own script.
    pub in_native_kernel: Cell<bool>,
    /// Whether releases wait for idle queues. NVIDIA's block until the device has nothing to do.
    patient: Cell<bool>,
    /// Whether a device is remote. Releases then go to the `reaper`.
    pub(super) remote: Cell<bool>,
    /// Whether a driver may have a command behind an open user event. OpenCL then lets only events go.
    pub(super) gated: Cell<bool>,
    disposals: RefCell<Vec<Box<dyn FnOnce()>>>,
    /// Bytes released since the queues were last idle, which the driver may still hold.
    released: Cell<usize>,
}

impl Session {
    pub(super) fn meet_device(&self, device: &Device) {
        self.ledger.meet_device(device.memory);
        self.remote.set(self.remote.get() || device.is_remote());
        self.patient.set(self.patient.get() || !device.is_cpu());
    }

    pub(super) fn is_idle(&self) -> bool {
        self.busy.borrow().is_empty()
    }

    pub(super) fn note_busy(&self, line: Rc<Line>) {
        self.busy.borrow_mut().push(line);
    }

    pub(super) fn note_idle(&self, line: &Line) {
        // The caller holds the line, so none is dropped under the borrow.
        self.busy.borrow_mut().retain(|other| other.raw() != line.raw());
        if self.is_idle() {
            self.released.set(0);
            self.gated.set(false);
            self.disposals.take().into_iter().for_each(|release| release());
        }
    }

    pub(super) fn note_released(&self, bytes: usize) {
        if !self.is_idle() {
            self.released.update(|released| released.saturating_add(bytes));
        }
    }

    /// Runs `release` now, or when it can no longer block. It frees about `bytes`.
    pub(super) fn dispose(&self, bytes: usize, release: impl FnOnce() + 'static) {
        if self.patient.get() || self.gated.get() {
            self.dispose_when_idle(bytes, release)
        } else {
            release()
        }
    }

    /// Runs `release` once no driver has an unfinished command.
    pub(super) fn dispose_when_idle(&self, bytes: usize, release: impl FnOnce() + 'static) {
        if self.is_idle() {
            return release();
        }
        self.note_released(bytes);
        self.disposals.borrow_mut().push(Box::new(release));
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
                if ended.failure().is_some_and(|error| error.code() == Some(event::LOST)) {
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
    pub fn tidy(&self) {
        self.progress();
        let abandoned = |line: &Rc<Line>| Rc::strong_count(line) == 1;
        let owed = !self.disposals.borrow().is_empty();
        let lines: Vec<_> =
            self.busy.borrow().iter().filter(|line| owed || abandoned(line)).cloned().collect();
        lines.iter().for_each(Line::refresh);
    }

    /// Whether so much was released under unfinished commands that they should end before more is
    /// allocated.
    pub fn is_overdrawn(&self) -> bool {
        self.released.get() > self.ledger.overdraft_limit()
    }

    /// Waits for every command that a driver has. Those held back are left as they are.
    pub fn drain(&self, waiter: &mut Waiter) -> Result<bool> {
        let lines = self.busy.borrow().clone();
        for line in lines {
            if let Ok(Some(end)) = line.end()
                && waiter.for_handle(&line, &end)?.is_none()
            {
                return Ok(false);
            }
            line.refresh();
        }
        self.progress();
        Ok(true)
    }

    /// Gives the `reaper` a moment to free what has been released.
    pub fn await_releases(&self) {
        reaper::settles_by(Instant::now() + Duration::from_secs(1));
    }

    /// Ends the session, after its objects are gone. What running commands use is leaked, not freed.
    pub fn close(&self) {
        self.abandon_held();
        let mut errands = NoErrands;
        let mut waiter = Waiter::new(self, &mut errands, Some(CLOSING_PATIENCE));
        if api::forked() || !matches!(self.drain(&mut waiter), Ok(true)) {
            self.in_flight.leak();
        }
        self.in_flight.clear();
    }
}
