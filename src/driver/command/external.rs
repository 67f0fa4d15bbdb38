//! Acquires and releases external memory, and waits for and signals semaphores.
//!
//! These commands are durable. If a failure ahead cancelled one, the other API would wait for ever.

use std::ptr::{null, null_mut};
use std::rc::Rc;

use crate::driver::device::Semaphore;
use crate::driver::memory::{Buffer, External, Sharing};
use crate::driver::queue::{Command, Dependencies, EnqueueArgs, Event, Queue, Submitted};
use crate::driver::sys::opengl::GlContext;
use crate::driver::sys::{self, Raw};
use crate::error::{Error, Result};

/// Which way external memory changes hands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handover {
    Acquire,
    Release,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SemaphoreOp {
    Wait,
    Signal,
}

fn command_name(sharing: Sharing, handover: Handover) -> &'static str {
    match (sharing, handover) {
        (Sharing::Imported, Handover::Acquire) => "acquire_external_mem_objects",
        (Sharing::Imported, Handover::Release) => "release_external_mem_objects",
        (Sharing::OpenGl, Handover::Acquire) => "acquire_gl_objects",
        (Sharing::OpenGl, Handover::Release) => "release_gl_objects",
    }
}

fn durable(deps: &Dependencies) -> Dependencies {
    Dependencies { after: deps.after.clone(), durable: true, ..*deps }
}

impl Queue {
    /// An attempt may stop between an acquire and its release, and the next would wait for a second signal.
    fn check_not_warming_up(&self) -> Result<()> {
        if self.session.warm_up().is_some() {
            return fail!(
                cl::CL_INVALID_OPERATION,
                "a warm-up may stop its function at any point, so it cannot take turns with another API; \
                 let it work on an ordinary Buffer or Image"
            );
        }
        Ok(())
    }

    /// The memory under `objects`, each once, if it may change hands.
    fn check_handover(&self, objects: &[Rc<Buffer>], handover: Handover) -> Result<Vec<Rc<External>>> {
        self.check_not_warming_up()?;
        let mut all: Vec<Rc<External>> = Vec::new();
        for object in objects {
            let Some(external) = object.external() else {
                return fail!(
                    cl::CL_INVALID_MEM_OBJECT,
                    "the memory is not external: it was neither imported nor made from an object of OpenGL"
                );
            };
            self.context.check_owns(&object.context, "the memory")?;
            let whole = object.whole().0;
            match (handover, external.is_acquired.get()) {
                (Handover::Acquire, true) => {
                    return fail!(cl::CL_INVALID_OPERATION, "the external memory is acquired already");
                }
                (Handover::Acquire, false) => {}
                (Handover::Release, _) => self.check_use(whole, "the memory", 0, whole.size, true)?,
            }
            if all.first().is_some_and(|first| first.sharing != external.sharing) {
                return fail!("imported memory and objects of OpenGL need a command each");
            } else if !all.iter().any(|known| Rc::ptr_eq(known, external)) {
                all.push(external.clone());
            }
        }
        Ok(all)
    }

    /// Whether the driver orders this queue's acquires and releases with the commands of OpenGL.
    fn is_ordered_with_gl(&self) -> bool {
        self.device.has("cl_khr_gl_event").unwrap_or(false) && GlContext::current().is_some()
    }

    /// Whether the commands that OpenGL is given from now on will follow a `release`.
    pub fn is_ahead_of_gl(&self, release: &Event) -> bool {
        release.sent().is_some() && self.is_ordered_with_gl()
    }

    pub fn hand_over(
        self: &Rc<Self>,
        objects: &[Rc<Buffer>],
        handover: Handover,
        deps: &Dependencies,
    ) -> Submitted {
        let all = self.check_handover(objects, handover)?;
        let sharing = all.first().map_or(Sharing::Imported, |first| first.sharing);
        let acquires = handover == Handover::Acquire;
        if acquires && sharing == Sharing::OpenGl && !self.is_ordered_with_gl() {
            let missing = || Error::cl(cl::CL_INVALID_OPERATION, "the OpenGL library has no glFinish");
            GlContext::current().map_or(Ok(()), |gl| gl.finish().ok_or_else(missing))?;
        }
        let (queue, kept) = (self.clone(), all.clone());
        let command = Command::plain(command_name(sharing, handover));
        let event = self.submit(command, &durable(deps), move |args| {
            // If the driver refuses a command that was deferred, the script's later ones go by the truth.
            queue.send_handover(&kept, handover, args).inspect_err(|_| {
                kept.iter().for_each(|external| external.is_acquired.set(external.is_held()))
            })
        })?;
        all.iter().for_each(|external| external.is_acquired.set(acquires));
        Ok(event)
    }

