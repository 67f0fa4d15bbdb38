//! Events: of commands that a driver has, of commands held back, and the user's own.

use std::cell::{Cell, OnceCell};
use std::ptr::null_mut;
use std::rc::Rc;
use std::sync::Arc;

use opencl_sys as cl;

use super::api::{self, Raw, Reply};
use super::handle::{Handle, Kind};
use super::native::Job;
use super::{Context, Queue, notices};
use crate::error::{Error, Result};

pub(super) const DEVICE_FAULT: &str =
    "a command failed on the device, most often because a kernel went out of bounds; the context may be lost";

/// The status of a command whose device can no longer be reached.
pub(super) const LOST: i32 = cl::CL_DEVICE_NOT_AVAILABLE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Queued,
    Submitted,
    Running,
    Complete,
    Failed,
}

pub struct Event {
    /// The driver's event, from when the command is sent.
    real: OnceCell<Rc<Handle>>,
    /// A user event that stands in for this one, if a raw handle was needed while there was none.
    stand_in: OnceCell<Handle>,
    /// Whether that user event is other code's, and so is not failed when the script lets go of it.
    foreign: Cell<bool>,
    /// Whether later commands must be held until it has ended, even though the driver has it.
    pub(super) ends_on_host: Cell<bool>,
    outcome: OnceCell<Result<()>>,
    pub(super) job: OnceCell<Arc<Job>>,
    pub context: Rc<Context>,
    /// `None` for a user event.
    pub queue: Option<Rc<Queue>>,
    pub command: &'static str,
    /// Its place among the commands of its queue.
    pub(super) place: u64,
    /// Names the failure that this event shares with others, so that a queue reports it once.
    pub(super) cause: Cell<u64>,
    /// How many notices drivers had given when it was made. Those are not about it.
    notices: usize,
}

#[inline]
pub(super) fn reported_status(event: Raw) -> Result<i32> {
    let mut status = 0i32;
    let id = cl::CL_EVENT_COMMAND_EXECUTION_STATUS;
    // SAFETY: callers pass a live event, and the reply is one `cl_int`.
    unsafe { call!(clGetEventInfo(event, id, size_of::<i32>(), (&raw mut status).cast(), null_mut())) }?;
    Ok(status)
}

/// An event's status, where a failure to get it counts as the command's: NVIDIA reports faults so. It takes two
/// failures, since memory is let go once its command has ended.
#[inline]
pub(super) fn poll_status(event: Raw) -> i32 {
    let status = reported_status(event).or_else(|_| reported_status(event));
    status.unwrap_or_else(|error| error.code().unwrap_or(cl::CL_INVALID_EVENT))
}

/// Waits in the driver, where nothing can interrupt it.
#[inline]
pub(super) fn block_on(event: Raw) -> Result<()> {
    // SAFETY: callers pass a live event.
    unsafe { call!(clWaitForEvents(1, &raw const event)) }
}

/// As `poll_status`, but what a complete command wrote is visible afterwards. OpenCL promises that only of a
/// synchronisation point, which a poll is not. The wait returns at once, as its event has ended.
#[inline]
pub(super) fn driver_status(event: Raw) -> i32 {
    match poll_status(event) {
        cl::CL_COMPLETE => {
            block_on(event).map_or_else(|error| error.code().unwrap_or(FAILED), |()| cl::CL_COMPLETE)
        }
        status => status,
    }
}

impl Event {
    #[inline]
    pub(super) fn new(
        context: &Rc<Context>,
        queue: Option<&Rc<Queue>>,
        command: &'static str,
        place: u64,
    ) -> Rc<Event> {
        Rc::new(Event {
            real: OnceCell::new(),
            stand_in: OnceCell::new(),
            foreign: Cell::new(false),
            ends_on_host: Cell::new(false),
            outcome: OnceCell::new(),
            job: OnceCell::new(),
            context: context.clone(),
            queue: queue.cloned(),
            command,
            place,
            cause: Cell::new(0),
            notices: notices::count(),
        })
    }

    pub fn user(context: &Rc<Context>) -> Rc<Event> {
        Event::new(context, None, "user", 0)
    }

    /// A user event that other code made, and will end.
    pub(super) fn foreign_user(context: &Rc<Context>, handle: Handle) -> Rc<Event> {
        let event = Event::user(context);
        let _ = event.stand_in.set(handle);
        event.foreign.set(true);
        context.session.in_flight.add(event.clone(), None);
        event
    }

    #[inline]
    pub(super) fn real(&self) -> Option<&Rc<Handle>> {
        self.real.get()
    }

    #[inline]
    pub(super) fn sent_as(&self, handle: Rc<Handle>) {
        let _ = self.real.set(handle);
    }

    /// A raw handle, the same for the event's whole life.
    pub fn raw(self: &Rc<Self>) -> Result<Raw> {
        if let Some(handle) = self.stand_in.get().or(self.real().map(Rc::as_ref)) {
            return Ok(handle.raw());
        }
        // SAFETY: the context is live, and the new event comes with one reference.
        let made = unsafe {
            Handle::adopt(&self.context.session, Kind::Event, create!(clCreateUserEvent(self.context.raw()))?)
        };
        let raw = self.stand_in.get_or_init(|| made).raw();
        if self.outcome.get().is_some() {
            self.end_stand_in();
        } else {
            self.context.session.in_flight.add(self.clone(), None);
        }
        Ok(raw)
    }

    fn end_stand_in(&self) {
        if let Some(stand_in) = self.stand_in.get() {
            let status = self.failure().map_or(cl::CL_COMPLETE, |error| error.code().unwrap_or(FAILED));
            // SAFETY: the handle is a live user event. If other code ended it first, this does nothing.
            let _ = unsafe { call!(clSetUserEventStatus(stand_in.raw(), status)) };
        }
    }

