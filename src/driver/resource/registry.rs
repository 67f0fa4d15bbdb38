//! Finds the live objects that keep state for a handle.

use std::rc::{Rc, Weak};

use crate::driver::sys::Raw;

/// The live objects of one kind. Contexts and queues keep accounts, so a handle must have only one.
pub struct Registry<T>(std::cell::RefCell<Vec<Weak<T>>>);

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Registry(Default::default())
    }
}

impl<T> Registry<T> {
    pub(in crate::driver) fn add(&self, object: T) -> Rc<T> {
        let (object, mut all) = (Rc::new(object), self.0.borrow_mut());
        if all.len() == all.capacity() {
            all.retain(|other| other.strong_count() > 0);
        }
        all.push(Rc::downgrade(&object));
        object
    }

    pub(in crate::driver) fn find(&self, raw: Raw, raw_of: fn(&T) -> Raw) -> Option<Rc<T>> {
        self.0.borrow().iter().filter_map(Weak::upgrade).find(|object| raw_of(object) == raw)
    }
}
