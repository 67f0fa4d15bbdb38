//! Images.

use std::ptr::null_mut;
use std::rc::Rc;

use opencl_sys as cl;

use super::api::{self, Raw, Reply};
use super::format::kind_name;
use super::handle::{Handle, Kind};
use super::rect::{Extent, show};
use super::{Buffer, Context, Format, Placement, Span, Triple};
use crate::error::{Error, Result};
use crate::types::Scalar;

/// An image's kind, size and format.
#[derive(Clone, Copy)]
pub struct Picture {
    /// One of `CL_MEM_OBJECT_IMAGE…`.
    pub kind: u32,
    /// Its size as a region: an array's layers are its last dimension.
    pub size: Triple,
    pub format: Format,
}

pub struct Image {
    /// The image's own handle, with the accounts and mappings that any memory object has.
    pub memory: Rc<Buffer>,
    /// The buffer that holds the pixels, if one does.
    pub buffer: Option<Rc<Buffer>>,
    pub picture: Picture,
    /// The scalar that stores a pixel, and how many it takes.
    pub scalar: Scalar,
    pub channels: usize,
    /// The bytes from one row to the next in `buffer`.
    row_pitch: Option<usize>,
}

/// Where a new image's pixels come from.
pub enum Pixels {
    Undefined,
    Copied(Span),
    Shared(Rc<Buffer>),
}

impl Picture {
    pub fn dimensions(&self) -> usize {
        self.limits().len()
    }

