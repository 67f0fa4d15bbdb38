//! How allocations and commands drive Lua's collector, and are tried again when memory runs out.

use std::rc::Rc;

use crate::bind::lua::Lua;
use crate::driver::memory::{Buffer, Pool};
use crate::driver::program::Program;
use crate::driver::queue::Session;
use crate::error::Result;

impl Lua {
    /// Collects if memory that Lua cannot see has grown enough. `GcPressure` explains the `allowance`.
    #[inline]
    pub fn collect_if_due(self, session: &Session, allowance: usize) -> Result<()> {
        if session.resources.gc_pressure.wants_collection(allowance) {
            // Finalizers that allocate must not start collections of their own.
            session.resources.gc_pressure.collected(usize::MAX / 4);
            let heap = self.collect().inspect_err(|_| session.resources.gc_pressure.collected(0))?;
            session.reclaim();
            session.resources.gc_pressure.collected(heap);
        }
        Ok(())
    }

    /// Runs `make`, which allocates, after freeing what is due.
    pub fn allocating<T>(self, make: impl Fn() -> Result<T>) -> Result<T> {
        self.allocating_past(0, make)
    }

    /// A buffer of at least `size` bytes from a pool.
    #[inline]
    pub fn pooled(self, pool: &Rc<Pool>, size: usize) -> Result<Rc<Buffer>> {
        pool.reuse(size).map_or_else(|| self.allocating_past(pool.allowance(), || pool.allocate(size)), Ok)
    }

    fn allocating_past<T>(self, allowance: usize, make: impl Fn() -> Result<T>) -> Result<T> {
        let session = &self.state()?.session;
        session.reclaim();
        self.collect_if_due(session, allowance)?;
        if session.resources.has_release_backlog() {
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
        session.resources.trim();
        session.resources.trim_stages();
        self.wait_quietly(session, |waiter| session.drain(waiter))?;
        session.await_releases();
        session.resources.gc_pressure.collected(heap);
        Ok(())
    }

    /// The script's file and line.
    pub fn site(self) -> String {
        self.user_line().trim_end_matches(": ").into()
    }

    /// As `retrying`, noting the script's line for the commands that `submit` gives.
    #[cold]
    #[inline(never)]
    pub fn submit_traced<T>(self, session: &Session, submit: &dyn Fn() -> Result<T>) -> Result<T> {
        session.tracer.with_site(&self.site(), || self.retrying(session, submit))
    }

    /// As `allocating`, for a build, which a profile shows.
    pub fn building(self, build: impl Fn() -> Result<Rc<Program>>) -> Result<Rc<Program>> {
        let tracer = &self.state()?.session.tracer;
        self.allocating(|| if tracer.is_on() { tracer.build(&self.site(), &build) } else { build() })
    }
}
