//! Finds the live objects of a type. Contexts and queues keep accounts, so a handle must have only one.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

#[derive(Default)]
pub struct Registry(RefCell<Vec<Weak<dyn Any>>>);

impl Registry {
    pub fn add<T: Any>(&self, object: T) -> Rc<T> {
        let (object, mut all) = (Rc::new(object), self.0.borrow_mut());
        all.retain(|other| other.strong_count() > 0);
        all.push(Rc::<T>::downgrade(&object));
        object
    }

    pub fn all<T: Any>(&self) -> Vec<Rc<T>> {
        self.0.borrow().iter().filter_map(|object| object.upgrade()?.downcast().ok()).collect()
    }
}