    /// The queries for the largest size in each dimension.
    fn limits(&self) -> &'static [u32] {
        use cl::{
            CL_DEVICE_IMAGE_MAX_ARRAY_SIZE as LAYERS, CL_DEVICE_IMAGE2D_MAX_HEIGHT as HEIGHT,
            CL_DEVICE_IMAGE2D_MAX_WIDTH as WIDTH,
        };
        match self.kind {
            cl::CL_MEM_OBJECT_IMAGE1D => &[WIDTH],
            cl::CL_MEM_OBJECT_IMAGE1D_BUFFER => &[cl::CL_DEVICE_IMAGE_MAX_BUFFER_SIZE],
            cl::CL_MEM_OBJECT_IMAGE1D_ARRAY => &[WIDTH, LAYERS],
            cl::CL_MEM_OBJECT_IMAGE2D => &[WIDTH, HEIGHT],
            cl::CL_MEM_OBJECT_IMAGE2D_ARRAY => &[WIDTH, HEIGHT, LAYERS],
            _ => &[
                cl::CL_DEVICE_IMAGE3D_MAX_WIDTH,
                cl::CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                cl::CL_DEVICE_IMAGE3D_MAX_DEPTH,
            ],
        }
    }

    /// The height, depth and count of layers, each where the kind has it.
    pub fn extents(&self) -> [Option<usize>; 3] {
        let [_, y, z] = self.size.map(Some);
        match self.kind {
            cl::CL_MEM_OBJECT_IMAGE1D_ARRAY => [None, None, y],
            cl::CL_MEM_OBJECT_IMAGE2D => [y, None, None],
            cl::CL_MEM_OBJECT_IMAGE2D_ARRAY => [y, None, z],
            cl::CL_MEM_OBJECT_IMAGE3D => [y, z, None],
            _ => [None; 3],
        }
    }

    pub fn show_size(&self) -> String {
        self.size[..self.dimensions()].iter().map(usize::to_string).collect::<Vec<_>>().join(" x ")
    }

    fn storage(&self) -> Result<(Scalar, usize)> {
        let unknown = || {
            Error::cl(
                cl::CL_IMAGE_FORMAT_NOT_SUPPORTED,
                format!("luacl does not know the format {}", self.format),
            )
        };
        self.format.storage().ok_or_else(unknown)
    }

    /// Where `region` lies in host memory or a buffer.
    pub(super) fn lay_out(&self, [x, y, z]: Triple, pitches: &Placement) -> Result<Extent> {
        let (scalar, channels) = self.storage()?;
        let pixel = scalar.size() * channels;
        if let Some(pitch) = pitches.row_pitch.filter(|pitch| !pitch.is_multiple_of(pixel)) {
            return Err(Error::invalid(format!(
                "a row pitch of {pitch} is not a multiple of a pixel's {pixel} bytes"
            )));
        }
        pitches.fit([x.saturating_mul(pixel), y, z])
    }

    /// The row and slice pitches as OpenCL wants them. To it, each row of a 1D array is a slice.
    pub(super) fn pitches(&self, extent: &Extent) -> (usize, usize) {
        match self.kind {
            cl::CL_MEM_OBJECT_IMAGE1D_ARRAY => (extent.row, extent.row),
            _ if self.dimensions() == 3 => (extent.row, extent.slice),
            _ => (extent.row, 0),
        }
    }

    /// `data` without padding. Oclgrind ignores the pitches of a new image's data.
    fn pack(&self, context: &Context, data: &Span, extent: &Extent) -> Result<Span> {
        let tight = self.lay_out(self.size, &Placement::default())?;
        if tight.size == extent.size {
            return Ok(data.clone());
        }
        let packed = Span::zeroed(&context.session, tight.size)?;
        let copy = |from: &[u8], to: &mut [u8]| {
            let rows =
                from.chunks(extent.slice).flat_map(|slice| slice.chunks(extent.row).take(self.size[1]));
            to.chunks_mut(tight.row).zip(rows).for_each(|(to, from)| to.copy_from_slice(&from[..tight.row]));
        };
        data.read(|from| packed.write(|to| copy(from, to)))??;
        Ok(packed)
    }

    fn check_size(&self, context: &Context) -> Result<()> {
        let refuse = |rule: String| {
            Err(Error::cl(
                cl::CL_INVALID_IMAGE_SIZE,
                format!("an {} of {} pixels {rule}", kind_name(self.kind), self.show_size()),
            ))
        };
        if self.size.contains(&0) {
            return refuse("is empty".into());
        }
        let bytes = self.lay_out(self.size, &Placement::default()).map_or(usize::MAX, |extent| extent.size);
        for device in context.devices.iter().filter(|device| device.number(cl::CL_DEVICE_IMAGE_SUPPORT) != 0)
        {
            let mut most = Picture { size: [1; 3], ..*self };
            most.size
                .iter_mut()
                .zip(self.limits())
                .for_each(|(most, id)| *most = device.number(*id) as usize);
            if self.size.iter().zip(most.size).any(|(size, most)| *size > most) {
                return refuse(format!("is past the limit of {}, {}", device.name, most.show_size()));
            } else if bytes > device.max_allocation {
                return refuse(format!(
                    "takes {bytes} bytes, more than the largest allocation of {}, {}",
                    device.name, device.max_allocation
                ));
            }
        }
        Ok(())
    }

    fn check_sharing(&self, context: &Context, buffer: &Buffer, extent: &Extent) -> Result<()> {
        context.check_owns(&buffer.context, "the buffer")?;
        buffer.check_range(0, extent.slice, "the buffer")?;
        let (scalar, channels) = self.storage()?;
        if let Some(host) = buffer.host() {
            host.check_aligned(scalar.size() * channels.next_power_of_two(), "pixels")?;
        }
        if self.kind == cl::CL_MEM_OBJECT_IMAGE1D_BUFFER {
            return Ok(());
        }
        for device in &context.devices {
            let alignment =
                device.number(cl::CL_DEVICE_IMAGE_PITCH_ALIGNMENT) as usize * scalar.size() * channels;
            if alignment == 0 {
                return Err(device.lacks("2D images made from buffers"));
            } else if !extent.row.is_multiple_of(alignment) {
                return Err(Error::invalid(format!(
                    "a row pitch of {} is not a multiple of {alignment} bytes, as {} needs",
                    extent.row, device.name
                )));
            }
        }
        Ok(())
    }
}

