//! The raw handles that a script has read, which `cl.wrap` checks.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::bind::lua::{Object, with_article};
use crate::driver::sys::Raw;
use crate::error::Result;

/// The class of a handle's object, for as long as that object lives and has that handle.
type LiveClass = Box<dyn Fn() -> Option<&'static str>>;

/// The handles that the script has read. A driver need not notice one of the wrong kind, and PoCL does not.
#[derive(Default)]
pub struct Exported(RefCell<HashMap<Raw, LiveClass>>);

impl Exported {
    pub fn add<T: Object>(&self, raw: Raw, object: &Rc<T>) {
        let (class, object) = (T::class(), Rc::downgrade(object));
        let live_class = move || (class.handle?(&object.upgrade()?).ok()? == raw).then_some(class.name);
        let mut all = self.0.borrow_mut();
        if all.len() == all.capacity() {
            all.retain(|_, live_class| live_class().is_some());
            // With room for as many again, the sweeps cost a constant for each handle.
            let count = all.len();
            all.reserve(count);
        }
        all.insert(raw, Box::new(live_class));
    }

    /// Forgets the objects that are gone.
    pub fn prune(&self) {
        self.0.borrow_mut().retain(|_, live_class| live_class().is_some());
    }

    pub fn check(&self, raw: Raw, kind: &str) -> Result<()> {
        match self.0.borrow().get(&raw).and_then(|live_class| live_class()) {
            Some(class) if !class.eq_ignore_ascii_case(kind) => {
                fail!("expected the handle of {}, got that of {}", with_article(kind), with_article(class))
            }
            _ => Ok(()),
        }
    }
}
