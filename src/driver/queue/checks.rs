//! How the checks of generated kernels are followed, from a launch to the wait that raises their failure.
//!
//! A queue stays busy, and so alive, until each of its launches has been judged.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::ptr::{null, null_mut};
use std::rc::Rc;

use super::fault::{Axis, CheckedLaunch, Sites};
use super::raw_queue::RawQueue;
use super::records::{Page, Records};
use super::{EnqueueArgs, Event, Queue, Session};
use crate::driver::memory::{Access, Buffer, Contents, Doubt};
use crate::driver::program::Kernel;
use crate::driver::resource::{Handle, Kind};
use crate::driver::sys::{self, Raw};
use crate::error::{Error, Result};

/// What a launch needs if its kernel has checks.
#[derive(Clone)]
pub struct Checks {
    sites: Rc<Sites>,
    axes: Option<Rc<[Axis]>>,
    /// What is lost if a check fails.
    results: Vec<Rc<Contents>>,
}

impl Checks {
    #[inline]
    pub fn new(sites: Rc<Sites>, axes: Option<Rc<[Axis]>>) -> Checks {
        Checks { sites, axes, results: Vec::new() }
    }

    pub fn add_result(&mut self, buffer: &Buffer) {
        self.results.extend(buffer.contents.borrow().clone());
    }
}

/// One queue's launches that have checks. They are judged in the order in which they were sent.
#[derive(Default)]
pub struct Ledger {
    pub launched: Cell<u64>,
    pub judged: Cell<u64>,
    records: RefCell<Records>,
    /// A queue of the driver's for reading records without waiting for later commands.
    side_queue: RefCell<Option<Handle>>,
    /// The first failure that no wait has raised. It speaks for any after it.
    fault: RefCell<Option<Error>>,
}

impl Ledger {
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.judged.get() < self.launched.get()
    }

    /// How many of the first `launches` no read has asked for.
    pub fn unread_among(&self, launches: u64) -> usize {
        let later = (self.launched.get() - launches) as usize;
        self.records.borrow().unread_count().saturating_sub(later)
    }

    pub fn oldest_read(&self) -> Option<Rc<Handle>> {
        self.records.borrow().oldest_read()
    }

    /// Prints the failure that no wait has raised, as none can any more.
    pub fn report_unraised(&self) {
        if let Some(fault) = self.fault.take().filter(|_| !sys::forked()) {
            let _ = writeln!(std::io::stderr(), "luacl: a kernel failed, and nothing waited for it: {fault}");
        }
    }
}

impl RawQueue {
    /// Calls `enqueue` to launch `kernel`, which first gets a record if it has `checks`.
    #[inline(always)]
    pub fn launch(
        self: &Rc<Self>,
        kernel: &Kernel,
        checks: Option<&Checks>,
        enqueue: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let Some(checks) = checks else { return enqueue() };
        let next = self.ledger.records.borrow().next();
        let (page, index) = next.map_or_else(|| self.turn_page(), Ok)?;
        kernel.send_record(&page, index as u32)?;
        enqueue()?;
        let doubt = (!checks.results.is_empty()).then(Rc::<Doubt>::default);
        if let Some(doubt) = &doubt {
            checks.results.iter().for_each(|result| result.add_doubt(doubt));
            self.session.doubts.update(|count| count + 1);
        }
        let launch = CheckedLaunch { sites: checks.sites.clone(), axes: checks.axes.clone(), doubt };
        self.ledger.records.borrow_mut().push(launch);
        self.ledger.launched.update(|count| count + 1);
        Ok(())
    }

    /// Gives the first record of another page. The throttle bounds how many are unread.
    #[cold]
    fn turn_page(self: &Rc<Self>) -> Result<(Rc<Buffer>, usize)> {
        self.request_records()?;
        self.judge();
        let free = self.ledger.records.borrow_mut().take_free_page();
        let page = free.map_or_else(|| Page::new(&self.context, self.on_cpu), Ok)?;
        if !page.is_clean() {
            self.send_alone(&|args| page.clear(args))?;
        }
        self.ledger.records.borrow_mut().turn_to(page.clone());
        Ok((page.buffer.clone(), 0))
    }

    fn send_to(&self, queue: Raw, enqueue: &dyn Fn(EnqueueArgs) -> Result<()>) -> Result<Rc<Handle>> {
        let mut event = null_mut();
        enqueue(EnqueueArgs { queue, count: 0, waits: null(), event: &raw mut event })?;
        // SAFETY: the driver stored a new event, which comes with one reference.
        Ok(Rc::new(unsafe { Handle::adopt(&self.context.resources, Kind::Event, event) }))
    }

    /// Sends a command that runs after all earlier ones, and before all later ones.
    fn send_alone(self: &Rc<Self>, enqueue: &dyn Fn(EnqueueArgs) -> Result<()>) -> Result<Rc<Handle>> {
        let keep_order = || {
            if self.in_order {
                return Ok(());
            }
            // SAFETY: the handle is live.
            unsafe { call!(clEnqueueBarrierWithWaitList(self.target(), 0, null(), null_mut())) }
        };
        keep_order()?;
        let event = self.send_to(self.target(), enqueue)?;
        self.record_end(&event);
        // The command is on its way, so its event must be kept whatever happens.
        let _ = keep_order();
        Ok(event)
    }

    /// Has the records of all launches so far read, behind the commands so far.
    #[inline]
    pub fn request_records(self: &Rc<Self>) -> Result<()> {
        let mut records = self.ledger.records.borrow_mut();
        match records.unread_count() {
            0 => Ok(()),
            count => records.read(count, |enqueue| self.send_alone(enqueue)),
        }
    }

