//! Whether an Array's memory holds what it should, so that data that was never produced cannot be read.
//!
//! A command returns before it runs, and the Lua layer goes on as if it had. When one turns out not to have
//! run, only the buffers that it was to write can remember that.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::event::FAILED;
use super::queue::Command;
use super::{Arg, Buffer};
use crate::error::{Error, Result};

/// Why the commands that a queue was sent between two idle moments failed, if they did. They make no events,
/// so nothing tells one from another.
pub(super) type Batch = OnceCell<Error>;

#[derive(Default)]
enum State {
    #[default]
    Unwritten,
    /// The command that was to give it its first values never ran. Any other may yet.
    Skipped(Error),
    /// Lost if the batch of its last write fails.
    Written(Rc<Batch>),
}

impl State {
    fn lost(cause: Error) -> State {
        State::Written(Rc::new(cause.into()))
    }
}

/// The state of a pooled buffer for the length of one lease.
#[derive(Default)]
pub(super) struct Contents(RefCell<State>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    /// May read too.
    Write,
    /// Replaces every byte.
    Overwrite,
}

/// A held command's use of an Array's memory.
pub(super) struct Access(Rc<Contents>, Use);

impl Contents {
    #[inline]
    fn check(&self, usage: Use) -> Result<()> {
        let cause = match (&*self.0.borrow(), usage) {
            (State::Skipped(cause), Use::Read) => Some(never_produced(cause)),
            (State::Written(batch), Use::Read | Use::Write) => batch.get().map(never_produced),
            _ => None,
        };
        cause.map_or(Ok(()), Err)
    }

    #[inline]
    fn note_sent(&self, usage: Use, batch: &Rc<Batch>) {
        let mut state = self.0.borrow_mut();
        if usage != Use::Read && !matches!(&*state, State::Written(known) if Rc::ptr_eq(known, batch)) {
            *state = State::Written(batch.clone());
        }
    }
}

const NEVER_PRODUCED: &str = "the Array's values were never produced: ";

#[cold]
fn never_produced(cause: &Error) -> Error {
    let reason = cause.cause();
    // One lost Array can make another, and that a third.
    let reason = reason.rsplit(NEVER_PRODUCED).next().unwrap_or_default();
    Error::cl(FAILED, format!("{NEVER_PRODUCED}{reason}"))
}

impl Access {
    pub fn check(&self) -> Result<()> {
        self.0.check(self.1)
    }

    pub fn note_sent(&self, batch: &Rc<Batch>) {
        self.0.note_sent(self.1, batch);
    }

    /// Notes that the command never ran. Memory keeps the values that it had, unless the command is a `step`
    /// of an operation that others have begun, or will go on with.
    pub fn note_dropped(&self, cause: &Error, step: bool) {
        let Access(contents, Use::Write | Use::Overwrite) = self else { return };
        let mut state = contents.0.borrow_mut();
        if step {
            *state = State::lost(cause.clone());
        } else if matches!(*state, State::Unwritten) {
            *state = State::Skipped(cause.clone());
        }
    }
}

impl Command<'_> {
    #[inline(always)]
    fn each_array(&self, mut visit: impl FnMut(&Rc<Contents>, Use)) {
        let mut look =
            |buffer: &Buffer, usage| buffer.contents.borrow().iter().for_each(|held| visit(held, usage));
        if let Some(source) = self.source {
            look(source, Use::Read);
        }
        if let Some(target) = self.target {
            look(target, if self.bytes >= Some(target.used.get()) { Use::Overwrite } else { Use::Write });
        }
        if let Some(kernel) = self.kernel {
            for (arg, param) in kernel.args.borrow().iter().zip(&kernel.signature.params) {
                if let Arg::Buffer(buffer) = arg {
                    look(buffer, if param.may_write() { Use::Write } else { Use::Read });
                }
            }
        }
    }

    /// Refuses a command on values that were never produced.
    #[inline(always)]
    pub fn check_contents(&self) -> Result<()> {
        let mut refusal = None;
        self.each_array(|contents, usage| refusal = refusal.take().or(contents.check(usage).err()));
        refusal.map_or(Ok(()), Err)
    }

    #[inline(always)]
    pub fn note_sent(&self, batch: &Rc<Batch>) {
        self.each_array(|contents, usage| contents.note_sent(usage, batch));
    }

    /// What a held command keeps, since its buffers may be leased again before it is sent.
    pub fn accesses(&self) -> Vec<Access> {
        let mut accesses = Vec::new();
        self.each_array(|contents, usage| accesses.push(Access(contents.clone(), usage)));
        accesses
    }
}

impl Buffer {
    /// Starts a lease, with nothing written.
    #[inline]
    pub(super) fn reset_contents(&self) {
        let mut contents = self.contents.borrow_mut();
        match contents.as_mut().and_then(Rc::get_mut) {
            Some(unshared) => *unshared = Contents::default(),
            None => *contents = Some(Rc::default()),
        }
    }

    /// Fails if the values were never produced.
    pub fn check_contents(&self) -> Result<()> {
        self.contents.borrow().as_ref().map_or(Ok(()), |contents| contents.check(Use::Read))
    }

    /// Makes every use fail as a read of `source` does, if that does.
    pub fn share_loss(&self, source: &Buffer) {
        if let (Err(loss), Some(contents)) = (source.check_contents(), &*self.contents.borrow()) {
            contents.0.replace(State::lost(loss));
        }
    }

    /// Counts it as written, as a user who has the Buffer can write it in ways that luacl does not follow.
    pub fn assume_written(&self) {
        let contents = self.contents.borrow();
        let unwritten = contents.iter().filter(|contents| matches!(*contents.0.borrow(), State::Unwritten));
        unwritten.for_each(|contents| contents.note_sent(Use::Write, &Rc::default()));
    }
}
