//! Moves plain memory to or from a buffer in parts, each by way of a stage of pinned memory.
//!
//! A thread has two stages, and copies one while the device moves the other. All is over when a call returns.

use std::mem::swap;
use std::ptr::{null, null_mut};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use super::{HostSlice, parallel};
use crate::driver::resource::{Handle, Kind, Resources};
use crate::driver::sys::{self, Raw};
use crate::error::{Error, Result};

const STAGE_SIZE: usize = 1 << 20;
pub const BYTES_PER_THREAD: usize = 2 * STAGE_SIZE;

/// One transfer.
pub struct Relay {
    resources: Rc<Resources>,
    stages: HostSlice,
    link: Link,
}

/// The device's side, which the threads share.
struct Link {
    queue: Raw,
    must_flush: bool,
    buffer: Raw,
    offset: usize,
    /// The first part that was enqueued, and the latest.
    span: Mutex<Option<[Arc<PartEvent>; 2]>>,
}

/// A reference to a part's event. Unlike a `Handle`, it is not tied to the script's thread.
struct PartEvent(Raw);

// SAFETY: any thread may enqueue, and may wait for an event or release it.
unsafe impl Sync for Link {}
// SAFETY: the same.
unsafe impl Sync for PartEvent {}
// SAFETY: the same.
unsafe impl Send for PartEvent {}

struct Stage<'a> {
    memory: &'a mut [u8],
    link: &'a Link,
    /// The command that is using the memory.
    pending: Option<Arc<PartEvent>>,
}

impl Relay {
    /// # Safety
    /// The handles must outlive it. Nothing may stand before a new command of the queue, or it blocks behind
    /// that.
    pub(super) unsafe fn new(
        resources: &Rc<Resources>,
        stages: HostSlice,
        (queue, must_flush): (Raw, bool),
        (buffer, offset): (Raw, usize),
    ) -> Relay {
        let link = Link { queue, must_flush, buffer, offset, span: Mutex::default() };
        Relay { resources: resources.clone(), stages, link }
    }

    /// Fills `host` from the buffer, and gives the events of the first part and the last.
    pub fn read(self, host: &HostSlice) -> Result<[Handle; 2]> {
        host.write(|bytes| {
            self.run(bytes.chunks_mut(STAGE_SIZE), |[mut stage, mut other], parts| {
                let mut arriving = None;
                for (index, part) in parts {
                    stage.start_read(index, part.len())?;
                    arriving.replace(part).map(|earlier| other.finish_read(earlier)).transpose()?;
                    swap(&mut stage, &mut other);
                }
                arriving.map_or(Ok(()), |last| other.finish_read(last))
            })
        })?
    }

    /// Sends `host` to the buffer, and gives the events of the first part and the last.
    pub fn write(self, host: &HostSlice) -> Result<[Handle; 2]> {
        host.read(|bytes| {
            self.run(bytes.chunks(STAGE_SIZE), |[mut stage, mut other], parts| {
                for (index, part) in parts {
                    stage.start_write(index, part)?;
                    swap(&mut stage, &mut other);
                }
                stage.wait().and(other.wait())
            })
        })?
    }

    /// Runs `work` on each thread, with its stages and the numbered parts.
    fn run<Part>(
        &self,
        parts: impl ExactSizeIterator<Item = Part> + Send,
        work: impl Fn([Stage; 2], &mut dyn Iterator<Item = (usize, Part)>) -> Result<()> + Sync,
    ) -> Result<[Handle; 2]> {
        let link = &self.link;
        self.stages.write(|memory| {
            let shares = memory.chunks_exact_mut(BYTES_PER_THREAD).take(parts.len().div_ceil(2));
            parallel::share_out(shares, parts.enumerate(), |share, parts| {
                let halves: [_; 2] = share.split_at_mut(STAGE_SIZE).into();
                work(halves.map(|memory| Stage { memory, link, pending: None }), parts)
            })
        })??;
        let [first, last] =
            sys::lock(&link.span).take().ok_or_else(|| Error::invalid("nothing was moved"))?;
        Ok([first.handle(&self.resources)?, last.handle(&self.resources)?])
    }
}

impl Link {
    /// Has `enqueue` send the part `index`. It gets that part's offset in the buffer, and where to store its
    /// event.
    fn send(
        &self,
        index: usize,
        enqueue: impl FnOnce(usize, *mut Raw) -> Result<()>,
    ) -> Result<Arc<PartEvent>> {
        let (mut span, mut created) = (sys::lock(&self.span), null_mut());
        enqueue(self.offset + index * STAGE_SIZE, &raw mut created)?;
        let event = Arc::new(PartEvent(created));
        span.get_or_insert_with(|| [event.clone(), event.clone()])[1] = event.clone();
        if self.must_flush {
            // SAFETY: the queue is live. The wait for the part flushes too, and reports a failure.
            let _ = unsafe { call!(clFlush(self.queue)) };
        }
        Ok(event)
    }
}

impl Stage<'_> {
    fn start_read(&mut self, index: usize, size: usize) -> Result<()> {
        let (Link { queue, buffer, .. }, to) = (self.link, self.memory[..size].as_mut_ptr().cast());
        // SAFETY: the handles are live, and nothing touches the stage or lets go of it before `wait`.
        self.pending = Some(self.link.send(index, |offset, event| unsafe {
            call!(clEnqueueReadBuffer(*queue, *buffer, 0, offset, size, to, 0, null(), event))
        })?);
        Ok(())
    }

    fn finish_read(&mut self, part: &mut [u8]) -> Result<()> {
        self.wait()?;
        part.copy_from_slice(&self.memory[..part.len()]);
        Ok(())
    }

    fn start_write(&mut self, index: usize, part: &[u8]) -> Result<()> {
        self.wait()?;
        self.memory[..part.len()].copy_from_slice(part);
        let (Link { queue, buffer, .. }, from) = (self.link, self.memory.as_ptr().cast());
        // SAFETY: as in `start_read`.
        self.pending = Some(self.link.send(index, |offset, event| unsafe {
            call!(clEnqueueWriteBuffer(*queue, *buffer, 0, offset, part.len(), from, 0, null(), event))
        })?);
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.pending.take().map_or(Ok(()), |event| sys::block_on(event.0))
    }
}

impl Drop for Stage<'_> {
    /// After a failure, a part may still be on its way.
    fn drop(&mut self) {
        let _ = self.wait();
    }
}

impl PartEvent {
    fn handle(&self, resources: &Rc<Resources>) -> Result<Handle> {
        // SAFETY: the event is live, and the handle gets a reference of its own.
        unsafe { call!(clRetainEvent(self.0)).map(|()| Handle::adopt(resources, Kind::Event, self.0)) }
    }
}

impl Drop for PartEvent {
    fn drop(&mut self) {
        // SAFETY: this is the reference that the event came with.
        let _ = unsafe { call!(clReleaseEvent(self.0)) };
    }
}
