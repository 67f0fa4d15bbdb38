//! Timed launches that leave no trace in their arguments' data.
//!
//! The copies that undo a launch are enqueued with it, so no error or interruption can come between them.

use std::rc::Rc;
use std::time::Instant;

use super::{Direction, Range};
use crate::driver::memory::{Buffer, Grain, HostSlice, Image};
use crate::driver::program::{Arg, Kernel, Object};
use crate::driver::queue::{Dependencies, Event, Queue, Waiter};
use crate::error::{Error, Result};

/// NVIDIA reports a few bytes of local memory for kernels that have none, and no group's array is so small.
const TRIVIAL_LOCAL: usize = 16;

/// Memory that the kernel may write, and room for a copy.
enum Backup {
    Buffer(Rc<Buffer>, Rc<Buffer>),
    Image(Rc<Image>, Rc<Buffer>),
    Svm(HostSlice, HostSlice),
}

impl Backup {
    /// Reads the memory into the copy, or writes it from there.
    fn copy(&self, queue: &Rc<Queue>, direction: Direction) -> Result<()> {
        let deps = &Dependencies::default();
        match self {
            Backup::Buffer(memory, copy) => {
                let (from, to) = direction.pick((memory, copy), (copy, memory));
                queue.copy((from, 0), (to, 0), memory.size, deps)
            }
            Backup::Image(image, copy) => {
                queue.copy_pixels(direction, (image, [0; 3]), (copy, 0), image.desc.size, deps)
            }
            Backup::Svm(memory, copy) => {
                let (from, to) = direction.pick((memory, copy), (copy, memory));
                queue.copy_svm(from, to, deps)
            }
        }
        .map(drop)
    }
}

pub struct TimedLaunch {
    pub kernel: Rc<Kernel>,
    pub range: Range,
    /// The queue that the launch would have gone to.
    pub queue: Rc<Queue>,
    timed: Rc<Queue>,
    backups: Vec<Backup>,
}

impl TimedLaunch {
    /// Copies all that `kernel` may write with the arguments that it has now. `queue` must be idle.
    pub fn new(kernel: &Rc<Kernel>, range: Range, queue: &Rc<Queue>) -> Result<TimedLaunch> {
        let context = &queue.context;
        context.check_owns(&kernel.program.context, "the kernel")?;
        kernel.check_args(kernel.limits_on(&queue.device)?, &queue.device)?;
        if range.size.contains(&0) {
            return fail!(cl::CL_INVALID_GLOBAL_WORK_SIZE, "the range is empty, so there is nothing to time");
        }
        let room = |size| Buffer::new(context, size, cl::CL_MEM_READ_WRITE, None, None);
        let shared = |slice: &HostSlice| {
            HostSlice::shared(context, slice.size(), Grain::Coarse, None)
                .map(|copy| Backup::Svm(slice.clone(), copy))
        };
        let mut backups = kernel.indirect_svm.borrow().iter().map(shared).collect::<Result<Vec<_>>>()?;
        for (index, arg) in kernel.args().iter().enumerate() {
            let refuse = |why| fail!("{} {why}, and so cannot be restored", kernel.describe(index));
            let writes = kernel.signature.params[index].may_write();
            match arg {
                Arg::Unset => return refuse("was set through the raw handle"),
                Arg::Buffer(buffer) if writes => {
                    backups.push(Backup::Buffer(buffer.clone(), room(buffer.size)?))
                }
                Arg::Object(object) => match &**object {
                    Object::Pipe(_) => return refuse("is a Pipe"),
                    Object::Image(image) if writes => {
                        backups.push(Backup::Image(image.clone(), room(image.memory.size)?))
                    }
                    Object::Svm(slice) if writes => backups.push(shared(slice)?),
                    _ => {}
                },
                _ => {}
            }
        }
        let timed = Queue::new(&queue.session, context, &queue.device, true, true)?;
        let launch = TimedLaunch { kernel: kernel.clone(), range, queue: queue.clone(), timed, backups };
        launch.copy_all(Direction::Read)?;
        Ok(launch)
    }

    /// The most work-items in a group, and the group that the kernel requires.
    pub fn group_limits(&self) -> Result<(usize, Option<[usize; 3]>)> {
        self.kernel.limits_on(&self.queue.device).map(|limits| (limits.max_group, limits.required_group))
    }

    /// Whether the kernel has local memory, whose size may suit only some groups.
    pub fn uses_local_memory(&self) -> Result<bool> {
        let device = &self.queue.device;
        let own = device.local_memory - self.kernel.limits_on(device)?.free_local;
        Ok(own > TRIVIAL_LOCAL || self.kernel.args.borrow().iter().any(|arg| matches!(arg, Arg::Local(_))))
    }

    pub fn check_group(&self, group: [usize; 3]) -> Result<()> {
        let device = &self.queue.device;
        Range { group: Some(group), ..self.range }.fit_group(self.kernel.limits_on(device)?, device, false)
    }

    /// Gives an event that ends after the copies. The script's queue follows it, even if nobody waits.
    fn copy_all(&self, direction: Direction) -> Result<Vec<Rc<Event>>> {
        let copied =
            self.backups.iter().map(|backup| backup.copy(&self.timed, direction)).fold(Ok(()), Result::and);
        let after = self.timed.marker(&Dependencies::WITH_EVENT)?.into_iter().collect();
        let deps = Dependencies { after, ..Dependencies::default() };
        self.queue.barrier(&deps)?;
        copied.map(|()| deps.after)
    }

    /// The seconds of one launch with `group`, or with that of an untuned launch.
    pub fn time(&self, group: Option<[usize; 3]>, waiter: &mut Waiter) -> Result<f64> {
        waiter.for_queue(&self.queue)?;
        let (limits, start) = (self.kernel.limits_on(&self.queue.device)?, Instant::now());
        let (range, deps) = (Range { group, ..self.range }, Dependencies::WITH_EVENT);
        let tuned = limits.tuned.replace(Some(Vec::new()));
        let launched = self.timed.launch(&self.kernel, &range, &deps);
        limits.tuned.replace(tuned);
        let launch = launched?.ok_or_else(|| Error::cl(cl::CL_INVALID_EVENT, "the driver made no event"))?;
        let restored = self.copy_all(Direction::Write)?;
        waiter.for_event(&launch)?;
        let on_host = start.elapsed().as_secs_f64();
        launch.report()?;
        waiter.for_events(&restored)?;
        restored.iter().try_for_each(|event| event.report())?;
        let [start, end] = [cl::CL_PROFILING_COMMAND_START, cl::CL_PROFILING_COMMAND_END]
            .map(|id| launch.timestamp(id).unwrap_or(0));
        // The host's clock stands in for a driver whose times make no sense.
        Ok(if start > 0 && end > start { on_host.min((end - start) as f64 / 1e9) } else { on_host })
    }
}
