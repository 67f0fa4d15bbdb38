//! Commands deferred on the host until what they wait for is in a driver's hands.
//!
//! No driver is ever given a command behind an open or failed user event. They handle that badly: PoCL
//! aborts, drops callbacks or never ends the command, Oclgrind hangs in `clFlush`, and OpenCL forbids
//! releasing any object meanwhile. Deferring the commands here makes them behave alike on every driver.

use std::rc::Rc;

use super::checks::Inheritance;
use super::profile::CommandInfo;
use super::{Command, Dependencies, EnqueueArgs, Event, Queue, Session, Submitted};
use crate::driver::memory::Access;
use crate::driver::resource::Handle;
use crate::driver::sys;
use crate::error::{Error, Result};

/// How a command stands to the others of an out-of-order queue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Work,
    /// Follows all earlier commands.
    Marker,
    /// Follows all earlier commands, and comes before all later ones.
    Barrier,
}

type Enqueue = Box<dyn Fn(EnqueueArgs) -> Result<()>>;

pub struct DeferredCommand {
    event: Rc<Event>,
    after: Vec<Rc<Event>>,
    role: Role,
    durable: bool,
    accesses: Vec<Access>,
    /// `None` for a fence, which stays until its event is settled.
    enqueue: Option<Enqueue>,
    /// What a profile would say of it. One may start before the command is sent.
    note: Option<CommandInfo>,
}

impl DeferredCommand {
    /// The failed event that keeps this command from ever running.
    fn failed_dependency(&self) -> Option<Rc<Event>> {
        let after = if self.durable { &[] } else { &*self.after };
        after.iter().chain([&self.event]).find(|event| event.has_failed()).cloned()
    }

    fn fail(&self, culprit: &Event) {
        let Some(error) = culprit.failure() else { return };
        let error = if culprit.queue.is_some() && culprit.sent().is_none() && culprit.command != "call" {
            error.clone()
        } else {
            Error::cl(
                error.code().unwrap_or(sys::FAILED),
                format!("a command did not run, because {}", error.cause()),
            )
        };
        self.accesses.iter().for_each(|access| access.note_dropped(&error, self.durable));
        self.event.end(Err(error), Some(culprit.cause.get()));
        if let (Some(queue), Some(note)) = (&self.event.queue, &self.note) {
            queue.session.tracer.each(|recording| recording.add(queue, note, None));
        }
    }
}

impl Queue {
    #[inline]
    pub(super) fn has_deferred(&self) -> bool {
        !self.deferred.borrow().is_empty()
    }

    pub(super) fn has_deferred_up_to(&self, sequence: u64) -> bool {
        self.deferred.borrow().front().is_some_and(|entry| entry.event.sequence <= sequence)
    }

    fn has_deferred_barrier(&self) -> bool {
        self.deferred
            .borrow()
            .binary_search_by_key(&self.last_barrier.get(), |entry| entry.event.sequence)
            .is_ok()
    }

    fn append(&self, entry: DeferredCommand) {
        if entry.role == Role::Barrier {
            self.last_barrier.set(entry.event.sequence);
        }
        self.deferred.borrow_mut().push_back(entry);
    }

    /// Whether this queue's driver can be left to honour a wait on `event`.
    fn can_follow(&self, event: &Event) -> bool {
        // Only luacl knows whether a native kernel failed.
        let driver_has_it = event.sent().is_some()
            && event.native.get().is_none()
            && !event.ends_on_host.get()
            && event.context.raw() == self.context.raw();
        (driver_has_it || event.has_ended()) && !event.has_failed()
    }

    #[inline]
    pub(in crate::driver) fn must_defer(&self, role: Role, after: &[Rc<Event>]) -> bool {
        let behind =
            self.has_deferred() && (self.in_order || role != Role::Work || self.has_deferred_barrier());
        behind || !after.iter().all(|event| self.can_follow(event))
    }

    pub(in crate::driver) fn defer(
        self: &Rc<Self>,
        command: Command,
        deps: &Dependencies,
        enqueue: Option<Enqueue>,
    ) -> Submitted {
        sys::runtime()?;
        let session = &self.session;
        let event = self.new_event(command.name);
        let (after, note) = (deps.after.clone(), session.tracer.note(&command));
        let (role, durable, accesses) = (command.role, deps.durable, command.accesses());
        let entry = DeferredCommand { event: event.clone(), after, role, durable, accesses, enqueue, note };
        if let Some(culprit) = entry.failed_dependency() {
            entry.fail(&culprit);
            return Ok(deps.event.then_some(event));
        }
        if !self.has_deferred() && !session.stalled.borrow().iter().any(|queue| Rc::ptr_eq(queue, self)) {
            session.stalled.borrow_mut().push(self.clone());
        }
        entry.accesses.iter().filter(|_| durable).for_each(Access::note_promised);
        self.append(entry);
        command.follow(&event);
        Ok(deps.event.then_some(event))
    }

    /// Stops the queue at this point. Returns an event that ends when it is reached, and the fence's
    /// own, which the caller settles to let later commands go.
    pub fn fence(self: &Rc<Self>, name: &'static str, deps: &Dependencies) -> Result<(Rc<Event>, Rc<Event>)> {
        let created = |event: Option<Rc<Event>>| {
            event.ok_or_else(|| Error::cl(cl::CL_INVALID_EVENT, "the driver made no event"))
        };
        let mut after = deps.after.clone();
        if !self.in_order {
            // A marker with a list follows only that list.
            after.extend(self.marker(&Dependencies::WITH_EVENT)?);
        }
        let reached = created(self.marker(&Dependencies { after, ..Dependencies::WITH_EVENT })?)?;
        let deps = Dependencies::WITH_EVENT.then(Some(reached.clone()));
        let fence = created(self.defer(Command::ordering(name, Role::Barrier), &deps, None)?)?;
        Ok((reached, fence))
    }

