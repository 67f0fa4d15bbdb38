//! Reads, writes, copies and fills of buffers.

use std::rc::Rc;

use opencl_sys as cl;

use super::api::Raw;
use super::queue::{Command, Slot};
use super::{Buffer, Event, Order, Queue, Quirk, Span, Submitted};
use crate::error::{Error, Result};

/// The widest pattern that `clEnqueueFillBuffer` takes.
const MAX_PATTERN: usize = 128;
/// Drivers fill a pattern at a time. At this width NVIDIA fills bytes eight times as fast, and floats twice.
const BEST_PATTERN: usize = 16;
/// The size from which that is worth a second command for the ends.
const LONG_FILL: usize = 1 << 20;
/// How many patterns into a buffer a driver's fill may reach. NVIDIA counts them in an `int`, and past
/// that faults or fills the wrong place.
const MAX_FILL_END: usize = 1 << 30;

/// Which way data goes between the device and host memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Read,
    Write,
}

/// Takes the host's address, and whether to block.
type Move = Box<dyn Fn(Slot, Raw, u32) -> Result<()>>;

/// A checked read or write. The checks hold until a script's code runs.
pub struct Transfer {
    name: &'static str,
    way: Way,
    host: Span,
    bytes: usize,
    buffer: Option<Rc<Buffer>>,
    /// `None` if there is nothing to move, which drivers refuse.
    enqueue: Option<Move>,
}

impl Way {
    pub(super) fn pick<T>(self, read: T, write: T) -> T {
        if self == Way::Read { read } else { write }
    }
}

impl Transfer {
    /// `enqueue` may touch no byte outside `host`.
    pub(super) fn new(
        name: &'static str,
        way: Way,
        host: Span,
        enqueue: impl Fn(Slot, Raw, u32) -> Result<()> + 'static,
    ) -> Result<Transfer> {
        host.address()?;
        if way == Way::Read {
            host.check_writable()?;
        }
        let bytes = host.size();
        let enqueue = (bytes > 0).then(|| Box::new(enqueue) as Move);
        Ok(Transfer { name, way, host, bytes, buffer: None, enqueue })
    }

