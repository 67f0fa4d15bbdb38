//! The commands that move data. Those on a Buffer are here, and the others are passed on.

use std::rc::Rc;

use opencl_sys as cl;

use super::check::Options;
use super::errands::Wait;
use super::host::{Host, count_of};
use super::lua::{Index, Kind, Lua};
use super::queue::ORDER_KEYS;
use super::types::Value;
use super::{pixels, svm};
use crate::driver::{Buffer, Event, Image, Mapped, Queue, Span, Transfer, Way};
use crate::error::{Error, Result};
use crate::types::Type;

pub const KEYS: &[&str] = &["offset", "size", "async", "wait", "event"];
pub const COPY_KEYS: &[&str] = &["from_offset", "to_offset", "size", "wait", "event"];
pub const FILL_KEYS: &[&str] = &["offset", "size", "wait", "event"];

const MAP_ACCESS: &[(u64, &str)] = &[
    (cl::CL_MAP_READ | cl::CL_MAP_WRITE, "read_write"),
    (cl::CL_MAP_READ, "read_only"),
    (cl::CL_MAP_WRITE, "write_only"),
    (cl::CL_MAP_WRITE_INVALIDATE_REGION, "discard"),
];

/// What a command works on.
enum Memory {
    Buffer(Rc<Buffer>),
    Image(Rc<Image>),
    Svm(Rc<Host>),
}

