//! Which reads and writes of buffers are staged, and how they remain one command.
//!
//! Staging takes the place of the driver's call, and is over before the script goes on. So it needs a caller
//! that may be held for the copy, and a command whose turn has come. If it cannot start or fails, the driver
//! gets the whole transfer, and reports errors as for any other.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Direction;
use crate::driver::device::Quirk;
use crate::driver::memory::{Buffer, HostSlice, Staging};
use crate::driver::queue::{EnqueueArgs, Queue};
use crate::driver::resource::Handle;
use crate::driver::sys::{self, Raw};

/// How long a transfer waits for its turn. That is enough for a short command ahead.
const PATIENCE: Duration = Duration::from_millis(2);
/// From this size, `Quirk::BlocksOnPageableMemory` holds a caller for longer than staging does.
const BLOCKING_SIZE: usize = 128 << 20;

/// A read or write that can gain from staging.
pub struct StagedTransfer {
    queue: Rc<Queue>,
    direction: Direction,
    buffer: Rc<Buffer>,
    offset: usize,
    host: HostSlice,
    /// Whether the caller may be held for the copy, even if the transfer is not a blocking one.
    may_hold: bool,
}

impl StagedTransfer {
    #[inline]
    pub fn plan(
        queue: &Rc<Queue>,
        direction: Direction,
        (buffer, offset): (&Rc<Buffer>, usize),
        host: &HostSlice,
        may_hold: bool,
    ) -> Option<StagedTransfer> {
        // A read into a `use_host` Buffer's own memory brings that up to date, so the driver must see it.
        if !Staging::suits(host) || queue.staging.is_none() || buffer.host().is_some() {
            return None;
        }
        let is_held_anyway =
            queue.device.has_quirk(Quirk::BlocksOnPageableMemory) && host.size() >= BLOCKING_SIZE;
        let (queue, buffer, host) = (queue.clone(), buffer.clone(), host.clone());
        Some(StagedTransfer { queue, direction, buffer, offset, host, may_hold: may_hold || is_held_anyway })
    }

    /// Moves the bytes and stores the command's event, or gives `None` to leave both to the driver.
    pub fn run(&self, args: EnqueueArgs, blocking: bool) -> Option<()> {
        let staging = self.queue.staging.as_ref().filter(|_| blocking || self.may_hold)?;
        if !(staging.add_demand(self.host.size()) && self.gets_turn(args, blocking)) {
            return None;
        }
        // SAFETY: the handles are live, and the command's turn has come.
        let relay = unsafe { staging.relay(args.queue, self.buffer.raw(), self.offset) }.ok()?;
        let [first, last] = match self.direction {
            Direction::Read => relay.read(&self.host).ok()?,
            Direction::Write => relay.write(&self.host).ok()?,
        };
        if !args.event.is_null() {
            // SAFETY: this is where a driver stores an event, with one reference.
            unsafe { call!(clRetainEvent(last.raw())).map(|()| args.event.write(last.raw())) }.ok()?;
            self.queue.first_part.set(Some(Box::new(first)));
        }
        Some(())
    }

    /// Whether all that the command follows ends in time. A marker would tell of commands that have no event,
    /// but NVIDIA's also waits for the kernels of other queues.
    fn gets_turn(&self, args: EnqueueArgs, blocking: bool) -> bool {
        let raw_queue = &self.queue.raw_queue;
        let last = raw_queue.last_event();
        // Only a blocking transfer has waited for the commands of other code.
        if last.is_none() && raw_queue.is_busy() || raw_queue.shared.get() && !blocking {
            return false;
        }
        // SAFETY: the list has that many events.
        let waits = (0..args.count as usize).map(|index| unsafe { args.waits.add(index).read() });
        let deadline = Instant::now() + PATIENCE;
        raw_queue.flush().is_ok()
            && waits.chain(last.as_deref().map(Handle::raw)).all(|event| completes_by(event, deadline))
    }
}

impl Queue {
    /// Makes transfers of `size` bytes as quick from the first as they would become.
    pub fn prepare_staging(&self, size: usize) {
        if let Some(staging) = &self.staging {
            staging.prepare(size);
        }
    }
}

fn completes_by(event: Raw, deadline: Instant) -> bool {
    loop {
        match sys::driver_status(event) {
            1.. if Instant::now() < deadline => std::thread::yield_now(),
            status => return status == cl::CL_COMPLETE,
        }
    }
}
