//! Commands held back on the host until what they wait for is in a driver's hands.
//!
//! No driver is ever given a command behind an open or failed user event. They handle that badly: PoCL
//! aborts, drops callbacks or never ends the command, Oclgrind hangs in `clFlush`, and OpenCL forbids
//! releasing any object meanwhile. Holding the commands here makes them behave alike on every driver.

use std::rc::Rc;

use opencl_sys as cl;

use super::contents::Access;
use super::handle::Handle;
use super::queue::{Command, Slot};
use super::recording::Note;
use super::{Event, Order, Queue, Session, Submitted, api, event};
use crate::error::{Error, Result};

/// How a command stands to the others of an out-of-order queue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Work,
    /// Follows all earlier commands.
    Marker,
    /// Follows all earlier commands, and comes before all later ones.
    Barrier,
}

type Enqueue = Box<dyn Fn(Slot) -> Result<()>>;

pub(super) struct Held {
    event: Rc<Event>,
    after: Vec<Rc<Event>>,
    role: Role,
    durable: bool,
    accesses: Vec<Access>,
    /// `None` for a fence, which stays until its event is settled.
    enqueue: Option<Enqueue>,
    /// What a profile would say of it. One may start before the command is sent.
    note: Option<Note>,
}

impl Held {
    /// The failed event that keeps this command from ever running.
    fn doom(&self) -> Option<Rc<Event>> {
        let after = if self.durable { &[] } else { &*self.after };
        after.iter().chain([&self.event]).find(|event| event.has_failed()).cloned()
    }

    fn fail(&self, doom: &Event) {
        let Some(error) = doom.failure() else { return };
        let error = if doom.queue.is_some() && doom.real().is_none() && doom.command != "call" {
            error.clone()
        } else {
            Error::cl(
                error.code().unwrap_or(event::FAILED),
                format!("a command did not run, because {}", error.cause()),
            )
        };
        self.accesses.iter().for_each(|access| access.note_dropped(&error, self.durable));
        self.event.end(Err(error), Some(doom.cause.get()));
        if let (Some(queue), Some(note)) = (&self.event.queue, &self.note) {
            queue.context.session.tracer.each(|recording| recording.add(queue, note, None));
        }
    }
}

impl Queue {
    #[inline]
    pub(super) fn holds_commands(&self) -> bool {
        !self.backlog.borrow().is_empty()
    }

    pub(super) fn holds_up_to(&self, place: u64) -> bool {
        self.backlog.borrow().front().is_some_and(|held| held.event.place <= place)
    }

    fn holds_barrier(&self) -> bool {
        self.backlog.borrow().binary_search_by_key(&self.last_barrier.get(), |held| held.event.place).is_ok()
    }

    fn append(&self, held: Held) {
        if held.role == Role::Barrier {
            self.last_barrier.set(held.event.place);
        }
        self.backlog.borrow_mut().push_back(held);
    }

    /// Whether this queue's driver can be left to honour a wait on `event`.
    fn can_follow(&self, event: &Event) -> bool {
        // Only luacl knows whether a native kernel failed.
        let driver_has_it = event.real().is_some()
            && event.job.get().is_none()
            && !event.ends_on_host.get()
            && event.context.raw() == self.context.raw();
        (driver_has_it || event.has_ended()) && !event.has_failed()
    }

    #[inline]
    pub(super) fn must_hold(&self, role: Role, after: &[Rc<Event>]) -> bool {
        let behind = self.holds_commands() && (self.in_order || role != Role::Work || self.holds_barrier());
        behind || !after.iter().all(|event| self.can_follow(event))
    }

    pub(super) fn hold(
        self: &Rc<Self>,
        command: Command,
        order: &Order,
        enqueue: Option<Enqueue>,
    ) -> Submitted {
        api::runtime()?;
        let session = &self.context.session;
        let event = self.new_event(command.name);
        let (after, note) = (order.after.clone(), session.tracer.note(&command));
        let (role, durable, accesses) = (command.role, order.durable, command.accesses());
        let held = Held { event: event.clone(), after, role, durable, accesses, enqueue, note };
        if let Some(doom) = held.doom() {
            held.fail(&doom);
            return Ok(order.event.then_some(event));
        }
        if !self.holds_commands() && !session.stalled.borrow().iter().any(|queue| Rc::ptr_eq(queue, self)) {
            session.stalled.borrow_mut().push(self.clone());
        }
        self.append(held);
        command.follow(&event);
        Ok(order.event.then_some(event))
    }

    /// Stops the queue at this point. Returns an event that ends when it is reached, and the fence's
    /// own, which the caller settles to let later commands go.
    pub fn fence(self: &Rc<Self>, name: &'static str, order: &Order) -> Result<(Rc<Event>, Rc<Event>)> {
        let made = |event: Option<Rc<Event>>| {
            event.ok_or_else(|| Error::cl(cl::CL_INVALID_EVENT, "the driver made no event"))
        };
        let mut after = order.after.clone();
        if !self.in_order {
            // A marker with a list follows only that list.
            after.extend(self.marker(&Order::WITH_EVENT)?);
        }
        let reached = made(self.marker(&Order { after, ..Order::WITH_EVENT })?)?;
        let order = Order::WITH_EVENT.then(Some(reached.clone()));
        let fence = made(self.hold(Command::ordering(name, Role::Barrier), &order, None)?)?;
        Ok((reached, fence))
    }