    fn send_handover(
        self: &Rc<Self>,
        all: &[Rc<External>],
        handover: Handover,
        args: EnqueueArgs,
    ) -> Result<()> {
        let acquires = handover == Handover::Acquire;
        let due: Vec<_> = all.iter().filter(|external| external.is_held() != acquires).collect();
        let Some(first) = due.first() else { return args.marker() };
        let raws: Vec<_> = due.iter().map(|external| external.handle.raw()).collect();
        self.enqueue_handover(first.sharing, handover, &raws, args)?;
        due.iter().for_each(|external| external.hand_back.set(acquires.then(|| self.hand_back(external))));
        Ok(())
    }

    /// What releases memory that is freed while it is acquired. It is called when all queues are idle.
    fn hand_back(self: &Rc<Self>, external: &External) -> Box<dyn FnOnce()> {
        let (queue, handle, sharing) = (self.clone(), external.handle.clone(), external.sharing);
        Box::new(move || {
            let args = EnqueueArgs { queue: queue.raw(), count: 0, waits: null(), event: null_mut() };
            let released = queue.enqueue_handover(sharing, Handover::Release, &[handle.raw()], args);
            // SAFETY: the queue is live. A failure leaves nothing to do.
            let _ = released.and_then(|()| unsafe { call!(clFinish(queue.raw())) });
        })
    }

    fn enqueue_handover(
        &self,
        sharing: Sharing,
        handover: Handover,
        raws: &[Raw],
        args: EnqueueArgs,
    ) -> Result<()> {
        type Enqueue = unsafe extern "system" fn(Raw, u32, *const Raw, u32, *const Raw, *mut Raw) -> i32;
        let (count, list) = (raws.len() as u32, raws.as_ptr());
        // SAFETY: the objects are live and are shared in that way, and that is the type of both functions.
        unsafe {
            let name = match (sharing, handover) {
                (Sharing::OpenGl, Handover::Acquire) => {
                    return enqueue!(args, clEnqueueAcquireGLObjects(count, list));
                }
                (Sharing::OpenGl, Handover::Release) => {
                    return enqueue!(args, clEnqueueReleaseGLObjects(count, list));
                }
                (Sharing::Imported, Handover::Acquire) => "clEnqueueAcquireExternalMemObjectsKHR",
                (Sharing::Imported, Handover::Release) => "clEnqueueReleaseExternalMemObjectsKHR",
            };
            let enqueue: Enqueue = self.device.platform.function(name)?;
            sys::check(Some(enqueue(args.queue, count, list, args.count, args.waits, args.event)), name)
        }
    }

    fn check_semaphore(&self, semaphore: &Semaphore, op: SemaphoreOp, value: Option<u64>) -> Result<()> {
        self.check_not_warming_up()?;
        self.context.check_owns(&semaphore.context, "the Semaphore")?;
        let owner = &semaphore.context.devices[0];
        let is_fence = semaphore.kind == cl::CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR;
        let is_sync_file = semaphore.kind == cl::CL_SEMAPHORE_HANDLE_SYNC_FD_KHR;
        if owner.raw() != self.device.raw() {
            fail!(
                cl::CL_INVALID_COMMAND_QUEUE,
                "the Semaphore belongs to its context's first device, {}",
                owner.name
            )
        } else if is_fence && value.is_none() {
            fail!("a 'd3d12_fence' needs the option value")
        } else if !is_fence && value.is_some() {
            fail!("only a 'd3d12_fence' takes a value")
        } else if is_sync_file && (op == SemaphoreOp::Signal || semaphore.was_awaited.get()) {
            fail!(
                cl::CL_INVALID_OPERATION,
                "a 'sync_fd' is good for one wait, and for no signal; import another"
            )
        } else {
            Ok(())
        }
    }

    /// A Direct3D fence takes the `value` to wait for or to set.
    pub fn use_semaphore(
        self: &Rc<Self>,
        semaphore: &Rc<Semaphore>,
        op: SemaphoreOp,
        value: Option<u64>,
        deps: &Dependencies,
    ) -> Submitted {
        type Enqueue =
            unsafe extern "system" fn(Raw, u32, *const Raw, *const u64, u32, *const Raw, *mut Raw) -> i32;
        self.check_semaphore(semaphore, op, value)?;
        let (command, name) = match op {
            SemaphoreOp::Wait => ("semaphore_wait", "clEnqueueWaitSemaphoresKHR"),
            SemaphoreOp::Signal => ("semaphore_signal", "clEnqueueSignalSemaphoresKHR"),
        };
        let (platform, kept) = (self.device.platform.clone(), semaphore.clone());
        let event = self.submit(Command::plain(command), &durable(deps), move |args| {
            let values = sys::list(value.as_slice());
            // SAFETY: that is the type of both functions, and the semaphore is live.
            let status = unsafe {
                let enqueue: Enqueue = platform.function(name)?;
                enqueue(args.queue, 1, &kept.raw(), values, args.count, args.waits, args.event)
            };
            sys::check(Some(status), name)
        })?;
        match op {
            SemaphoreOp::Wait => semaphore.was_awaited.set(true),
            // The other API cannot flush this queue, and may already be waiting.
            SemaphoreOp::Signal => self.raw_queue.flush()?,
        }
        Ok(event)
    }
}
