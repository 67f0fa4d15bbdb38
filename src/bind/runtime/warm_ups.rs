//! Calls the functions of `cl.warm_up`, one attempt at a time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::State;
use crate::bind::lua::{Index, Lua, RegistryRef};
use crate::driver::queue::{Event, WarmUp};
use crate::error::{Error, Result};

struct Job {
    warm_up: Rc<WarmUp>,
    /// Until it has run to its end.
    function: Option<RegistryRef>,
    event: Rc<Event>,
}

impl Job {
    /// Ends the Event with `outcome`, and passes that on.
    fn end(&self, lua: Lua, outcome: Result<()>) -> Result<()> {
        let failure = |error| Error::plain(format!("a warm-up failed: {}", lua.explain(error)));
        self.event.settle(outcome.as_ref().map_err(failure).copied());
        outcome
    }
}

/// The unfinished warm-ups, which take turns.
#[derive(Default)]
pub struct WarmUps(RefCell<VecDeque<Job>>);

impl WarmUps {
    pub fn add(&self, lua: Lua, function: Index, event: Rc<Event>) {
        let function = Some(lua.create_ref(function));
        self.0.borrow_mut().push_back(Job { warm_up: Rc::default(), function, event });
    }

    pub fn clear(&self) {
        self.0.take();
    }

    fn take_idle(&self) -> Option<Job> {
        let mut jobs = self.0.borrow_mut();
        let position = jobs.iter().position(|job| job.warm_up.is_idle())?;
        jobs.remove(position)
    }
}

impl State {
    pub fn can_advance_warm_ups(&self) -> bool {
        !self.session.resources.is_tracing.get() && self.session.warm_up().is_none()
    }

    /// Makes one attempt or ends one warm-up, if any is due. Says whether that called a function.
    pub(super) fn advance_warm_ups(&self, lua: Lua) -> Result<bool> {
        if !self.can_advance_warm_ups() {
            return Ok(false);
        }
        let Some(mut job) = self.warm_ups.take_idle() else { return Ok(false) };
        let Some(function) = job.function else {
            return job.end(lua, job.warm_up.report()).map(|()| false);
        };
        job.warm_up.begin_attempt();
        let outcome = self.session.with_warm_up(Some(job.warm_up.clone()), || {
            lua.catching(|| {
                lua.push_ref(function);
                self.callbacks.call(lua, 0)
            })
        });
        if job.warm_up.end_attempt() {
            outcome.err().into_iter().for_each(|error| lua.discard(error));
        } else {
            lua.unref(function);
            job.function = None;
            outcome.or_else(|error| job.end(lua, Err(error)))?;
        }
        self.warm_ups.0.borrow_mut().push_back(job);
        Ok(true)
    }
}
