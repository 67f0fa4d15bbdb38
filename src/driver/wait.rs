//! Waits that are quick for short commands, idle for long ones, and can be interrupted.
//!
//! A driver's own wait can do neither of the last two, so these ask for the event's status instead.

use std::rc::Rc;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use opencl_sys as cl;

use super::api::{self, Raw};
use super::handle::Handle;
use super::line::Line;
use super::{Event, Queue, Session, event};
use crate::error::{Error, Result};

/// How long a wait asks without sleeping. A CPU device needs the core, and can wake a sleeper at once.
/// A GPU cannot: NVIDIA's callbacks come up to 20 ms late, and the shortest sleep takes 0.1 ms.
const CPU_SPIN: Duration = Duration::from_micros(60);
const GPU_SPIN: Duration = Duration::from_millis(3);
/// A driver that needs no flush still gets one, once its cost no longer matters.
const ASKS_BEFORE_FLUSH: u32 = 200;
/// A sleep that nothing will cut short lasts this share of the time waited so far.
const NAP_SHARE: u32 = 128;
const LONGEST_NAP: Duration = Duration::from_millis(5);

/// Counts drivers' wake-up calls. All sessions share it, so a callback owns nothing, and it does not
/// matter whether one comes late, never, or for someone else.
static BELL: (Mutex<u64>, Condvar) = (Mutex::new(0), Condvar::new());

extern "C" fn ring(_: Raw, _: i32, _: Raw) {
    *BELL.0.lock().unwrap_or_else(PoisonError::into_inner) += 1;
    BELL.1.notify_all();
}

/// What the waiting thread has to do meanwhile.
pub trait Errands {
    /// Runs what is due, and says whether there was anything.
    fn run(&mut self) -> Result<bool>;
    /// Whether something may fall due before the wait ends.
    fn pending(&self) -> bool;
    /// Fails if the user wants the wait given up.
    fn check_interrupt(&mut self) -> Result<()>;
}

pub struct NoErrands;

impl Errands for NoErrands {
    fn run(&mut self) -> Result<bool> {
        Ok(false)
    }

    fn pending(&self) -> bool {
        false
    }

    fn check_interrupt(&mut self) -> Result<()> {
        Ok(())
    }
}

pub struct Waiter<'a> {
    session: &'a Session,
    errands: &'a mut dyn Errands,
    deadline: Option<Instant>,
}

impl<'a> Waiter<'a> {
    pub fn new(session: &'a Session, errands: &'a mut dyn Errands, timeout: Option<Duration>) -> Self {
        Waiter { session, errands, deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)) }
    }

    /// Waits until `done`, or returns false at the deadline. `alarm` is a CPU device's event that ends
    /// at that moment.
    fn until(
        &mut self,
        spin: Duration,
        mut alarm: Option<Raw>,
        mut done: impl FnMut() -> bool,
    ) -> Result<bool> {
        let mut since = Instant::now();
        let (mut armed, mut rings) = (false, 0);
        loop {
            if api::forked() {
                return Err(api::fork_error());
            }
            if done() {
                return Ok(true);
            }
            self.session.progress();
            let busy = self.errands.run()?;
            let now = Instant::now();
            if self.deadline.is_some_and(|deadline| now >= deadline) {
                return Ok(done());
            }
            if busy {
                since = now;
            }
            if now - since < spin {
                if spin == CPU_SPIN {
                    std::thread::yield_now()
                } else {
                    std::hint::spin_loop()
                }
                continue;
            }
            self.errands.check_interrupt()?;
            if let Some(event) = alarm.take() {
                // SAFETY: the caller holds the event, and `ring` uses none of its arguments.
                armed = unsafe {
                    call!(clSetEventCallback(event, cl::CL_COMPLETE, Some(ring), std::ptr::null_mut()))
                }
                .is_ok();
            }
            let undisturbed = armed && !self.errands.pending() && self.session.stalled.borrow().is_empty();
            let nap =
                if undisturbed { LONGEST_NAP * 4 } else { ((now - since) / NAP_SHARE).min(LONGEST_NAP) };
            let nap = self.deadline.map_or(nap, |deadline| nap.min(deadline - now));
            let bell = BELL.0.lock().unwrap_or_else(PoisonError::into_inner);
            let woken = BELL.1.wait_timeout_while(bell, nap, |count| *count == rings);
            rings = *woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// Waits for an event that the driver has. Gives its last status, or `None` at the deadline.
    pub(super) fn for_handle(&mut self, line: &Line, handle: &Rc<Handle>) -> Result<Option<i32>> {
        line.flush_unless_needless()?;
        let (spin, alarm) = if line.on_cpu { (CPU_SPIN, Some(handle.raw())) } else { (GPU_SPIN, None) };
        let (mut status, mut asked) = (cl::CL_QUEUED, 0u32);
        let ended = self.until(spin, alarm, || {
            asked = asked.saturating_add(1);
            if asked == ASKS_BEFORE_FLUSH {
                let _ = line.flush();
            }
            status = event::driver_status(handle.raw());
            status <= cl::CL_COMPLETE
        })?;
        if ended {
            line.reached(handle);
        }
        Ok(ended.then_some(status))
    }

    /// Waits until `event` has ended, well or badly. False means that time ran out.
    pub fn for_event(&mut self, event: &Event) -> Result<bool> {
        if event.real().is_none() && !event.has_ended() {
            if self.deadline.is_none() {
                event.queue.as_ref().map_or(Ok(()), |queue| queue.check_not_behind_call())?;
            }
            if !self.until(CPU_SPIN, None, || event.real().is_some() || event.has_ended())? {
                return Ok(false);
            }
        }
        if let (Some(handle), Some(queue)) = (event.real(), &event.queue) {
            let Some(status) = self.for_handle(&queue.line, handle)? else { return Ok(false) };
            event.end_with(status);
        }
        self.session.progress();
        Ok(true)
    }

    /// Waits until all of `events` have ended, or one has failed.
    pub fn for_events(&mut self, events: &[Rc<Event>]) -> Result<bool> {
        if let [_, _, ..] = events {
            events
                .iter()
                .filter_map(|event| event.queue.as_ref())
                .try_for_each(|queue| queue.line.flush())?;
        }
        let mut failures = None;
        for event in events {
            let fresh = failures.replace(self.session.failures.get()) != Some(self.session.failures.get());
            if fresh && events.iter().any(|event| event.has_failed()) {
                break;
            }
            if !self.for_event(event)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Waits for all that `queue` was given.
    pub fn for_queue(&mut self, queue: &Queue) -> Result<bool> {
        if queue.holds_commands() {
            if self.deadline.is_none() {
                queue.check_not_behind_call()?;
            }
            // Errands may hold back more commands, and those are not this wait's concern.
            let last = queue.last_place();
            if !self.until(CPU_SPIN, None, || !queue.holds_up_to(last))? {
                return Ok(false);
            }
        }
        if api::forked() {
            return Err(api::fork_error());
        }
        if let Some(end) = queue.line.end()? {
            match self.for_handle(&queue.line, &end)? {
                None => return Ok(false),
                Some(cl::CL_COMPLETE) => {}
                Some(code) => return Err(Error::cl(code, event::DEVICE_FAULT)),
            }
        }
        self.session.progress();
        Ok(true)
    }

    /// Keeps the script from running too far ahead of `queue`'s device.
    pub fn for_room(&mut self, queue: &Queue) -> Result<()> {
        match queue.line.checkpoint()? {
            Some(earlier) => self.for_handle(&queue.line, &earlier).map(drop),
            None => Ok(()),
        }
    }
}
