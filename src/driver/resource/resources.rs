//! What all objects of one script share: the accounts, and the releases that must wait.

use std::cell::{Cell, RefCell};

use super::gc_pressure::GcPressure;
use super::registry::Registry;

#[derive(Default)]
pub struct Resources {
    pub gc_pressure: GcPressure,
    pub(in crate::driver) registry: Registry,
    /// Whether a queue may have unfinished commands.
    pub(in crate::driver) is_busy: Cell<bool>,
    /// Whether the script is a native kernel.
    pub in_native_kernel: Cell<bool>,
    /// Whether a function is being compiled, so that a command would run now and not at its calls.
    pub is_tracing: Cell<bool>,
    /// Whether releases wait for idle queues. NVIDIA's block until the device has nothing to do.
    pub(in crate::driver) defer_releases: Cell<bool>,
    /// Whether a device is remote. Releases then go to the `release_thread`.
    pub(in crate::driver) remote: Cell<bool>,
    /// Whether a driver may have a command behind an open user event. OpenCL then lets only events go.
    pub(in crate::driver) gated: Cell<bool>,
    disposals: RefCell<Vec<Box<dyn FnOnce()>>>,
    /// Bytes released since the queues were last idle, which the driver may still hold.
    released: Cell<usize>,
}

impl Resources {
    pub(in crate::driver) fn note_released(&self, bytes: usize) {
        if self.is_busy.get() {
            self.released.update(|released| released.saturating_add(bytes));
        }
    }

    /// Runs `release` now, or when it can no longer block. It frees about `bytes`.
    pub(in crate::driver) fn dispose(&self, bytes: usize, release: impl FnOnce() + 'static) {
        if self.defer_releases.get() || self.gated.get() {
            self.dispose_when_idle(bytes, release)
        } else {
            release()
        }
    }

    /// Runs `release` once no driver has an unfinished command.
    pub(in crate::driver) fn dispose_when_idle(&self, bytes: usize, release: impl FnOnce() + 'static) {
        if !self.is_busy.get() {
            return release();
        }
        self.note_released(bytes);
        self.disposals.borrow_mut().push(Box::new(release));
    }

    /// Whether so much was released under unfinished commands that they should end before more is
    /// allocated.
    pub fn has_release_backlog(&self) -> bool {
        self.released.get() > self.gc_pressure.release_backlog_limit()
    }

    pub(in crate::driver) fn has_deferred_releases(&self) -> bool {
        !self.disposals.borrow().is_empty()
    }

    pub(in crate::driver) fn note_idle(&self) {
        self.is_busy.set(false);
        self.released.set(0);
        self.gated.set(false);
        self.disposals.take().into_iter().for_each(|release| release());
    }
}
