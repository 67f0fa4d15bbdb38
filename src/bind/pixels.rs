//! The commands that move an Image's pixels.

use std::rc::Rc;

use super::check::Options;
use super::errands::Wait;
use super::image::{check_pixel_type, pitches};
use super::lua::{Index, Kind, Lua};
use super::rect::{origin, region};
use super::transfer::{self, host_side};
use crate::driver::{Buffer, Image, Queue, Triple, Way};
use crate::error::{Error, Result};

/// The origin under `key`, and the option `region`, which defaults to the rest of `image`.
fn part(options: &Options, key: &str, image: &Image) -> Result<(Triple, Triple)> {
    let origin = origin(options, key)?;
    Ok((origin, region(options)?.unwrap_or_else(|| image.rest(origin))))
}

pub fn read_or_write(lua: Lua, queue: &Rc<Queue>, image: &Rc<Image>, way: Way, how: Wait) -> Result<i32> {
    let (host, ty) = host_side(lua, way, 3)?;
    check_pixel_type(image.picture.format, ty.as_deref())?;
    let options =
        lua.options(4, &["origin", "region", "row_pitch", "slice_pitch", "async", "wait", "event"])?;
    let ((origin, region), pitches) = (part(&options, "origin", image)?, pitches(&options)?);
    transfer::send(lua, queue, &options, how, || {
        queue.plan_pixels(way, (image, origin), (&host, &pitches), region)
    })
}

/// A copy with an Image on one side or both.
pub fn copy(lua: Lua, queue: &Rc<Queue>) -> Result<i32> {
    let image_at = |at| lua.object::<Image>(at).transpose();
    let (way, image) = match (image_at(2)?, image_at(3)?) {
        (Some(from), Some(to)) => {
            let options = lua.options(4, &["from_origin", "to_origin", "region", "wait", "event"])?;
            let ((source, region), target) =
                (part(&options, "from_origin", &from)?, origin(&options, "to_origin")?);
            return lua.command(queue, &options, |order| {
                queue.copy_image((&from, source), (&to, target), region, order)
            });
        }
        (Some(from), None) => (Way::Read, from),
        _ => (Way::Write, lua.get::<Image>(3)?),
    };
    let (at, name, keys): (_, _, &[_]) = match way {
        Way::Read => (3, "to", &["from_origin", "to_offset", "region", "wait", "event"]),
        Way::Write => (2, "from", &["to_origin", "from_offset", "region", "wait", "event"]),
    };
    let buffer = lua.arg(at, name, Lua::get::<Buffer>)?;
    let options = lua.options(4, keys)?;
    let ((origin, region), offset) =
        (part(&options, keys[0], &image)?, options.get(keys[1], Lua::size)?.unwrap_or(0));
    lua.command(queue, &options, |order| {
        queue.copy_pixels(way, (&image, origin), (&buffer, offset), region, order)
    })
}

/// One number for every channel, or a list of red, green, blue and alpha. Those left out are 0, 0 and 1.
fn color(lua: Lua, at: Index, image: &Image) -> Result<[u8; 16]> {
    let scalar = image.picture.format.color();
    let channel = |lua: Lua, at| {
        let mut bytes = [0; 4];
        lua.encode_scalar(at, scalar, &mut bytes).map(|()| bytes)
    };
    let mut color = [0; 16];
    scalar.encode(crate::types::Number::Int(1), &mut color[12..]);
    let given = if lua.kind(at) == Kind::Table { lua.list(at, channel)? } else { vec![channel(lua, at)?; 4] };
    if !(1..=4).contains(&given.len()) {
        return Err(Error::invalid(format!("expected 1 to 4 channels, got {}", given.len())));
    }
    color[..4 * given.len()].copy_from_slice(given.as_flattened());
    Ok(color)
}

pub fn fill(lua: Lua, queue: &Rc<Queue>, image: &Rc<Image>) -> Result<i32> {
    let color = lua.arg(3, "color", |lua, at| color(lua, at, image))?;
    let options = lua.options(4, &["origin", "region", "wait", "event"])?;
    let (origin, region) = part(&options, "origin", image)?;
    lua.command(queue, &options, |order| queue.fill_image((image, origin), color, region, order))
}

pub fn map(lua: Lua, queue: &Rc<Queue>, image: &Rc<Image>) -> Result<i32> {
    let ty = transfer::map_type(lua, Some(&lua.builtin_type(image.scalar.name())?))?;
    let options = lua.options(4, &["access", "origin", "region", "wait", "event"])?;
    let (origin, region) = part(&options, "origin", image)?;
    transfer::map_as(lua, queue, ty, &options, |access| queue.map_image((image, origin), access, region))
}
