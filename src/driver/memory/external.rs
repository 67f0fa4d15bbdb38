//! Memory that belongs to another API: imported from a handle, or one of OpenGL's objects.
//!
//! OpenCL may use it only between an acquire and a release, and leaves any other use undefined.

use std::cell::Cell;
use std::ptr::null_mut;
use std::rc::Rc;

use super::buffer::check_size;
use super::{Buffer, Image, ImageDesc, Placement};
use crate::driver::device::{Context, ExternalHandle, IMPORTABLE_MEMORY};
use crate::driver::resource::{Handle, Kind};
use crate::driver::sys::{self, Raw};
use crate::error::{Error, Result};
use crate::types::Type;

/// The extension by which memory is shared. Each has its own acquire and release.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Imported,
    OpenGl,
}

/// Who has such memory now. All buffers on the same handle share this.
pub struct External {
    pub(in crate::driver) handle: Rc<Handle>,
    pub(in crate::driver) sharing: Sharing,
    context: Rc<Context>,
    /// Whether it is acquired once the commands that were submitted have run.
    pub is_acquired: Cell<bool>,
    /// Set while a driver has been sent an acquire and no release. It sends the release, if the script never does.
    pub(in crate::driver) hand_back: Cell<Option<Box<dyn FnOnce()>>>,
}

impl External {
    fn new(context: &Rc<Context>, handle: &Rc<Handle>, sharing: Sharing) -> Rc<External> {
        context.guarded.update(|count| count + 1);
        context.resources.registry.add(External {
            handle: handle.clone(),
            sharing,
            context: context.clone(),
            is_acquired: Cell::new(false),
            hand_back: Cell::new(None),
        })
    }

    /// Whether the driver has it acquired.
    pub(in crate::driver) fn is_held(&self) -> bool {
        let hand_back = self.hand_back.take();
        let is_held = hand_back.is_some();
        self.hand_back.set(hand_back);
        is_held
    }
}

impl Drop for External {
    fn drop(&mut self) {
        self.context.guarded.update(|count| count - 1);
        if let Some(hand_back) = self.hand_back.take() {
            self.context.resources.dispose_when_idle(0, hand_back);
        }
    }
}

/// One of OpenGL's objects that has pixels, by its name.
#[derive(Clone, Copy)]
pub enum GlImage {
    Texture { name: u32, target: u32, level: i32 },
    Renderbuffer(u32),
}

/// Says what OpenGL's object must be, if the driver has refused it.
fn explain_gl(error: Error, object: &str, rule: &str) -> Error {
    match error.code() {
        Some(code @ cl::CL_INVALID_GL_OBJECT) => Error::cl(code, format!("OpenGL has no {object} {rule}")),
        Some(code @ cl::CL_INVALID_IMAGE_FORMAT_DESCRIPTOR) => {
            Error::cl(code, format!("OpenCL has no format for the pixels of {object}"))
        }
        _ => error.within(object),
    }
}

impl Buffer {
    /// The state of the memory under it, if that belongs to another API.
    #[inline]
    pub fn external(&self) -> Option<&Rc<External>> {
        self.parent.as_ref().map_or(self, |(whole, _)| whole).external.get()
    }

    pub fn is_from_gl(&self) -> bool {
        self.external().is_some_and(|external| external.sharing == Sharing::OpenGl)
    }

    #[inline]
    pub(in crate::driver) fn check_acquired(&self) -> Result<()> {
        if self.external().is_some_and(|external| !external.is_acquired.get()) {
            return fail!(
                cl::CL_INVALID_OPERATION,
                "the external memory is not acquired; call queue:acquire_external first"
            );
        }
        Ok(())
    }

    fn make_external(&self, sharing: Sharing) {
        self.external.get_or_init(|| External::new(&self.context, &self.handle, sharing));
    }

    /// For a wrapped handle: shares the state of any external memory that has the same one.
    pub(in crate::driver) fn find_external(&self) {
        let mut all = self.context.resources.registry.all::<External>().into_iter();
        if let Some(external) = all.find(|external| external.handle.raw() == self.raw()) {
            self.external.get_or_init(|| external);
        }
    }

    fn adopt_external(
        context: &Rc<Context>,
        (handle, sharing): (Handle, Sharing),
        size: usize,
        access: u64,
        element: Option<Rc<Type>>,
    ) -> Rc<Buffer> {
        let mut buffer = Buffer::adopt(context, handle, size, access, None);
        buffer.element = element;
        buffer.make_external(sharing);
        Rc::new(buffer)
    }