    /// Fails the commands that wait on a failed event, and those that have to follow them.
    fn sweep(&self) {
        let (mut doom, mut failed) = (None, Vec::new());
        for mut held in self.backlog.take() {
            let Some(cause) = doom.clone().filter(|_| !held.durable).or_else(|| held.doom()) else {
                held.after.retain(|event| !event.has_failed());
                self.append(held);
                continue;
            };
            held.fail(&cause);
            if self.in_order || held.role == Role::Barrier {
                doom = Some(cause);
            }
            failed.push(held);
        }
        // Dropping one may submit another, so that waits until the backlog is whole again.
        drop(failed);
    }

    fn send_held(&self, held: &Held, enqueue: &Enqueue) -> Result<Option<Rc<Handle>>> {
        if let Err(loss) = held.accesses.iter().try_for_each(Access::check) {
            // An Array's command passes the loss on to its result, and the cause has been reported.
            held.accesses.iter().for_each(|access| access.note_dropped(&loss, held.durable));
            return if held.durable { Ok(None) } else { Err(loss) };
        }
        let note = held.note.as_ref().filter(|_| self.context.session.tracer.is_on());
        let sent = self.send_timed(note, &held.after, true, enqueue)?;
        held.accesses.iter().for_each(|access| access.note_sent(&self.line.batch.borrow()));
        Ok(sent)
    }

    /// Sends the held commands that may now go, and says whether there were any.
    fn advance(&self) -> bool {
        let failures = self.context.session.failures.get();
        let (mut at, mut moved) = (0, false);
        // A new failure must be swept before anything behind it is sent.
        while self.context.session.failures.get() == failures {
            let mut backlog = self.backlog.borrow_mut();
            let Some(held) = backlog.get(at) else { break };
            let ready = match held.enqueue {
                Some(_) => {
                    (at == 0 || held.role == Role::Work)
                        && held.after.iter().all(|event| self.can_follow(event))
                }
                None => held.event.has_ended() && !held.event.has_failed(),
            };
            if !ready {
                if self.in_order || held.role == Role::Barrier {
                    break;
                }
                at += 1;
                continue;
            }
            let Some(held) = backlog.remove(at) else { break };
            drop(backlog);
            moved = true;
            // Given no list, the driver would make such a marker follow every other command.
            let spent = held.event.command == "marker"
                && held.role == Role::Work
                && !self.in_order
                && held.after.iter().all(|event| event.real().is_none());
            match held.enqueue.as_ref().filter(|_| !spent).map(|enqueue| self.send_held(&held, enqueue)) {
                Some(Ok(Some(handle))) => held.event.sent_as(handle),
                Some(Err(error)) => {
                    held.event.end(Err(error.within(held.event.command)), None);
                    self.backlog.borrow_mut().insert(at, held);
                }
                _ => held.event.end(Ok(()), None),
            }
        }
        if moved {
            let _ = self.line.flush();
        }
        moved
    }

    /// Refuses a wait that could only end after the `queue:call` function that is making it.
    pub fn check_not_behind_call(&self) -> Result<()> {
        let stalled = self.context.session.stalled.borrow();
        let mut stuck: Vec<_> =
            stalled.iter().filter(|queue| queue.calling.get()).map(|queue| queue.raw()).collect();
        while !stuck.is_empty() {
            if stuck.contains(&self.raw()) {
                let message = "this would wait for ever: the queue is stopped until the running queue:call function returns";
                return Err(Error::cl(cl::CL_INVALID_OPERATION, message));
            }
            let is_stuck = |event: &Rc<Event>| {
                event.real().is_none()
                    && !event.has_ended()
                    && event.queue.as_ref().is_some_and(|queue| stuck.contains(&queue.raw()))
            };
            let follows = |queue: &&Rc<Queue>| {
                !stuck.contains(&queue.raw())
                    && queue.backlog.borrow().iter().any(|held| held.after.iter().any(is_stuck))
            };
            let Some(next) = stalled.iter().find(follows) else { break };
            stuck.push(next.raw());
        }
        Ok(())
    }
}

impl Session {
    /// Moves every stalled queue on, until none can move.
    pub(super) fn advance(&self) {
        loop {
            let stalled = self.stalled.borrow().clone();
            let moved = if self.failures_swept.replace(self.failures.get()) == self.failures.get() {
                stalled
                    .iter()
                    .filter(|queue| self.failures_swept.get() == self.failures.get() && queue.advance())
                    .count()
                    > 0
            } else {
                stalled.iter().for_each(|queue| queue.sweep());
                true
            };
            self.stalled.borrow_mut().retain(|queue| queue.holds_commands());
            if !moved && self.failures_swept.get() == self.failures.get() {
                break;
            }
        }
    }

    /// Fails every held command, as nothing will open their way any more.
    pub(super) fn abandon_held(&self) {
        for queue in self.stalled.take() {
            for held in queue.backlog.take() {
                held.event.end(
                    Err(Error::cl(event::FAILED, "the script ended before the command could run")),
                    None,
                );
            }
        }
    }
}
