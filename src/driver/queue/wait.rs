//! Waits that are quick for short commands, idle for long ones, and can be interrupted.
//!
//! A driver's own wait can do neither of the last two, so these ask for the event's status, and call the
//! driver's wait only once that is complete.

use std::rc::Rc;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::raw_queue::RawQueue;
use super::{Event, Queue, Role, Session};
use crate::driver::memory::Buffer;
use crate::driver::resource::Handle;
use crate::driver::sys::{self, Raw};
use crate::error::Result;

/// How long a wait asks without sleeping. A CPU device needs the core, and can wake a sleeper at once.
/// A GPU cannot: NVIDIA's callbacks come up to 20 ms late, and the shortest sleep takes 0.1 ms.
const CPU_SPIN: Duration = Duration::from_micros(60);
const GPU_SPIN: Duration = Duration::from_millis(3);
/// A driver that needs no flush still gets one, once its cost no longer matters.
const POLLS_BEFORE_FLUSH: u32 = 200;
/// A sleep that nothing will cut short lasts this share of the time waited so far.
const SLEEP_SHARE: u32 = 128;
const LONGEST_SLEEP: Duration = Duration::from_millis(5);
/// By how much a `Condvar`'s timeout may oversleep. On Windows it waits for the next tick of a 64 Hz timer,
/// which `thread::sleep` does not.
const CONDVAR_TICK: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });

/// Counts drivers' wake-up calls. All sessions share it, so a callback owns nothing, and it does not
/// matter whether one comes late, never, or for someone else.
static WAKEUPS: (Mutex<u64>, Condvar) = (Mutex::new(0), Condvar::new());

extern "C" fn wake(_: Raw, _: i32, _: Raw) {
    *sys::lock(&WAKEUPS.0) += 1;
    WAKEUPS.1.notify_all();
}

/// Sleeps for `interval`, or if it can until there have been more than `wakeups` wake-ups. Gives the new count.
fn sleep(interval: Duration, wakeups: u64) -> u64 {
    if interval < CONDVAR_TICK {
        std::thread::sleep(interval);
        return wakeups;
    }
    let woken = WAKEUPS.1.wait_timeout_while(sys::lock(&WAKEUPS.0), interval, |count| *count == wakeups);
    *woken.unwrap_or_else(PoisonError::into_inner).0
}

/// What the waiting thread has to do meanwhile.
pub trait WaitHooks {
    /// Runs what is due, and says whether there was anything. `needed` says that the wait is for
    /// something that no driver has, and so may depend on it.
    fn run(&mut self, _needed: bool) -> Result<bool> {
        Ok(false)
    }
    /// Whether something may fall due before the wait ends.
    fn pending(&self) -> bool {
        false
    }
    /// Fails if the user wants the wait given up.
    fn check_interrupt(&mut self) -> Result<()> {
        Ok(())
    }
}

pub struct NoHooks;

impl WaitHooks for NoHooks {}

pub struct Waiter<'a> {
    session: &'a Session,
    hooks: &'a mut dyn WaitHooks,
    deadline: Option<Instant>,
    /// While this is set, a wait also gives up when the count of failures moves past it.
    failures: Option<u64>,
}

impl<'a> Waiter<'a> {
    pub fn new(session: &'a Session, hooks: &'a mut dyn WaitHooks, timeout: Option<Duration>) -> Self {
        Waiter {
            session,
            hooks,
            failures: None,
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
        }
    }

    /// Waits until `done`, or returns false at the deadline. `sent` is the event waited for, if a
    /// driver has it.
    fn until(&mut self, sent: Option<(&RawQueue, Raw)>, mut done: impl FnMut() -> bool) -> Result<bool> {
        let on_gpu = sent.is_some_and(|(raw_queue, _)| !raw_queue.on_cpu);
        let mut alarm = sent.filter(|_| !on_gpu).map(|(_, event)| event);
        let mut since = Instant::now();
        let (mut armed, mut wakeups) = (false, 0);
        loop {
            if sys::forked() {
                return Err(sys::fork_error());
            }
            if done() {
                return Ok(true);
            }
            self.session.progress();
            let busy = self.hooks.run(sent.is_none())?;
            let now = Instant::now();
            if self.deadline.is_some_and(|deadline| now >= deadline) || self.saw_failure() {
                return Ok(done());
            }
            if busy {
                since = now;
            }
            if now - since < if on_gpu { GPU_SPIN } else { CPU_SPIN } {
                if on_gpu {
                    std::hint::spin_loop()
                } else {
                    std::thread::yield_now()
                }
                continue;
            }
            self.hooks.check_interrupt()?;
            if let Some(event) = alarm.take() {
                // SAFETY: the caller holds the event, and `wake` uses none of its arguments.
                armed = unsafe {
                    call!(clSetEventCallback(event, cl::CL_COMPLETE, Some(wake), std::ptr::null_mut()))
                }
                .is_ok();
            }
            let undisturbed = armed && !self.hooks.pending() && self.session.stalled.borrow().is_empty();
            let interval = if undisturbed {
                LONGEST_SLEEP * 4
            } else {
                ((now - since) / SLEEP_SHARE).min(LONGEST_SLEEP)
            };
            wakeups = sleep(self.deadline.map_or(interval, |deadline| interval.min(deadline - now)), wakeups);
        }
    }

