//! Semaphores that another API has exported.

use std::cell::Cell;
use std::rc::Rc;

use super::external_handle::IMPORTABLE_SEMAPHORES;
use super::{Context, ExternalHandle};
use crate::driver::sys::{self, Raw};
use crate::error::Result;

/// The bytes that one counts as for the collector. Each may hold one of a process's thousand or so file
/// descriptors, and a sync file is imported anew for each frame.
const WEIGHT: usize = 2 << 20;

type Create = unsafe extern "system" fn(Raw, *const u64, *mut i32) -> Raw;
type Release = unsafe extern "system" fn(Raw) -> i32;

pub struct Semaphore {
    raw: Raw,
    release: Release,
    pub context: Rc<Context>,
    /// The kind of handle that it came from.
    pub kind: u32,
    /// Whether a wait has been submitted, which uses up a sync file.
    pub(in crate::driver) was_awaited: Cell<bool>,
}

impl Semaphore {
    pub fn import(context: &Rc<Context>, handle: ExternalHandle) -> Result<Rc<Semaphore>> {
        const CREATE: &str = "clCreateSemaphoreWithPropertiesKHR";
        IMPORTABLE_SEMAPHORES.check(&context.devices[..1], handle.kind)?;
        let device = &context.devices[0];
        // SAFETY: those are the functions' types.
        let (create, release): (Create, Release) = unsafe {
            (device.platform.function(CREATE)?, device.platform.function("clReleaseSemaphoreKHR")?)
        };
        let raw = handle.lend(|[kind, value]| {
            let binary = [cl::CL_SEMAPHORE_TYPE_KHR, cl::CL_SEMAPHORE_TYPE_BINARY_KHR].map(u64::from);
            let mut properties = [binary, [kind, value]].concat();
            // A semaphore belongs to one device, which has to be named if there is a choice.
            if context.devices.len() > 1 {
                properties.extend([cl::CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR.into(), device.raw() as u64, 0]);
            }
            properties.push(0);
            let mut status = 0;
            // SAFETY: the context is live, and the list ends in a zero.
            let raw = unsafe { create(context.raw(), properties.as_ptr(), &raw mut status) };
            sys::check(Some(status), CREATE).map(|()| raw)
        })?;
        context.resources.gc_pressure.add_handle(WEIGHT);
        let (context, was_awaited) = (context.clone(), Cell::new(false));
        Ok(Rc::new(Semaphore { raw, release, context, kind: handle.kind, was_awaited }))
    }

    pub fn raw(&self) -> Raw {
        self.raw
    }
}

impl Drop for Semaphore {
    fn drop(&mut self) {
        let (raw, release, context) = (self.raw, self.release, self.context.clone());
        self.context.resources.gc_pressure.remove_handle(WEIGHT);
        self.context.resources.dispose_when_idle(WEIGHT, move || {
            if !sys::forked() {
                // SAFETY: this is the reference that `import` made, and no command uses it any more.
                unsafe { release(raw) };
            }
            drop(context);
        });
    }
}