impl Image {
    pub fn new(
        context: &Rc<Context>,
        picture: Picture,
        access: u64,
        pixels: &Pixels,
        pitches: &Placement,
    ) -> Result<Rc<Image>> {
        context.check_images()?;
        context.check_format(picture.format, picture.kind, access)?;
        picture.check_size(context)?;
        let extent = picture.lay_out(picture.size, pitches)?;
        let (mut flags, mut source, mut buffer) = (access, Raw::default(), None);
        let packed;
        match pixels {
            Pixels::Undefined => {}
            Pixels::Copied(data) if data.size() != extent.slice.saturating_mul(picture.size[2]) => {
                return Err(Error::invalid(format!(
                    "{} pixels of {} take {} bytes, and the data has {}",
                    picture.show_size(),
                    picture.format,
                    extent.slice.saturating_mul(picture.size[2]),
                    data.size()
                )));
            }
            Pixels::Copied(data) => {
                packed = picture.pack(context, data, &extent)?;
                (flags, source) = (access | cl::CL_MEM_COPY_HOST_PTR, packed.address()?.cast());
            }
            Pixels::Shared(shared) => {
                picture.check_sharing(context, shared, &extent)?;
                if ![cl::CL_MEM_READ_WRITE, access].contains(&shared.access) {
                    return Err(Error::invalid("the image cannot have an access that its buffer lacks"));
                }
                buffer = Some(shared.clone());
            }
        }
        let row = if buffer.is_some() && picture.dimensions() == 2 { extent.row } else { 0 };
        let [height, depth, layers] = picture.extents().map(Option::unwrap_or_default);
        let format = cl::cl_image_format {
            image_channel_order: picture.format.order,
            image_channel_data_type: picture.format.channel,
        };
        let description = cl::cl_image_desc {
            image_type: picture.kind,
            image_width: picture.size[0],
            image_height: height,
            image_depth: depth,
            image_array_size: layers,
            image_row_pitch: row,
            image_slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer: buffer.as_ref().map_or(null_mut(), |buffer| buffer.raw()),
        };
        let explain = |error: Error| match &buffer {
            Some(part) if part.parent.is_some() && error.code() == Some(cl::CL_INVALID_MEM_OBJECT) => {
                context.devices[0].lacks("images made from sub-buffers")
            }
            _ => error,
        };
        // SAFETY: the data or buffer holds every pixel, and the new image comes with one reference.
        let handle = unsafe {
            let raw = create!(clCreateImage(
                context.raw(),
                flags,
                &raw const format,
                &raw const description,
                source
            ))
            .map_err(explain)?;
            Handle::adopt(&context.session, Kind::Memory, raw)
        };
        Image::adopt(context, handle, picture, access, buffer)
    }

    pub(super) fn adopt(
        context: &Rc<Context>,
        handle: Handle,
        picture: Picture,
        access: u64,
        buffer: Option<Rc<Buffer>>,
    ) -> Result<Rc<Image>> {
        let (scalar, channels) = picture.storage()?;
        let row_pitch = if buffer.is_some() && picture.dimensions() == 2 {
            // SAFETY: the handle is a live image.
            let reply = unsafe { fetch!(clGetImageInfo(handle.raw(), cl::CL_IMAGE_ROW_PITCH)) }?;
            Some(api::number(&reply) as usize).filter(|pitch| *pitch > 0)
        } else {
            None
        };
        let size = picture.lay_out(picture.size, &Placement { row_pitch, ..Placement::default() })?.size;
        let parent = buffer.as_ref().map(|buffer| (buffer.whole().0.clone(), buffer.whole().1));
        let memory = Rc::new(Buffer::adopt(context, handle, size, access, parent));
        let image = Image { memory, buffer, picture, scalar, channels, row_pitch };
        // Every bound on host memory rests on this size.
        if api::number(&image.query(cl::CL_IMAGE_ELEMENT_SIZE)?) != (scalar.size() * channels) as u64 {
            let message = format!("the driver's pixels of {} are not of the usual size", picture.format);
            return Err(Error::cl(cl::CL_IMAGE_FORMAT_NOT_SUPPORTED, message));
        }
        Ok(Rc::new(image))
    }

    pub fn raw(&self) -> Raw {
        self.memory.raw()
    }

    pub fn query(&self, id: u32) -> Result<Reply> {
        // SAFETY: the handle is live.
        unsafe { fetch!(clGetImageInfo(self.raw(), id)) }
    }

    /// The bytes of `count` pixels.
    pub fn bytes_of(&self, count: usize) -> usize {
        count * self.scalar.size() * self.channels
    }

    /// The first and the last byte of a region that is not empty, in the buffer that owns the memory.
    pub(super) fn bounds(&self, [x, y, z]: Triple, region: Triple) -> Result<[usize; 2]> {
        let row_pitch = self.row_pitch.or(Some(self.bytes_of(self.picture.size[0])));
        let placement = Placement { origin: [self.bytes_of(x), y, z], row_pitch, slice_pitch: None };
        let extent = self.picture.lay_out(region, &placement)?;
        let first = self.memory.whole().1 + extent.offset;
        Ok([first, first + extent.size - 1])
    }

    /// All of the image from `origin` on.
    pub fn rest(&self, origin: Triple) -> Triple {
        std::array::from_fn(|axis| self.picture.size[axis].saturating_sub(origin[axis]))
    }

    pub(super) fn check_region(&self, origin: Triple, region: Triple, what: &str) -> Result<()> {
        if (0..3).all(|axis| origin[axis].saturating_add(region[axis]) <= self.picture.size[axis]) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "region {} at origin {} passes the edge of {what}, which has {} pixels",
            show(region),
            show(origin),
            self.picture.show_size()
        )))
    }
}
