//! Image.

use std::rc::Rc;

use opencl_sys as cl;

use super::buffer::{access_name, access_option};
use super::check::Options;
use super::lua::{Index, Lua};
use super::transfer::check_types;
use crate::driver::{Buffer, Context, Format, Image, Picture, Pixels, Placement, kind_name};
use crate::error::{Error, Result};
use crate::info::{self, names};
use crate::types::{Type, numpy};

const KEYS: &[&str] = &[
    "width",
    "height",
    "depth",
    "layers",
    "order",
    "type",
    "access",
    "data",
    "buffer",
    "row_pitch",
    "slice_pitch",
];

class!(Image, "Image", describe,
    identity: Some(Image::raw),
    handle: Some(|image| Ok(image.raw())),
    properties: &[
        fact!("kind", |image| push_text(kind_name(image.picture.kind))),
        fact!("width", |image| push_size(image.picture.size[0])),
        ("height", |lua, image| push_extent(lua, image, 0)),
        ("depth", |lua, image| push_extent(lua, image, 1)),
        ("layers", |lua, image| push_extent(lua, image, 2)),
        fact!("order", |image| push_text(image.picture.format.order_name())),
        fact!("type", |image| push_text(image.picture.format.channel_name())),
        fact!("channels", |image| push_size(image.channels)),
        ("host_type", |lua, image| lua.push_type(&lua.builtin_type(image.scalar.name())?)),
        fact!("nbytes", |image| push_size(image.bytes_of(image.picture.size.iter().product()))),
        fact!("access", |image| push_text(access_name(&image.memory))),
        fact!("context", |image| push(image.memory.context.clone())),
        fact!("buffer", |image| push_optional(image.buffer.clone())),
    ],
    queries: &[(info::IMAGE, |image, id| image.query(id)), (info::MEM, |image, id| image.memory.query(id))],
    scripted: &[("array", "luacl.array.from_image")],
);

fn push_extent(lua: Lua, image: &Image, which: usize) -> Result<()> {
    image.picture.extents()[which].map_or_else(|| lua.push_nil(), |size| lua.push_size(size));
    Ok(())
}

fn describe(image: &Rc<Image>) -> String {
    let picture = &image.picture;
    format!(
        "Image {} {}, {}, {}",
        kind_name(picture.kind),
        picture.show_size(),
        picture.format,
        access_name(&image.memory)
    )
}

/// Refuses data of the type `given` for pixels stored as `format` says.
pub fn check_pixel_type(format: Format, given: Option<&Type>) -> Result<()> {
    let held = format.storage().map(|(scalar, _)| Type::scalar(scalar));
    // A whole pixel of bytes may pass as one wider number, but floats for bytes are a mistake.
    let exact = given.and_then(Type::lane).is_some_and(|lane| lane.is_float());
    check_types("Image", held.as_ref(), given, exact)
}

/// The options `row_pitch` and `slice_pitch`.
pub fn pitches(options: &Options) -> Result<Placement> {
    let (row_pitch, slice_pitch) =
        (options.get("row_pitch", Lua::size)?, options.get("slice_pitch", Lua::size)?);
    Ok(Placement { origin: [0; 3], row_pitch, slice_pitch })
}

fn read_shape(options: &Options, shared: bool) -> Result<(u32, [usize; 3])> {
    let size = |key| options.get(key, Lua::size);
    let width = size("width")?.ok_or_else(|| Error::invalid("an image needs a width"))?;
    Ok(match (size("height")?, size("depth")?, size("layers")?, shared) {
        (None, None, None, true) => (cl::CL_MEM_OBJECT_IMAGE1D_BUFFER, [width, 1, 1]),
        (None, None, None, false) => (cl::CL_MEM_OBJECT_IMAGE1D, [width, 1, 1]),
        (Some(height), None, None, _) => (cl::CL_MEM_OBJECT_IMAGE2D, [width, height, 1]),
        (.., true) => return Err(Error::invalid("an image made from a buffer has no depth or layers")),
        (None, None, Some(layers), _) => (cl::CL_MEM_OBJECT_IMAGE1D_ARRAY, [width, layers, 1]),
        (Some(height), None, Some(layers), _) => (cl::CL_MEM_OBJECT_IMAGE2D_ARRAY, [width, height, layers]),
        (Some(height), Some(depth), None, _) => (cl::CL_MEM_OBJECT_IMAGE3D, [width, height, depth]),
        _ => return Err(Error::invalid("an image with a depth needs a height, and has no layers")),
    })
}

