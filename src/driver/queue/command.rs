//! What a queue knows of a command: what it waits for, and the memory that it uses.

use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use super::{Event, Role};
use crate::driver::memory::{Access, Batch, Buffer, Contents, HostSlice, Use};
use crate::driver::program::{Arg, Kernel};
use crate::driver::sys::Raw;
use crate::error::Result;

/// What a command waits for, and whether the caller wants its event.
#[derive(Default)]
pub struct Dependencies {
    pub after: Vec<Rc<Event>>,
    pub event: bool,
    /// Whether a deferred command still runs if one ahead of it, or one that it waits for, fails.
    pub durable: bool,
}

impl Dependencies {
    pub const DURABLE: Dependencies = Dependencies { after: Vec::new(), event: false, durable: true };
    pub const WITH_EVENT: Dependencies = Dependencies { after: Vec::new(), event: true, durable: false };

    /// The order of the first of several commands that do the work of one.
    pub(in crate::driver) fn first(&self) -> Dependencies {
        Dependencies { after: self.after.clone(), event: true, ..*self }
    }

    /// The order of such a command after the `earlier` one.
    pub(in crate::driver) fn then(&self, earlier: Option<Rc<Event>>) -> Dependencies {
        Dependencies { after: earlier.into_iter().collect(), ..*self }
    }

    /// This order, also after those of `events` that have not failed.
    pub fn after_all(&self, events: &[Rc<Event>]) -> Dependencies {
        let sound = events.iter().filter(|event| !event.has_failed());
        Dependencies { after: sound.chain(&self.after).cloned().collect(), ..*self }
    }
}

/// A command's event, if one was asked for.
pub type Submitted = Result<Option<Rc<Event>>>;

/// The arguments that every `clEnqueue…` function takes.
#[derive(Clone, Copy)]
pub struct EnqueueArgs {
    pub queue: Raw,
    pub count: u32,
    pub waits: *const Raw,
    pub event: *mut Raw,
}

/// How a native kernel ended. A driver cannot be told that one failed, so its event looks here.
pub type NativeOutcome = Arc<OnceLock<Result<(), String>>>;

/// A command, apart from what it does.
pub struct Command<'a> {
    pub name: &'static str,
    pub role: Role,
    /// Host memory that the command uses until it ends.
    pub memory: Option<HostSlice>,
    pub native: Option<NativeOutcome>,
    /// For profiles: the kernel of a launch, and the bytes moved, or `None` if it only keeps order.
    pub kernel: Option<&'a Kernel>,
    pub bytes: Option<usize>,
    /// Whether an Array's memory is among the kernel's arguments.
    pub has_arrays: bool,
    /// The buffers that a transfer reads and writes.
    pub source: Option<&'a Buffer>,
    pub target: Option<&'a Buffer>,
}

impl Command<'_> {
    #[inline]
    pub fn plain(name: &'static str) -> Self {
        Command {
            name,
            role: Role::Work,
            memory: None,
            native: None,
            kernel: None,
            bytes: Some(0),
            has_arrays: false,
            source: None,
            target: None,
        }
    }

    /// A command that copies or fills `bytes`.
    #[inline]
    pub fn moving(name: &'static str, bytes: usize) -> Self {
        Command { bytes: Some(bytes), ..Command::plain(name) }
    }

    /// A command that does no work.
    pub fn ordering(name: &'static str, role: Role) -> Self {
        Command { role, bytes: None, ..Command::plain(name) }
    }

    /// Watches `event`, if the command's end has to be noticed.
    #[inline]
    pub fn follow(self, event: &Rc<Event>) {
        if self.memory.is_some() || self.native.is_some() {
            let _ = self.native.map(|native| event.native.set(native));
            event.session.in_flight.add(event.clone(), self.memory);
        }
    }

    #[inline(always)]
    fn each_array(&self, mut visit: impl FnMut(&Rc<Contents>, Use)) {
        let mut look = |buffer: &Buffer, usage| {
            buffer.contents.borrow().iter().for_each(|contents| visit(contents, usage))
        };
        if let Some(source) = self.source {
            look(source, Use::Read);
        }
        if let Some(target) = self.target {
            look(target, if self.bytes >= Some(target.used.get()) { Use::Overwrite } else { Use::Write });
        }
        if let Some(kernel) = self.kernel.filter(|_| self.has_arrays) {
            for (arg, param) in kernel.args.borrow().iter().zip(&kernel.signature.params) {
                if let Arg::Buffer(buffer) = arg {
                    look(buffer, if param.may_write() { Use::Write } else { Use::Read });
                }
            }
        }
    }

    /// Refuses a command on values that were never produced.
    #[inline]
    pub fn check_contents(&self) -> Result<()> {
        let mut refusal = None;
        self.each_array(|contents, usage| refusal = refusal.take().or(contents.check(usage).err()));
        refusal.map_or(Ok(()), Err)
    }

    #[inline(always)]
    pub fn note_sent(&self, batch: &Rc<Batch>) {
        self.each_array(|contents, usage| contents.note_sent(usage, batch));
    }

    /// What a deferred command keeps, since its buffers may be reused before it is sent.
    pub fn accesses(&self) -> Vec<Access> {
        let mut accesses = Vec::new();
        self.each_array(|contents, usage| accesses.push(Access(contents.clone(), usage)));
        accesses
    }
}

impl EnqueueArgs {
    /// # Safety
    /// The bytes must lie in the buffer.
    pub unsafe fn map(self, buffer: &Buffer, access: u64, offset: usize, size: usize) -> Result<Raw> {
        let (memory, EnqueueArgs { queue, count, waits, event }) = (buffer.raw(), self);
        // SAFETY: the caller's promise, and the handles are live.
        unsafe { create!(clEnqueueMapBuffer(queue, memory, 0, access, offset, size, count, waits, event)) }
    }

    pub fn marker(self) -> Result<()> {
        // SAFETY: the handles are live.
        unsafe { call!(clEnqueueMarkerWithWaitList(self.queue, self.count, self.waits, self.event)) }
    }
}