    pub fn query(self: &Rc<Self>, id: u32) -> Result<Reply> {
        let raw = self.raw()?;
        // SAFETY: the handle is live.
        unsafe { fetch!(clGetEventInfo(raw, id)) }
    }

    /// One of the driver's timestamps, in nanoseconds.
    pub fn timestamp(&self, id: u32) -> Result<u64> {
        let unavailable = |why: &str| Err(Error::cl(cl::CL_PROFILING_INFO_NOT_AVAILABLE, why));
        match (&self.queue, self.real(), self.status()) {
            (None, ..) => unavailable("a user event has no times"),
            (Some(queue), ..) if !queue.profiling => {
                unavailable("the queue does not record times; make it with ctx:queue{profiling = true}")
            }
            (_, _, Status::Failed) => unavailable("the command failed, so it has no times"),
            (Some(queue), Some(real), Status::Complete) => {
                // SAFETY: the handle is live.
                let reply = unsafe { fetch!(clGetEventProfilingInfo(real.raw(), id)) }?;
                Ok(queue.device.nanoseconds(api::number(&reply)))
            }
            (_, None, Status::Complete) => {
                unavailable("the command did not run on the device, so it has no times")
            }
            _ => unavailable("the command has not ended; wait for it first"),
        }
    }

    /// Asks the driver, unless the end is known. Flushes, so that asking in a loop makes progress.
    pub fn status(&self) -> Status {
        if self.outcome.get().is_none() {
            let status = match (self.real(), &self.queue, self.stand_in.get()) {
                (Some(real), Some(queue), _) => {
                    let _ = queue.line.flush();
                    queue.line.status(real.raw())
                }
                (_, Some(_), _) => cl::CL_QUEUED,
                // Other code may end a user event through its raw handle.
                (_, None, Some(stand_in)) => driver_status(stand_in.raw()),
                (_, None, None) => cl::CL_SUBMITTED,
            };
            match status {
                cl::CL_RUNNING => return Status::Running,
                cl::CL_SUBMITTED => return Status::Submitted,
                cl::CL_QUEUED.. => return Status::Queued,
                _ => self.end_with(status),
            }
        }
        if self.has_failed() { Status::Failed } else { Status::Complete }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.status(), Status::Complete | Status::Failed)
    }

    /// Whether the event is known to have failed, without asking the driver.
    #[inline]
    pub(super) fn has_failed(&self) -> bool {
        self.failure().is_some()
    }

    #[inline]
    pub(super) fn failure(&self) -> Option<&Error> {
        self.outcome.get()?.as_ref().err()
    }

    /// The known failure, if any. Whoever calls this passes it on, so the queue need not.
    pub fn report(&self) -> Result<()> {
        let Some(error) = self.failure() else { return Ok(()) };
        if let Some(queue) = &self.queue {
            queue.heard(self.cause.get());
        }
        Err(error.clone())
    }

    /// Records the last status that the driver gave.
    pub(super) fn end_with(&self, status: i32) {
        match status {
            cl::CL_COMPLETE => {
                self.context.notices_settled.update(|settled| settled.max(self.notices));
                let verdict = self.job.get().and_then(|job| job.verdict.get().cloned()).unwrap_or(Ok(()));
                self.end(
                    verdict.map_err(|text| Error::cl(FAILED, format!("a native kernel failed: {text}"))),
                    None,
                );
            }
            _ if self.queue.is_none() => self.end(Err(Error::cl(status, USER_FAILURE)), None),
            _ => self.end(Err(self.context.fault(status, Some(self.notices))), None),
        }
    }

    /// Ends the event, unless it has ended. A failure is a new one unless it names a `cause`.
    pub(super) fn end(&self, outcome: Result<()>, cause: Option<u64>) {
        if self.outcome.set(outcome).is_err() {
            return;
        }
        self.context.session.events_moved.set(true);
        if let Some(error) = self.failure() {
            let failures = &self.context.session.failures;
            failures.update(|count| count + 1);
            self.cause.set(cause.unwrap_or(failures.get()));
            if let Some(queue) = &self.queue {
                queue.note_failure(self.cause.get(), error);
            }
        }
        self.end_stand_in();
    }

    /// Ends a user event or a call's fence, and sends or fails the commands behind it.
    pub fn settle(&self, outcome: Result<()>) {
        self.end(outcome, None);
        self.context.session.progress();
    }

    /// Completes a user event, or fails it with the negative `code`.
    pub fn set_status(&self, code: i32) -> Result<()> {
        if self.queue.is_some() {
            return Err(Error::cl(
                cl::CL_INVALID_EVENT,
                format!("only a user event can be ended, and this is a {}", self.command),
            ));
        }
        if self.has_ended() {
            return Err(Error::cl(cl::CL_INVALID_OPERATION, "the user event has already ended"));
        }
        self.end_with(code);
        self.context.session.progress();
        Ok(())
    }

    /// Fails an open user event that nobody can complete any more, so that nothing waits for ever.
    /// The commands behind it learn at the next `Session::progress`.
    pub fn abandon(&self) {
        if self.queue.is_none() && !self.foreign.get() && self.outcome.get().is_none() && !self.has_ended() {
            self.end(
                Err(Error::cl(FAILED, "a user event was released or collected before it was completed")),
                None,
            );
        }
    }
}

const USER_FAILURE: &str = "the user event failed";
/// The status of a failure that has no code of its own.
pub(super) const FAILED: i32 = cl::CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
