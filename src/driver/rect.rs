//! Boxes of bytes or pixels, and the commands that move such a box of a buffer.

use std::rc::Rc;

use super::queue::{Command, Slot};
use super::{Buffer, Order, Queue, Span, Submitted, Transfer, Way};
use crate::error::{Error, Result};

/// Sizes or places along x, y and z.
pub type Triple = [usize; 3];

pub(super) fn show([x, y, z]: Triple) -> String {
    format!("{{{x}, {y}, {z}}}")
}

/// Where a box lies in linear memory, in bytes. A pitch that is not given is the least that holds the box.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub origin: Triple,
    pub row_pitch: Option<usize>,
    pub slice_pitch: Option<usize>,
}

/// A checked `Placement` of one box.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    origin: Triple,
    pub row: usize,
    pub slice: usize,
    /// The first byte, and the count from there to the last.
    pub offset: usize,
    pub size: usize,
}

impl Placement {
    pub(super) fn fit(&self, region: Triple) -> Result<Extent> {
        let too_large = || {
            Error::invalid(format!("region {} at origin {} is too large", show(region), show(self.origin)))
        };
        let [width, height, depth] = region;
        let row = self.row_pitch.unwrap_or(width);
        let rows = row.checked_mul(height).ok_or_else(too_large)?;
        let slice = self.slice_pitch.unwrap_or(rows);
        if row < width {
            return Err(Error::invalid(format!("a row pitch of {row} is less than a row's {width} bytes")));
        } else if slice < rows || !slice.is_multiple_of(row.max(1)) {
            return Err(Error::invalid(format!(
                "a slice pitch of {slice} must be a multiple of the row pitch, {row}, and hold {height} rows"
            )));
        }
        let place =
            |[x, y, z]: Triple| z.checked_mul(slice)?.checked_add(y.checked_mul(row)?)?.checked_add(x);
        let offset = place(self.origin).ok_or_else(too_large)?;
        let size = if region.contains(&0) { Some(0) } else { place([width, height - 1, depth - 1]) };
        Ok(Extent { origin: self.origin, row, slice, offset, size: size.ok_or_else(too_large)? })
    }
}

impl Extent {
    /// The same box, in memory that starts `base` bytes earlier.
    fn after(self, base: usize) -> Extent {
        if base == 0 {
            return self;
        }
        let offset = self.offset + base;
        Extent {
            origin: [offset % self.row, offset % self.slice / self.row, offset / self.slice],
            offset,
            ..self
        }
    }

    /// Whether `size` bytes also hold the padding of the box's last row and slice, as NVIDIA demands.
    fn is_padded_in(&self, [_, height, depth]: Triple, size: usize) -> bool {
        let [_, y, z] = self.origin;
        let end = |start: usize, count, pitch| start.saturating_add(count).saturating_mul(pitch);
        end(y, height, self.row).max(end(z, depth, self.slice)) <= size
    }

    /// The part `region` that starts `y` rows and `z` slices in, with no more padding than it spans.
    fn part(&self, [y, z]: [usize; 2], [width, height, depth]: Triple) -> Extent {
        let offset = self.offset + y * self.row + z * self.slice;
        let row = if height * depth == 1 { width } else { self.row };
        Extent {
            origin: [offset, 0, 0],
            row,
            slice: if depth > 1 { self.slice } else { row * height },
            offset,
            ..*self
        }
    }

    /// Whether the box `region` shares a byte here with the same box `shift` bytes on.
    fn overlaps(&self, [width, height, depth]: Triple, shift: usize) -> bool {
        let near = |shift: usize, pitch: usize, count: usize| {
            let steps = [shift / pitch, shift / pitch + 1];
            steps.into_iter().filter(move |step| *step < count).map(move |step| shift.abs_diff(step * pitch))
        };
        near(shift, self.slice, depth).flat_map(|rest| near(rest, self.row, height)).any(|rest| rest < width)
    }
}

/// Enqueues the move of a box. Unless it is `padded`, its last slice and that one's last row go apart.
fn move_box(
    at: Slot,
    padded: bool,
    (region, first, second): (Triple, Extent, Extent),
    enqueue: impl Fn(Slot, Triple, Extent, Extent) -> Result<()>,
) -> Result<()> {
    if padded {
        return enqueue(at, region, first, second);
    }
    let [width, height, depth] = region;
    let (y, z) = (height - 1, depth - 1);
    for (corner, part) in [([0, 0], [width, height, z]), ([0, z], [width, y, 1]), ([y, z], [width, 1, 1])] {
        if !part.contains(&0) {
            enqueue(
                Slot { event: std::ptr::null_mut(), ..at },
                part,
                first.part(corner, part),
                second.part(corner, part),
            )?;
        }
    }
    if at.event.is_null() { Ok(()) } else { Slot { count: 0, waits: std::ptr::null(), ..at }.marker() }
}

