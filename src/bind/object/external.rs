//! The constructors of objects that are shared with a graphics API, and Semaphore.

use std::rc::Rc;

use super::{image, wrap};
use crate::bind::lua::{Index, Kind, Lua, Options};
use crate::bind::value::{access_option, count_of, pitches};
use crate::driver::device::{Context, ExternalHandle, Semaphore};
use crate::driver::memory::{Buffer, GlImage, Image, ImageDesc};
use crate::error::Result;
use crate::info::Names;
use crate::info::names::{MEMORY_HANDLE, SEMAPHORE_HANDLE};

const BUFFER_KEYS: &[&str] = &["access", "type"];
const IMAGE_KEYS: &[&str] =
    &["width", "height", "depth", "layers", "order", "type", "access", "row_pitch", "slice_pitch"];

/// OpenGL's `GL_TEXTURE_…`. The first is the default.
const TEXTURE_TARGETS: &[(u32, &str)] = &[
    (0x0DE1, "2d"),
    (0x0DE0, "1d"),
    (0x806F, "3d"),
    (0x8C18, "1d_array"),
    (0x8C1A, "2d_array"),
    (0x84F5, "rectangle"),
    (0x8C2A, "buffer"),
    (0x8515, "cube_map_positive_x"),
    (0x8516, "cube_map_negative_x"),
    (0x8517, "cube_map_positive_y"),
    (0x8518, "cube_map_negative_y"),
    (0x8519, "cube_map_positive_z"),
    (0x851A, "cube_map_negative_z"),
];

class!(Semaphore, "Semaphore", |semaphore| format!("Semaphore {}", kind_name(semaphore)),
    identity: Some(Semaphore::raw),
    handle: Some(|semaphore| Ok(semaphore.raw())),
    properties: &[
        ("kind", |lua, semaphore| lua.push(kind_name(semaphore))),
        ("context", |lua, semaphore| lua.push(semaphore.context.clone())),
    ],
);

fn kind_name(semaphore: &Semaphore) -> &'static str {
    SEMAPHORE_HANDLE.name(semaphore.kind.into()).unwrap_or("?")
}

/// The property `acquired`, which is nil unless the memory is external.
pub fn push_acquired(lua: Lua, memory: &Buffer) -> Result<()> {
    lua.push(memory.external().map(|external| external.is_acquired.get()))
}

/// The arguments `kind` and `handle`. A handle of Windows may also be a pointer.
fn external_handle(lua: Lua, kinds: &Names) -> Result<ExternalHandle> {
    let kind = lua.arg(2, "kind", |lua, idx| lua.choice(idx, kinds.0))? as u32;
    let value = lua.arg(3, "handle", |lua, idx| {
        if ExternalHandle::is_descriptor(kind) {
            return lua.integer(idx);
        }
        let is_pointer = matches!(lua.kind(idx), Kind::Pointer | Kind::Cdata) && lua.number(idx).is_none();
        match if is_pointer { wrap::handle(lua, idx)? as i64 } else { lua.integer(idx)? } {
            // A driver that sees no handle may allocate memory of its own.
            0 | -1 => fail!("it is NULL or INVALID_HANDLE_VALUE, so the export has failed"),
            value => Ok(value),
        }
    })?;
    Ok(ExternalHandle { kind, value })
}

fn access(options: &Options) -> Result<u64> {
    Ok(access_option(options)?.unwrap_or(cl::CL_MEM_READ_WRITE))
}

pub fn import_buffer(lua: Lua) -> Result<i32> {
    let (context, handle) = (lua.this::<Context>()?, external_handle(lua, &MEMORY_HANDLE)?);
    let (size, options) = (lua.arg(4, "size", Lua::size)?, lua.options(5, BUFFER_KEYS)?);
    let (access, element) = (access(&options)?, options.get("type", Lua::ty)?);
    element.as_ref().map(|ty| count_of(ty, size)).transpose()?;
    lua.returns(lua.allocating(|| Buffer::import(&context, handle, size, access, element.clone()))?)
}

pub fn import_image(lua: Lua) -> Result<i32> {
    let (context, handle) = (lua.this::<Context>()?, external_handle(lua, &MEMORY_HANDLE)?);
    let options = lua.options(4, IMAGE_KEYS)?;
    let (kind, size) = image::read_shape(&options, false)?;
    // A guess that differs from the exporter's format would give wrong pixels, and no error.
    if ["order", "type"].iter().any(|key| matches!(options.get(key, |_, _| Ok(())), Ok(None))) {
        return fail!("an imported image needs the options order and type, as the other API made it");
    }
    let desc = ImageDesc { kind, size, format: image::read_format(&options, None, None)? };
    let (access, pitches) = (access(&options)?, pitches(&options)?);
    lua.returns(lua.allocating(|| Image::import(&context, handle, desc, access, &pitches))?)
}

pub fn import_semaphore(lua: Lua) -> Result<i32> {
    let (context, handle) = (lua.this::<Context>()?, external_handle(lua, &SEMAPHORE_HANDLE)?);
    lua.returns(lua.allocating(|| Semaphore::import(&context, handle))?)
}

pub fn gl_context(lua: Lua) -> Result<i32> {
    let device = lua.optional(1, "device", Lua::device)?;
    let resources = lua.state()?.session.resources.clone();
    lua.returns(lua.allocating(|| Context::on_current_gl(&resources, device.as_ref()))?)
}

/// The name of one of OpenGL's objects. Those called 0 cannot be shared.
fn gl_name(lua: Lua, idx: Index) -> Result<u32> {
    let name = lua.index(idx).and_then(|name| u32::try_from(name).ok()).filter(|name| *name > 0);
    name.ok_or_else(|| lua.mismatch(idx, "the number by which OpenGL knows the object, 1 or more"))
}

pub fn gl_buffer(lua: Lua) -> Result<i32> {
    let (context, name) = (lua.this::<Context>()?, lua.arg(2, "name", gl_name)?);
    let options = lua.options(3, BUFFER_KEYS)?;
    let (access, element) = (access(&options)?, options.get("type", Lua::ty)?);
    let buffer = lua.allocating(|| Buffer::from_gl(&context, name, access, element.clone()))?;
    element.map(|ty| count_of(&ty, buffer.size)).transpose()?;
    lua.returns(buffer)
}

fn push_gl_image(lua: Lua, context: &Rc<Context>, object: GlImage, options: &Options) -> Result<i32> {
    let access = access(options)?;
    lua.returns(lua.allocating(|| Image::from_gl(context, object, access))?)
}

pub fn gl_texture(lua: Lua) -> Result<i32> {
    let (context, name) = (lua.this::<Context>()?, lua.arg(2, "name", gl_name)?);
    let options = lua.options(3, &["access", "level", "target"])?;
    let target =
        options.get("target", |lua, idx| lua.choice(idx, TEXTURE_TARGETS))?.unwrap_or(TEXTURE_TARGETS[0].0);
    let level = options.get("level", Lua::size)?.unwrap_or(0).try_into().unwrap_or(i32::MAX);
    push_gl_image(lua, &context, GlImage::Texture { name, target, level }, &options)
}

pub fn gl_renderbuffer(lua: Lua) -> Result<i32> {
    let (context, name) = (lua.this::<Context>()?, lua.arg(2, "name", gl_name)?);
    push_gl_image(lua, &context, GlImage::Renderbuffer(name), &lua.options(3, &["access"])?)
}
