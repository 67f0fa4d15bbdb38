//! Files, for the Lua layer.

use std::path::Path;
use std::rc::Rc;

use crate::bind::lua::{Index, Lua};
use crate::bind::value::Host;
use crate::codec::{self, FORMATS, Format, LoadOptions, Opened, SaveOptions};
use crate::driver::memory::HostSlice;
use crate::error::{Error, Result};
use crate::types::{Scalar, Shape, Type, numpy};
use crate::{cache, file};

/// The path is not cut short as other text is, since its end matters most.
fn cannot(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
    let shown = path.to_string_lossy().replace(char::is_control, "?");
    Error::plain(format!("cannot {verb} '{shown}': {cause}"))
}

/// `write_file(path, text, {parents, what})` writes whole or not at all. `what` starts an error's message.
pub fn write_file(lua: Lua) -> Result<i32> {
    let options = lua.options(3, &["parents", "what"])?;
    let parents = options.flag("parents", false)?;
    let what = options.get("what", Lua::string)?;
    let written = lua.arg(1, "path", Lua::path).and_then(|path| {
        let written = lua.with_bytes(2, |bytes| file::write(&path, &[bytes], parents));
        written.ok_or_else(|| lua.mismatch(2, "a string"))?.map_err(|cause| cannot("write", &path, cause))
    });
    written.map(|()| 0).map_err(|error| what.into_iter().fold(error, Error::within))
}

/// The folder for all that luacl remembers between runs, or nil. It may not exist yet.
pub fn cache_dir(lua: Lua) -> Result<i32> {
    match cache::folder() {
        Some(folder) => lua.push_bytes(folder.as_os_str().as_encoded_bytes())?,
        None => lua.push_nil(),
    }
    Ok(1)
}

/// A scalar type, or that of a complex type's parts, and whether it is the latter.
fn scalar_type(lua: Lua, idx: Index) -> Result<(Scalar, bool)> {
    let ty = lua.ty(idx)?;
    match ty.shape {
        Shape::Scalar(scalar) => Ok((scalar, false)),
        Shape::Complex(part) => Ok((part, true)),
        _ => fail!("expected a scalar type, got {}{}", ty.name, numpy::caveat(&[&ty.name])),
    }
}

/// A limit, where `math.huge` is none. No Array has more than 2^53 elements.
fn pixel_limit(lua: Lua, idx: Index) -> Result<usize> {
    let limit = if lua.float(idx) == Some(f64::INFINITY) { usize::MAX } else { lua.size(idx)? };
    Ok((limit as u64).min(1 << 53) as usize)
}

/// `load(allocate, path, options)` gives a Host of a file's elements. Before it reads them, it calls
/// `allocate(type, shape, offset, strides)`, which may refuse an Array that the device cannot hold.
pub fn load(lua: Lua) -> Result<i32> {
    let path = lua.arg(2, "path", Lua::path)?;
    let options = lua.options(3, &["type", "max_pixels", "orient"])?;
    let wanted = options.get("type", scalar_type)?;
    let options = LoadOptions {
        max_pixels: options.get("max_pixels", pixel_limit)?.unwrap_or(codec::DEFAULT_MAX_PIXELS),
        orient: options.flag("orient", true)?,
    };
    let failed = |cause| cannot("load", &path, cause);
    let (file, length) = file::open(&path).map_err(failed)?;
    let opened = codec::open(Box::new(file), length, options).map_err(failed)?;
    let (wanted, is_complex) = wanted.unwrap_or((opened.scalar, opened.is_complex));
    let element = if is_complex { Type::complex(wanted) } else { Type::scalar(wanted) };
    if is_complex != opened.is_complex {
        let (held, advice) = if is_complex { ("real", "astype") } else { ("complex", "real or abs") };
        return Err(failed(format!("it holds {held} numbers; load it as it is, and then use {advice}")));
    }
    codec::check_conversion(&opened, wanted).map_err(failed)?;

    lua.push_copy(1);
    lua.push_text(&element.name);
    lua.push_all(&opened.shape)?;
    lua.push_size(opened.offset);
    lua.push_all(&opened.strides)?;
    lua.call(4, 0)?;

    let (resources, count) = (lua.state()?.session.resources.clone(), opened.count());
    let allocate = |scalar: Scalar| {
        lua.allocating(|| HostSlice::zeroed(&resources, count.saturating_mul(scalar.size())))
    };
    let Opened { scalar, is_picture, fill, .. } = opened;
    let mut slice = allocate(scalar)?;
    slice.write(fill)?.map_err(failed)?;
    if wanted != scalar {
        let stored = std::mem::replace(&mut slice, allocate(wanted)?);
        let convert =
            |bytes: &[u8]| slice.write(|out| codec::convert(is_picture, scalar, bytes, wanted, out));
        stored.read(convert)??.map_err(failed)?;
    }
    lua.returns(Host::new(slice, Rc::new(element))?)
}