    /// Gives the launches whose records have arrived their verdicts. Never waits.
    pub fn judge(&self) {
        while let Some(event) = self.ledger.oldest_read() {
            match self.status(event.raw()) {
                1.. => break,
                cl::CL_COMPLETE => self.ledger.records.borrow_mut().take_read(|launch, verdict| {
                    self.note_fault(&verdict);
                    self.conclude(launch, &verdict);
                }),
                status => {
                    let cause = self.context.explain_fault(status, None, false);
                    // The wait for the queue's last command raises that command's failure.
                    if !(self.ends_with(&event) && sys::command_failed(event.raw(), status)) {
                        self.note_fault(&Err(cause.clone()));
                    }
                    self.abandon_checks(&cause);
                }
            }
        }
    }

    /// Counts the results of all pending launches as lost, since their records cannot be read.
    pub fn abandon_checks(&self, cause: &Error) {
        self.ledger.records.borrow_mut().abandon(cause, |launch, verdict| self.conclude(launch, &verdict));
    }

    fn note_fault(&self, verdict: &Result<()>) {
        if let Err(fault) = verdict {
            self.ledger.fault.borrow_mut().get_or_insert_with(|| fault.clone());
        }
    }

    fn conclude(&self, launch: CheckedLaunch, verdict: &Result<()>) {
        self.ledger.judged.update(|count| count + 1);
        if let Some(doubt) = launch.doubt {
            self.session.doubts.update(|count| count - 1);
            self.session.has_failed.update(|has_failed| has_failed || verdict.is_err());
            doubt.settle(verdict);
        }
    }
}

impl Queue {
    /// The failed check that no wait has raised yet.
    #[inline]
    pub fn take_fault(&self) -> Option<Error> {
        self.raw_queue.ledger.fault.take()
    }

    /// Has the records of the first `launches` read. If the queue is in order, they must have ended.
    pub(super) fn request_records_of(&self, launches: u64) -> Result<()> {
        let (raw_queue, ledger) = (&self.raw_queue, &self.raw_queue.ledger);
        let count = ledger.unread_among(launches);
        if count == 0 {
            return Ok(());
        } else if !self.in_order {
            return raw_queue.request_records();
        }
        let mut side_queue = ledger.side_queue.borrow_mut();
        let side_queue = match &mut *side_queue {
            Some(made) => made.raw(),
            none => none.insert(self.context.new_queue_handle(&self.device, 0)?).raw(),
        };
        ledger.records.borrow_mut().read(count, |enqueue| raw_queue.send_to(side_queue, enqueue))?;
        // SAFETY: the handle is live.
        unsafe { call!(clFlush(side_queue)) }
    }

    /// What the command `name` takes over from its inputs, to be asked just before it is sent.
    #[inline(never)]
    pub(super) fn inheritance(&self, accesses: Vec<Access>, name: &str) -> Result<Option<Inheritance>> {
        let Some(doubt) = accesses.iter().map(Access::doubt).fold(None, Doubt::join) else { return Ok(None) };
        let to_host = name == "read_buffer";
        if to_host {
            self.session.request_records()?;
        }
        Ok(Some(Inheritance { doubt, accesses, to_host }))
    }
}

/// The doubt about the values that a command reads.
pub struct Inheritance {
    doubt: Rc<Doubt>,
    accesses: Vec<Access>,
    to_host: bool,
}

impl Inheritance {
    /// Passes it on to the Arrays that the command writes, once that is sent. Host memory cannot carry a
    /// doubt, so a read gets it back for its event.
    pub fn pass_on(self) -> Option<Rc<Doubt>> {
        self.accesses.iter().for_each(|access| access.inherit(&self.doubt));
        self.to_host.then_some(self.doubt)
    }
}

impl Event {
    /// Finds out, without waiting, whether the launches up to this event, which has ended, have been judged. Records
    /// that cannot be read are left for a wait to complain of.
    pub(super) fn poll_checks(&self) -> bool {
        let launches = self.checked_launches.get();
        let is_judged = |queue: &Queue| queue.raw_queue.ledger.judged.get() >= launches;
        let Some(queue) = self.queue.as_ref().filter(|queue| !is_judged(queue)) else { return true };
        let requested = queue.request_records_of(launches);
        self.session.judge();
        requested.is_err() || is_judged(queue)
    }

    /// Before a wait for the queue's last command, has the records read behind it, which saves a round trip.
    #[inline]
    pub(super) fn prefetch_records(&self) -> Result<()> {
        match (&self.queue, self.sent()) {
            (Some(queue), Some(sent)) if queue.raw_queue.ends_with(sent) => queue.raw_queue.request_records(),
            _ => Ok(()),
        }
    }
}

impl Session {
    /// Has every queue's records read, so that each doubt will be settled.
    pub(super) fn request_records(&self) -> Result<()> {
        let raw_queues = self.busy.borrow().clone();
        raw_queues.iter().try_for_each(RawQueue::request_records)
    }

    /// Gives the launches of every queue whose records have arrived their verdicts. Never waits.
    pub(super) fn judge(&self) {
        let raw_queues = self.busy.borrow().clone();
        for raw_queue in raw_queues.iter().filter(|raw_queue| raw_queue.ledger.is_pending()) {
            let _ = raw_queue.flush();
            raw_queue.judge();
        }
    }

    /// Finds out, without waiting, whether `doubt` has its verdict.
    pub(super) fn is_settled(&self, doubt: &Doubt) -> bool {
        if doubt.verdict().is_none() {
            self.judge();
        }
        doubt.verdict().is_some()
    }

    /// Frees the pages of the queues whose launches have all been judged.
    pub fn trim_records(&self) {
        for queue in self.resources.registry.all::<Queue>() {
            let ledger = &queue.raw_queue.ledger;
            if !ledger.is_pending() {
                drop((ledger.records.take(), ledger.side_queue.take()));
            }
        }
    }
}
