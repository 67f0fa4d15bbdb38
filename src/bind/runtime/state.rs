//! What luacl keeps for one Lua state.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use super::callbacks::Callbacks;
use super::exported::Exported;
use crate::bind::lua::Lua;
use crate::driver::device::{Context, Device, select};
use crate::driver::queue::{Queue, Session};
use crate::driver::sys::Raw;
use crate::error::{Error, Result};
use crate::types::Type;

struct DeviceDefaults {
    device: Raw,
    context: Weak<Context>,
    queue: Weak<Queue>,
}

#[derive(Default)]
pub struct State {
    pub session: Rc<Session>,
    pub callbacks: Callbacks,
    pub exported: Exported,
    pub default_queue: RefCell<Option<Rc<Queue>>>,
    /// The queues that luacl made for devices, so that naming a device twice gives one context.
    device_defaults: RefCell<Vec<DeviceDefaults>>,
    /// One `Type` for each built-in name, so that equal types are one userdata.
    pub types: RefCell<HashMap<String, Rc<Type>>>,
}

// Lua finalizes newest first, so this comes after every object, when the Lua state closes.
class!(State, "State", |_| "luacl's state".into(), on_release: Some(|state| state.close()));

impl State {
    /// The queue for work that names only `device`.
    pub fn default_queue_of(&self, device: &Rc<Device>) -> Result<Rc<Queue>> {
        let mut all = self.device_defaults.borrow_mut();
        all.retain(|known| known.queue.strong_count() > 0 || known.context.strong_count() > 0);
        let known =
            all.iter().position(|known| known.device == device.raw()).map(|index| all.swap_remove(index));
        let (context, queue) =
            known.map_or((None, None), |known| (known.context.upgrade(), known.queue.upgrade()));
        let context = context
            .map_or_else(|| Context::new(&self.session.resources, std::slice::from_ref(device)), Ok)?;
        let queue = queue.map_or_else(|| Queue::new(&self.session, &context, device, false, true), Ok)?;
        all.push(DeviceDefaults {
            device: device.raw(),
            context: Rc::downgrade(&context),
            queue: Rc::downgrade(&queue),
        });
        Ok(queue)
    }

    fn close(&self) {
        self.callbacks.clear();
        self.default_queue.take();
        self.session.close();
    }
}

impl Lua {
    /// Makes the state's record, unless an earlier `require` has.
    pub fn start(self) {
        self.start_singleton::<State>();
    }

    #[inline]
    pub fn state(self) -> Result<Rc<State>> {
        self.singleton().ok_or_else(|| Error::plain("luacl has shut down, as the Lua state is closing"))
    }

    #[inline]
    pub fn default_queue(self) -> Result<Rc<Queue>> {
        let state = self.state()?;
        if let Some(queue) = state.default_queue.borrow().clone() {
            return Ok(queue);
        }
        let queue = state.default_queue_of(&select::best(None)?)?;
        state.default_queue.replace(Some(queue.clone()));
        Ok(queue)
    }
}
