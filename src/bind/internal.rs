//! `luacl.core.internal`: what only luacl's Lua layer and its tests may use.

use std::rc::Rc;

use super::errands::Wait;
use super::kernel::Kernel;
use super::lua::{Function, Kind, Lua};
use super::{array_commands, files, profile, transfer, tune};
use crate::driver::{Buffer, Queue};
use crate::error::{Error, Result, quote, suggest_or_list};

pub const FUNCTIONS: &[(&str, Function)] = &[
    ("set_home", set_home),
    ("raise", |lua| Err(Error::plain(lua.string(1)?))),
    ("describe", describe),
    ("suggest", suggest_key),
    ("type_caveat", super::types::caveat),
    ("answer_metatable", answer_metatable),
    ("terminal", super::lua::terminal),
    ("handles", handles),
    ("classes", super::classes),
    ("traits", super::device::traits),
    ("leave_pool", |lua| lua.get::<Buffer>(1).map(|buffer| buffer.leave_pool()).map(|()| 0)),
    ("trim", trim),
    ("reset_peak", |lua| lua.state().map(|state| state.session.ledger.reset_peak()).map(|()| 0)),
    ("private", private),
    ("public", public),
    ("queue_for", |lua| lua.state()?.home_queue(&lua.device(1)?).map(|queue| lua.push(queue)).map(|()| 1)),
    ("launch", array_commands::launch),
    ("copy", array_commands::copy),
    ("fill", array_commands::fill),
    ("fills_at_once", array_commands::fills_at_once),
    ("upload", array_commands::upload),
    ("marker", array_commands::marker),
    ("barrier", array_commands::barrier),
    ("is_lost", array_commands::is_lost),
    ("share_loss", array_commands::share_loss),
    ("update", update),
    ("forget_arguments", forget_arguments),
    ("in_callback", in_callback),
    ("defer", defer),
    ("set_heartbeat", set_heartbeat),
    ("read", |lua| transfer::read_or_write(lua, crate::driver::Way::Read, Wait::Hidden)),
    ("write", |lua| transfer::read_or_write(lua, crate::driver::Way::Write, Wait::Hidden)),
    ("label", profile::label),
    ("start_profile", profile::start),
    ("finish_profile", profile::finish),
    ("trial", tune::trial),
    ("check_group", tune::check_group),
    ("time_group", tune::time_group),
    ("remember_group", tune::remember_group),
    ("write_file", files::write_file),
    ("cache_dir", files::cache_dir),
    ("hash", hash),
    ("load", files::load),
    ("save", files::save),
];

fn set_home(lua: Lua) -> Result<i32> {
    lua.string(1)?;
    lua.set_home(1);
    Ok(0)
}

/// `update(table, fields)` replaces several fields of a table at once. No error can come between two of
/// them, as one can between any two instructions of Lua.
fn update(lua: Lua) -> Result<i32> {
    lua.copy_fields(2, 1);
    Ok(0)
}

/// How many OpenCL handles the Lua state holds.
fn handles(lua: Lua) -> Result<i32> {
    let session = &lua.state()?.session;
    session.tidy();
    lua.push_size(session.ledger.handles());
    Ok(1)
}

/// The 128-bit XXH3 hash of a string, in hex.
fn hash(lua: Lua) -> Result<i32> {
    let hash = lua.with_bytes(1, xxhash_rust::xxh3::xxh3_128).ok_or_else(|| lua.mismatch(1, "a string"))?;
    lua.push_text(&format!("{hash:032x}"));
    Ok(1)
}

fn in_callback(lua: Lua) -> Result<i32> {
    lua.push_bool(lua.state()?.agenda.is_running());
    Ok(1)
}

/// `defer(fn)` has the next explicit wait or poll call `fn`, as it would a callback.
fn defer(lua: Lua) -> Result<i32> {
    lua.state()?.agenda.defer(lua, lua.function(1)?);
    Ok(0)
}

/// `set_heartbeat([fn])` has explicit waits and polls call `fn` about 50 times a second, or no longer.
fn set_heartbeat(lua: Lua) -> Result<i32> {
    lua.state()?.agenda.set_heartbeat(lua, lua.optional(1, "function", Lua::function)?);
    Ok(0)
}

fn answer_metatable(lua: Lua) -> Result<i32> {
    lua.push_answer_metatable();
    Ok(1)
}

fn describe(lua: Lua) -> Result<i32> {
    lua.push_text(&lua.describe(1));
    Ok(1)
}

/// `lease(queue, bytes)` gives a Buffer that returns to the queue's pool when released or collected.
pub fn lease(lua: Lua) -> Result<Rc<Buffer>> {
    let (queue, size) = (lua.this::<Queue>()?, lua.size(2)?);
    queue.reuse(size).map_or_else(|| lua.allocating(&queue.context.session, || queue.lease(size)), Ok)
}

fn trim(lua: Lua) -> Result<i32> {
    let session = &lua.state()?.session;
    session.trim();
    session.tidy();
    Ok(0)
}

/// A userdata for a Queue that the script cannot release, and a key that tells that queue from others.
fn private(lua: Lua) -> Result<i32> {
    let queue = lua.get::<Queue>(1)?;
    let key = queue.raw();
    lua.push_new(queue);
    lua.push_pointer(key);
    Ok(2)
}

/// The script's own userdata for a private Queue or a leased Buffer, which leaves its pool.
fn public(lua: Lua) -> Result<i32> {
    match lua.object::<Buffer>(1).transpose()? {
        Some(buffer) => {
            buffer.check_contents()?;
            buffer.leave_pool();
            buffer.assume_written();
            lua.push(buffer);
        }
        None => lua.push(lua.get::<Queue>(1)?),
    }
    Ok(1)
}

/// `suggest(key, known)` names a wrong key, and the key of the table `known` that it may stand for.
fn suggest_key(lua: Lua) -> Result<i32> {
    let mut known = Vec::new();
    if lua.kind(2) == Kind::Table {
        lua.each(2, |key, _| {
            known.extend(lua.text(key));
            Ok(())
        })?;
    }
    known.sort_unstable();
    let known: Vec<_> = known.iter().map(String::as_str).collect();
    let named = lua.text(1).map(|key| quote(&key) + &suggest_or_list(&key, &known));
    lua.push_text(&named.unwrap_or_else(|| lua.describe(1)));
    Ok(1)
}

/// Lets a kernel that the Lua layer keeps let go of a script's values.
fn forget_arguments(lua: Lua) -> Result<i32> {
    lua.get::<Kernel>(1)?.clear(lua, 1);
    Ok(0)
}
