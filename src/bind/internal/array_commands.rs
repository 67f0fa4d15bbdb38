//! The commands of Array operations, for `luacl.core.internal`.
//!
//! They are durable: an Array's operation has returned long before a failure ahead of it is known, so it runs
//! all the same.

use crate::bind::command::{Kernel, transfer};
use crate::bind::lua::Lua;
use crate::driver::command::{self, Range};
use crate::driver::memory::Buffer;
use crate::driver::queue::{Dependencies, Event, Queue};
use crate::error::Result;

/// `launch(queue, kernel, count, group, ...)`. A group of 0 names none. The kernel does not keep its buffers.
pub fn launch(lua: Lua) -> Result<i32> {
    let (queue, kernel) = (lua.this::<Queue>()?, lua.get::<Kernel>(2)?);
    let group = Some([lua.size(4)?, 1, 1]).filter(|group| group[0] > 0);
    let range = Range { group, pad: group.is_some(), ..Range::linear(lua.size(3)?) };
    kernel.set_all(lua, 2, 5, lua.top() - 4)?;
    let launched = lua.enqueue(&queue, || queue.launch(&kernel.inner, &range, &Dependencies::DURABLE));
    kernel.inner.clear_buffers();
    launched.map(|_| 0)
}

/// `copy(queue, from, from_offset, to, to_offset, size)`, in bytes.
pub fn copy(lua: Lua) -> Result<i32> {
    let (queue, from, to) = (lua.this::<Queue>()?, lua.get::<Buffer>(2)?, lua.get::<Buffer>(4)?);
    let (from, to, size) = ((&from, lua.size(3)?), (&to, lua.size(5)?), lua.size(6)?);
    lua.enqueue(&queue, || queue.copy(from, to, size, &Dependencies::DURABLE)).map(|_| 0)
}

/// `fill(queue, buffer, typed_value, offset, size)`, in bytes.
pub fn fill(lua: Lua) -> Result<i32> {
    let (queue, buffer) = (lua.this::<Queue>()?, lua.get::<Buffer>(2)?);
    let (pattern, offset, size) = (transfer::pattern(lua, None)?, lua.size(4)?, lua.size(5)?);
    lua.enqueue(&queue, || queue.fill(&buffer, &pattern, offset, size, &Dependencies::DURABLE)).map(|_| 0)
}

/// `fills_at_once(width, offset, size)` says whether such a fill is one command.
pub fn fills_at_once(lua: Lua) -> Result<i32> {
    lua.returns(command::fills_at_once(lua.size(1)?, lua.size(2)?, lua.size(3)?))
}

/// `upload(queue, buffer, host)` does not wait for the queue, so nothing may change the Host afterwards. It
/// may take the time of the copy.
pub fn upload(lua: Lua) -> Result<i32> {
    upload_after(lua, &Dependencies::DURABLE)
}

/// `upload_with_event(queue, buffer, host)` is the same for teams. It is not durable, and gives its Event.
pub fn upload_with_event(lua: Lua) -> Result<i32> {
    upload_after(lua, &Dependencies::WITH_EVENT)
}

/// `prepare_staging(queue, size)` is for teams, which judge a device by its first transfers of that size.
pub fn prepare_staging(lua: Lua) -> Result<i32> {
    lua.this::<Queue>()?.prepare_staging(lua.size(2)?);
    Ok(0)
}

fn upload_after(lua: Lua, deps: &Dependencies) -> Result<i32> {
    let (queue, buffer, (host, _)) = (lua.this::<Queue>()?, lua.get::<Buffer>(2)?, lua.data(3)?);
    let plan = || queue.plan_upload(&buffer, host.clone());
    lua.push_event(lua.enqueue(&queue, || queue.transfer(plan()?, false, deps))?)
}

/// `marker(queue)` gives an Event that ends after the queue's commands so far.
pub fn marker(lua: Lua) -> Result<i32> {
    let queue = lua.this::<Queue>()?;
    lua.push_event(
        lua.enqueue(&queue, || queue.marker(&Dependencies { event: true, ..Dependencies::DURABLE }))?,
    )
}

/// `barrier(queue, event)` makes the queue's later commands wait for the event.
pub fn barrier(lua: Lua) -> Result<i32> {
    let (queue, event) = (lua.this::<Queue>()?, lua.get::<Event>(2)?);
    let deps = Dependencies::DURABLE.after_all(&[event]);
    lua.enqueue(&queue, || queue.barrier(&deps)).map(|_| 0)
}

/// `is_lost(buffer)` says whether its values were never produced.
pub fn is_lost(lua: Lua) -> Result<i32> {
    lua.returns(lua.get::<Buffer>(1)?.check_contents().is_err())
}

/// `is_in_doubt(buffer)` says whether a failed check may yet turn out to have lost its values.
pub fn is_in_doubt(lua: Lua) -> Result<i32> {
    lua.returns(lua.get::<Buffer>(1)?.is_in_doubt())
}

/// `share_loss(buffer, source)` makes a new buffer stand for a copy of a lost one.
pub fn share_loss(lua: Lua) -> Result<i32> {
    lua.get::<Buffer>(1)?.share_loss(&*lua.get::<Buffer>(2)?);
    Ok(0)
}

/// `leave_undefined(buffer)` marks the new buffer of a `cl.empty`.
pub fn leave_undefined(lua: Lua) -> Result<i32> {
    lua.get::<Buffer>(1).map(|buffer| buffer.leave_undefined()).map(|()| 0)
}

/// `is_undefined(buffer)` says whether nothing has written such a buffer since.
pub fn is_undefined(lua: Lua) -> Result<i32> {
    lua.returns(lua.get::<Buffer>(1)?.is_undefined())
}
