//! Keeps the buffers of dropped Arrays for reuse.
//!
//! A pool serves one in-order queue, so whatever still uses a buffer there runs before its next owner's
//! commands. A buffer that another queue or the user gets to see leaves the pool for good.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use once_cell::sync::Lazy;

use super::Buffer;
use crate::driver::device::{Context, Device};
use crate::driver::resource::Resources;
use crate::error::Result;

const SMALLEST: usize = 256;
/// How much may lie unused, at the least, when a new buffer is needed.
const SLACK: usize = 256 << 20;

static DISABLED: Lazy<bool> = Lazy::new(|| std::env::var_os("LUACL_POOL").is_some_and(|value| value == "0"));

pub struct Pool {
    context: Rc<Context>,
    max_allocation: usize,
    /// The device's memory, if that is not the host's, and else 0.
    own_memory: usize,
    free: RefCell<BTreeMap<usize, Vec<Rc<Buffer>>>>,
}

/// Rounds up to one of eight sizes in each doubling, so that similar requests share buffers.
fn size_class(size: usize, most: usize) -> usize {
    let step = (1 << size.max(1).ilog2().saturating_sub(3)).max(SMALLEST);
    size.max(1).checked_next_multiple_of(step).filter(|class| *class <= most).unwrap_or(size)
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Pool {
    pub(in crate::driver) fn new(context: &Rc<Context>, device: &Device) -> Rc<Pool> {
        context.resources.registry.add(Pool {
            context: context.clone(),
            max_allocation: device.max_allocation,
            own_memory: if device.has_own_memory() { device.memory } else { 0 },
            free: RefCell::default(),
        })
    }

    fn clear(&self) {
        for buffer in self.free.take().into_values().flatten() {
            buffer.context.resources.gc_pressure.uncache(buffer.size);
        }
    }

    /// How much its users may allocate without a collection, whatever else would call for one.
    pub fn allowance(&self) -> usize {
        self.context.resources.gc_pressure.allowance_for(self.own_memory)
    }

    /// A cached buffer of at least `size` bytes, if there is one.
    #[inline(always)]
    pub fn reuse(&self, size: usize) -> Option<Rc<Buffer>> {
        let buffer = self.free.borrow_mut().get_mut(&size_class(size, self.max_allocation))?.pop()?;
        let gc_pressure = &self.context.resources.gc_pressure;
        gc_pressure.uncache(buffer.size);
        gc_pressure.note_use();
        buffer.used.set(size);
        buffer.reset_contents();
        Some(buffer)
    }

    fn new_buffer(&self, size: usize) -> Result<Rc<Buffer>> {
        let created = Buffer::new(&self.context, size, cl::CL_MEM_READ_WRITE, None, None);
        created.inspect(|buffer| buffer.reset_contents())
    }

    /// A buffer of at least `size` bytes, which `Buffer::return_to_pool` returns to this pool.
    pub fn allocate(self: &Rc<Self>, size: usize) -> Result<Rc<Buffer>> {
        if *DISABLED {
            return self.new_buffer(size.max(1));
        }
        if let Some(buffer) = self.reuse(size) {
            return Ok(buffer);
        }
        let resources = &self.context.resources;
        let in_use = resources.gc_pressure.device_bytes().saturating_add(size).max(self.allowance());
        if resources.gc_pressure.cached_bytes() > SLACK.max(in_use.saturating_mul(2)) {
            resources.trim();
        }
        let buffer = self.new_buffer(size_class(size, self.max_allocation))?;
        buffer.used.set(size);
        buffer.pool.replace(Rc::downgrade(self));
        Ok(buffer)
    }
}

impl Buffer {
    /// Called once by the buffer's owner, when it is done.
    pub fn return_to_pool(self: &Rc<Self>) {
        let gc_pressure = &self.context.resources.gc_pressure;
        if let Some(pool) = self.pool.borrow().upgrade()
            && gc_pressure.cached_bytes() + self.size <= self.context.devices[0].memory / 4
        {
            gc_pressure.cache(self.size);
            pool.free.borrow_mut().entry(self.size).or_default().push(self.clone());
        }
    }

    pub fn leave_pool(&self) {
        self.pool.replace(Weak::new());
    }
}

impl Resources {
    /// Gives every cached buffer back to its driver.
    pub fn trim(&self) {
        self.registry.all::<Pool>().iter().for_each(|pool| pool.clear());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_waste_at_most_an_eighth() {
        for size in (0..40).flat_map(|bits| [(1usize << bits) - 1, 1 << bits, (1 << bits) + 1]) {
            let class = size_class(size, usize::MAX);
            assert!(class >= size.max(1) && class <= size + SMALLEST.max(size / 8), "{size}");
            assert_eq!(size_class(class, usize::MAX), class);
        }
        assert_eq!(size_class(1000, 1001), 1000);
    }
}
