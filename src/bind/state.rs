//! What luacl keeps for one Lua state, and how allocations drive that state's collector.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use super::errands::Agenda;
use super::foreign::Exported;
use super::lua::Lua;
use crate::driver::{Context, Device, Queue, Raw, Session, select};
use crate::error::{Error, Result};
use crate::types::Type;

struct Home {
    device: Raw,
    context: Weak<Context>,
    queue: Weak<Queue>,
}

#[derive(Default)]
pub struct State {
    pub session: Rc<Session>,
    pub agenda: Agenda,
    pub exported: Exported,
    pub default_queue: RefCell<Option<Rc<Queue>>>,
    /// The queues that luacl made for devices, so that naming a device twice gives one context.
    home_queues: RefCell<Vec<Home>>,
    /// One `Type` for each built-in name, so that equal types are one userdata.
    pub types: RefCell<HashMap<String, Rc<Type>>>,
}

// Lua finalizes newest first, so this comes after every object, when the Lua state closes.
class!(State, "State", |_| "luacl's state".into(), on_release: Some(|state| state.close()));

impl State {
    /// The queue for work that names only `device`.
    pub fn home_queue(&self, device: &Rc<Device>) -> Result<Rc<Queue>> {
        let mut homes = self.home_queues.borrow_mut();
        homes.retain(|home| home.queue.strong_count() > 0 || home.context.strong_count() > 0);
        let home = homes.iter().position(|home| home.device == device.raw()).map(|at| homes.swap_remove(at));
        let (context, queue) =
            home.map_or((None, None), |home| (home.context.upgrade(), home.queue.upgrade()));
        let context =
            context.map_or_else(|| Context::new(&self.session, std::slice::from_ref(device)), Ok)?;
        let queue = queue.map_or_else(|| Queue::new(&context, device, false, true), Ok)?;
        homes.push(Home {
            device: device.raw(),
            context: Rc::downgrade(&context),
            queue: Rc::downgrade(&queue),
        });
        Ok(queue)
    }

    fn close(&self) {
        self.agenda.clear();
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
        let queue = state.home_queue(&select::best(None)?)?;
        state.default_queue.replace(Some(queue.clone()));
        Ok(queue)
    }

    /// Collects if memory that Lua cannot see has grown enough.
    #[inline]
    pub fn collect_if_due(self, session: &Session) -> Result<()> {
        if session.ledger.wants_collection() {
            // Finalizers that allocate must not start collections of their own.
            session.ledger.collected(usize::MAX / 4);
            let heap = self.collect().inspect_err(|_| session.ledger.collected(0))?;
            session.tidy();
            session.ledger.collected(heap);
        }
        Ok(())
    }

    /// Runs `make`, which allocates, after freeing what is due.
    pub fn allocating<T>(self, session: &Session, make: impl Fn() -> Result<T>) -> Result<T> {
        session.tidy();
        self.collect_if_due(session)?;
        if session.is_overdrawn() {
            self.wait_quietly(session, |waiter| session.drain(waiter))?;
        }
        self.retrying(session, make)
    }

    /// Runs `attempt`. If memory runs out, frees all that can be freed and runs it once more.
    #[inline(always)]
    pub fn retrying<T>(self, session: &Session, attempt: impl Fn() -> Result<T>) -> Result<T> {
        let mut retried = false;
        loop {
            match attempt() {
                Err(error) if error.is_out_of_memory() && !retried => self.free_all(session)?,
                result => return result,
            }
            retried = true;
        }
    }

    #[cold]
    fn free_all(self, session: &Session) -> Result<()> {
        // What a finalizer held is only freed by a second collection.
        self.collect()?;
        let heap = self.collect()?;
        session.trim();
        self.wait_quietly(session, |waiter| session.drain(waiter))?;
        session.await_releases();
        session.ledger.collected(heap);
        Ok(())
    }
}
