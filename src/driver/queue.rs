//! Queues, and the one path by which a command reaches a driver.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::ptr::null_mut;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use opencl_sys as cl;

use super::api::{self, Raw, Reply};
use super::backlog::{Held, Role};
use super::handle::{Handle, Kind};
use super::line::Line;
use super::native::{Errand, Job};
use super::pool::Pool;
use super::{Buffer, Context, Device, Event, Kernel, Span};
use crate::error::{Error, Result};

/// How many failures a queue remembers having reported, or having yet to report.
const FAILURES_KEPT: usize = 64;

pub struct Queue {
    pub(super) line: Rc<Line>,
    pub(super) pool: Rc<Pool>,
    pub context: Rc<Context>,
    pub device: Rc<Device>,
    pub profiling: bool,
    pub in_order: bool,
    pub(super) backlog: RefCell<VecDeque<Held>>,
    places: Cell<u64>,
    /// The place of the last barrier that was held back.
    pub(super) last_barrier: Cell<u64>,
    /// Recent failures by cause, each with its error until someone has heard of it.
    failures: RefCell<VecDeque<(u64, Option<Error>)>>,
    /// Whether a function given to `queue:call` is running now.
    pub calling: Cell<bool>,
    /// The thread that runs native kernels where the driver cannot.
    pub(super) helper: OnceCell<Sender<Errand>>,
}

/// What a command waits for, and whether the caller wants its event.
#[derive(Default)]
pub struct Order {
    pub after: Vec<Rc<Event>>,
    pub event: bool,
    /// Whether a held command still runs if one ahead of it, or one that it waits for, fails.
    pub durable: bool,
}

impl Order {
    pub const DURABLE: Order = Order { after: Vec::new(), event: false, durable: true };
    pub const WITH_EVENT: Order = Order { after: Vec::new(), event: true, durable: false };

    /// The order of the first of several commands that do the work of one.
    pub(super) fn first(&self) -> Order {
        Order { after: self.after.clone(), event: true, ..*self }
    }

    /// The order of such a command after the `earlier` one.
    pub(super) fn then(&self, earlier: Option<Rc<Event>>) -> Order {
        Order { after: earlier.into_iter().collect(), ..*self }
    }

    /// This order, also after those of `events` that have not failed.
    pub fn after_all(&self, events: &[Rc<Event>]) -> Order {
        let sound = events.iter().filter(|event| !event.has_failed());
        Order { after: sound.chain(&self.after).cloned().collect(), ..*self }
    }
}

/// A command's event, if one was asked for.
pub type Submitted = Result<Option<Rc<Event>>>;

/// The arguments that every `clEnqueue…` function takes.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub queue: Raw,
    pub count: u32,
    pub waits: *const Raw,
    pub event: *mut Raw,
}

/// A command, apart from what it does.
pub(super) struct Command<'a> {
    pub name: &'static str,
    pub role: Role,
    /// Host memory that the command uses until it ends.
    pub memory: Option<Span>,
    /// For a native kernel, what says whether it failed.
    pub job: Option<Arc<Job>>,
    /// For profiles: the kernel of a launch, and the bytes moved, or `None` if it only keeps order.
    pub kernel: Option<&'a Kernel>,
    pub bytes: Option<usize>,
    /// The buffers that a transfer reads and writes.
    pub source: Option<&'a Buffer>,
    pub target: Option<&'a Buffer>,
}

impl Command<'_> {
    #[inline]
    pub fn plain(name: &'static str) -> Self {
        Command {
            name,
            role: Role::Work,
            memory: None,
            job: None,
            kernel: None,
            bytes: Some(0),
            source: None,
            target: None,
        }
    }

    /// A command that copies or fills `bytes`.
    #[inline]
    pub fn moving(name: &'static str, bytes: usize) -> Self {
        Command { bytes: Some(bytes), ..Command::plain(name) }
    }

    /// A command that does no work.
    pub fn ordering(name: &'static str, role: Role) -> Self {
        Command { role, bytes: None, ..Command::plain(name) }
    }

    /// Watches `event`, if the command's end has to be noticed.
    #[inline]
    pub fn follow(self, event: &Rc<Event>) {
        if self.memory.is_some() || self.job.is_some() {
            let _ = self.job.map(|job| event.job.set(job));
            event.context.session.in_flight.add(event.clone(), self.memory);
        }
    }
}

