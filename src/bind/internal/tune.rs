//! The hooks under `kernel:tune`.

use std::rc::Rc;

use crate::bind::command::{Kernel, launch};
use crate::bind::lua::{Index, Lua};
use crate::bind::object::push_group;
use crate::bind::runtime::Wait;
use crate::driver::command::{Range, TimedLaunch};
use crate::driver::queue::{Dependencies, Queue};
use crate::error::{Error, Result};

class!(TimedLaunch, "TimedLaunch", |timed| format!("TimedLaunch of {}", timed.kernel.signature.name),
    properties: &[
        ("device", |lua, timed| lua.push(timed.queue.device.clone())),
        ("sizes", |lua, timed| lua.push_all(&timed.range.size[..timed.range.dimensions])),
        ("max_group", |lua, timed| lua.push(timed.group_limits()?.0)),
        ("required_group", |lua, timed| push_group(lua, timed.group_limits()?.1, &timed.range)),
        ("uses_local_memory", |lua, timed| lua.push(timed.uses_local_memory()?)),
    ],
);

/// Runs `act` on the TimedLaunch and the group that a hook was given. Errors name the method and the kernel.
fn with_group(lua: Lua, act: impl FnOnce(&TimedLaunch, Option<[usize; 3]>) -> Result<i32>) -> Result<i32> {
    let timed = lua.this::<TimedLaunch>()?;
    let read = |lua, idx: Index| match launch::sizes(lua, idx, 1)? {
        (group, length) if length == timed.range.dimensions => Ok(group),
        (_, length) => {
            fail!(
                cl::CL_INVALID_WORK_DIMENSION,
                "expected {} sizes, as the range has, got {length}",
                timed.range.dimensions
            )
        }
    };
    let group = lua.optional(2, "groups", read);
    group.and_then(|group| act(&timed, group)).map_err(|error| blame(&timed.kernel.signature.name, error))
}

fn blame(kernel: &str, error: Error) -> Error {
    error.within(kernel).within("kernel:tune")
}

/// `timed_launch(queue or nil, kernel, range, ...)` sets the arguments as a launch would, and copies their data.
pub fn timed_launch(lua: Lua) -> Result<i32> {
    let kernel = lua.get::<Kernel>(2)?;
    let make = || {
        let (queue, mut range) = (lua.optional(1, "queue", Lua::get::<Queue>)?, Range::linear(1));
        let (queue, followers) =
            launch::prepare(lua, &kernel, 2, queue, &mut range, &mut Dependencies::default())?;
        // The data will be as it is now, so what follows a launch may as well come first.
        launch::follow(lua, followers)?;
        let (session, args) = (&queue.session, kernel.inner.args());
        lua.wait(session, Wait::Hidden, None, |waiter| waiter.for_queue(&queue))?;
        // That may have run a `queue:call` function, which may have launched this kernel.
        args.into_iter().enumerate().try_for_each(|(index, arg)| kernel.inner.set(index, arg))?;
        lua.allocating(|| TimedLaunch::new(&kernel.inner, range, &queue))
    };
    lua.push_new(Rc::new(make().map_err(|error| blame(&kernel.inner.signature.name, error))?));
    Ok(1)
}

pub fn check_group(lua: Lua) -> Result<i32> {
    with_group(lua, |timed, group| group.map_or(Ok(()), |group| timed.check_group(group)).map(|()| 0))
}

pub fn time_group(lua: Lua) -> Result<i32> {
    with_group(lua, |timed, group| {
        let session = &timed.queue.session;
        let time = || lua.wait_quietly(session, |waiter| timed.time(group, waiter));
        lua.returns(if session.tracer.is_on() { lua.submit_traced(session, &time) } else { time() }?)
    })
}

pub fn remember_group(lua: Lua) -> Result<i32> {
    with_group(lua, |timed, group| {
        timed.kernel.remember_group(&Range { group, ..timed.range }, &timed.queue.device).map(|()| 0)
    })
}
