//! `luacl.core.internal`: what only luacl's Lua layer and its tests may use.

use super::errands::Wait;
use super::lua::{Function, Lua};
use super::transfer;
use crate::error::{Error, Result};

pub const FUNCTIONS: &[(&str, Function)] = &[
    ("set_home", set_home),
    ("raise", |lua| Err(Error::plain(lua.string(1)?))),
    ("handles", handles),
    ("in_callback", in_callback),
    ("read", |lua| transfer::read_as(lua, Wait::Hidden)),
    ("write", |lua| transfer::write_as(lua, Wait::Hidden)),
];

fn set_home(lua: Lua) -> Result<i32> {
    lua.string(1)?;
    lua.set_home(1);
    Ok(0)
}

/// How many OpenCL handles the Lua state holds.
fn handles(lua: Lua) -> Result<i32> {
    let session = &lua.state()?.session;
    session.tidy();
    lua.push_size(session.ledger.handles());
    Ok(1)
}

fn in_callback(lua: Lua) -> Result<i32> {
    lua.push_bool(lua.state()?.agenda.is_running());
    Ok(1)
}
