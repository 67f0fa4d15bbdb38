//! A context's pinned memory for large transfers, and when it is worth making.
//!
//! A device with memory of its own reaches only pinned memory. Its driver copies other memory through some on
//! one thread, which is several times slower than the bus. A `Relay` does so on several.

use std::cell::Cell;
use std::rc::Rc;

use super::relay::{BYTES_PER_THREAD, Relay};
use super::{HostSlice, parallel};
use crate::driver::device::{Context, Quirk};
use crate::driver::resource::Resources;
use crate::driver::sys::Raw;
use crate::error::Result;

/// Below this size, starting the threads costs what they save.
const MIN_TRANSFER: usize = 8 << 20;
/// Pinning takes 10 ms, which staging this many bytes is sure to save.
const BREAK_EVEN: usize = 256 << 20;

/// A context's queues share one, and the last of them to go frees it.
pub struct Staging {
    context: Rc<Context>,
    stages: Cell<Option<HostSlice>>,
    /// The bytes that could have been staged, since the stages were last freed or refused.
    demand: Cell<usize>,
}

impl Staging {
    pub fn of(context: &Rc<Context>) -> Rc<Staging> {
        let registry = &context.resources.registry;
        let known = registry.all::<Staging>().into_iter().find(|known| known.context.raw() == context.raw());
        known.unwrap_or_else(|| {
            registry.add(Staging { context: context.clone(), stages: Cell::new(None), demand: Cell::new(0) })
        })
    }

    /// Whether a transfer of `host` can gain.
    #[inline]
    pub fn suits(host: &HostSlice) -> bool {
        host.size() >= MIN_TRANSFER && host.is_plain()
    }

    /// Counts a transfer of `size` bytes, and says whether there are stages or it is time to make them.
    pub fn add_demand(&self, size: usize) -> bool {
        self.demand.update(|demand| demand.saturating_add(size));
        self.demand.get() >= BREAK_EVEN
    }

    /// Makes the stages at once, if transfers of `size` bytes can gain. Without them, the driver does those.
    pub fn prepare(&self, size: usize) {
        if size >= MIN_TRANSFER {
            self.add_demand(BREAK_EVEN);
            let _ = self.stages();
        }
    }

    /// A relay for the bytes of `buffer` from `offset` on. The stages are made if need be.
    ///
    /// # Safety
    /// As for `Relay::new`.
    pub unsafe fn relay(&self, queue: Raw, buffer: Raw, offset: usize) -> Result<Relay> {
        let stages = self.stages()?;
        let must_flush = !self.context.devices[0].has_quirk(Quirk::StartsUnflushed);
        // SAFETY: the caller's promise.
        Ok(unsafe { Relay::new(&self.context.resources, stages, (queue, must_flush), (buffer, offset)) })
    }

    fn stages(&self) -> Result<HostSlice> {
        let stages = self.stages.take().map_or_else(|| self.pin().inspect_err(|_| self.free()), Ok)?;
        self.stages.set(Some(stages.clone()));
        Ok(stages)
    }

    fn pin(&self) -> Result<HostSlice> {
        HostSlice::pinned(&self.context, parallel::max_threads() * BYTES_PER_THREAD)
    }

    fn free(&self) {
        self.stages.set(None);
        self.demand.set(0);
    }
}

impl Resources {
    /// Frees every context's stages.
    pub fn trim_stages(&self) {
        self.registry.all::<Staging>().iter().for_each(|staging| staging.free());
    }
}
