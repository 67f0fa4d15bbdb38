//! Reads, writes, copies and fills of buffers.

use std::rc::Rc;

use opencl_sys as cl;

use super::queue::Command;
use super::{Buffer, Order, Queue, Span, Submitted};
use crate::error::{Error, Result};

/// The widest pattern that `clEnqueueFillBuffer` takes.
const MAX_PATTERN: usize = 128;
/// The most bytes in one fill. On NVIDIA, fills of 2^31 elements were seen not to end.
const MAX_FILL: usize = 1 << 30;

impl Queue {
    /// Checks that a command of this queue may use `size` bytes of `buffer` at `offset`.
    pub(super) fn check_use(
        &self,
        buffer: &Rc<Buffer>,
        what: &str,
        offset: usize,
        size: usize,
        writes: bool,
    ) -> Result<()> {
        self.context.check_owns(&buffer.context, what)?;
        buffer.check_range(offset, size, what)?;
        buffer.check_unmapped(Some((offset, size)), writes)
    }

    /// Whether a blocking transfer with `host` should wait for the queue, and then block in the driver.
    /// With pageable memory, NVIDIA's non-blocking calls take five times as long or block anyway.
    pub fn prefers_blocking(&self, host: &Span) -> bool {
        self.in_order && !self.line.on_cpu && !host.is_pinned()
    }

    pub fn read(
        self: &Rc<Self>,
        buffer: &Rc<Buffer>,
        offset: usize,
        host: &Span,
        block: bool,
        order: &Order,
    ) -> Submitted {
        let (size, address) = (host.size(), host.address()?.cast());
        host.check_writable()?;
        self.check_use(buffer, "the buffer", offset, size, false)?;
        if size == 0 {
            return self.nothing("read_buffer", order);
        }
        let buffer = buffer.clone();
        self.submit(
            Command { memory: Some(host.clone()), ..Command::plain("read_buffer") },
            order,
            move |at| {
                // SAFETY: both ranges were checked, and the command holds the host memory until it ends.
                unsafe {
                    call!(clEnqueueReadBuffer(
                        at.queue,
                        buffer.raw(),
                        block.into(),
                        offset,
                        size,
                        address,
                        at.count,
                        at.waits,
                        at.event
                    ))
                }
            },
        )
    }

    pub fn write(
        self: &Rc<Self>,
        buffer: &Rc<Buffer>,
        offset: usize,
        host: &Span,
        block: bool,
        order: &Order,
    ) -> Submitted {
        let (size, address) = (host.size(), host.address()?.cast());
        self.check_use(buffer, "the buffer", offset, size, true)?;
        if size == 0 {
            return self.nothing("write_buffer", order);
        }
        let buffer = buffer.clone();
        self.submit(
            Command { memory: Some(host.clone()), ..Command::plain("write_buffer") },
            order,
            move |at| {
                // SAFETY: as in `read`.
                unsafe {
                    call!(clEnqueueWriteBuffer(
                        at.queue,
                        buffer.raw(),
                        block.into(),
                        offset,
                        size,
                        address,
                        at.count,
                        at.waits,
                        at.event
                    ))
                }
            },
        )
    }

    pub fn copy(
        self: &Rc<Self>,
        (from, from_offset): (&Rc<Buffer>, usize),
        (to, to_offset): (&Rc<Buffer>, usize),
        size: usize,
        order: &Order,
    ) -> Submitted {
        self.check_use(from, "the source buffer", from_offset, size, false)?;
        self.check_use(to, "the target buffer", to_offset, size, true)?;
        if size == 0 {
            return self.nothing("copy_buffer", order);
        }
        let ((from_whole, from_base), (to_whole, to_base)) = (from.whole(), to.whole());
        if Rc::ptr_eq(from_whole, to_whole) && (from_base + from_offset).abs_diff(to_base + to_offset) < size
        {
            let message = format!("the {size} bytes at offsets {from_offset} and {to_offset} overlap");
            return Err(Error::cl(cl::CL_MEM_COPY_OVERLAP, message));
        }
        let (from, to) = (from.clone(), to.clone());
        self.submit(Command::plain("copy_buffer"), order, move |at| {
            // SAFETY: both ranges were checked.
            unsafe {
                call!(clEnqueueCopyBuffer(
                    at.queue,
                    from.raw(),
                    to.raw(),
                    from_offset,
                    to_offset,
                    size,
                    at.count,
                    at.waits,
                    at.event
                ))
            }
        })
    }

    pub fn fill(
        self: &Rc<Self>,
        buffer: &Rc<Buffer>,
        pattern: &[u8],
        offset: usize,
        size: usize,
        order: &Order,
    ) -> Submitted {
        self.check_use(buffer, "the buffer", offset, size, true)?;
        let width = pattern.len();
        if !offset.is_multiple_of(width) || !size.is_multiple_of(width) {
            return Err(Error::invalid(format!(
                "offset {offset} and size {size} must be multiples of the value's {width} bytes"
            )));
        }
        if size == 0 {
            return self.nothing("fill_buffer", order);
        }
        if !width.is_power_of_two() || width > MAX_PATTERN {
            return self.fill_by_copies(buffer, pattern, offset, size, order);
        }
        if size > MAX_FILL {
            let mut after = order.after.clone();
            for start in (0..size).step_by(MAX_FILL) {
                let part = Order { after, event: true };
                after = self
                    .fill(buffer, pattern, offset + start, MAX_FILL.min(size - start), &part)?
                    .into_iter()
                    .collect();
            }
            return self.nothing("fill_buffer", &Order { after, event: order.event });
        }
        let (buffer, pattern) = (buffer.clone(), pattern.to_vec());
        self.submit(Command::plain("fill_buffer"), order, move |at| {
            let pattern = pattern.as_ptr().cast();
            // SAFETY: the range was checked, and the driver copies the pattern before it returns.
            unsafe {
                call!(clEnqueueFillBuffer(
                    at.queue,
                    buffer.raw(),
                    pattern,
                    width,
                    offset,
                    size,
                    at.count,
                    at.waits,
                    at.event
                ))
            }
        })
    }

    /// Fills with a pattern of a size that OpenCL refuses, such as a struct's: writes it once, then
    /// doubles the filled part.
    fn fill_by_copies(
        self: &Rc<Self>,
        buffer: &Rc<Buffer>,
        pattern: &[u8],
        offset: usize,
        size: usize,
        order: &Order,
    ) -> Submitted {
        let seed = Span::copy_of(&self.context.session, pattern)?;
        let mut last =
            self.write(buffer, offset, &seed, false, &Order { after: order.after.clone(), event: true })?;
        let mut filled = pattern.len();
        while filled < size {
            let step = filled.min(size - filled);
            let order = Order { after: last.into_iter().collect(), event: true };
            last = self.copy((buffer, offset), (buffer, offset + filled), step, &order)?;
            filled += step;
        }
        self.nothing("fill_buffer", &Order { after: last.into_iter().collect(), event: order.event })
    }
}
