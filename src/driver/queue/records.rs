//! The records in which a queue's launches report failed checks, from their launch until the host has read them.
//!
//! Each launch takes the next record of a page, so it needs no command to clear or read one. A single read
//! fetches those of all the launches since the last.

use std::collections::VecDeque;
use std::rc::Rc;

use super::EnqueueArgs;
use super::fault::{CheckedLaunch, RECORD_SIZE};
use crate::driver::device::Context;
use crate::driver::memory::{Buffer, HostSlice};
use crate::driver::resource::Handle;
use crate::error::{Error, Result};

const PAGE_RECORDS: usize = 512;
const PAGE_SIZE: usize = PAGE_RECORDS * RECORD_SIZE;

pub struct Page {
    pub buffer: Rc<Buffer>,
    /// Each record as it was last read.
    copy: HostSlice,
}

impl Page {
    pub fn new(context: &Rc<Context>, on_cpu: bool) -> Result<Rc<Page>> {
        // A GPU's driver may block in a read into pageable memory.
        let copy = if on_cpu {
            HostSlice::zeroed(&context.resources, PAGE_SIZE)?
        } else {
            HostSlice::pinned(context, PAGE_SIZE)?
        };
        let zeros = HostSlice::zeroed(&context.resources, PAGE_SIZE)?;
        let buffer = Buffer::new(context, PAGE_SIZE, cl::CL_MEM_READ_WRITE, Some(&zeros), None)?;
        Ok(Rc::new(Page { buffer, copy }))
    }

    /// Whether its records are still all zeros, once they have all been read.
    pub fn is_clean(&self) -> bool {
        let is_clean = |bytes: &[u8]| bytes.chunks(RECORD_SIZE).all(|record| record[..4] == [0; 4]);
        self.copy.read(is_clean).unwrap_or(false)
    }

    pub fn clear(&self, args: EnqueueArgs) -> Result<()> {
        let zero = [0u8; 16];
        // SAFETY: the buffer has this size, and the driver copies the pattern before it returns.
        unsafe {
            enqueue!(
                args,
                clEnqueueFillBuffer(self.buffer.raw(), zero.as_ptr().cast(), zero.len(), 0, PAGE_SIZE)
            )
        }
    }
}

/// A read that has been enqueued, of one record for each of `launches`.
struct Read {
    event: Rc<Handle>,
    page: Rc<Page>,
    first: usize,
    launches: Vec<CheckedLaunch>,
}

#[derive(Default)]
pub struct Records {
    /// The page in use, and its first record that no read has asked for.
    current: Option<(Rc<Page>, usize)>,
    /// The launches that have taken the records from there on.
    unread: Vec<CheckedLaunch>,
    reads: VecDeque<Read>,
    /// The full pages, oldest first. One is free again once no read holds it.
    full: VecDeque<Rc<Page>>,
}

impl Records {
    #[inline]
    pub fn unread_count(&self) -> usize {
        self.unread.len()
    }

    /// The record for the next launch, unless that needs another page.
    #[inline]
    pub fn next(&self) -> Option<(Rc<Buffer>, usize)> {
        let (page, first) = self.current.as_ref()?;
        let index = first + self.unread.len();
        (index < PAGE_RECORDS).then(|| (page.buffer.clone(), index))
    }

    /// Notes that `launch` has taken the `next` record.
    #[inline]
    pub fn push(&mut self, launch: CheckedLaunch) {
        self.unread.push(launch);
    }

    /// Takes a full page that has been read, if there is one.
    pub fn take_free_page(&mut self) -> Option<Rc<Page>> {
        self.full.front().is_some_and(|page| Rc::strong_count(page) == 1).then(|| self.full.pop_front())?
    }

    /// Goes on to `page`. No launch may be unread.
    pub fn turn_to(&mut self, page: Rc<Page>) {
        self.full.extend(self.current.replace((page, 0)).map(|(full, _)| full));
    }

    /// Reads the records of the first `count` unread launches, by a command that `send` is to enqueue.
    pub fn read(
        &mut self,
        count: usize,
        send: impl FnOnce(&dyn Fn(EnqueueArgs) -> Result<()>) -> Result<Rc<Handle>>,
    ) -> Result<()> {
        let Some((page, first)) = &mut self.current else { return Ok(()) };
        let (offset, size) = (*first * RECORD_SIZE, count * RECORD_SIZE);
        let address = page.copy.part(offset, size)?.address()?.cast();
        // SAFETY: the buffer is as large as its copy, and the page is kept until the command has ended.
        let event = send(&|args| unsafe {
            enqueue!(args, clEnqueueReadBuffer(page.buffer.raw(), 0, offset, size, address))
        })?;
        let launches = self.unread.drain(..count).collect();
        self.reads.push_back(Read { event, page: page.clone(), first: *first, launches });
        *first += count;
        Ok(())
    }

    /// The event of the oldest read that has not been taken.
    pub fn oldest_read(&self) -> Option<Rc<Handle>> {
        self.reads.front().map(|read| read.event.clone())
    }

    /// Takes the oldest read, which is complete, and calls `judge` with each launch and its verdict.
    pub fn take_read(&mut self, mut judge: impl FnMut(CheckedLaunch, Result<()>)) {
        let Some(Read { page, first, launches, .. }) = self.reads.pop_front() else { return };
        for (index, launch) in (first..).zip(launches) {
            let record = page.copy.part(index * RECORD_SIZE, RECORD_SIZE);
            let verdict = record.and_then(|record| record.read(|bytes| launch.verdict(bytes))?);
            judge(launch, verdict);
        }
    }

    /// Gives up on every launch, and calls `judge` with each and with `cause`.
    pub fn abandon(&mut self, cause: &Error, mut judge: impl FnMut(CheckedLaunch, Result<()>)) {
        let Records { unread, reads, .. } = std::mem::take(self);
        let requested = reads.into_iter().flat_map(|read| {
            // The driver may yet write to it.
            std::mem::forget(read.page.copy.clone());
            read.launches
        });
        requested.chain(unread).for_each(|launch| judge(launch, Err(cause.clone())));
    }
}
