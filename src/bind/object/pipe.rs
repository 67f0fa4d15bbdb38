//! Pipe.

use crate::bind::lua::Lua;
use crate::driver::device::Context;
use crate::driver::memory::Pipe;
use crate::error::Result;
use crate::info;

class!(Pipe, "Pipe", |pipe| format!("Pipe {}[{}]", pipe.packet.name, pipe.count),
    identity: Some(|pipe| pipe.memory.raw()),
    handle: Some(|pipe| Ok(pipe.memory.raw())),
    properties: &[
        ("type", |lua, pipe| lua.push_type(&pipe.packet)),
        ("size", |lua, pipe| lua.push(pipe.count)),
        ("nbytes", |lua, pipe| lua.push(pipe.memory.size)),
        ("context", |lua, pipe| lua.push(pipe.memory.context.clone())),
    ],
    queries: &[(info::PIPE, |pipe, id| pipe.query(id))],
);

pub fn new(lua: Lua) -> Result<i32> {
    let context = lua.this::<Context>()?;
    let (packet, count) = (lua.arg(2, "type", Lua::ty)?, lua.arg(3, "count", Lua::size)?);
    lua.options(4, &[])?;
    lua.returns(lua.allocating(|| Pipe::new(&context, &packet, count))?)
}
