//! Buffers mapped into host memory.

use std::cell::Cell;
use std::ptr::null_mut;
use std::rc::Rc;

use opencl_sys as cl;

use super::api::{self, Raw};
use super::block::Owner;
use super::buffer::Region;
use super::queue::Command;
use super::{Buffer, Event, Order, Queue, Span, Submitted};
use crate::error::{Error, Result};

/// One mapping. It is unmapped when the last Host on it goes, if not before.
pub(super) struct Mapping {
    queue: Rc<Queue>,
    buffer: Rc<Buffer>,
    address: Raw,
    pub region: Region,
    open: Cell<bool>,
}

/// An unmap on its way to the driver. If a failure keeps it from there it goes by itself, since a
/// driver never frees a buffer that stays mapped.
struct Unmap {
    queue: Rc<Queue>,
    buffer: Rc<Buffer>,
    address: Raw,
    /// The transfers that still use the mapped memory.
    users: Vec<Rc<Event>>,
    sent: Cell<bool>,
}

impl Unmap {
    fn submit(self, order: &Order) -> Submitted {
        let users = self.users.iter().filter(|user| !user.has_failed());
        let order = Order { after: users.chain(&order.after).cloned().collect(), event: order.event };
        self.queue.clone().submit(Command::plain("unmap_mem_object"), &order, move |at| {
            let unmap = &self;
            unmap.sent.set(true);
            // SAFETY: this is the buffer's mapping, and no Host reaches it any more.
            unsafe { enqueue!(at, clEnqueueUnmapMemObject(unmap.buffer.raw(), unmap.address)) }
        })
    }
}

impl Drop for Unmap {
    fn drop(&mut self) {
        if !self.sent.get() && !api::forked() {
            let (queue, buffer, users) =
                (self.queue.clone(), self.buffer.clone(), std::mem::take(&mut self.users));
            let _ = Unmap { queue, buffer, users, address: self.address, sent: Cell::new(false) }
                .submit(&Order::default());
        }
    }
}

impl Mapping {
    fn unmap(&self, queue: &Rc<Queue>, users: Vec<Rc<Event>>, order: &Order) -> Submitted {
        self.open.set(false);
        self.buffer.note_unmapped(&self.region);
        Unmap {
            queue: queue.clone(),
            buffer: self.buffer.clone(),
            address: self.address,
            users,
            sent: Cell::new(false),
        }
        .submit(order)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if self.open.get() {
            let _ = self.unmap(&self.queue, Vec::new(), &Order::default());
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
        let (queue, address, region) =
            (self.clone(), address.get(), buffer.note_mapped(offset, size, writes));
        let mapping = Mapping { queue, buffer: buffer.clone(), address, region, open: Cell::new(true) };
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
        span.close();
        mapping.unmap(self, self.context.session.in_flight.events(uses_it), order)
    }
}
