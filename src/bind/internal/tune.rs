//! The hooks under `kernel:tune`.

use std::rc::Rc;

use opencl_sys as cl;

use crate::bind::command::{Kernel, launch};
use crate::bind::lua::{Index, Lua};
use crate::bind::object::push_group;
use crate::bind::runtime::Wait;
use crate::driver::command::{Range, TimedLaunch};
use crate::driver::queue::{Dependencies, Queue};
use crate::error::{Error, Result};

class!(TimedLaunch, "Trial", |trial| format!("Trial of {}", trial.kernel.signature.name),
    properties: &[
        ("device", |lua, trial| lua.push(trial.queue.device.clone())),
        ("sizes", |lua, trial| lua.push_all(&trial.range.size[..trial.range.dimensions])),
        ("max_group", |lua, trial| lua.push(trial.group_limits()?.0)),
        ("required_group", |lua, trial| push_group(lua, trial.group_limits()?.1, &trial.range)),
        ("uses_local_memory", |lua, trial| lua.push(trial.uses_local_memory()?)),
    ],
);

/// Runs `act` on the Trial and the group that a hook was given. Errors name the method and the kernel.
fn with_group(lua: Lua, act: impl FnOnce(&TimedLaunch, Option<[usize; 3]>) -> Result<i32>) -> Result<i32> {
    let trial = lua.this::<TimedLaunch>()?;
    let read = |lua, idx: Index| match launch::sizes(lua, idx, 1)? {
        (group, length) if length == trial.range.dimensions => Ok(group),
        (_, length) => {
            fail!(
                cl::CL_INVALID_WORK_DIMENSION,
                "expected {} sizes, as the range has, got {length}",
                trial.range.dimensions
            )
        }
    };
    let group = lua.optional(2, "groups", read);
    group.and_then(|group| act(&trial, group)).map_err(|error| blame(&trial.kernel.signature.name, error))
}

fn blame(kernel: &str, error: Error) -> Error {
    error.within(kernel).within("kernel:tune")
}

/// `trial(queue or nil, kernel, range, ...)` sets the arguments as a launch would, and copies their data.
pub fn trial(lua: Lua) -> Result<i32> {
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
    with_group(lua, |trial, group| group.map_or(Ok(()), |group| trial.check_group(group)).map(|()| 0))
}

pub fn time_group(lua: Lua) -> Result<i32> {
    with_group(lua, |trial, group| {
        let session = &trial.queue.session;
        let time = || lua.wait_quietly(session, |waiter| trial.time(group, waiter));
        lua.returns(if session.tracer.is_on() { lua.submit_traced(session, &time) } else { time() }?)
    })
}

pub fn remember_group(lua: Lua) -> Result<i32> {
    with_group(lua, |trial, group| {
        trial.kernel.remember_group(&Range { group, ..trial.range }, &trial.queue.device).map(|()| 0)
    })
}
