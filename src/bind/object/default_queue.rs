//! The default queue, which calling a Kernel uses.

use super::queue::finish_within;
use crate::bind::lua::Lua;
use crate::driver::queue::Queue;
use crate::error::Result;

pub fn queue(lua: Lua) -> Result<i32> {
    if !lua.is_nil(1) {
        return Err(
            lua.mismatch(1, "no arguments (cl.use picks the default queue, and ctx:queue makes another)")
        );
    }
    lua.returns(lua.default_queue()?)
}

pub fn choose(lua: Lua) -> Result<i32> {
    let state = lua.state()?;
    let queue = match lua.object::<Queue>(1) {
        Some(queue) => queue?,
        None => state.default_queue_of(&lua.device(1)?)?,
    };
    state.default_queue.replace(Some(queue.clone()));
    lua.returns(queue)
}

pub fn finish(lua: Lua) -> Result<i32> {
    // With no default queue yet there is nothing to wait for, and no reason to start a driver.
    let queue = lua.state()?.default_queue.borrow().clone();
    queue.map_or_else(|| lua.push_waited(true), |queue| finish_within(lua, &queue, 1))
}
