//! `queue:run(kernel, range, ...)` and `kernel(range, ...)`.

use std::rc::Rc;

use opencl_sys as cl;

use super::kernel::Kernel;
use super::lua::{Index, Kind, Lua};
use crate::driver::{Context, Order, Queue, Range};
use crate::error::{Error, Result};

const KEYS: &[&str] = &["event", "group", "wait", "offset", "pad"];

/// One size or a list of them, for a range of `dimensions`. The rest are `unused`.
#[inline]
fn sizes(lua: Lua, at: Index, dimensions: usize, unused: usize) -> Result<[usize; 3]> {
    let mut sizes = [unused; 3];
    if dimensions == 1 && lua.kind(at) == Kind::Number {
        sizes[0] = lua.size(at)?;
        return Ok(sizes);
    }
    let given = lua.one_or_list(at, Lua::size)?;
    if given.len() != dimensions {
        let message = format!("expected {dimensions} sizes, as the range has, got {}", given.len());
        return Err(Error::cl(cl::CL_INVALID_WORK_DIMENSION, message));
    }
    sizes[..dimensions].copy_from_slice(&given);
    Ok(sizes)
}

#[inline(always)]
fn read_range(lua: Lua, at: Index, context: &Context, event: bool) -> Result<(Range, Order)> {
    let count =
        |at| lua.arg(at, "range", Lua::size).map_err(|error| error.coded(cl::CL_INVALID_GLOBAL_WORK_SIZE));
    match lua.kind(at) {
        Kind::Number => return Ok((Range::of(count(at)?), Order { after: Vec::new(), event })),
        Kind::Table if !lua.push_metafield(at, c"__cl_arg") => {}
        _ => return Err(lua.mismatch(at, "a count or {nx, ny, nz} before the arguments").within("range")),
    }
    let options = lua.options_with_items(at, KEYS, 3).map_err(|error| error.within("range"))?;
    let mut range = Range { dimensions: 0, ..Range::of(1) };
    while let Some(place) = (range.dimensions < 3).then(|| options.item(range.dimensions)).flatten() {
        range.size[range.dimensions] = count(place)?;
        range.dimensions += 1;
    }
    if range.dimensions == 0 || (range.dimensions == 1 && options.item(2).is_some()) {
        return Err(Error::cl(cl::CL_INVALID_WORK_DIMENSION, "range: expected a list of 1 to 3 sizes"));
    }
    range.group = options.get("group", |lua, at| sizes(lua, at, range.dimensions, 1))?;
    range.offset = options.get("offset", |lua, at| sizes(lua, at, range.dimensions, 0))?;
    range.pad = options.get("pad", Lua::flag)?.unwrap_or(false);
    Ok((range, options.order(context, event)?))
}

/// Launches the kernel at `this`, which the range and the arguments follow on the stack.
#[inline(always)]
fn launch(lua: Lua, kernel: &Kernel, this: Index, mut queue: Option<Rc<Queue>>) -> Result<i32> {
    let count = lua.top() - this - 1;
    let (range, order) = read_range(lua, this + 1, &kernel.inner.program.context, queue.is_some())?;
    if count > 0 {
        kernel.set_all(lua, this, this + 2, count)?;
    }
    let mut followers = 0..0;
    if kernel.has_dynamic.get() {
        let first = lua.top() + 2;
        queue = kernel.resolve_dynamic(lua, this, queue)?;
        followers = first..lua.top() + 1;
    }
    let queue = match queue {
        Some(queue) => queue,
        None => default_queue_for(lua, kernel)?,
    };
    let event = lua.enqueue(&queue, || queue.launch(&kernel.inner, range, &order))?;
    for follower in followers {
        lua.push_copy(follower);
        lua.call(0, 0)?;
    }
    lua.push_event(event)
}

#[inline]
fn default_queue_for(lua: Lua, kernel: &Kernel) -> Result<Rc<Queue>> {
    let queue = lua.default_queue()?;
    if queue.context.raw() != kernel.inner.program.context.raw() {
        let message = "the kernel belongs to another context than the default queue; use queue:run or cl.use";
        return Err(Error::cl(cl::CL_INVALID_CONTEXT, message));
    }
    Ok(queue)
}

pub fn run(lua: Lua) -> Result<i32> {
    let within = |error: Error| error.within("queue:run");
    let queue = lua.this::<Queue>().map_err(within)?;
    let kernel = lua.get::<Kernel>(2).map_err(within)?;
    launch(lua, &kernel, 2, Some(queue)).map_err(|error| error.within(&kernel.inner.signature.name))
}

pub fn call(lua: Lua) -> Result<i32> {
    let kernel = lua.this::<Kernel>()?;
    launch(lua, &kernel, 1, None).map_err(|error| error.within(&kernel.inner.signature.name))
}
