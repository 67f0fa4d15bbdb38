//! Sends commands so that the driver times them, while any `Recording` runs.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Instant;

use opencl_sys as cl;

use super::handle::Handle;
use super::line::Line;
use super::queue::{Command, Slot};
use super::recording::{Build, Note, Recording};
use super::{Arg, Event, Kernel, Object, Program, Queue, Session, Waiter, event};
use crate::error::{Error, Result};

#[derive(Default)]
pub struct Tracer {
    on: Cell<bool>,
    recordings: RefCell<Vec<Rc<Recording>>>,
    /// The script's line that is giving a command now.
    site: RefCell<Option<Rc<str>>>,
    /// Whether a build is running, whose own commands count as part of it.
    building: Cell<bool>,
    /// The lines that have a twin.
    twinned: RefCell<Vec<Weak<Line>>>,
    tracks: Cell<u64>,
}

impl Tracer {
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.on.get()
    }

    pub fn start(&self) -> Rc<Recording> {
        let recording = Rc::new(Recording::default());
        self.recordings.borrow_mut().push(recording.clone());
        self.on.set(true);
        recording
    }

    /// Ends `recording`, unless it has ended. Never waits.
    pub fn stop(&self, recording: &Rc<Recording>) {
        self.recordings.borrow_mut().retain(|other| !Rc::ptr_eq(other, recording));
        if self.recordings.borrow().is_empty() {
            self.on.set(false);
            self.twinned.take().iter().filter_map(Weak::upgrade).for_each(|line| line.drop_twin());
        }
    }

    /// Runs `submit`, whose commands come from the script's line `site`.
    pub fn at<T>(&self, site: &str, submit: impl FnOnce() -> T) -> T {
        let outer = self.site.replace(Some(site.into()));
        let outcome = submit();
        self.site.replace(outer);
        outcome
    }

    /// Runs `build`, and records how long it took.
    pub fn build(&self, site: &str, build: impl FnOnce() -> Result<Rc<Program>>) -> Result<Rc<Program>> {
        let (outer, start) = (self.building.replace(true), Instant::now());
        let built = build();
        self.building.set(outer);
        let build = Build::new(built.as_deref().ok(), site, start);
        self.each(|recording| recording.add_build(build.clone()));
        built
    }

    pub(super) fn each(&self, visit: impl Fn(&Recording)) {
        self.recordings.borrow().iter().for_each(|recording| visit(recording));
    }

    /// What a report says of `command`, unless it only keeps order.
    pub(super) fn note(&self, command: &Command) -> Option<Note> {
        let bytes = command.bytes.filter(|_| !self.building.get())?;
        let label = command.kernel.and_then(|kernel| kernel.label.get());
        let name = command.kernel.map_or(command.name, |kernel| label.unwrap_or(&kernel.signature.name));
        Some(Note {
            name: name.into(),
            command: command.name,
            generated: label.is_some(),
            site: self.site.borrow().clone(),
            program: command.kernel.map(|kernel| kernel.program.raw().addr()),
            bytes: command.kernel.map_or(bytes, Kernel::argument_bytes),
        })
    }
}

impl Kernel {
    /// The size of the memory that the arguments name, each object counted once.
    fn argument_bytes(&self) -> usize {
        let memory = |arg: &Arg| match arg {
            Arg::Buffer(buffer) => Some((buffer.raw().addr(), buffer.used.get())),
            Arg::Object(object) => match &**object {
                Object::Image(image) => Some((image.raw().addr(), image.memory.size)),
                Object::Svm(span) => Some((span.place().addr(), span.size())),
                _ => None,
            },
            _ => None,
        };
        let mut objects: Vec<_> = self.args.borrow().iter().filter_map(memory).collect();
        objects.sort_unstable();
        objects.dedup();
        objects.iter().map(|(_, size)| size).sum()
    }
}

impl Queue {
    /// The number that tells this queue from all others that the session has recorded.
    pub(super) fn track(&self) -> u64 {
        if self.line.track.get() == 0 {
            let tracks = &self.context.session.tracer.tracks;
            tracks.update(|count| count + 1);
            self.line.track.set(tracks.get());
        }
        self.line.track.get()
    }

    /// As `send`, to a driver's queue that keeps times.
    #[cold]
    #[inline(never)]
    pub(super) fn send_timed(
        &self,
        note: Option<&Note>,
        after: &[Rc<Event>],
        event: bool,
        enqueue: &dyn Fn(Slot) -> Result<()>,
    ) -> Result<Option<Rc<Handle>>> {
        let Some(note) = note else { return self.send(after, event, enqueue) };
        let tracer = &self.context.session.tracer;
        if !self.profiling {
            if !self.line.has_twin() {
                let order = if self.in_order { 0 } else { cl::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE };
                let properties = order | cl::CL_QUEUE_PROFILING_ENABLE;
                self.line.set_twin(self.context.new_queue_handle(&self.device, properties)?);
                let mut twinned = tracer.twinned.borrow_mut();
                twinned.retain(|line| line.strong_count() > 0);
                twinned.push(Rc::downgrade(&self.line));
            }
            self.line.enter_twin()?;
        }
        let before = Instant::now();
        let sent = self.send(after, true, enqueue);
        // Other code may use the raw handle at any time, and must find this command before its own.
        if self.line.shared.get() {
            self.line.leave_twin();
        }
        if let Ok(Some(handle)) = &sent {
            tracer.each(|recording| recording.add(self, note, Some((handle, before))));
        }
        sent
    }
}

impl Session {
    /// Each queue that holds commands back, with the place of its last.
    pub fn held_now(&self) -> Vec<(Rc<Queue>, u64)> {
        self.stalled.borrow().iter().map(|queue| (queue.clone(), queue.last_place())).collect()
    }

    /// Whether some of `held` are still held back, and the drivers have work that may let them go.
    pub fn may_release(&self, held: &[(Rc<Queue>, u64)]) -> bool {
        !self.is_idle() && held.iter().any(|(queue, last)| queue.holds_up_to(*last))
    }

    /// As `drain`, but a device's fault is an error, since no later wait would see it.
    pub fn finish_sent(&self, waiter: &mut Waiter) -> Result<()> {
        let lines = self.busy.borrow().clone();
        for line in lines {
            if let Some(end) = line.end()?
                && let Some(code @ ..0) = waiter.for_handle(&line, &end)?
            {
                return Err(Error::cl(code, event::DEVICE_FAULT));
            }
        }
        self.progress();
        Ok(())
    }
}
