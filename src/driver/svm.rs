//! Shared virtual memory: host memory that kernels reach by the same addresses.

use std::cell::Cell;
use std::ptr::{self, null, null_mut};
use std::rc::Rc;

use opencl_sys as cl;

use super::api::{self, Raw};
use super::block::Owner;
use super::map::{Target, Unmap};
use super::queue::{Command, Slot};
use super::transfer::{check_pattern, is_native_pattern};
use super::{Context, Event, Order, Queue, Span, Submitted, Transfer, Way, buffer};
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
    start: Raw,
    size: usize,
    /// Whether the host may write, which a mapping can forbid.
    pub(super) writable: Cell<bool>,
}

impl Drop for Svm {
    fn drop(&mut self) {
        let (context, start) = (self.context.clone(), self.start);
        self.context.session.ledger.remove_device(self.size);
        // SAFETY: no view is left, and no command: unlike a release, this free would not wait for one.
        self.context.session.dispose_when_idle(self.size, move || unsafe {
            let _ = api::table().map(|runtime| runtime.clSVMFree(context.raw(), start));
        });
    }
}

impl Span {
    /// Shared memory of `size` bytes: a copy of `data`, or zeros. If it is coarse, it starts unmapped.
    pub fn shared(context: &Rc<Context>, size: usize, grain: Grain, data: Option<&Span>) -> Result<Span> {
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
        let runtime = api::runtime()?;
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
        let start = runtime
            .clSVMAlloc(context.raw(), cl::CL_MEM_READ_WRITE | flags, room, 0)
            .filter(|start| !start.is_null());
        let start = start.ok_or_else(|| {
            Error::cl(
                cl::CL_MEM_OBJECT_ALLOCATION_FAILURE,
                format!("cannot allocate {size} bytes of shared memory"),
            )
        })?;
        context.session.ledger.add_device(room);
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
            let span = Span::new(start.cast(), size, Owner::Svm(svm));
            if let Some(queue) = &queue {
                span.close();
                call!(clEnqueueSVMUnmap(queue.raw(), start, 0, null(), null_mut()))?;
                // The service queue holds nothing that could wait for the script.
                call!(clFinish(queue.raw()))?;
            }
            Ok(span)
        }
    }

    pub fn svm(&self) -> Option<&Svm> {
        if let Owner::Svm(svm) = &self.block.owner { Some(svm) } else { None }
    }

    /// The address of shared memory that a device of `context` is about to use.
    pub(super) fn lend_to(&self, context: &Context, writes: bool) -> Result<Raw> {
        let svm = self.owned_by(context)?;
        if self.is_mapped() && (writes || svm.writable.get()) {
            return Err(Error::cl(
                cl::CL_INVALID_OPERATION,
                "the Svm is still mapped; call queue:unmap first",
            ));
        }
        Ok(self.place().cast())
    }

    pub(super) fn owned_by(&self, context: &Context) -> Result<&Svm> {
        let svm = self.svm().ok_or_else(|| Error::invalid("expected an Svm, got a Host"))?;
        context.check_owns(&svm.context, "the Svm").map(|()| svm)
    }

    fn check_apart(&self, other: &Span) -> Result<()> {
        if !self.overlaps(other) {
            return Ok(());
        }
        Err(Error::cl(cl::CL_MEM_COPY_OVERLAP, format!("the two ranges of {} bytes overlap", self.size())))
    }
}

impl Queue {
    /// Starts to map all of the memory that `span` views. The caller first waits for the queue.
    pub fn map_svm(self: &Rc<Self>, span: &Span, access: u64) -> Result<Option<Rc<Event>>> {
        let (svm, order) = (span.owned_by(&self.context)?, Order::WITH_EVENT);
        if svm.grain != Grain::Coarse {
            return self.nothing("svm_map", &order);
        } else if span.is_mapped() {
            return Err(Error::cl(cl::CL_INVALID_OPERATION, "the Svm is mapped already"));
        }
        // The rest of the allocation must survive a view's "discard".
        let access =
            if access == cl::CL_MAP_READ || span.size() == svm.size { access } else { cl::CL_MAP_WRITE };
        // SAFETY: the range is the whole allocation.
        let event = self.send_now(Command::plain("svm_map"), &order, |at| unsafe {
            enqueue!(at, clEnqueueSVMMap(0, access, svm.start, svm.size))
        })?;
        svm.writable.set(access != cl::CL_MAP_READ);
        span.reopen();
        Ok(event)
    }

    pub(super) fn unmap_svm(self: &Rc<Self>, span: &Span, order: &Order) -> Submitted {
        let svm = span.owned_by(&self.context)?;
        if svm.grain != Grain::Coarse {
            return self.nothing("svm_unmap", order);
        }
        span.address()?;
        span.close();
        Unmap::submit(self, Target::Svm(span.clone(), svm.start), self.users_of(span), order)
    }

    /// All of `host`, to or from the start of `shared`.
    pub fn plan_svm(&self, way: Way, shared: &Span, host: Span) -> Result<Transfer> {
        let (shared, size) = (shared.first(host.size())?, host.size());
        shared.lend_to(&self.context, way == Way::Write)?;
        shared.check_apart(&host)?;
        Transfer::new("svm_memcpy", way, host, move |at, address, block| {
            let (to, from) = way.pick((address, shared.place().cast()), (shared.place().cast(), address));
            // SAFETY: both sides have `size` bytes, which last until the command ends.
            unsafe { enqueue!(at, clEnqueueSVMMemcpy(block, to, from, size)) }
        })
    }

    /// Copies all of `from` to the start of `to`.
    pub fn copy_svm(self: &Rc<Self>, from: &Span, to: &Span, order: &Order) -> Submitted {
        let (from, to) = (from.clone(), to.first(from.size())?);
        from.lend_to(&self.context, false)?;
        to.lend_to(&self.context, true)?;
        from.check_apart(&to)?;
        // SAFETY: both sides have as many bytes, which are freed only when the queues are idle.
        self.submit_unless(
            from.size() == 0,
            Command::moving("svm_memcpy", from.size()),
            order,
            move |at| unsafe {
                enqueue!(at, clEnqueueSVMMemcpy(0, to.place().cast(), from.place().cast(), from.size()))
            },
        )
    }

    pub fn fill_svm(self: &Rc<Self>, span: &Span, pattern: &[u8], order: &Order) -> Submitted {
        const NAME: &str = "svm_memfill";
        let (address, size) = (span.lend_to(&self.context, true)?, span.size());
        let width = check_pattern(pattern, 0, size)?;
        let end = address.addr() + size - span.owned_by(&self.context)?.start.addr();
        if size > 0 && !(is_native_pattern(width, end) && address.addr().is_multiple_of(width)) {
            return self.fill_by_copies(
                (NAME, pattern, size),
                order,
                |seed| self.plan_svm(Way::Write, span, seed),
                |to, size, order| self.copy_svm(&span.first(size)?, &span.part(to, size)?, order),
            );
        }
        let (span, pattern) = (span.clone(), pattern.to_vec());
        // SAFETY: the range is the span's, and the driver copies the pattern before it returns.
        self.submit_unless(size == 0, Command::moving(NAME, size), order, move |at: Slot| unsafe {
            enqueue!(at, clEnqueueSVMMemFill(span.place().cast(), pattern.as_ptr().cast(), width, size))
        })
    }
}