    /// Waits for an event that the driver has. Gives its last status, or `None` at the deadline.
    pub(super) fn for_handle(&mut self, raw_queue: &RawQueue, handle: &Rc<Handle>) -> Result<Option<i32>> {
        raw_queue.flush_unless_needless()?;
        let (mut status, mut polls) = (cl::CL_QUEUED, 0u32);
        let ended = self.until(Some((raw_queue, handle.raw())), || {
            polls = polls.saturating_add(1);
            if polls == POLLS_BEFORE_FLUSH {
                let _ = raw_queue.flush();
            }
            status = raw_queue.status(handle.raw());
            status <= cl::CL_COMPLETE
        })?;
        if ended {
            raw_queue.reached(handle, status);
        }
        Ok(ended.then_some(status))
    }

    /// Waits until `event` has ended, well or badly. False means that time ran out.
    pub fn for_event(&mut self, event: &Event) -> Result<bool> {
        if event.sent().is_none() && !event.has_ended() {
            if self.deadline.is_none() {
                event.queue.as_ref().map_or(Ok(()), |queue| queue.check_not_behind_call())?;
            }
            if !self.until(None, || event.sent().is_some() || event.has_ended())? {
                return Ok(false);
            }
        }
        if let (Some(handle), Some(queue)) = (event.sent(), &event.queue) {
            let Some(status) = self.for_handle(&queue.raw_queue, handle)? else { return Ok(false) };
            if event.is_in_doubt() && !self.until(None, || !event.is_in_doubt())? {
                return Ok(false);
            }
            event.end_with(status);
        }
        self.session.progress();
        Ok(true)
    }

    /// Waits until all of `events` have ended, or one has failed.
    pub fn for_events(&mut self, events: &[Rc<Event>]) -> Result<bool> {
        if let [event] = events {
            return self.for_event(event);
        }
        events
            .iter()
            .filter_map(|event| event.queue.as_ref())
            .try_for_each(|queue| queue.raw_queue.flush())?;
        let mut rest = events;
        let ended = loop {
            if self.failures.is_none() || self.saw_failure() {
                self.failures = Some(self.session.failures.get());
                if events.iter().any(|event| event.has_failed()) {
                    break true;
                }
            }
            let [next, later @ ..] = rest else { break true };
            if self.for_event(next)? {
                rest = later;
            } else if !self.saw_failure() {
                break false;
            }
        };
        self.failures = None;
        Ok(ended)
    }

    /// As `for_events`, and also waits for the verdicts of the launches that were sent up to each.
    pub fn for_events_and_checks(&mut self, events: &[Rc<Event>]) -> Result<bool> {
        events.iter().try_for_each(|event| event.prefetch_records())?;
        if !self.for_events(events)? {
            return Ok(false);
        }
        // The last of a list is usually the latest, whose read then serves the others.
        for event in events.iter().rev() {
            let launches = event.checked_launches.get();
            if let Some(queue) = &event.queue
                && queue.raw_queue.ledger.judged.get() < launches
                && event.has_ended()
            {
                queue.request_records_of(launches)?;
                if !self.for_checks(&queue.raw_queue, launches)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Waits until the first `launches` that have checks are judged. Their records must have been requested.
    #[inline]
    fn for_checks(&mut self, raw_queue: &RawQueue, launches: u64) -> Result<bool> {
        while raw_queue.ledger.judged.get() < launches
            && let Some(read) = raw_queue.ledger.oldest_read()
        {
            if self.for_handle(raw_queue, &read)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Waits until it is known whether a failed check has lost the values of `buffer`.
    pub fn for_verdict(&mut self, buffer: &Buffer) -> Result<bool> {
        let (Some(doubt), session) = (buffer.open_doubt(), self.session) else { return Ok(true) };
        session.request_records()?;
        self.until(None, || session.is_settled(&doubt))
    }

    fn saw_failure(&self) -> bool {
        self.failures.is_some_and(|count| count != self.session.failures.get())
    }

    /// Waits until nothing in `queue` stands before a new command.
    pub fn for_turn(&mut self, queue: &Queue) -> Result<bool> {
        if queue.in_order {
            return self.for_queue(queue);
        }
        queue.check_not_behind_call()?;
        self.until(None, || !queue.must_defer(Role::Work, &[]))
    }

    /// Waits for all that `queue` was given.
    pub fn for_queue(&mut self, queue: &Queue) -> Result<bool> {
        if queue.has_deferred() {
            if self.deadline.is_none() {
                queue.check_not_behind_call()?;
            }
            // Hooks may defer more commands, and those are not this wait's concern.
            let last = queue.sequence.get();
            if !self.until(None, || !queue.has_deferred_up_to(last))? {
                return Ok(false);
            }
        }
        if sys::forked() {
            return Err(sys::fork_error());
        }
        let launches = queue.raw_queue.ledger.launched.get();
        if let Some(end) = queue.raw_queue.end()? {
            match self.for_handle(&queue.raw_queue, &end)? {
                None => return Ok(false),
                Some(cl::CL_COMPLETE) => {}
                Some(code) => return Err(queue.context.fault(code, None)),
            }
        }
        self.session.progress();
        self.for_checks(&queue.raw_queue, launches)
    }

    /// Keeps the script from running too far ahead of `queue`'s device.
    pub fn throttle(&mut self, queue: &Queue) -> Result<()> {
        // This queue may be heaping doubts on those of another, which nothing else would settle.
        if self.session.doubts.get() > 0 {
            self.session.request_records()?;
            self.session.judge();
        }
        match queue.raw_queue.checkpoint()? {
            Some(earlier) => self.for_handle(&queue.raw_queue, &earlier).map(drop),
            None => Ok(()),
        }
    }
}
