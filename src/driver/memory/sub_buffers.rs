//! The handles of one buffer's sub-buffers.
//!
//! NVIDIA's driver uses freed memory when a sub-buffer is released before a newer one that overlaps it.
//! So they are released together, newest first, once none is in use. Until then, a region that is asked
//! for again gets its old handle.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use crate::driver::resource::{Handle, Resources};
use crate::error::Result;

#[derive(Default)]
pub struct SubBuffers {
    /// Oldest first.
    handles: RefCell<Vec<Rc<Handle>>>,
    /// The origin, size and index of each handle that no sub-buffer has.
    spare: RefCell<BTreeSet<(usize, usize, usize)>>,
    /// Whether a release is waiting for the queues to be idle.
    due: Cell<bool>,
}

/// A sub-buffer's claim on its handle. It must be dropped after the sub-buffer's copy of the handle.
pub struct Claim {
    sub_buffers: Rc<SubBuffers>,
    key: (usize, usize, usize),
    resources: Rc<Resources>,
}

impl SubBuffers {
    /// A handle for a region: a spare one, or else the one that `create` makes.
    pub fn claim(
        self: &Rc<Self>,
        resources: &Rc<Resources>,
        (origin, size): (usize, usize),
        create: impl FnOnce() -> Result<Handle>,
    ) -> Result<(Rc<Handle>, Claim)> {
        let (mut handles, mut spare) = (self.handles.borrow_mut(), self.spare.borrow_mut());
        let found = spare.range((origin, size, 0)..=(origin, size, usize::MAX)).next().copied();
        let key = found.unwrap_or((origin, size, handles.len()));
        if !spare.remove(&key) {
            handles.push(Rc::new(create()?));
        }
        Ok((handles[key.2].clone(), Claim { sub_buffers: self.clone(), key, resources: resources.clone() }))
    }

    fn are_unused(&self) -> bool {
        self.spare.borrow().len() == self.handles.borrow().len()
    }

    fn release(&self) {
        self.due.set(false);
        // There may be new sub-buffers since the release was put off.
        if self.are_unused() {
            self.spare.take();
            self.handles.take().into_iter().rev().for_each(drop);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let sub_buffers = self.sub_buffers.clone();
        sub_buffers.spare.borrow_mut().insert(self.key);
        if sub_buffers.are_unused() && !sub_buffers.due.replace(true) {
            self.resources.dispose(0, move || sub_buffers.release());
        }
    }
}
