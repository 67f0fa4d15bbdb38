//! Buffers and images mapped into host memory.

use std::cell::Cell;
use std::ptr::null_mut;
use std::rc::Rc;

use super::image::ImageOrigin;
use crate::driver::memory::{Buffer, HostSlice, Mapping, Owner, Placement, Triple};
use crate::driver::queue::{Command, Dependencies, EnqueueArgs, Event, Queue, Submitted};
use crate::driver::sys::{self, Raw};
use crate::error::Result;

/// An unmap on its way to the driver. If a failure keeps it from there it goes by itself, since a
/// driver never frees a buffer that stays mapped, nor sees what the host wrote to it.
pub struct Unmap {
    queue: Rc<Queue>,
    target: Target,
    /// The transfers that still use the mapped memory.
    users: Vec<Rc<Event>>,
    sent: Cell<bool>,
}

/// What is mapped, and at which address.
#[derive(Clone)]
pub enum Target {
    Buffer(Rc<Buffer>, Raw),
    Svm(HostSlice, Raw),
}

impl Unmap {
    pub fn submit(
        queue: &Rc<Queue>,
        target: Target,
        users: Vec<Rc<Event>>,
        deps: &Dependencies,
    ) -> Submitted {
        let command = match &target {
            Target::Buffer(..) => Command::plain("unmap_mem_object"),
            // As a user of the memory, it holds up the next map.
            Target::Svm(slice, _) => Command { memory: Some(slice.clone()), ..Command::plain("svm_unmap") },
        };
        let deps = deps.after_all(&users);
        let unmap = Unmap { queue: queue.clone(), target, users, sent: Cell::new(false) };
        queue.submit(command, &deps, move |args| {
            let unmap = &unmap;
            unmap.sent.set(true);
            // SAFETY: this is the target's mapping, and no Host reaches it any more.
            unsafe {
                match &unmap.target {
                    Target::Buffer(buffer, address) => {
                        enqueue!(args, clEnqueueUnmapMemObject(buffer.raw(), *address))
                    }
                    Target::Svm(_, address) => enqueue!(args, clEnqueueSVMUnmap(*address)),
                }
            }
        })
    }
}

impl Drop for Unmap {
    fn drop(&mut self) {
        if !self.sent.get() && !sys::forked() {
            let users = std::mem::take(&mut self.users);
            let _ = Unmap::submit(&self.queue, self.target.clone(), users, &Dependencies::default());
        }
    }
}

/// Mapped memory, which is ready when the event ends.
pub type Mapped = Result<(HostSlice, Option<Rc<Event>>)>;

impl Queue {
    /// Starts to map part of `buffer` with the `CL_MAP_…` flags `access`. The caller first waits for the
    /// queue, since a deferred command could give no address.
    pub fn map(self: &Rc<Self>, buffer: &Rc<Buffer>, access: u64, offset: usize, size: usize) -> Mapped {
        self.check_use(buffer, "the buffer", offset, size, access != cl::CL_MAP_READ)?;
        if size == 0 {
            return fail!("cannot map 0 bytes");
        }
        self.open_mapping("map_buffer", (buffer, offset, size), access, |args| {
            // SAFETY: the range was checked.
            let address = unsafe { args.map(buffer, access, offset, size) }?;
            Ok((address, size, None))
        })
    }

    /// As `map`. The whole image counts as mapped, whatever the region.
    pub fn map_image(self: &Rc<Self>, (image, origin): ImageOrigin, access: u64, region: Triple) -> Mapped {
        self.check_pixels((image, origin), region, "the image", access != cl::CL_MAP_READ)?;
        if region.contains(&0) {
            return fail!("cannot map 0 pixels");
        }
        let tight = image.desc.lay_out(region, &Placement::default())?;
        self.open_mapping("map_image", (&image.memory, 0, image.memory.size), access, |args| {
            let (mut row, mut slice) = (0, 0);
            // SAFETY: the region was checked.
            let address = unsafe {
                create!(clEnqueueMapImage(
                    args.queue,
                    image.raw(),
                    0,
                    access,
                    origin.as_ptr(),
                    region.as_ptr(),
                    &raw mut row,
                    &raw mut slice,
                    args.count,
                    args.waits,
                    args.event
                ))
            }?;
            if image.desc.kind == cl::CL_MEM_OBJECT_IMAGE1D_ARRAY && slice > 0 {
                row = std::mem::take(&mut slice);
            }
            let row = row.max(tight.row);
            let slice = slice.max(row * region[1]);
            Ok((address, (region[2] - 1) * slice + (region[1] - 1) * row + tight.row, Some([row, slice])))
        })
    }

    /// Maps `size` bytes of `buffer`. `enqueue` gives the address, the bytes there, and any pitches.
    fn open_mapping(
        self: &Rc<Self>,
        name: &'static str,
        (buffer, offset, size): (&Rc<Buffer>, usize, usize),
        access: u64,
        enqueue: impl Fn(EnqueueArgs) -> Result<(Raw, usize, Option<[usize; 2]>)>,
    ) -> Mapped {
        let created = Cell::new((null_mut(), 0, None));
        let deps = Dependencies::WITH_EVENT;
        let event = self
            .send_now(Command::plain(name), &deps, |args| enqueue(args).map(|mapped| created.set(mapped)))?;
        let ((address, length, pitches), region) =
            (created.get(), buffer.note_mapped(offset, size, access != cl::CL_MAP_READ));
        let (queue, target) = (self.clone(), Target::Buffer(buffer.clone(), address));
        let unmap =
            Box::new(move || _ = Unmap::submit(&queue, target.clone(), Vec::new(), &Dependencies::default()));
        let mapping =
            Mapping { unmap, buffer: buffer.clone(), address, region, pitches, open: Cell::new(true) };
        // SAFETY: the driver mapped `length` bytes, which stay until the slice is closed or dropped.
        let slice = unsafe { HostSlice::new(address.cast(), length, Owner::Mapped(mapping)) };
        if let Some(event) = &event {
            self.session.in_flight.add(event.clone(), Some(slice.clone()));
        }
        Ok((slice, event))
    }

    /// The unfinished transfers that use any of the memory that `slice` views.
    pub fn users_of(&self, slice: &HostSlice) -> Vec<Rc<Event>> {
        let uses_it = |used: &Option<HostSlice>| {
            used.as_ref().is_some_and(|used| Rc::ptr_eq(&used.allocation, &slice.allocation))
        };
        self.session.in_flight.events(uses_it)
    }

    /// Closes a mapping, for every view of it, after the transfers that still use its memory.
    pub fn unmap(self: &Rc<Self>, slice: &HostSlice, deps: &Dependencies) -> Submitted {
        if slice.svm().is_some() {
            return self.unmap_svm(slice, deps);
        }
        slice.address()?;
        let Owner::Mapped(mapping) = &slice.allocation.owner else {
            return fail!("the Host is not a mapping made by queue:map");
        };
        self.context.check_owns(&mapping.buffer.context, "the mapped buffer")?;
        slice.close();
        mapping.close();
        Unmap::submit(
            self,
            Target::Buffer(mapping.buffer.clone(), mapping.address),
            self.users_of(slice),
            deps,
        )
    }
}
