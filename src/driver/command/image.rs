//! Reads, writes, copies and fills of images.

use std::rc::Rc;

use super::{Direction, Transfer};
use crate::driver::device::Quirk;
use crate::driver::memory::{Buffer, HostSlice, Image, ImageDesc, Pixels, Placement, Triple, show};
use crate::driver::queue::{Command, Dependencies, Queue, Submitted};
use crate::error::Result;

/// An image, and the origin of a region in it.
pub type ImageOrigin<'a> = (&'a Rc<Image>, Triple);

/// Whether a copy could read what it writes. Two images on one buffer are compared by their bounds alone.
fn overlap((from, source): ImageOrigin, (to, target): ImageOrigin, region: Triple) -> Result<bool> {
    if from.raw() == to.raw() {
        return Ok((0..3).all(|axis| source[axis].abs_diff(target[axis]) < region[axis]));
    } else if from.memory.whole().0.raw() != to.memory.whole().0.raw() {
        return Ok(false);
    }
    let (read, written) = (from.bounds(source, region)?, to.bounds(target, region)?);
    Ok(read[0] <= written[1] && written[0] <= read[1])
}

impl Queue {
    pub(super) fn check_pixels(
        &self,
        (image, origin): ImageOrigin,
        region: Triple,
        what: &str,
        writes: bool,
    ) -> Result<()> {
        self.check_use(&image.memory, what, 0, image.memory.size, writes)?;
        if self.device.number(cl::CL_DEVICE_IMAGE_SUPPORT) == 0 {
            return Err(self.device.lacks("images"));
        }
        image.check_region(origin, region, what)
    }

    pub fn plan_pixels(
        &self,
        direction: Direction,
        (image, origin): ImageOrigin,
        (host, pitches): (&HostSlice, &Placement),
        region: Triple,
    ) -> Result<Transfer> {
        self.check_pixels((image, origin), region, "the image", direction == Direction::Write)?;
        let extent = image.desc.lay_out(region, pitches)?;
        let bytes = image.desc.packed_size(region)?;
        let (image, (row, slice)) = (image.clone(), image.desc.pitches(&extent));
        let name = direction.pick("read_image", "write_image");
        Transfer::new(name, direction, host.first(extent.size)?, move |args, address, blocking| {
            let (memory, origin, region) = (image.raw(), origin.as_ptr(), region.as_ptr());
            // SAFETY: the region was checked on both sides, and the command holds the host memory.
            unsafe {
                enqueue_transfer!(
                    direction,
                    args,
                    clEnqueueReadImage
                        | clEnqueueWriteImage(memory, blocking, origin, region, row, slice, address)
                )
            }
        })
        .map(|transfer| transfer.moving(bytes))
    }

    /// Whether a copy between `image` and another kind of memory needs `copy_through_host`. NVIDIA's
    /// reaches only the first layer of a 1D array.
    fn copies_badly(&self, image: &Image) -> bool {
        image.desc.kind == cl::CL_MEM_OBJECT_IMAGE1D_ARRAY && self.device.has_quirk(Quirk::CopiesOneLayer)
    }

