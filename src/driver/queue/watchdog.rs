//! Lets a driver notice that its GPU has hung.
//!
//! Intel's driver looks for a hang only inside a blocking wait, and until then reports the command as running.
//! So when polls have seen nothing end for a while, a thread blocks in `clWaitForEvents`. The script's thread
//! goes on polling, where it can be interrupted, and learns the outcome from the event's status.

use std::cell::{Cell, RefCell};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::driver::sys::{self, Raw};

const STALL_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Watchdog {
    stalled_since: Cell<Option<Instant>>,
    wait: RefCell<Option<BlockingWait>>,
}

/// A thread that waits for an event, and a reference to that event.
struct BlockingWait {
    event: Raw,
    thread: JoinHandle<()>,
}

impl BlockingWait {
    fn start(event: Raw) -> Option<BlockingWait> {
        // SAFETY: the event is live.
        unsafe { call!(clRetainEvent(event)) }.ok()?;
        let address = event.expose_provenance();
        // The event's status will tell of a failure.
        let wait = move || drop(sys::block_on(std::ptr::with_exposed_provenance_mut(address)));
        let spawned = std::thread::Builder::new().name("luacl-watchdog".into()).spawn(wait);
        Some(BlockingWait { event, thread: spawned.inspect_err(|_| release(event)).ok()? })
    }

    fn is_over(&self) -> bool {
        self.thread.is_finished() || sys::poll_status(self.event) <= 0
    }
}

fn release(event: Raw) {
    // SAFETY: this is the reference that `BlockingWait::start` took, and no thread uses it any more.
    let _ = unsafe { call!(clReleaseEvent(event)) };
}

impl Watchdog {
    /// Takes note of what a poll found.
    pub fn observe(&self, event: Raw, status: i32) {
        if status <= 0 {
            self.stalled_since.set(None);
            return self.reap();
        }
        let now = Instant::now();
        match self.stalled_since.get() {
            Some(since) if now - since < STALL_TIMEOUT => return,
            Some(_) => {
                self.reap();
                let mut wait = self.wait.borrow_mut();
                if wait.is_none() {
                    *wait = BlockingWait::start(event);
                }
            }
            None => {}
        }
        self.stalled_since.set(Some(now));
    }

    /// Joins a thread whose event has ended, so that it is not inside the driver when the process exits.
    fn reap(&self) {
        if let Some(wait) = self.wait.borrow_mut().take_if(|wait| !sys::forked() && wait.is_over()) {
            let _ = wait.thread.join();
            release(wait.event);
        }
    }
}

impl Drop for Watchdog {
    /// A thread that is still blocked keeps its event. In a forked child there is no thread to let go of.
    fn drop(&mut self) {
        self.reap();
        if sys::forked() {
            std::mem::forget(self.wait.take());
        }
    }
}