impl Queue {
    pub fn plan_rect(
        &self,
        way: Way,
        (buffer, inside): (&Rc<Buffer>, &Placement),
        (host, outside): (&Span, &Placement),
        region: Triple,
    ) -> Result<Transfer> {
        let (buffer, inside, outside) = (buffer.clone(), inside.fit(region)?, outside.fit(region)?);
        self.check_use(&buffer, "the buffer", inside.offset, inside.size, way == Way::Write)?;
        let (name, host) =
            (way.pick("read_buffer_rect", "write_buffer_rect"), host.part(outside.offset, outside.size)?);
        let (padded, outside) = (inside.is_padded_in(region, buffer.size), Extent { offset: 0, ..outside });
        Transfer::new(name, way, host, move |at, address, block| {
            move_box(at, padded, (region, inside, outside), |at, region, inside, outside| {
                let (memory, start, address) =
                    (buffer.raw(), [0; 3], address.wrapping_byte_add(outside.offset));
                let (origin, start, region) = (inside.origin.as_ptr(), start.as_ptr(), region.as_ptr());
                let (row, slice, host_row, host_slice) =
                    (inside.row, inside.slice, outside.row, outside.slice);
                // SAFETY: both boxes were checked, and the command holds the host memory until it ends.
                unsafe {
                    match way {
                        Way::Read => enqueue!(
                            at,
                            clEnqueueReadBufferRect(
                                memory, block, origin, start, region, row, slice, host_row, host_slice,
                                address
                            )
                        ),
                        Way::Write => enqueue!(
                            at,
                            clEnqueueWriteBufferRect(
                                memory, block, origin, start, region, row, slice, host_row, host_slice,
                                address
                            )
                        ),
                    }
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
        order: &Order,
    ) -> Submitted {
        const NAME: &str = "copy_buffer_rect";
        let (source, target) = (source.fit(region)?, target.fit(region)?);
        self.check_use(from, "the source buffer", source.offset, source.size, false)?;
        self.check_use(to, "the target buffer", target.offset, target.size, true)?;
        if source.size == 0 {
            return self.nothing(NAME, order);
        }
        let ((from_whole, from_base), (to_whole, to_base)) = (from.whole(), to.whole());
        if Rc::ptr_eq(from_whole, to_whole) {
            if (source.row, source.slice) != (target.row, target.slice) {
                return Err(Error::invalid("a copy within one buffer needs the same pitches on both sides"));
            } else if source.overlaps(region, (from_base + source.offset).abs_diff(to_base + target.offset)) {
                let (from, to) = (show(source.origin), show(target.origin));
                let message = format!("the regions {} at origins {from} and {to} overlap", show(region));
                return Err(Error::cl(opencl_sys::CL_MEM_COPY_OVERLAP, message));
            }
        }
        let ((from, from_base), (to, to_base)) = (from.for_copy(&self.device), to.for_copy(&self.device));
        let (source, target) = (source.after(from_base), target.after(to_base));
        let padded = source.is_padded_in(region, from.size) && target.is_padded_in(region, to.size);
        self.submit(Command::moving(NAME, region.iter().product()), order, move |at| {
            // SAFETY: both boxes were checked.
            move_box(at, padded, (region, source, target), |at, region, source, target| unsafe {
                enqueue!(
                    at,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_agrees_with_marking_each_byte() {
        for region in [[1, 1, 1], [2, 2, 2], [3, 1, 2], [5, 2, 1], [2, 3, 3], [4, 3, 2]] {
            let extent =
                Placement { origin: [0; 3], row_pitch: Some(5), slice_pitch: Some(15) }.fit(region).unwrap();
            let inside = |at: usize| at % 5 < region[0] && at % 15 / 5 < region[1] && at / 15 < region[2];
            for shift in 0..60 {
                let expected = (0..45).any(|at| inside(at) && inside(at + shift));
                assert_eq!(extent.overlaps(region, shift), expected, "{region:?} {shift}");
            }
        }
    }
}
