//! Native kernels: host code that runs in queue order, off the script's thread, on buffers' memory.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null_mut, with_exposed_provenance_mut};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use crate::driver::memory::{Buffer, HostSlice, Owner};
use crate::driver::queue::{Command, Dependencies, EnqueueArgs, HostTask, NativeOutcome, Queue, Submitted};
use crate::driver::resource::{Handle, Kind};
use crate::driver::sys::{self, Raw};
use crate::error::{Error, Result};

/// Gets one slice for each buffer, which closes when it returns.
pub type Work = dyn Fn(&[HostSlice]) -> Result<(), String> + Send + Sync;

struct Job {
    work: Arc<Work>,
    /// For each buffer: which whole buffer it lies in, its offset there, and its size.
    views: Vec<(usize, usize, usize)>,
    wholes: usize,
    outcome: NativeOutcome,
}

impl Job {
    /// # Safety
    /// `memory` must hold the address of each whole buffer, for this thread's use until the return.
    unsafe fn run(&self, memory: &[Raw]) {
        // SAFETY: each part lies in its whole buffer, and is closed before the return.
        let lend = |(whole, offset, size): &(usize, usize, usize)| unsafe {
            HostSlice::new(memory[*whole].cast::<u8>().add(*offset), *size, Owner::Borrowed)
        };
        let slices: Vec<_> = self.views.iter().map(lend).collect();
        let outcome = catch_unwind(AssertUnwindSafe(|| (self.work)(&slices)));
        slices.iter().for_each(HostSlice::close);
        let _ = self.outcome.set(outcome.unwrap_or_else(|_| Err("a bug in luacl, please report it".into())));
    }
}

/// What a driver calls. Its block of arguments is the job, then the buffers' addresses.
unsafe extern "C" fn entry(block: *mut c_void) {
    // SAFETY: `enqueue_native` made the block, with one reference to the job for this call.
    unsafe {
        let words = block.cast::<Raw>();
        let job = Arc::from_raw(words.read_unaligned().cast::<Job>().cast_const());
        let memory: Vec<_> = (1..=job.wholes).map(|index| words.add(index).read_unaligned()).collect();
        job.run(&memory);
    }
}

fn enqueue_native(job: &Arc<Job>, wholes: &[Rc<Buffer>], args: EnqueueArgs) -> Result<()> {
    let memory: Vec<_> = wholes.iter().map(|buffer| buffer.raw()).collect();
    let shared = Arc::into_raw(job.clone());
    let mut block: Vec<Raw> = [shared.cast_mut().cast()].into_iter().chain(memory.iter().copied()).collect();
    let (size, start) = (size_of_val(block.as_slice()), block.as_mut_ptr());
    let locations: Vec<*const c_void> =
        (1..block.len()).map(|index| start.wrapping_add(index).cast_const().cast()).collect();
    let (count, memory, locations) = (memory.len() as u32, sys::list(&memory), sys::list(&locations));
    // SAFETY: the driver copies the block and patches each place. If it refuses, `entry` never runs.
    unsafe {
        enqueue!(args, clEnqueueNativeKernel(Some(entry), start.cast(), size, count, memory, locations))
            .inspect_err(|_| drop(Arc::from_raw(shared)))
    }
}

/// A job for a queue's helper thread. Addresses are numbers, so that they can cross to it.
struct MappedJob {
    job: Arc<Job>,
    memory: Vec<usize>,
    /// The event that says the buffers are mapped, and the user event that lets them be unmapped.
    /// The thread has one reference to each.
    mapped: usize,
    done: usize,
}

impl MappedJob {
    fn run(self) {
        let [mapped, done] = [self.mapped, self.done].map(with_exposed_provenance_mut::<c_void>);
        let since = Instant::now();
        while sys::driver_status(mapped) > cl::CL_COMPLETE {
            std::thread::sleep((since.elapsed() / 16).min(Duration::from_millis(5)));
        }
        let memory: Vec<Raw> = self.memory.into_iter().map(with_exposed_provenance_mut).collect();
        // SAFETY: the buffers stay mapped until `done` completes, and these references are the thread's.
        unsafe {
            if sys::driver_status(mapped) == cl::CL_COMPLETE {
                self.job.run(&memory);
            }
            let _ = call!(clSetUserEventStatus(done, cl::CL_COMPLETE));
            let _ = (call!(clReleaseEvent(done)), call!(clReleaseEvent(mapped)));
        }
    }
}

