//! A buffer or an image that is mapped into host memory.

use std::cell::Cell;
use std::rc::Rc;

use super::Buffer;
use super::buffer::Region;
use crate::driver::sys::Raw;

pub struct Mapping {
    pub buffer: Rc<Buffer>,
    pub address: Raw,
    pub region: Region,
    pub pitches: Option<[usize; 2]>,
    pub open: Cell<bool>,
    /// Submits the unmap, if the mapping is still open when the last Host on it goes.
    pub unmap: Box<dyn Fn()>,
}

impl Mapping {
    pub fn close(&self) {
        self.open.set(false);
        self.buffer.note_unmapped(&self.region);
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if self.open.get() {
            self.close();
            (self.unmap)();
        }
    }
}