/// A channel type. An element type's name, NumPy's too, is answered with the channel type that it is stored in.
fn channel_type(lua: Lua, at: Index) -> Result<u32> {
    lua.choice(at, names::CHANNEL_TYPE.0).map(|channel| channel as u32).map_err(|error| {
        let usual = lua.text(at).and_then(|name| Format::channel_for(numpy::scalar(&name)?));
        match usual.and_then(|channel| names::CHANNEL_TYPE.name(channel.into())) {
            Some(name) => Error::invalid(format!("{}; did you mean '{name}'?", error.cause())),
            None => error,
        }
    })
}

/// The format that the options name. What they leave out suits the data, of `bytes` for each pixel.
fn read_format(options: &Options, ty: Option<&Type>, bytes: Option<usize>) -> Result<Format> {
    let named = |key, names: &names::Names| {
        options.get(key, |lua, at| lua.choice(at, names.0).map(|value| value as u32))
    };
    let channel = match (options.get("type", channel_type)?, ty) {
        (Some(channel), _) => channel,
        (None, None) => cl::CL_FLOAT,
        (None, Some(ty)) => ty.lane().and_then(Format::channel_for).ok_or_else(|| {
            Error::invalid(format!("no image has channels of {}; name a type to take the bytes as", ty.name))
        })?,
    };
    let suits = |order: &u32| {
        Format { order: *order, channel }.storage().map(|(scalar, count)| scalar.size() * count) == bytes
    };
    let usual = [cl::CL_RGBA, cl::CL_RG, cl::CL_R].into_iter().find(suits).unwrap_or(cl::CL_RGBA);
    let format = Format { order: named("order", &names::CHANNEL_ORDER)?.unwrap_or(usual), channel };
    check_pixel_type(format, ty).map(|()| format)
}

/// Whether the option `data` is a value that makes the image itself, as `__cl_image(value, context, options)`.
fn delegate(lua: Lua, options: &Options) -> Result<bool> {
    let asks = |lua: Lua, at: Index| Ok(lua.push_metafield(at, c"__cl_image").then_some(at));
    let Some(data) = options.get("data", asks)?.flatten() else { return Ok(false) };
    [data, 1, 2].into_iter().for_each(|at| lua.push_copy(at));
    lua.call(3, 1).map(|()| true)
}

pub fn new(lua: Lua) -> Result<i32> {
    let context = lua.this::<Context>()?;
    let options = lua.options(2, KEYS)?;
    if delegate(lua, &options)? {
        return Ok(1);
    }
    let (pixels, ty, bytes, access) =
        match (options.get("data", Lua::data)?, options.get("buffer", Lua::get::<Buffer>)?) {
            (Some(_), Some(_)) => return Err(Error::invalid("an image takes data or a buffer, not both")),
            (Some((data, ty)), _) => (Pixels::Copied(data.clone()), ty, data.size(), None),
            (_, Some(buffer)) => {
                (Pixels::Shared(buffer.clone()), buffer.element.clone(), buffer.size, Some(buffer.access))
            }
            _ => (Pixels::Undefined, None, 0, None),
        };
    let (kind, size) = read_shape(&options, matches!(pixels, Pixels::Shared(_)))?;
    let pitches = pitches(&options)?;
    let count = size.iter().fold(1usize, |count, size| count.saturating_mul(*size));
    let format = read_format(
        &options,
        ty.as_deref(),
        bytes.checked_div(count).filter(|_| pitches.row_pitch.is_none()),
    )?;
    let access = access_option(&options)?.or(access).unwrap_or(cl::CL_MEM_READ_WRITE);
    let picture = Picture { kind, size, format };
    lua.push(lua.allocating(&context.session, || Image::new(&context, picture, access, &pixels, &pitches))?);
    Ok(1)
}

pub fn formats(lua: Lua) -> Result<i32> {
    let context = lua.this::<Context>()?;
    let options = lua.options(2, &["kind", "access"])?;
    let kinds: Vec<_> =
        names::MEM_TYPE.0.iter().copied().filter(|(_, name)| name.starts_with("image")).collect();
    let kind = options
        .get("kind", |lua, at| lua.choice(at, &kinds))?
        .map_or(cl::CL_MEM_OBJECT_IMAGE2D, |kind| kind as u32);
    let formats = context.formats(kind, access_option(&options)?.unwrap_or(cl::CL_MEM_READ_WRITE))?;
    lua.push_list(formats, |format| {
        let table = lua.push_table();
        for (key, name) in [("order", format.order_name()), ("type", format.channel_name())] {
            lua.push_text(name);
            lua.set_field(table, key);
        }
        Ok(())
    })?;
    lua.answer()
}
