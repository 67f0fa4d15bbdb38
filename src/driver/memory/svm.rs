//! Shared virtual memory: host memory that kernels reach by the same addresses.

use std::cell::Cell;
use std::ptr::{self, null, null_mut};
use std::rc::Rc;

use super::{HostSlice, Owner, buffer};
use crate::driver::device::Context;
use crate::driver::sys::{self, Raw};
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// The host's while it is mapped, and else the devices'.
    Coarse,
    Fine,
    /// Fine, with atomics that the host and the devices both see.
    Atomic,
}

pub struct Svm {
    pub context: Rc<Context>,
    pub grain: Grain,
    pub(in crate::driver) start: Raw,
    pub(in crate::driver) size: usize,
    /// Whether the host may write, which a mapping can forbid.
    pub(in crate::driver) writable: Cell<bool>,
}

impl Drop for Svm {
    fn drop(&mut self) {
        let (context, start) = (self.context.clone(), self.start);
        self.context.resources.gc_pressure.remove_device(self.size);
        // SAFETY: no view is left, and no command: unlike a release, this free would not wait for one.
        self.context.resources.dispose_when_idle(self.size, move || unsafe {
            let _ = sys::table().map(|runtime| runtime.clSVMFree(context.raw(), start));
        });
    }
}

impl HostSlice {
    /// Shared memory of `size` bytes: a copy of `data`, or zeros. If it is coarse, it starts unmapped.
    pub fn shared(
        context: &Rc<Context>,
        size: usize,
        grain: Grain,
        data: Option<&HostSlice>,
    ) -> Result<HostSlice> {
        let (capability, flags, feature) = match grain {
            Grain::Coarse => (cl::CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, 0, "shared virtual memory"),
            Grain::Fine => {
                (cl::CL_DEVICE_SVM_FINE_GRAIN_BUFFER, cl::CL_MEM_SVM_FINE_GRAIN_BUFFER, "fine-grained SVM")
            }
            Grain::Atomic => (
                cl::CL_DEVICE_SVM_ATOMICS,
                cl::CL_MEM_SVM_FINE_GRAIN_BUFFER | cl::CL_MEM_SVM_ATOMICS,
                "SVM atomics",
            ),
        };
        let runtime = sys::runtime()?;
        if let Some(device) = context
            .devices
            .iter()
            .find(|device| device.number(cl::CL_DEVICE_SVM_CAPABILITIES) & capability == 0)
        {
            return Err(device.lacks(feature));
        }
        let room = size.max(1);
        buffer::check_size(context, room)?;
        let source = data.map(|data| data.first(size)?.address()).transpose()?;
        let start = runtime.clSVMAlloc(context.raw(), cl::CL_MEM_READ_WRITE | flags, room, 0);
        let Some(start) = start.filter(|start| !start.is_null()) else {
            return fail!(
                cl::CL_MEM_OBJECT_ALLOCATION_FAILURE,
                "cannot allocate {size} bytes of shared memory"
            );
        };
        context.resources.gc_pressure.add_device(room);
        let svm = Svm { context: context.clone(), grain, start, size: room, writable: Cell::new(true) };
        let queue = (grain == Grain::Coarse).then(|| context.service_queue()).transpose()?;
        // SAFETY: the allocation has `room` bytes, which are the host's until the unmap, and `source` has `size`.
        unsafe {
            if let Some(queue) = &queue {
                call!(clEnqueueSVMMap(queue.raw(), 1, cl::CL_MAP_WRITE, start, room, 0, null(), null_mut()))?;
            }
            match source {
                Some(source) => ptr::copy_nonoverlapping(source, start.cast(), size),
                None => ptr::write_bytes(start.cast::<u8>(), 0, size),
            }
            let slice = HostSlice::new(start.cast(), size, Owner::Svm(svm));
            if let Some(queue) = &queue {
                slice.close();
                call!(clEnqueueSVMUnmap(queue.raw(), start, 0, null(), null_mut()))?;
                // The service queue holds nothing that could wait for the script.
                call!(clFinish(queue.raw()))?;
            }
            Ok(slice)
        }
    }

    pub fn svm(&self) -> Option<&Svm> {
        if let Owner::Svm(svm) = &self.allocation.owner { Some(svm) } else { None }
    }

    /// The address of shared memory that a device of `context` is about to use.
    pub(in crate::driver) fn device_address(&self, context: &Context, writes: bool) -> Result<Raw> {
        let svm = self.owned_by(context)?;
        if self.is_mapped() && (writes || svm.writable.get()) {
            return fail!(cl::CL_INVALID_OPERATION, "the Svm is still mapped; call queue:unmap first");
        }
        Ok(self.as_ptr().cast())
    }

    pub(in crate::driver) fn owned_by(&self, context: &Context) -> Result<&Svm> {
        let svm = self.svm().ok_or_else(|| Error::invalid("expected an Svm, got a Host"))?;
        context.check_owns(&svm.context, "the Svm").map(|()| svm)
    }

    pub(in crate::driver) fn check_apart(&self, other: &HostSlice) -> Result<()> {
        if !self.overlaps(other) {
            return Ok(());
        }
        fail!(cl::CL_MEM_COPY_OVERLAP, "the two ranges of {} bytes overlap", self.size())
    }
}
