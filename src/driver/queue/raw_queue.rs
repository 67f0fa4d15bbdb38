//! The driver's side of a queue: what it has been sent, and whether that is done.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ptr::{null, null_mut};
use std::rc::Rc;

use super::Session;
use super::checks::Ledger;
use super::watchdog::Watchdog;
use crate::driver::device::{Context, Device, Quirk};
use crate::driver::memory::Batch;
use crate::driver::resource::{Handle, Kind};
use crate::driver::sys::{self, Raw, at_exit};
use crate::error::Result;

/// How many commands lie between checkpoints. At most three such intervals are unfinished, which
/// bounds the driver's memory and stays under the 1,020 commands at which NVIDIA's enqueue blocks.
const GPU_CHECKPOINT_INTERVAL: u64 = 320;
const CPU_CHECKPOINT_INTERVAL: u64 = 4096;

/// Outlives its `Queue` for as long as commands are unfinished.
pub struct RawQueue {
    /// An event that ends after everything sent so far, if there is one.
    tail: RefCell<Option<Rc<Handle>>>,
    checkpoints: RefCell<VecDeque<Rc<Handle>>>,
    watchdog: Option<Watchdog>,
    pub handle: Handle,
    /// While a profile runs, a second queue of the driver's, which keeps times.
    profiling_queue: RefCell<Option<Handle>>,
    /// Which of the two gets the commands. It has been made to follow all that the other was sent.
    target: Cell<Raw>,
    /// Its number in profiles, or 0 before the first.
    pub track: Cell<u64>,
    pub(super) ledger: Ledger,
    pub(super) context: Rc<Context>,
    pub(super) session: Rc<Session>,
    pub(super) in_order: bool,
    pub on_cpu: bool,
    starts_unflushed: bool,
    /// The device, if it is at the end of a connection.
    remote: Option<Rc<Device>>,
    busy: Cell<bool>,
    flushed: Cell<bool>,
    /// Whether other code has the raw handle, and may have sent commands that are not counted here.
    pub shared: Cell<bool>,
    /// Commands sent since the queue was last idle, and how many there were the time before.
    sent: Cell<u64>,
    last_batch: Cell<u64>,
    checkpoint_at: Cell<u64>,
    /// What the Arrays that were written since the queue was last idle stand or fall with.
    pub batch: RefCell<Rc<Batch>>,
}

impl RawQueue {
    pub fn new(
        session: &Rc<Session>,
        handle: Handle,
        context: &Rc<Context>,
        device: &Rc<Device>,
        in_order: bool,
    ) -> Rc<RawQueue> {
        at_exit::watch(handle.raw());
        let remote = device.is_remote().then(|| device.clone());
        let needs_watchdog = !device.is_cpu() && remote.is_none() && !device.has_quirk(Quirk::SpinsInWaits);
        Rc::new(RawQueue {
            tail: RefCell::default(),
            checkpoints: RefCell::default(),
            target: Cell::new(handle.raw()),
            handle,
            profiling_queue: RefCell::default(),
            track: Cell::new(0),
            ledger: Ledger::default(),
            context: context.clone(),
            session: session.clone(),
            in_order,
            on_cpu: device.is_cpu(),
            starts_unflushed: device.has_quirk(Quirk::StartsUnflushed),
            remote,
            watchdog: needs_watchdog.then(Watchdog::default),
            busy: Cell::new(false),
            flushed: Cell::new(true),
            shared: Cell::new(false),
            sent: Cell::new(0),
            last_batch: Cell::new(0),
            checkpoint_at: Cell::new(0),
            batch: RefCell::default(),
        })
    }

    #[inline]
    pub fn raw(&self) -> Raw {
        self.handle.raw()
    }

    #[inline]
    pub fn target(&self) -> Raw {
        self.target.get()
    }

    /// Sends later commands to the queue that keeps times, which `create` makes if there is none yet.
    pub fn enter_profiling(self: &Rc<Self>, create: impl FnOnce() -> Result<Handle>) -> Result<()> {
        if self.profiling_queue.borrow().is_none() {
            self.profiling_queue.replace(Some(create().inspect(|queue| at_exit::watch(queue.raw()))?));
        }
        let profiling_queue = self.profiling_queue.borrow().as_ref().map(Handle::raw);
        profiling_queue.map_or(Ok(()), |profiling_queue| self.switch(profiling_queue))
    }

    pub fn leave_profiling(self: &Rc<Self>) {
        // A queue that refuses a marker or a barrier has no order left to keep.
        let _ = self.switch(self.raw());
        self.target.set(self.raw());
    }

    pub fn drop_profiling_queue(self: &Rc<Self>) {
        self.leave_profiling();
        if let Some(profiling_queue) = self.profiling_queue.take() {
            at_exit::unwatch(profiling_queue.raw());
            self.context.resources.dispose_when_idle(0, move || drop(profiling_queue));
        }
    }

    /// Sends later commands to the queue `to`, behind all earlier ones. The host does not wait.
    fn switch(self: &Rc<Self>, to: Raw) -> Result<()> {
        if self.target() == to {
            return Ok(());
        }
        let end = self.end()?;
        self.flush()?;
        // PoCL never ends a command behind an event that has failed already.
        if let Some(end) = end.filter(|end| self.status(end.raw()) > 0) {
            // SAFETY: both handles are live.
            unsafe { call!(clEnqueueBarrierWithWaitList(to, 1, &end.raw(), null_mut())) }?;
            self.record(None);
        }
        self.target.set(to);
        Ok(())
    }