    pub fn import(
        context: &Rc<Context>,
        handle: ExternalHandle,
        size: usize,
        access: u64,
        element: Option<Rc<Type>>,
    ) -> Result<Rc<Buffer>> {
        IMPORTABLE_MEMORY.check(&context.devices, handle.kind)?;
        check_size(context, size)?;
        // SAFETY: the list ends in a zero, and the new buffer comes with one reference.
        let created = import(context, handle, |properties| unsafe {
            create_handle!(
                context,
                Kind::Memory,
                clCreateBufferWithProperties(context.raw(), properties, access, size, null_mut())
            )
        })?;
        Ok(Buffer::adopt_external(context, (created, Sharing::Imported), size, access, element))
    }

    pub fn from_gl(
        context: &Rc<Context>,
        name: u32,
        access: u64,
        element: Option<Rc<Type>>,
    ) -> Result<Rc<Buffer>> {
        context.check_shares_with_gl()?;
        // SAFETY: the context shares with OpenGL, and the new buffer comes with one reference.
        let created = unsafe {
            create_handle!(context, Kind::Memory, clCreateFromGLBuffer(context.raw(), access, name))
        }
        .map_err(|error| explain_gl(error, &format!("buffer {name}"), "with a data store"))?;
        let size = sys::number(&created.query(cl::CL_MEM_SIZE)?) as usize;
        Ok(Buffer::adopt_external(context, (created, Sharing::OpenGl), size, access, element))
    }
}

/// Calls `create` with the properties that import `handle`.
fn import(
    context: &Context,
    handle: ExternalHandle,
    create: impl FnOnce(*const u64) -> Result<Handle>,
) -> Result<Handle> {
    let devices = context.devices.iter().map(|device| device.raw() as u64);
    handle.lend(|named| {
        let list = named.into_iter().chain([cl::CL_MEM_DEVICE_HANDLE_LIST_KHR]).chain(devices).chain([0, 0]);
        create(list.collect::<Vec<_>>().as_ptr())
    })
}

impl Image {
    /// Without a row pitch, the driver chooses the layout of the pixels.
    pub fn import(
        context: &Rc<Context>,
        handle: ExternalHandle,
        desc: ImageDesc,
        access: u64,
        pitches: &Placement,
    ) -> Result<Rc<Image>> {
        IMPORTABLE_MEMORY.check(&context.devices, handle.kind)?;
        desc.check(context, access)?;
        let laid_out = desc.pitches(&desc.lay_out(desc.size, pitches)?);
        let is_linear = pitches.row_pitch.or(pitches.slice_pitch).is_some();
        let (format, description) = desc.to_raw(if is_linear { laid_out } else { (0, 0) }, Raw::default());
        // SAFETY: the list ends in a zero, and the new image comes with one reference.
        let created = import(context, handle, |properties| unsafe {
            create_handle!(
                context,
                Kind::Memory,
                clCreateImageWithProperties(
                    context.raw(),
                    properties,
                    access,
                    &format,
                    &description,
                    null_mut()
                )
            )
        })?;
        Image::adopt(context, created, desc, access, None)
            .inspect(|image| image.memory.make_external(Sharing::Imported))
    }

    pub fn from_gl(context: &Rc<Context>, object: GlImage, access: u64) -> Result<Rc<Image>> {
        context.check_shares_with_gl()?;
        context.check_images()?;
        let raw = context.raw();
        // SAFETY: the context shares with OpenGL, and the new image comes with one reference.
        let created = unsafe {
            match object {
                GlImage::Texture { name, target, level } => {
                    let rule = format!("that is complete, has that target and has level {level}");
                    create_handle!(
                        context,
                        Kind::Memory,
                        clCreateFromGLTexture(raw, access, target, level, name)
                    )
                    .map_err(|error| explain_gl(error, &format!("texture {name}"), &rule))
                }
                GlImage::Renderbuffer(name) => {
                    create_handle!(context, Kind::Memory, clCreateFromGLRenderbuffer(raw, access, name))
                        .map_err(|error| explain_gl(error, &format!("renderbuffer {name}"), "with storage"))
                }
            }
        }?;
        let desc = Image::read_desc(&created)?;
        Image::adopt(context, created, desc, access, None)
            .inspect(|image| image.memory.make_external(Sharing::OpenGl))
    }
}
