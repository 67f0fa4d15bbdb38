//! The commands that move a Buffer's data.

use std::rc::Rc;

use opencl_sys as cl;

use super::check::Options;
use super::errands::Wait;
use super::host::{Host, count_of};
use super::lua::{Index, Kind, Lua};
use super::queue::ORDER_KEYS;
use super::types::Value;
use crate::driver::{Buffer, Event, Queue, Span, Transfer, Way};
use crate::error::{Error, Result};
use crate::types::Type;

const KEYS: &[&str] = &["offset", "size", "async", "wait", "event"];

const MAP_ACCESS: &[(u64, &str)] = &[
    (cl::CL_MAP_READ | cl::CL_MAP_WRITE, "read_write"),
    (cl::CL_MAP_READ, "read_only"),
    (cl::CL_MAP_WRITE, "write_only"),
    (cl::CL_MAP_WRITE_INVALIDATE_REGION, "discard"),
];

impl Lua {
    /// Waits until nothing stands before a command of `queue` that follows `after`.
    fn wait_for_turn(self, queue: &Queue, after: &[Rc<Event>], how: Wait) -> Result<()> {
        self.wait(&queue.context.session, how, None, |waiter| {
            waiter.for_events(after)?;
            waiter.for_turn(queue)
        })?;
        after.iter().try_for_each(|event| event.report())?;
        queue.take_failure().map_or(Ok(()), Err)
    }

    /// Waits for a blocking command. Its data cannot be trusted after a failure earlier in the queue.
    fn wait_for_command(self, queue: &Queue, event: Option<&Rc<Event>>, how: Wait) -> Result<()> {
        if let Some(event) = event {
            self.wait(&queue.context.session, how, None, |waiter| waiter.for_event(event))?;
            event.report()?;
        }
        queue.take_failure().map_or(Ok(()), Err)
    }
}

/// The host's side of a read or write, at `at`. A read needs a Host.
pub fn host_side(lua: Lua, way: Way, at: Index) -> Result<(Span, Option<Rc<Type>>)> {
    if way == Way::Read {
        lua.get::<Host>(at)?;
    }
    lua.data(at)
}

/// Refuses a Host of the type `given` for `what`, which holds another.
pub fn check_types(what: &str, held: Option<&Type>, given: Option<&Type>) -> Result<()> {
    match (held, given) {
        (Some(held), Some(given)) if !held.can_point_at(given) && held.size > 1 && given.size > 1 => {
            let (held, given) = (&held.name, &given.name);
            Err(Error::invalid(format!(
                "the {what} holds {held} and the Host {given}; bytes are never converted, and host:as views them as another type"
            )))
        }
        _ => Ok(()),
    }
}

/// Sends the transfer that `plan` gives, as the options `async`, `wait` and `event` say.
pub fn send(
    lua: Lua,
    queue: &Rc<Queue>,
    options: &Options,
    how: Wait,
    plan: impl Fn() -> Result<Transfer>,
) -> Result<i32> {
    let mut order = options.order(&queue.context, true)?;
    if options.get("async", Lua::flag)?.unwrap_or(false) {
        return lua.push_event(lua.enqueue(queue, || queue.transfer(plan()?, false, &order))?);
    }
    queue.check_not_behind_call()?;
    let wanted = std::mem::replace(&mut order.event, true);
    let block = queue.prefers_blocking(&plan()?);
    if block {
        lua.wait_for_turn(queue, &order.after, how)?;
    }
    let event = lua.enqueue(queue, || queue.transfer(plan()?, block, &order))?;
    lua.wait_for_command(queue, event.as_ref(), how)?;
    lua.push_event(event.filter(|_| wanted))
}

pub fn read_or_write(lua: Lua, way: Way, how: Wait) -> Result<i32> {
    let (queue, buffer) = (lua.this::<Queue>()?, lua.get::<Buffer>(2)?);
    let (host, ty) = host_side(lua, way, 3)?;
    check_types("Buffer", buffer.element.as_deref(), ty.as_deref())?;
    let options = lua.options(4, KEYS)?;
    let offset = options.get("offset", Lua::size)?.unwrap_or(0);
    let host = host.first(options.get("size", Lua::size)?.unwrap_or(host.size()))?;
    send(lua, &queue, &options, how, || queue.plan_bytes(way, &buffer, offset, host.clone()))
}