impl Queue {
    pub fn new(
        context: &Rc<Context>,
        device: &Rc<Device>,
        profiling: bool,
        in_order: bool,
    ) -> Result<Rc<Queue>> {
        context.check_device(device)?;
        let unordered = if in_order { 0 } else { cl::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE };
        if device.number(cl::CL_DEVICE_QUEUE_ON_HOST_PROPERTIES) & unordered != unordered {
            return Err(device.lacks("out-of-order queues").coded(cl::CL_INVALID_QUEUE_PROPERTIES));
        }
        let timed = if profiling { cl::CL_QUEUE_PROFILING_ENABLE } else { 0 };
        let handle = context.new_queue_handle(device, unordered | timed)?;
        Ok(Queue::adopt(context, device, handle, profiling, in_order))
    }

    pub(super) fn adopt(
        context: &Rc<Context>,
        device: &Rc<Device>,
        handle: Handle,
        profiling: bool,
        in_order: bool,
    ) -> Rc<Queue> {
        context.session.queues.add(Queue {
            line: Line::new(handle, context, device, in_order),
            context: context.clone(),
            device: device.clone(),
            profiling,
            in_order,
            backlog: RefCell::default(),
            pool: Rc::default(),
            places: Cell::new(0),
            last_barrier: Cell::new(0),
            failures: RefCell::default(),
            calling: Cell::new(false),
            helper: OnceCell::new(),
        })
    }

    #[inline]
    pub fn raw(&self) -> Raw {
        self.line.raw()
    }

    /// The raw handle, for code that may send commands of its own.
    pub fn share(&self) -> Raw {
        self.line.leave_twin();
        self.line.shared.set(true);
        self.raw()
    }

    pub fn query(&self, id: u32) -> Result<Reply> {
        // SAFETY: the handle is live.
        unsafe { fetch!(clGetCommandQueueInfo(self.raw(), id)) }
    }

    pub fn flush(&self) -> Result<()> {
        api::runtime()?;
        self.context.session.progress();
        self.line.flush()
    }

    /// Whether `Waiter::for_room` is due before the next command.
    #[inline]
    pub fn is_crowded(&self) -> bool {
        self.line.needs_checkpoint()
    }

    pub(super) fn last_place(&self) -> u64 {
        self.places.get()
    }

    #[inline]
    pub(super) fn new_event(self: &Rc<Self>, command: &'static str) -> Rc<Event> {
        self.places.update(|place| place + 1);
        Event::new(&self.context, Some(self), command, self.places.get())
    }

    /// Sends a command, or holds it back if it has to wait for something that no driver has.
    /// `enqueue` owns what it uses, since it may be called much later.
    pub(super) fn submit(
        self: &Rc<Self>,
        command: Command,
        order: &Order,
        enqueue: impl Fn(Slot) -> Result<()> + 'static,
    ) -> Submitted {
        self.context.session.progress();
        if self.must_hold(command.role, &order.after) {
            self.hold(command, order, Some(Box::new(enqueue)))
        } else {
            self.send_now(command, order, enqueue)
        }
    }

    #[inline(always)]
    pub(super) fn send_now(
        self: &Rc<Self>,
        command: Command,
        order: &Order,
        enqueue: impl Fn(Slot) -> Result<()>,
    ) -> Submitted {
        command.check_contents()?;
        let needs_event = order.event || command.memory.is_some();
        let tracer = &self.context.session.tracer;
        let sent = if tracer.is_on() {
            self.send_timed(tracer.note(&command).as_ref(), &order.after, needs_event, &enqueue)
        } else {
            self.send(&order.after, needs_event, enqueue)
        };
        let sent = sent?;
        command.note_sent(&self.line.batch.borrow());
        let Some(handle) = sent.filter(|_| needs_event) else {
            return Ok(None);
        };
        let event = self.new_event(command.name);
        event.sent_as(handle);
        command.follow(&event);
        Ok(order.event.then_some(event))
    }