    /// The status of one of its events. PoCL-Remote never ends those whose server has gone.
    #[inline]
    pub fn status(&self, event: Raw) -> i32 {
        let is_lost = |device: &Rc<Device>| device.number(cl::CL_DEVICE_AVAILABLE) == 0;
        let status = sys::driver_status(event);
        if let Some(watchdog) = &self.watchdog {
            watchdog.observe(event, status);
        }
        match status {
            1.. if self.remote.as_ref().is_some_and(is_lost) => sys::LOST,
            status => status,
        }
    }

    /// Whether some of the commands that it was sent may be unfinished.
    pub fn is_busy(&self) -> bool {
        self.busy.get()
    }

    /// As `end`, if that event exists already.
    pub fn last_event(&self) -> Option<Rc<Handle>> {
        self.tail.borrow().clone()
    }

    fn checkpoint_interval(&self) -> u64 {
        if self.on_cpu { CPU_CHECKPOINT_INTERVAL } else { GPU_CHECKPOINT_INTERVAL }
    }

    /// Whether the next command will probably be waited for, as in a loop that finishes each turn.
    /// Its own event then saves a marker, which costs a CPU driver a trip through its threads.
    #[inline]
    pub fn expects_wait(&self) -> bool {
        self.on_cpu && self.sent.get() + 1 == self.last_batch.get()
    }

    /// Notes a command that was sent, with its event if it has one.
    #[inline]
    pub fn record(self: &Rc<Self>, event: Option<&Rc<Handle>>) {
        if !self.busy.replace(true) {
            self.checkpoint_at.set(self.checkpoint_interval());
            self.session.note_busy(self.clone());
        }
        self.flushed.set(false);
        self.sent.update(|sent| sent + 1);
        self.tail.replace(event.filter(|_| self.in_order).cloned());
    }

    /// Notes a command of luacl's own, whose `event` ends after everything sent so far.
    pub(super) fn record_end(self: &Rc<Self>, event: &Rc<Handle>) {
        let sent = self.sent.get();
        self.record(None);
        self.sent.set(sent);
        self.tail.replace(Some(event.clone()));
    }

    /// Whether `event` is known to end after everything sent so far.
    #[inline]
    pub(super) fn ends_with(&self, event: &Rc<Handle>) -> bool {
        self.tail.borrow().as_ref().is_some_and(|tail| Rc::ptr_eq(tail, event))
    }

    pub fn flush(&self) -> Result<()> {
        if self.flushed.get() && !self.shared.get() {
            return Ok(());
        }
        // SAFETY: the handle is live.
        unsafe { call!(clFlush(self.target())) }.map(|()| self.flushed.set(true))
    }

    pub fn flush_unless_needless(&self) -> Result<()> {
        if self.starts_unflushed { Ok(()) } else { self.flush() }
    }

    /// An event that ends when everything sent so far has, or `None` if that is so already.
    pub fn end(self: &Rc<Self>) -> Result<Option<Rc<Handle>>> {
        if !self.busy.get() && !self.shared.get() {
            return Ok(None);
        }
        // Such a read does the work of a marker.
        self.request_records()?;
        if self.shared.get() || self.tail.borrow().is_none() {
            let mut raw = null_mut();
            // SAFETY: the handle is live, and the new event comes with one reference.
            let marker = unsafe {
                call!(clEnqueueMarkerWithWaitList(self.target(), 0, null(), &raw mut raw))?;
                Rc::new(Handle::adopt(&self.context.resources, Kind::Event, raw))
            };
            self.record_end(&marker);
        }
        Ok(self.tail.borrow().clone())
    }

    /// Notes that `event` has ended with `status`. If it was the last, the queue is idle.
    pub fn reached(&self, event: &Rc<Handle>, status: i32) {
        if self.ledger.is_pending() {
            self.judge();
        }
        if self.ends_with(event) {
            let batch = self.batch.take();
            if sys::command_failed(event.raw(), status) {
                self.session.has_failed.set(true);
                let _ = batch.set(self.context.explain_fault(status, None, false));
            }
            if !self.ledger.is_pending() {
                self.mark_idle();
            }
        }
    }

    fn mark_idle(&self) {
        self.tail.take();
        self.checkpoints.borrow_mut().clear();
        self.last_batch.set(self.sent.replace(0));
        if self.busy.replace(false) {
            self.session.note_idle(self);
        }
    }

    /// Finds out, without waiting, whether the queue has become idle. A broken queue counts as idle.
    pub fn refresh(self: &Rc<Self>) {
        let known = self.tail.borrow().clone().filter(|_| !self.ledger.is_pending());
        let end = if known.is_some() { Ok(known) } else { self.end() };
        match end.and_then(|end| self.flush().map(|()| end)) {
            Ok(Some(end)) => match self.status(end.raw()) {
                1.. => {}
                status => self.reached(&end, status),
            },
            Ok(None) => self.mark_idle(),
            Err(cause) => {
                self.abandon_checks(&cause);
                self.mark_idle();
            }
        }
    }

    #[inline]
    pub fn needs_checkpoint(&self) -> bool {
        self.sent.get() >= self.checkpoint_at.get() && self.busy.get()
    }

    /// Marks this point, and returns an earlier one that must be reached before more is sent.
    pub fn checkpoint(self: &Rc<Self>) -> Result<Option<Rc<Handle>>> {
        self.checkpoint_at.set(self.sent.get() + self.checkpoint_interval());
        let here = self.end()?;
        self.flush_unless_needless()?;
        let mut checkpoints = self.checkpoints.borrow_mut();
        checkpoints.extend(here);
        Ok(if checkpoints.len() > 2 { checkpoints.pop_front() } else { None })
    }
}

impl Drop for RawQueue {
    fn drop(&mut self) {
        self.ledger.report_unraised();
        at_exit::unwatch(self.raw());
        if let Some(profiling_queue) = self.profiling_queue.take() {
            at_exit::unwatch(profiling_queue.raw());
        }
    }
}