    /// Says that only `bytes` of the host memory are moved, the rest being padding.
    pub(super) fn moving(self, bytes: usize) -> Transfer {
        Transfer { bytes, ..self }
    }
}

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

    /// Whether a blocking `transfer` should wait for the queue, and then block in the driver. With
    /// pageable memory, NVIDIA's non-blocking calls take five times as long or block anyway.
    pub fn prefers_blocking(&self, transfer: &Transfer) -> bool {
        self.in_order && !self.line.on_cpu && !transfer.host.is_pinned()
    }

    pub fn transfer(self: &Rc<Self>, transfer: Transfer, block: bool, order: &Order) -> Submitted {
        let Transfer { name, way, host, bytes, buffer, enqueue } = transfer;
        let Some(enqueue) = enqueue else { return self.nothing(name, order) };
        let address = host.address()?.cast();
        let reads = if block || self.line.on_cpu || host.is_pinned() {
            Vec::new()
        } else {
            self.reads_before(way, &host)
        };
        let later = (!reads.is_empty()).then(|| order.after_all(&reads));
        let (source, target) = way.pick((buffer.as_deref(), None), (None, buffer.as_deref()));
        let command = Command { memory: Some(host), source, target, ..Command::moving(name, bytes) };
        self.submit(command, later.as_ref().unwrap_or(order), move |at| enqueue(at, address, block.into()))
    }

    /// For a write, the unfinished reads into its `host`, which it must be held behind: NVIDIA takes
    /// pageable data when the write is enqueued, not when its turn comes.
    fn reads_before(&self, way: Way, host: &Span) -> Vec<Rc<Event>> {
        if way == Way::Read {
            host.block.read_into.set(true);
        }
        if way == Way::Read || !host.block.read_into.get() {
            return Vec::new();
        }
        let meets = |used: &Option<Span>| used.as_ref().is_some_and(|used| used.overlaps(host));
        let mut reads = self.context.session.in_flight.events(meets);
        reads.retain(|event| !event.command.starts_with("write_"));
        reads.iter().for_each(|read| read.ends_on_host.set(true));
        reads
    }

    /// All of `host`, to or from `buffer` at `offset`.
    pub fn plan_bytes(&self, way: Way, buffer: &Rc<Buffer>, offset: usize, host: Span) -> Result<Transfer> {
        let (name, size, kept) = (way.pick("read_buffer", "write_buffer"), host.size(), buffer.clone());
        self.check_use(buffer, "the buffer", offset, size, way == Way::Write)?;
        // SAFETY: both ranges were checked, and the command holds the host memory until it ends.
        let transfer = Transfer::new(name, way, host, move |at, address, block| unsafe {
            match way {
                Way::Read => enqueue!(at, clEnqueueReadBuffer(kept.raw(), block, offset, size, address)),
                Way::Write => enqueue!(at, clEnqueueWriteBuffer(kept.raw(), block, offset, size, address)),
            }
        });
        Ok(Transfer { buffer: Some(buffer.clone()), ..transfer? })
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
        let command =
            Command { source: Some(from), target: Some(to), ..Command::moving("copy_buffer", size) };
        let (from, to) = (from.clone(), to.clone());
        self.submit(command, order, move |at| {
            // SAFETY: both ranges were checked.
            unsafe { enqueue!(at, clEnqueueCopyBuffer(from.raw(), to.raw(), from_offset, to_offset, size)) }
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
        let width = check_pattern(pattern, offset, size)?;
        if size == 0 {
            return self.nothing("fill_buffer", order);
        }
        let suits = |width| buffer.host().is_none_or(|host| host.place().addr().is_multiple_of(width));
        if is_widened(width, size) && suits(BEST_PATTERN) {
            let (start, end) =
                (offset.next_multiple_of(BEST_PATTERN), (offset + size) / BEST_PATTERN * BEST_PATTERN);
            // Several commands would not have one event.
            if end - start == size || !order.event {
                for (from, to) in
                    [(offset, start), (end, offset + size)].into_iter().filter(|(from, to)| from < to)
                {
                    self.fill(buffer, pattern, from, to - from, order)?;
                }
                return self.fill(buffer, &pattern.repeat(BEST_PATTERN / width), start, end - start, order);
            }
        }
        if !(suits(width) && is_native_pattern(width, offset + size)) {
            return self.fill_by_copies(
                ("fill_buffer", pattern, size),
                order,
                |seed| self.plan_bytes(Way::Write, buffer, offset, seed),
                |to, size, order| self.copy((buffer, offset), (buffer, offset + to), size, order),
            );
        }
        let command = Command { target: Some(buffer), ..Command::moving("fill_buffer", size) };
        let (buffer, pattern) = (buffer.clone(), pattern.to_vec());
        self.submit_fill(command, order, move |at| {
            let pattern = pattern.as_ptr().cast();
            // SAFETY: the range was checked, and the driver copies the pattern before it returns.
            unsafe { enqueue!(at, clEnqueueFillBuffer(buffer.raw(), pattern, width, offset, size)) }
        })
    }

    /// As `submit`, but a driver whose fills need an event is asked for one, even if nobody else wants it.
    pub(super) fn submit_fill(
        self: &Rc<Self>,
        command: Command,
        order: &Order,
        enqueue: impl Fn(Slot) -> Result<()> + 'static,
    ) -> Submitted {
        if order.event || !self.device.has_quirk(Quirk::FillsNeedEvents) {
            return self.submit(command, order, enqueue);
        }
        self.submit(command, &order.first(), enqueue).map(|_| None)
    }

    /// Fills `size` bytes where the driver cannot: writes the pattern once, then doubles the filled part.
    /// `copy` takes where to, and how many bytes.
    pub(super) fn fill_by_copies(
        self: &Rc<Self>,
        (name, pattern, size): (&'static str, &[u8], usize),
        order: &Order,
        write: impl Fn(Span) -> Result<Transfer>,
        copy: impl Fn(usize, usize, &Order) -> Submitted,
    ) -> Submitted {
        let seed = write(Span::copy_of(&self.context.session, pattern)?)?;
        let written = self.transfer(seed, false, &order.first())?;
        self.repeat((name, pattern.len(), size), written, order, copy)
    }

    /// Doubles the `filled` bytes that `last` writes until there are `size`.
    pub(super) fn repeat(
        self: &Rc<Self>,
        (name, mut filled, size): (&'static str, usize, usize),
        mut last: Option<Rc<Event>>,
        order: &Order,
        copy: impl Fn(usize, usize, &Order) -> Submitted,
    ) -> Submitted {
        while filled < size {
            let step = filled.min(size - filled);
            last = copy(filled, step, &Order { event: true, ..order.then(last) })?;
            filled += step;
        }
        self.nothing(name, &order.then(last))
    }
}

/// The width of a fill's `pattern`, which must divide its `offset` and `size`.
pub(super) fn check_pattern(pattern: &[u8], offset: usize, size: usize) -> Result<usize> {
    let width = pattern.len();
    if offset.is_multiple_of(width) && size.is_multiple_of(width) {
        return Ok(width);
    }
    Err(Error::invalid(format!(
        "offset {offset} and size {size} must be multiples of the value's {width} bytes"
    )))
}

/// Whether drivers can fill with a pattern of `width` bytes up to byte `end`. They refuse sizes such as a
/// struct's.
pub(super) fn is_native_pattern(width: usize, end: usize) -> bool {
    width.is_power_of_two() && width <= MAX_PATTERN && end / width <= MAX_FILL_END
}

fn is_widened(width: usize, size: usize) -> bool {
    width < BEST_PATTERN && BEST_PATTERN.is_multiple_of(width) && size >= LONG_FILL
}

/// Whether a fill of device memory takes one command, and so cannot stop half way.
pub fn fills_at_once(width: usize, offset: usize, size: usize) -> bool {
    let width = if is_widened(width, size) { BEST_PATTERN } else { width };
    is_native_pattern(width, offset.saturating_add(size))
        && offset.is_multiple_of(width)
        && size.is_multiple_of(width)
}
