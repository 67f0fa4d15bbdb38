//! Maps, copies and fills of shared virtual memory.

use std::rc::Rc;

use super::buffer::{check_pattern, is_native_pattern};
use super::map::{Target, Unmap};
use super::{Direction, Transfer};
use crate::driver::memory::{Grain, HostSlice};
use crate::driver::queue::{Command, Dependencies, EnqueueArgs, Event, Queue, Submitted};
use crate::error::Result;

impl Queue {
    /// Starts to map all of the memory that `slice` views. The caller first waits for the queue.
    pub fn map_svm(self: &Rc<Self>, slice: &HostSlice, access: u64) -> Result<Option<Rc<Event>>> {
        let (svm, deps) = (slice.owned_by(&self.context)?, Dependencies::WITH_EVENT);
        if svm.grain != Grain::Coarse {
            return self.nothing("svm_map", &deps);
        } else if slice.is_mapped() {
            return fail!(cl::CL_INVALID_OPERATION, "the Svm is mapped already");
        }
        // The rest of the allocation must survive a view's "discard".
        let access =
            if access == cl::CL_MAP_READ || slice.size() == svm.size { access } else { cl::CL_MAP_WRITE };
        // SAFETY: the range is the whole allocation.
        let event = self.send_now(Command::plain("svm_map"), &deps, |args| unsafe {
            enqueue!(args, clEnqueueSVMMap(0, access, svm.start, svm.size))
        })?;
        svm.writable.set(access != cl::CL_MAP_READ);
        slice.reopen();
        Ok(event)
    }

    pub(super) fn unmap_svm(self: &Rc<Self>, slice: &HostSlice, deps: &Dependencies) -> Submitted {
        let svm = slice.owned_by(&self.context)?;
        if svm.grain != Grain::Coarse {
            return self.nothing("svm_unmap", deps);
        }
        slice.address()?;
        slice.close();
        Unmap::submit(self, Target::Svm(slice.clone(), svm.start), self.users_of(slice), deps)
    }

    /// All of `host`, to or from the start of `shared`.
    pub fn plan_svm(&self, direction: Direction, shared: &HostSlice, host: HostSlice) -> Result<Transfer> {
        let (shared, size) = (shared.first(host.size())?, host.size());
        shared.device_address(&self.context, direction == Direction::Write)?;
        shared.check_apart(&host)?;
        Transfer::new("svm_memcpy", direction, host, move |args, address, blocking| {
            let (to, from) =
                direction.pick((address, shared.as_ptr().cast()), (shared.as_ptr().cast(), address));
            // SAFETY: both sides have `size` bytes, which last until the command ends.
            unsafe { enqueue!(args, clEnqueueSVMMemcpy(blocking, to, from, size)) }
        })
    }

    /// Copies all of `from` to the start of `to`.
    pub fn copy_svm(self: &Rc<Self>, from: &HostSlice, to: &HostSlice, deps: &Dependencies) -> Submitted {
        let (from, to) = (from.clone(), to.first(from.size())?);
        from.device_address(&self.context, false)?;
        to.device_address(&self.context, true)?;
        from.check_apart(&to)?;
        let command = Command::moving("svm_memcpy", from.size());
        // SAFETY: both sides have as many bytes, which are freed only when the queues are idle.
        self.submit_unless(from.size() == 0, command, deps, move |args| unsafe {
            enqueue!(args, clEnqueueSVMMemcpy(0, to.as_ptr().cast(), from.as_ptr().cast(), from.size()))
        })
    }

    pub fn fill_svm(self: &Rc<Self>, slice: &HostSlice, pattern: &[u8], deps: &Dependencies) -> Submitted {
        const NAME: &str = "svm_memfill";
        let (address, size) = (slice.device_address(&self.context, true)?, slice.size());
        let width = check_pattern(pattern, 0, size)?;
        let end = address.addr() + size - slice.owned_by(&self.context)?.start.addr();
        if size > 0 && !(is_native_pattern(width, end) && address.addr().is_multiple_of(width)) {
            return self.fill_by_copies(
                (NAME, pattern, size),
                deps,
                |seed| self.plan_svm(Direction::Write, slice, seed),
                |to, size, deps| self.copy_svm(&slice.first(size)?, &slice.part(to, size)?, deps),
            );
        }
        let (slice, pattern) = (slice.clone(), pattern.to_vec());
        // SAFETY: the range is the slice's, and the driver copies the pattern before it returns.
        self.submit_unless(size == 0, Command::moving(NAME, size), deps, move |args: EnqueueArgs| unsafe {
            enqueue!(args, clEnqueueSVMMemFill(slice.as_ptr().cast(), pattern.as_ptr().cast(), width, size))
        })
    }
}