fn format_named(name: &str) -> Option<Format> {
    FORMATS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(format, _)| *format)
}

fn format_of(path: &Path) -> Result<Format> {
    let text = path.to_string_lossy();
    text.rsplit_once('.').and_then(|(_, extension)| format_named(extension)).ok_or_else(|| {
        let known: Vec<_> = FORMATS.iter().map(|(_, name)| format!(".{name}")).collect();
        let cause = format!("its extension is none of {}; the option format names one", known.join(", "));
        cannot("save", path, cause)
    })
}

fn save_options(lua: Lua, idx: Index, path: &Path) -> Result<SaveOptions> {
    let options = lua.options(idx, &["format", "quality", "depth"])?;
    let format = options.get("format", |lua, idx| {
        lua.text(idx).and_then(|name| format_named(&name)).map_or_else(|| lua.choice(idx, FORMATS), Ok)
    })?;
    let quality = options.get("quality", |lua, idx| match lua.index(idx) {
        Some(quality @ 1..=100) => Ok(quality as u8),
        _ => Err(lua.mismatch(idx, "a whole number from 1 to 100")),
    })?;
    let sample = options.get("depth", |lua, idx| match lua.index(idx) {
        Some(8) => Ok(Scalar::Uchar),
        Some(16) => Ok(Scalar::Ushort),
        _ => Err(lua.mismatch(idx, "8 or 16")),
    })?;
    Ok(SaveOptions { format: format.map_or_else(|| format_of(path), Ok)?, quality, sample })
}

/// Closes the gaps that follow vectors of three lanes, and gives the bytes that are left.
fn without_padding(bytes: &mut [u8], size: usize, used: usize) -> &mut [u8] {
    let count = bytes.len() / size;
    if used < size {
        (0..count).for_each(|index| bytes.copy_within(index * size..index * size + used, index * used));
    }
    &mut bytes[..count * used]
}

/// `save(host, shape, path, options)` may change the Host. A vector's lanes become a last axis.
pub fn save(lua: Lua) -> Result<i32> {
    let (host, mut shape) = (lua.get::<Host>(1)?, lua.list(2, Lua::size)?);
    let path = lua.arg(3, "path", Lua::path)?;
    let options = save_options(lua, 4, &path)?;
    let failed = |cause| cannot("save", &path, cause);
    let mut write = |parts: &[&[u8]]| file::write(&path, parts, false);
    let (scalar, lanes) = match host.ty.shape {
        Shape::Complex(part) => {
            let encode = |bytes: &mut [u8]| codec::encode_complex(part, &shape, bytes, options, &mut write);
            return host.slice.write(encode)?.map(|()| 0).map_err(failed);
        }
        Shape::Scalar(scalar) => (scalar, 1),
        Shape::Vector(scalar, lanes) => (scalar, lanes),
        _ => return Err(failed(format!("{} is neither a scalar nor a vector type", host.ty.name))),
    };
    shape.extend((lanes > 1).then_some(lanes));
    let saved = host.slice.write(|bytes| {
        let bytes = without_padding(bytes, host.ty.size, lanes * scalar.size());
        codec::encode(scalar, &shape, bytes, options, &mut write)
    });
    saved?.map(|()| 0).map_err(|cause| failed(format!("{cause}{}", numpy::caveat(&[&host.ty.name]))))
}