impl Queue {
    fn helper(&self) -> Result<&Sender<HostTask>> {
        if let Some(sender) = self.helper.get() {
            return Ok(sender);
        }
        let (sender, tasks) = channel::<HostTask>();
        let thread = std::thread::Builder::new().name("luacl-native".into()).stack_size(8 << 20);
        thread.spawn(move || tasks.into_iter().for_each(|task| task())).map_err(|cause| {
            Error::cl(cl::CL_OUT_OF_HOST_MEMORY, format!("cannot start a thread for native kernels: {cause}"))
        })?;
        Ok(self.helper.get_or_init(|| sender))
    }

    /// Maps the buffers, has the helper thread run the job, and unmaps them. This is the one user event
    /// that a driver sees open, and it always completes without the script's help.
    fn enqueue_mapped(&self, job: &Arc<Job>, wholes: &[Rc<Buffer>], args: EnqueueArgs) -> Result<()> {
        let (helper, session) = (self.helper()?, &self.session);
        let access = cl::CL_MAP_READ | cl::CL_MAP_WRITE;
        // SAFETY: all handles are live, each new event comes with one reference, and each mapping is
        // undone once, after `done`.
        unsafe {
            // Each step follows the one before, so that out-of-order queues keep the order too.
            let step = |earlier: Option<&Handle>, enqueue: &mut dyn FnMut(EnqueueArgs) -> Result<()>| {
                let (mut created, wait) = (null_mut(), earlier.map(Handle::raw));
                let (count, waits) =
                    wait.as_ref().map_or((args.count, args.waits), |wait| (1, std::ptr::from_ref(wait)));
                enqueue(EnqueueArgs { count, waits, event: &raw mut created, ..args })
                    .map(|()| Handle::adopt(&session.resources, Kind::Event, created))
            };
            let mut last = step(None, &mut EnqueueArgs::marker)?;
            // Even if a later step fails, releases must wait for the earlier ones.
            self.raw_queue.record(None);
            session.resources.gated.set(true);
            let done = create_handle!(session, Kind::Event, clCreateUserEvent(self.context.raw()))?;
            let mut memory = Vec::new();
            let mapped = wholes.iter().try_for_each(|buffer| {
                last = step(Some(&last), &mut |args| {
                    args.map(buffer, access, 0, buffer.size).map(|address| memory.push(address))
                })?;
                Ok(())
            });
            let gated = mapped.and_then(|()| {
                let _ = call!(clFlush(args.queue));
                // The thread starts only once the queue is sure to wait for it.
                let gate = step(Some(&done), &mut EnqueueArgs::marker)?;
                let [ready, finished] = [&last, &done].map(|event| {
                    let _ = call!(clRetainEvent(event.raw()));
                    event.raw().expose_provenance()
                });
                let memory = memory.iter().map(|address| address.expose_provenance()).collect();
                let job = MappedJob { job: job.clone(), memory, mapped: ready, done: finished };
                let _ = helper.send(Box::new(|| job.run()));
                last = gate;
                Ok(())
            });
            for (buffer, address) in wholes.iter().zip(memory) {
                last = step(Some(&last), &mut |args| {
                    enqueue!(args, clEnqueueUnmapMemObject(buffer.raw(), address))
                })?;
            }
            gated.and_then(|()| EnqueueArgs { count: 1, waits: &last.raw(), ..args }.marker())
        }
    }

    pub fn native(self: &Rc<Self>, buffers: &[Rc<Buffer>], work: Arc<Work>) -> Submitted {
        for buffer in buffers {
            self.check_use(buffer, "a Buffer", 0, buffer.size, true)?;
        }
        // Drivers get each whole buffer once: they differ on sub-buffers, and two mappings would clash.
        // PoCL fills in the addresses oldest buffer first, whatever order it was given.
        let mut wholes: Vec<_> = buffers.iter().map(|buffer| buffer.whole().0.clone()).collect();
        wholes.sort_by_key(|whole| whole.serial);
        wholes.dedup_by_key(|whole| whole.serial);
        let view = |buffer: &Rc<Buffer>| {
            (wholes.partition_point(|whole| whole.serial < buffer.serial), buffer.whole().1, buffer.size)
        };
        let views = buffers.iter().map(view).collect();
        let job = Arc::new(Job { work, views, wholes: wholes.len(), outcome: Arc::default() });
        let direct = self.device.number(cl::CL_DEVICE_EXECUTION_CAPABILITIES) & cl::CL_EXEC_NATIVE_KERNEL
            != 0
            && std::env::var_os("LUACL_NO_NATIVE_KERNELS").is_none_or(|value| value.is_empty());
        let (command, queue) =
            (Command { native: Some(job.outcome.clone()), ..Command::plain("native_kernel") }, self.clone());
        self.submit(command, &Dependencies::WITH_EVENT, move |args| {
            if direct {
                enqueue_native(&job, &wholes, args)
            } else {
                queue.enqueue_mapped(&job, &wholes, args)
            }
        })
    }
}
