//! Moves memory to a queue's device, or to the host, ahead of its use.

use std::rc::Rc;

use super::api::Raw;
use super::queue::Command;
use super::{Buffer, Order, Queue, Span, Submitted};

impl Queue {
    /// `flags` are `CL_MIGRATE_MEM_OBJECT_…`.
    pub fn migrate(
        self: &Rc<Self>,
        objects: &[Rc<Buffer>],
        shared: &[Span],
        flags: u64,
        order: &Order,
    ) -> Submitted {
        for object in objects {
            self.check_use(object, "the memory", 0, object.size, true)?;
        }
        for span in shared {
            span.lend_to(&self.context, true)?;
        }
        // It is only a hint, and OpenCL 2.0 has no call for it.
        let able = self.device.platform.version >= (2, 1);
        let shared: Vec<_> = shared.iter().filter(|span| able && span.size() > 0).cloned().collect();
        let mut order = Order { after: order.after.clone(), ..*order };
        if !shared.is_empty() {
            let first = order.first();
            let moved = self.submit_unless(false, Command::plain("svm_migrate_mem"), &first, move |at| {
                let places: Vec<_> = shared.iter().map(|span| span.place().cast_const().cast()).collect();
                let sizes: Vec<_> = shared.iter().map(Span::size).collect();
                // SAFETY: the lists are as long as each other, and name live shared memory.
                unsafe {
                    enqueue!(
                        at,
                        clEnqueueSVMMigrateMem(places.len() as u32, places.as_ptr(), sizes.as_ptr(), flags)
                    )
                }
            })?;
            order.after = moved.into_iter().collect();
        }
        let objects = objects.to_vec();
        self.submit_unless(objects.is_empty(), Command::plain("migrate_mem_objects"), &order, move |at| {
            let raws: Vec<Raw> = objects.iter().map(|object| object.raw()).collect();
            // SAFETY: the objects are live.
            unsafe { enqueue!(at, clEnqueueMigrateMemObjects(raws.len() as u32, raws.as_ptr(), flags)) }
        })
    }
}
