//! Moves memory to a queue's device, or to the host, ahead of its use.

use std::rc::Rc;

use crate::driver::memory::{Buffer, HostSlice};
use crate::driver::queue::{Command, Dependencies, Queue, Submitted};
use crate::driver::sys::Raw;

impl Queue {
    /// `flags` are `CL_MIGRATE_MEM_OBJECT_…`.
    pub fn migrate(
        self: &Rc<Self>,
        objects: &[Rc<Buffer>],
        shared: &[HostSlice],
        flags: u64,
        deps: &Dependencies,
    ) -> Submitted {
        for object in objects {
            self.check_use(object, "the memory", 0, object.size, true)?;
        }
        for slice in shared {
            slice.device_address(&self.context, true)?;
        }
        // It is only a hint, and OpenCL 2.0 has no call for it.
        let able = self.device.platform.version >= (2, 1);
        let shared: Vec<_> = shared.iter().filter(|slice| able && slice.size() > 0).cloned().collect();
        let mut deps = Dependencies { after: deps.after.clone(), ..*deps };
        if !shared.is_empty() {
            let moved = self.submit(Command::plain("svm_migrate_mem"), &deps.first(), move |args| {
                let addresses: Vec<_> =
                    shared.iter().map(|slice| slice.as_ptr().cast_const().cast()).collect();
                let sizes: Vec<_> = shared.iter().map(HostSlice::size).collect();
                let count = shared.len() as u32;
                // SAFETY: the lists are as long as each other, and name live shared memory.
                unsafe {
                    enqueue!(args, clEnqueueSVMMigrateMem(count, addresses.as_ptr(), sizes.as_ptr(), flags))
                }
            })?;
            deps.after = moved.into_iter().collect();
        }
        let objects = objects.to_vec();
        self.submit_unless(objects.is_empty(), Command::plain("migrate_mem_objects"), &deps, move |args| {
            let raws: Vec<Raw> = objects.iter().map(|object| object.raw()).collect();
            // SAFETY: the objects are live.
            unsafe { enqueue!(args, clEnqueueMigrateMemObjects(raws.len() as u32, raws.as_ptr(), flags)) }
        })
    }
}