    /// Fails the commands that wait on a failed event, and those that have to follow them.
    fn sweep(&self) {
        let (mut culprit, mut failed) = (None, Vec::new());
        for mut entry in self.deferred.take() {
            let Some(cause) =
                culprit.clone().filter(|_| !entry.durable).or_else(|| entry.failed_dependency())
            else {
                entry.after.retain(|event| !event.has_failed());
                self.append(entry);
                continue;
            };
            entry.fail(&cause);
            if self.in_order || entry.role == Role::Barrier {
                culprit = Some(cause);
            }
            failed.push(entry);
        }
        // Dropping one may submit another, so that waits until the list is whole again.
        drop(failed);
    }

    fn send_deferred(&self, entry: &DeferredCommand, enqueue: &Enqueue) -> Result<Option<Rc<Handle>>> {
        if let Err(loss) = entry.accesses.iter().try_for_each(Access::check) {
            // An Array's command passes the loss on to its result, and the cause has been reported.
            entry.accesses.iter().for_each(|access| access.note_dropped(&loss, entry.durable));
            return if entry.durable { Ok(None) } else { Err(loss) };
        }
        let inherited = self.inheritance(entry.accesses.clone(), entry.event.command)?;
        let note = entry.note.as_ref().filter(|_| self.session.tracer.is_on());
        let sent = self.send_timed(note, &entry.after, true, enqueue)?;
        entry.accesses.iter().for_each(|access| access.note_sent(&self.raw_queue.batch.borrow()));
        entry.event.follow_checks(inherited.and_then(Inheritance::pass_on));
        Ok(sent)
    }

    /// Waits for what a refused marker or barrier was to follow, as the durable commands behind it go on.
    #[cold]
    fn order_on_host(&self, entry: &DeferredCommand) {
        let others = entry.after.iter().filter_map(|event| event.queue.as_deref());
        for queue in others.chain([self]) {
            // SAFETY: the handle is live.
            let _ = unsafe { call!(clFinish(queue.raw_queue.target())) };
        }
    }

    /// Sends the deferred commands that may now go, and says whether there were any.
    fn advance(&self) -> bool {
        let failures = self.session.failures.get();
        let (mut index, mut moved) = (0, false);
        // A new failure must be swept before anything behind it is sent.
        while self.session.failures.get() == failures {
            let mut deferred = self.deferred.borrow_mut();
            let Some(entry) = deferred.get(index) else { break };
            let ready = match entry.enqueue {
                Some(_) => {
                    (index == 0 || entry.role == Role::Work)
                        && entry.after.iter().all(|event| self.can_follow(event))
                }
                None => entry.event.has_ended() && !entry.event.has_failed(),
            };
            if !ready {
                if self.in_order || entry.role == Role::Barrier {
                    break;
                }
                index += 1;
                continue;
            }
            let Some(entry) = deferred.remove(index) else { break };
            drop(deferred);
            moved = true;
            // Given no list, the driver would make such a marker follow every other command.
            let is_empty_marker = entry.event.command == "marker"
                && entry.role == Role::Work
                && !self.in_order
                && entry.after.iter().all(|event| event.sent().is_none());
            match entry
                .enqueue
                .as_ref()
                .filter(|_| !is_empty_marker)
                .map(|enqueue| self.send_deferred(&entry, enqueue))
            {
                Some(Ok(Some(handle))) => entry.event.sent_as(handle),
                Some(Err(error)) => {
                    if entry.durable && entry.role != Role::Work {
                        self.order_on_host(&entry);
                    }
                    entry.event.end(Err(error.within(entry.event.command)), None);
                    self.deferred.borrow_mut().insert(index, entry);
                }
                _ => entry.event.end(Ok(()), None),
            }
        }
        if moved {
            let _ = self.raw_queue.flush();
        }
        moved
    }

    /// Refuses a wait that could only end after the `queue:call` function that is making it.
    pub fn check_not_behind_call(&self) -> Result<()> {
        let stalled = self.session.stalled.borrow();
        let mut stuck: Vec<_> =
            stalled.iter().filter(|queue| queue.calling.get()).map(|queue| queue.raw()).collect();
        while !stuck.is_empty() {
            if stuck.contains(&self.raw()) {
                return fail!(
                    cl::CL_INVALID_OPERATION,
                    "this would wait for ever: the queue is stopped until the running queue:call function returns"
                );
            }
            let is_stuck = |event: &Rc<Event>| {
                event.sent().is_none()
                    && !event.has_ended()
                    && event.queue.as_ref().is_some_and(|queue| stuck.contains(&queue.raw()))
            };
            let follows = |queue: &&Rc<Queue>| {
                !stuck.contains(&queue.raw())
                    && queue.deferred.borrow().iter().any(|entry| entry.after.iter().any(is_stuck))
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
            self.stalled.borrow_mut().retain(|queue| queue.has_deferred());
            if !moved && self.failures_swept.get() == self.failures.get() {
                break;
            }
        }
    }

    /// Fails every deferred command, as nothing will open their way any more.
    pub(super) fn abandon_deferred(&self) {
        for queue in self.stalled.take() {
            for entry in queue.deferred.take() {
                entry.event.end(fail!(sys::FAILED, "the script ended before the command could run"), None);
            }
        }
    }
}