    /// Calls the driver. Events in `after` that it does not have must be complete.
    #[inline(always)]
    pub(super) fn send(
        &self,
        after: &[Rc<Event>],
        event: bool,
        enqueue: impl Fn(Slot) -> Result<()>,
    ) -> Result<Option<Rc<Handle>>> {
        let waits = if after.is_empty() { Vec::new() } else { self.raw_waits(after)? };
        let mut made = null_mut();
        let event = if event || self.line.expects_wait() { &raw mut made } else { null_mut() };
        enqueue(Slot {
            queue: self.line.target(),
            count: waits.len() as u32,
            waits: api::list(&waits),
            event,
        })?;
        // SAFETY: the driver stored a new event, which comes with one reference.
        let handle = (!made.is_null())
            .then(|| Rc::new(unsafe { Handle::adopt(&self.context.session, Kind::Event, made) }));
        self.line.record(handle.as_ref());
        Ok(handle)
    }

    fn raw_waits(&self, after: &[Rc<Event>]) -> Result<Vec<Raw>> {
        let mut waits = Vec::new();
        for earlier in after {
            if let (Some(real), Some(queue)) = (earlier.real(), &earlier.queue)
                && queue.context.raw() == self.context.raw()
            {
                // OpenCL lets a command wait on another queue only once that queue is flushed.
                if queue.raw() != self.raw() {
                    queue.line.flush()?;
                }
                waits.push(real.raw());
            }
        }
        Ok(waits)
    }

    pub fn marker(self: &Rc<Self>, order: &Order) -> Submitted {
        let role = if order.after.is_empty() { Role::Marker } else { Role::Work };
        // With a list whose events the driver never had, it would wait for all earlier commands, which
        // is more than was asked but never less.
        self.submit(Command::ordering("marker", role), order, Slot::marker)
    }

    pub fn barrier(self: &Rc<Self>, order: &Order) -> Submitted {
        self.submit(Command::ordering("barrier", Role::Barrier), order, |at| {
            // SAFETY: the slot's handles are live.
            unsafe { enqueue!(at, clEnqueueBarrierWithWaitList()) }
        })
    }

    /// A command with nothing to do, such as a copy of no bytes, which drivers refuse.
    pub(super) fn nothing(self: &Rc<Self>, name: &'static str, order: &Order) -> Submitted {
        self.submit(Command::ordering(name, Role::Work), order, Slot::marker)
    }

    /// Submits `command`, or one that does nothing if it is `empty`.
    pub(super) fn submit_unless(
        self: &Rc<Self>,
        empty: bool,
        command: Command,
        order: &Order,
        enqueue: impl Fn(Slot) -> Result<()> + 'static,
    ) -> Submitted {
        if empty { self.nothing(command.name, order) } else { self.submit(command, order, enqueue) }
    }

    pub(super) fn note_failure(&self, cause: u64, error: &Error) {
        let mut failures = self.failures.borrow_mut();
        if failures.iter().all(|(known, _)| *known != cause) {
            if failures.len() == FAILURES_KEPT {
                failures.pop_front();
            }
            failures.push_back((cause, Some(error.clone())));
        }
    }

    pub(super) fn heard(&self, cause: u64) {
        self.failures
            .borrow_mut()
            .iter_mut()
            .filter(|(known, _)| *known == cause)
            .for_each(|(_, error)| *error = None);
    }

    /// The first failure that nobody has heard of. It speaks for any after it.
    pub fn take_failure(&self) -> Option<Error> {
        self.failures.borrow_mut().iter_mut().filter_map(|(_, error)| error.take()).reduce(|first, _| first)
    }
}

impl Slot {
    pub fn marker(self) -> Result<()> {
        // SAFETY: the slot's handles are live.
        unsafe { call!(clEnqueueMarkerWithWaitList(self.queue, self.count, self.waits, self.event)) }
    }
}
