//! Reads, writes and copies of a box of a buffer's bytes.

use std::rc::Rc;

use super::{Direction, Transfer};
use crate::driver::memory::{Buffer, Extent, HostSlice, Placement, Triple, show};
use crate::driver::queue::{Command, Dependencies, EnqueueArgs, Queue, Submitted};
use crate::error::Result;

/// Enqueues the move of a box. Unless it is `padded`, its last slice and that one's last row go apart.
fn move_box(
    args: EnqueueArgs,
    padded: bool,
    (region, first, second): (Triple, Extent, Extent),
    enqueue: impl Fn(EnqueueArgs, Triple, Extent, Extent) -> Result<()>,
) -> Result<()> {
    if padded {
        return enqueue(args, region, first, second);
    }
    let [width, height, depth] = region;
    let (y, z) = (height - 1, depth - 1);
    for (corner, part) in [([0, 0], [width, height, z]), ([0, z], [width, y, 1]), ([y, z], [width, 1, 1])] {
        if !part.contains(&0) {
            let args = EnqueueArgs { event: std::ptr::null_mut(), ..args };
            enqueue(args, part, first.part(corner, part), second.part(corner, part))?;
        }
    }
    if args.event.is_null() {
        Ok(())
    } else {
        EnqueueArgs { count: 0, waits: std::ptr::null(), ..args }.marker()
    }
}

impl Queue {
    pub fn plan_rect(
        &self,
        direction: Direction,
        (buffer, inside): (&Rc<Buffer>, &Placement),
        (host, outside): (&HostSlice, &Placement),
        region: Triple,
    ) -> Result<Transfer> {
        let (buffer, inside, outside) = (buffer.clone(), inside.fit(region)?, outside.fit(region)?);
        self.check_use(&buffer, "the buffer", inside.offset, inside.size, direction == Direction::Write)?;
        let name = direction.pick("read_buffer_rect", "write_buffer_rect");
        let host = host.part(outside.offset, outside.size)?;
        let (padded, outside) = (inside.is_padded_in(region, buffer.size), Extent { offset: 0, ..outside });
        Transfer::new(name, direction, host, move |args, address, blocking| {
            move_box(args, padded, (region, inside, outside), |args, region, inside, outside| {
                let (memory, start, address) =
                    (buffer.raw(), [0; 3], address.wrapping_byte_add(outside.offset));
                let (origin, start, region) = (inside.origin.as_ptr(), start.as_ptr(), region.as_ptr());
                let (row, slice, host_row, host_slice) =
                    (inside.row, inside.slice, outside.row, outside.slice);
                // SAFETY: both boxes were checked, and the command holds the host memory until it ends.
                unsafe {
                    enqueue_transfer!(
                        direction,
                        args,
                        clEnqueueReadBufferRect
                            | clEnqueueWriteBufferRect(
                                memory, blocking, origin, start, region, row, slice, host_row, host_slice,
                                address
                            )
                    )
                }
            })
        })
        .map(|transfer| transfer.moving(region.iter().product()))
    }

    pub fn copy_rect(
        self: &Rc<Self>,
        (from, source): (&Rc<Buffer>, &Placement),
        (to, target): (&Rc<Buffer>, &Placement),
        region: Triple,
        deps: &Dependencies,
    ) -> Submitted {
        const NAME: &str = "copy_buffer_rect";
        let (source, target) = (source.fit(region)?, target.fit(region)?);
        self.check_use(from, "the source buffer", source.offset, source.size, false)?;
        self.check_use(to, "the target buffer", target.offset, target.size, true)?;
        if source.size == 0 {
            return self.nothing(NAME, deps);
        }
        let ((from_whole, from_base), (to_whole, to_base)) = (from.whole(), to.whole());
        if Rc::ptr_eq(from_whole, to_whole) {
            if (source.row, source.slice) != (target.row, target.slice) {
                return fail!("a copy within one buffer needs the same pitches on both sides");
            } else if source.overlaps(region, (from_base + source.offset).abs_diff(to_base + target.offset)) {
                let (from, to) = (show(source.origin), show(target.origin));
                return fail!(
                    cl::CL_MEM_COPY_OVERLAP,
                    "the regions {} at origins {from} and {to} overlap",
                    show(region)
                );
            }
        }
        let ((from, from_base), (to, to_base)) = (from.for_copy(&self.device), to.for_copy(&self.device));
        let (source, target) = (source.after(from_base), target.after(to_base));
        let padded = source.is_padded_in(region, from.size) && target.is_padded_in(region, to.size);
        self.submit(Command::moving(NAME, region.iter().product()), deps, move |args| {
            // SAFETY: both boxes were checked.
            move_box(args, padded, (region, source, target), |args, region, source, target| unsafe {
                enqueue!(
                    args,
                    clEnqueueCopyBufferRect(
                        from.raw(),
                        to.raw(),
                        source.origin.as_ptr(),
                        target.origin.as_ptr(),
                        region.as_ptr(),
                        source.row,
                        source.slice,
                        target.row,
                        target.slice
                    )
                )
            })
        })
    }
}