pub fn read_as(lua: Lua, how: Wait) -> Result<i32> {
    read_or_write(lua, Way::Read, how)
}

pub fn write_as(lua: Lua, how: Wait) -> Result<i32> {
    read_or_write(lua, Way::Write, how)
}

pub fn read(lua: Lua) -> Result<i32> {
    read_as(lua, Wait::Explicit)
}

pub fn write(lua: Lua) -> Result<i32> {
    write_as(lua, Wait::Explicit)
}

/// The options `size` and `offset_key`. The size defaults to the rest of `buffer`.
fn region(options: &Options, offset_key: &str, buffer: &Buffer) -> Result<(usize, usize)> {
    let offset = options.get(offset_key, Lua::size)?.unwrap_or(0);
    Ok((offset, options.get("size", Lua::size)?.unwrap_or(buffer.size.saturating_sub(offset))))
}

pub fn copy(lua: Lua) -> Result<i32> {
    let queue = lua.this::<Queue>()?;
    let (from, to) = (lua.arg(2, "from", Lua::get::<Buffer>)?, lua.arg(3, "to", Lua::get::<Buffer>)?);
    let options = lua.options(4, &["from_offset", "to_offset", "size", "wait", "event"])?;
    let (from_offset, size) = region(&options, "from_offset", &from)?;
    let (to_offset, order) =
        (options.get("to_offset", Lua::size)?.unwrap_or(0), options.order(&queue.context, true)?);
    lua.push_event(lua.enqueue(&queue, || queue.copy((&from, from_offset), (&to, to_offset), size, &order))?)
}

pub fn fill(lua: Lua) -> Result<i32> {
    let (queue, buffer) = (lua.this::<Queue>()?, lua.get::<Buffer>(2)?);
    let pattern = match (lua.object::<Value>(3), &buffer.element) {
        (Some(value), _) => value?.bytes.clone(),
        (None, Some(ty)) => {
            let mut bytes = vec![0; ty.size];
            lua.encode(3, ty, &mut bytes)?;
            bytes
        }
        (None, None) => {
            return Err(
                lua.mismatch(3, "a typed value such as cl.type 'float' (0), as the Buffer has no type")
            );
        }
    };
    let options = lua.options(4, &["offset", "size", "wait", "event"])?;
    let ((offset, size), order) =
        (region(&options, "offset", &buffer)?, options.order(&queue.context, true)?);
    lua.push_event(lua.enqueue(&queue, || queue.fill(&buffer, &pattern, offset, size, &order))?)
}

pub fn map(lua: Lua) -> Result<i32> {
    let (queue, buffer) = (lua.this::<Queue>()?, lua.get::<Buffer>(2)?);
    if lua.kind(3) == Kind::Table && lua.top() == 3 {
        lua.push_nil();
        lua.insert(3);
    }
    let ty = match &buffer.element {
        Some(ty) if lua.is_nil(3) => ty.clone(),
        _ => lua.arg(3, "type", Lua::ty)?,
    };
    let options = lua.options(4, &["access", "offset", "size", "wait", "event"])?;
    let access = options.get("access", |lua, at| lua.choice(at, MAP_ACCESS))?.unwrap_or(MAP_ACCESS[0].0);
    let ((offset, size), order) =
        (region(&options, "offset", &buffer)?, options.order(&queue.context, true)?);
    buffer.check_range(offset, size, "the buffer")?;
    count_of(&ty, size)?;
    lua.wait_for_turn(&queue, &order.after, Wait::Explicit)?;
    let (span, event) = lua.enqueue(&queue, || queue.map(&buffer, access, offset, size))?;
    lua.wait_for_command(&queue, event.as_ref(), Wait::Explicit)?;
    lua.push(Host::new(span, ty)?);
    Ok(1 + lua.push_event(event.filter(|_| order.event))?)
}

pub fn unmap(lua: Lua) -> Result<i32> {
    let (queue, host) = (lua.this::<Queue>()?, lua.get::<Host>(2)?);
    let order = lua.options(3, ORDER_KEYS)?.order(&queue.context, true)?;
    lua.push_event(lua.enqueue(&queue, || queue.unmap(&host.span, &order))?)
}