    /// The buffer and offset to use in place of a region of an `image1d_buffer`, which PoCL 3.1 cannot
    /// copy or fill.
    fn backing_buffer<'a>(&self, (image, origin): ImageOrigin<'a>) -> Option<(&'a Rc<Buffer>, usize)> {
        let needed = image.desc.kind == cl::CL_MEM_OBJECT_IMAGE1D_BUFFER
            && self.device.has_quirk(Quirk::CrashesOnBufferImages);
        Some((image.buffer.as_ref().filter(|_| needed)?, image.bytes_of(origin[0])))
    }

    /// Copies `size` bytes as a read and then a write, which `plan` gives.
    fn copy_through_host(
        self: &Rc<Self>,
        size: usize,
        deps: &Dependencies,
        plan: impl Fn(Direction, &HostSlice) -> Result<Transfer>,
    ) -> Submitted {
        let host = HostSlice::zeroed(&self.context.resources, size)?;
        let (read, write) = (plan(Direction::Read, &host)?, plan(Direction::Write, &host)?);
        let read = self.transfer(read, false, &deps.first())?;
        self.transfer(write, false, &deps.then(read))
    }

    pub fn copy_image(
        self: &Rc<Self>,
        from: ImageOrigin,
        to: ImageOrigin,
        region: Triple,
        deps: &Dependencies,
    ) -> Submitted {
        self.check_pixels(from, region, "the source image", false)?;
        self.check_pixels(to, region, "the target image", true)?;
        let ((from, source), (to, target)) = ((from.0.clone(), from.1), (to.0.clone(), to.1));
        if from.desc.format != to.desc.format {
            return fail!(
                cl::CL_IMAGE_FORMAT_MISMATCH,
                "the formats differ: {} and {}",
                from.desc.format,
                to.desc.format
            );
        } else if region.contains(&0) {
            return self.nothing("copy_image", deps);
        } else if overlap((&from, source), (&to, target), region)? {
            return fail!(
                cl::CL_MEM_COPY_OVERLAP,
                "the regions {} at origins {} and {} overlap",
                show(region),
                show(source),
                show(target)
            );
        } else if let Some(bytes) = self.backing_buffer((&from, source)) {
            return self.copy_pixels(Direction::Write, (&to, target), bytes, region, deps);
        } else if let Some(bytes) = self.backing_buffer((&to, target)) {
            return self.copy_pixels(Direction::Read, (&from, source), bytes, region, deps);
        } else if self.copies_badly(&from) != self.copies_badly(&to) {
            let tight = Placement::default();
            return self.copy_through_host(from.desc.packed_size(region)?, deps, |direction, host| {
                self.plan_pixels(
                    direction,
                    direction.pick((&from, source), (&to, target)),
                    (host, &tight),
                    region,
                )
            });
        }
        let bytes = from.desc.packed_size(region)?;
        // SAFETY: the region was checked on both sides.
        self.submit(Command::moving("copy_image", bytes), deps, move |args| unsafe {
            enqueue!(
                args,
                clEnqueueCopyImage(from.raw(), to.raw(), source.as_ptr(), target.as_ptr(), region.as_ptr())
            )
        })
    }

    /// Reads an image into `buffer`, or writes it from there. The rows lie side by side from `offset`.
    pub fn copy_pixels(
        self: &Rc<Self>,
        direction: Direction,
        (image, origin): ImageOrigin,
        (buffer, offset): (&Rc<Buffer>, usize),
        region: Triple,
        deps: &Dependencies,
    ) -> Submitted {
        let name = direction.pick("copy_image_to_buffer", "copy_buffer_to_image");
        self.check_pixels((image, origin), region, "the image", direction == Direction::Write)?;
        let size = image.desc.packed_size(region)?;
        self.check_use(buffer, "the buffer", offset, size, direction == Direction::Read)?;
        if size == 0 {
            return self.nothing(name, deps);
        } else if let Some(pixels) = self.backing_buffer((image, origin)) {
            let (from, to) = direction.pick((pixels, (buffer, offset)), ((buffer, offset), pixels));
            return self.copy(from, to, size, deps);
        } else if Rc::ptr_eq(image.memory.whole().0, buffer.whole().0) {
            return fail!(cl::CL_MEM_COPY_OVERLAP, "the image was made from that buffer");
        } else if self.copies_badly(image) {
            return self.copy_through_host(size, deps, |step, host| match step == direction {
                true => self.plan_pixels(step, (image, origin), (host, &Placement::default()), region),
                false => self.plan_bytes(step, buffer, offset, host.clone()),
            });
        }
        let (source, target) = direction.pick((None, Some(&**buffer)), (Some(&**buffer), None));
        let (image, (buffer, base)) = (image.clone(), buffer.for_copy(&self.device));
        let offset = base + offset;
        self.submit(Command { source, target, ..Command::moving(name, size) }, deps, move |args| {
            let (origin, region) = (origin.as_ptr(), region.as_ptr());
            // SAFETY: the region was checked on both sides.
            unsafe {
                match direction {
                    Direction::Read => enqueue!(
                        args,
                        clEnqueueCopyImageToBuffer(image.raw(), buffer.raw(), origin, region, offset)
                    ),
                    Direction::Write => enqueue!(
                        args,
                        clEnqueueCopyBufferToImage(buffer.raw(), image.raw(), offset, origin, region)
                    ),
                }
            }
        })
    }

    /// `color` is four of the format's `Format::color`.
    pub fn fill_image(
        self: &Rc<Self>,
        (image, origin): ImageOrigin,
        color: [u8; 16],
        region: Triple,
        deps: &Dependencies,
    ) -> Submitted {
        self.check_pixels((image, origin), region, "the image", true)?;
        if region.contains(&0) {
            return self.nothing("fill_image", deps);
        } else if let Some((buffer, offset)) = self.backing_buffer((image, origin)) {
            // An image of one pixel has the driver convert the colour.
            let desc = ImageDesc { kind: cl::CL_MEM_OBJECT_IMAGE1D, size: [1; 3], ..image.desc };
            let access = image.memory.access;
            let seed = Image::new(&self.context, desc, access, &Pixels::Undefined, &Placement::default())?;
            let first = deps.first();
            let filled = self.fill_image((&seed, [0; 3]), color, [1; 3], &first)?;
            let next = first.then(filled);
            let written =
                self.copy_pixels(Direction::Read, (&seed, [0; 3]), (buffer, offset), [1; 3], &next)?;
            let sizes = ("fill_image", image.bytes_of(1), image.bytes_of(region[0]));
            return self.repeat(sizes, written, deps, |to, size, deps| {
                self.copy((buffer, offset), (buffer, offset + to), size, deps)
            });
        }
        let bytes = image.desc.packed_size(region)?;
        let (image, color) = (image.clone(), u128::from_ne_bytes(color));
        // SAFETY: the region was checked, and the driver copies the colour before it returns.
        self.submit_fill(Command::moving("fill_image", bytes), deps, move |args| unsafe {
            enqueue!(
                args,
                clEnqueueFillImage(image.raw(), (&raw const color).cast(), origin.as_ptr(), region.as_ptr())
            )
        })
    }
}
