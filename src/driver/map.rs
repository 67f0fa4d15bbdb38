//! Buffers mapped into host memory.

use std::cell::Cell;
use std::ptr::null_mut;
use std::rc::Rc;

use opencl_sys as cl;

use super::api::Raw;
use super::block::Owner;
use super::queue::Command;
use super::{Buffer, Event, Order, Queue, Span, Submitted};
use crate::error::{Error, Result};

/// One mapping. It is unmapped when the last Host on it goes, if not before.
pub(super) struct Mapping {
    queue: Rc<Queue>,
    buffer: Rc<Buffer>,
    address: Raw,
    whole: bool,
    pub writes: bool,
    open: Cell<bool>,
}

impl Mapping {
    fn count(&self, change: impl Fn(usize) -> usize) {
        if self.whole {
            let mut counts = self.buffer.mapped.get();
            counts[usize::from(self.writes)] = change(counts[usize::from(self.writes)]);
            self.buffer.mapped.set(counts);
            self.buffer.context.mappings.update(change);
        }
    }

    fn unmap(&self, queue: &Rc<Queue>, order: &Order) -> Submitted {
        let (buffer, address) = (self.buffer.clone(), self.address);
        let submitted = queue.submit(Command::plain("unmap_mem_object"), order, move |at| {
            // SAFETY: this is the buffer's mapping, and no Host reaches it any more.
            unsafe {
                call!(clEnqueueUnmapMemObject(at.queue, buffer.raw(), address, at.count, at.waits, at.event))
            }
        })?;
        self.open.set(false);
        self.count(|count| count - 1);
        Ok(submitted)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if self.open.get() {
            let _ = self.unmap(&self.queue, &Order::default());
        }
    }
}

impl Queue {
    /// Starts to map part of `buffer` with the `CL_MAP_…` flags `access`. The memory is ready when the
    /// event ends. The caller first waits for the queue, since a held command could give no address.
    pub fn map(
        self: &Rc<Self>,
        buffer: &Rc<Buffer>,
        access: u64,
        offset: usize,
        size: usize,
    ) -> Result<(Span, Option<Rc<Event>>)> {
        let writes = access != cl::CL_MAP_READ;
        self.check_use(buffer, "the buffer", offset, size, writes)?;
        if size == 0 {
            return Err(Error::invalid("cannot map 0 bytes"));
        }
        let address = Cell::new(null_mut());
        let event =
            self.send_now(Command::plain("map_buffer"), &Order { after: Vec::new(), event: true }, |at| {
                // SAFETY: the range was checked.
                let mapped = unsafe {
                    create!(clEnqueueMapBuffer(
                        at.queue,
                        buffer.raw(),
                        0,
                        access,
                        offset,
                        size,
                        at.count,
                        at.waits,
                        at.event
                    ))
                };
                mapped.map(|mapped| address.set(mapped))
            })?;
        let (queue, address, whole) = (self.clone(), address.get(), size == buffer.size);
        let mapping =
            Mapping { queue, buffer: buffer.clone(), address, whole, writes, open: Cell::new(true) };
        mapping.count(|count| count + 1);
        // SAFETY: the driver mapped `size` bytes, which stay until the span is closed or dropped.
        let span = unsafe { Span::new(address.cast(), size, Owner::Mapped(mapping)) };
        if let Some(event) = &event {
            self.context.session.in_flight.add(event.clone(), Some(span.clone()));
        }
        Ok((span, event))
    }

    /// Closes a mapping, for every view of it, after the transfers that still use its memory.
    pub fn unmap(self: &Rc<Self>, span: &Span, order: &Order) -> Submitted {
        span.address()?;
        let Owner::Mapped(mapping) = &span.block.owner else {
            return Err(Error::invalid("the Host is not a mapping made by queue:map"));
        };
        self.context.check_owns(&mapping.buffer.context, "the mapped buffer")?;
        let uses_it =
            |used: &Option<Span>| used.as_ref().is_some_and(|used| Rc::ptr_eq(&used.block, &span.block));
        let mut after = self.context.session.in_flight.events(uses_it);
        after.extend_from_slice(&order.after);
        let submitted = mapping.unmap(self, &Order { after, event: order.event })?;
        span.close();
        Ok(submitted)
    }
}