impl Lua {
    fn memory(self, at: Index) -> Result<Memory> {
        if let Some(buffer) = self.object(at) {
            buffer.map(Memory::Buffer)
        } else if let Some(image) = self.object(at) {
            image.map(Memory::Image)
        } else {
            self.svm(at)?.map(Memory::Svm).ok_or_else(|| self.mismatch(at, "a Buffer, an Image or an Svm"))
        }
    }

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

/// Refuses a Host of the type `given` for `what`, which holds another. Bytes pass as any type, unless
/// the Host's has to be `exact`.
pub fn check_types(what: &str, held: Option<&Type>, given: Option<&Type>, exact: bool) -> Result<()> {
    match (held, given) {
        (Some(held), Some(given))
            if !held.can_point_at(given) && (exact || held.size > 1) && given.size > 1 =>
        {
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
    let queue = lua.this::<Queue>()?;
    let buffer = match lua.memory(2)? {
        Memory::Buffer(buffer) => buffer,
        Memory::Image(image) => return pixels::read_or_write(lua, &queue, &image, way, how),
        Memory::Svm(shared) => return svm::read_or_write(lua, &queue, &shared, way, how),
    };
    let (host, ty) = host_side(lua, way, 3)?;
    check_types("Buffer", buffer.element.as_deref(), ty.as_deref(), false)?;
    let options = lua.options(4, KEYS)?;
    let offset = options.get("offset", Lua::size)?.unwrap_or(0);
    let host = host.first(options.get("size", Lua::size)?.unwrap_or(host.size()))?;
    send(lua, &queue, &options, how, || queue.plan_bytes(way, &buffer, offset, host.clone()))
}

/// The options `size` and `offset_key`. The size defaults to the rest of `buffer`.
fn region(options: &Options, offset_key: &str, buffer: &Buffer) -> Result<(usize, usize)> {
    let offset = options.get(offset_key, Lua::size)?.unwrap_or(0);
    Ok((offset, options.get("size", Lua::size)?.unwrap_or(buffer.size.saturating_sub(offset))))
}

pub fn copy(lua: Lua) -> Result<i32> {
    let queue = lua.this::<Queue>()?;
    let (from, to) = match (lua.arg(2, "from", Lua::memory)?, lua.arg(3, "to", Lua::memory)?) {
        (Memory::Buffer(from), Memory::Buffer(to)) => (from, to),
        (Memory::Svm(_), _) | (_, Memory::Svm(_)) => return svm::copy(lua, &queue),
        _ => return pixels::copy(lua, &queue),
    };
    let options = lua.options(4, COPY_KEYS)?;
    let (from_offset, size) = region(&options, "from_offset", &from)?;
    let to_offset = options.get("to_offset", Lua::size)?.unwrap_or(0);
    lua.command(&queue, &options, |order| queue.copy((&from, from_offset), (&to, to_offset), size, order))
}

/// The bytes of a fill's value, for memory that holds `element`s.
pub fn pattern(lua: Lua, element: Option<&Type>) -> Result<Vec<u8>> {
    match (lua.object::<Value>(3), element) {
        (Some(value), _) => Ok(value?.bytes.clone()),
        (None, Some(ty)) => {
            let mut bytes = vec![0; ty.size];
            lua.encode(3, ty, &mut bytes).map(|()| bytes)
        }
        (None, None) => {
            Err(lua.mismatch(3, "a typed value such as cl.type 'float' (0), as the Buffer has no type"))
        }
    }
}

pub fn fill(lua: Lua) -> Result<i32> {
    let queue = lua.this::<Queue>()?;
    let buffer = match lua.memory(2)? {
        Memory::Buffer(buffer) => buffer,
        Memory::Image(image) => return pixels::fill(lua, &queue, &image),
        Memory::Svm(shared) => return svm::fill(lua, &queue, &shared),
    };
    let pattern = pattern(lua, buffer.element.as_deref())?;
    let options = lua.options(4, FILL_KEYS)?;
    let (offset, size) = region(&options, "offset", &buffer)?;
    lua.command(&queue, &options, |order| queue.fill(&buffer, &pattern, offset, size, order))
}

/// The type that a map names, which may be left out if there is a `usual` one. The options come after it.
pub fn map_type(lua: Lua, usual: Option<&Rc<Type>>) -> Result<Rc<Type>> {
    if lua.kind(3) == Kind::Table && lua.top() == 3 {
        lua.push_nil();
        lua.insert(3);
    }
    match usual {
        Some(ty) if lua.is_nil(3) => Ok(ty.clone()),
        _ => lua.arg(3, "type", Lua::ty),
    }
}

/// Waits for the queue, maps with the flags that `options` name, and returns a Host and its event.
pub fn map_as(
    lua: Lua,
    queue: &Queue,
    ty: Rc<Type>,
    options: &Options,
    map: impl Fn(u64) -> Mapped,
) -> Result<i32> {
    let access = options.get("access", |lua, at| lua.choice(at, MAP_ACCESS))?.unwrap_or(MAP_ACCESS[0].0);
    let order = options.order(&queue.context, true)?;
    lua.wait_for_turn(queue, &order.after, Wait::Explicit)?;
    let (span, event) = lua.enqueue(queue, || map(access))?;
    lua.wait_for_command(queue, event.as_ref(), Wait::Explicit)?;
    lua.push(Host::new(span, ty)?);
    Ok(1 + lua.push_event(event.filter(|_| order.event))?)
}

pub fn map(lua: Lua) -> Result<i32> {
    let queue = lua.this::<Queue>()?;
    let buffer = match lua.memory(2)? {
        Memory::Buffer(buffer) => buffer,
        Memory::Image(image) => return pixels::map(lua, &queue, &image),
        Memory::Svm(shared) => return svm::map(lua, &queue, &shared),
    };
    let ty = map_type(lua, buffer.element.as_ref())?;
    let options = lua.options(4, &["access", "offset", "size", "wait", "event"])?;
    let (offset, size) = region(&options, "offset", &buffer)?;
    buffer.check_range(offset, size, "the buffer")?;
    count_of(&ty, size)?;
    map_as(lua, &queue, ty, &options, |access| queue.map(&buffer, access, offset, size))
}

pub fn unmap(lua: Lua) -> Result<i32> {
    let (queue, host) = (lua.this::<Queue>()?, lua.get::<Host>(2)?);
    lua.command(&queue, &lua.options(3, ORDER_KEYS)?, |order| queue.unmap(&host.span, order))
}

pub fn migrate(lua: Lua) -> Result<i32> {
    let queue = lua.this::<Queue>()?;
    let (mut objects, mut shared) = (Vec::new(), Vec::new());
    for memory in lua.one_or_list(2, Lua::memory)? {
        match memory {
            Memory::Buffer(buffer) => objects.push(buffer),
            Memory::Image(image) => objects.push(image.memory.clone()),
            Memory::Svm(svm) => shared.push(svm.span.clone()),
        }
    }
    let options = lua.options(3, &["to_host", "discard", "wait", "event"])?;
    let flag = |key, bit| options.get(key, Lua::flag).map(|given| if given == Some(true) { bit } else { 0 });
    let flags = flag("to_host", cl::CL_MIGRATE_MEM_OBJECT_HOST)?
        | flag("discard", cl::CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)?;
    lua.command(&queue, &options, |order| queue.migrate(&objects, &shared, flags, order))
}
