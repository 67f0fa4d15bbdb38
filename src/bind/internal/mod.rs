//! `luacl.core.internal`: what only luacl's Lua layer and its tests may use.

mod array_commands;
mod array_io;
pub mod cli;
#[expect(unsafe_code)]
mod dlpack;
mod generated_launch;
mod host_step;
mod line_editor;
mod plan;
mod profile;
mod syntax;
mod terminal;
mod tune;

use std::rc::Rc;

use crate::bind::command::{Kernel, transfer};
use crate::bind::lua::{Function, Kind, Lua};
use crate::bind::object::{device, image};
use crate::bind::runtime::{State, Wait};
use crate::bind::value::{Host, LocalMemory, Value, foreign, types};
use crate::driver::command::Direction;
use crate::driver::device::{Context, Device, DeviceQueue, Platform, Semaphore};
use crate::driver::memory::{Buffer, Image, Pipe, Sampler};
use crate::driver::program::Program;
use crate::driver::queue::{Event, Queue};
use crate::error::{Error, Result, quote, suggest_or_list};
use crate::types::Type;

pub const FUNCTIONS: &[(&str, Function)] = &[
    ("set_source_root", set_source_root),
    ("raise", |lua| Err(Error::plain(lua.string(1)?))),
    ("user_line", |lua| lua.returns(lua.site())),
    ("describe", |lua| lua.returns(lua.describe(1))),
    ("suggest", suggest_key),
    ("type_caveat", types::caveat),
    ("opaque_type", foreign::opaque_type),
    ("foreign_host", foreign::foreign_host),
    ("export_tensor", dlpack::export),
    ("import_tensor", dlpack::import),
    ("printable_metatable", printable_metatable),
    ("terminal", terminal::terminal),
    ("handles", handles),
    ("classes", classes),
    ("traits", device::traits),
    ("usual_channel_type", image::usual_channel_type),
    ("leave_pool", |lua| lua.get::<Buffer>(1).map(|buffer| buffer.leave_pool()).map(|()| 0)),
    ("trim", trim),
    ("reset_peak", |lua| {
        lua.state().map(|state| state.session.resources.gc_pressure.reset_peak()).map(|()| 0)
    }),
    ("private", private),
    ("locate", locate),
    ("private_buffer", private_buffer),
    ("public", public),
    ("queue_for", |lua| lua.returns(lua.state()?.default_queue_of(&lua.device(1)?)?)),
    ("launch", array_commands::launch),
    ("sites", generated_launch::sites),
    ("verdict", generated_launch::verdict),
    ("run", generated_launch::run),
    ("host_step", host_step::describe),
    ("run_host_step", host_step::run),
    ("tracing", plan::tracing),
    ("written", plan::written),
    ("record", plan::record),
    ("plan", plan::plan),
    ("replay", plan::replay),
    ("copy", array_commands::copy),
    ("fill", array_commands::fill),
    ("fills_at_once", array_commands::fills_at_once),
    ("upload", array_commands::upload),
    ("upload_with_event", array_commands::upload_with_event),
    ("prepare_staging", array_commands::prepare_staging),
    ("marker", array_commands::marker),
    ("barrier", array_commands::barrier),
    ("leave_undefined", array_commands::leave_undefined),
    ("is_undefined", array_commands::is_undefined),
    ("is_lost", array_commands::is_lost),
    ("is_in_doubt", array_commands::is_in_doubt),
    ("share_loss", array_commands::share_loss),
    ("update", update),
    ("forget_arguments", forget_arguments),
    ("in_callback", |lua| lua.returns(lua.state()?.callbacks.is_running())),
    ("defer", defer),
    ("set_heartbeat", set_heartbeat),
    ("in_warm_up", |lua| lua.returns(lua.state()?.session.warm_up().is_some())),
    ("checkpoint", checkpoint),
    ("read", |lua| transfer::read_or_write(lua, Direction::Read, Wait::Hidden)),
    ("write", |lua| transfer::read_or_write(lua, Direction::Write, Wait::Hidden)),
    ("label", profile::label),
    ("start_profile", profile::start),
    ("finish_profile", profile::finish),
    ("timed_launch", tune::timed_launch),
    ("check_group", tune::check_group),
    ("time_group", tune::time_group),
    ("remember_group", tune::remember_group),
    ("write_file", array_io::write_file),
    ("cache_dir", array_io::cache_dir),
    ("hash", hash),
    ("read_lua", syntax::read),
    ("command_line", syntax::command_line),
    ("split_lua", syntax::split),
    ("parse_lua", syntax::parse),
    ("load", |lua| array_io::load::from_path(lua).map_err(|error| error.within("cl.load"))),
    ("load_bytes", |lua| array_io::load::from_bytes(lua).map_err(|error| error.within("cl.load_bytes"))),
    ("save", |lua| array_io::save::save(lua).map_err(|error| error.within("array:save"))),
    ("save_table", |lua| array_io::save::save_table(lua).map_err(|error| error.within("cl.save"))),
];

fn set_source_root(lua: Lua) -> Result<i32> {
    lua.string(1)?;
    lua.set_source_root(1);
    Ok(0)
}

/// `update(table, fields)` replaces several fields of a table at once. No error can come between two of
/// them, as one can between any two instructions of Lua.
fn update(lua: Lua) -> Result<i32> {
    lua.copy_fields(2, 1);
    Ok(0)
}

/// How many OpenCL handles the Lua state holds. It first frees all that it can, for the specs that seek leaks.
fn handles(lua: Lua) -> Result<i32> {
    let State { session, exported, .. } = &*lua.state()?;
    exported.prune();
    session.resources.trim_stages();
    session.trim_records();
    session.reclaim();
    lua.returns(session.resources.gc_pressure.handles())
}

/// The 128-bit XXH3 hash of a string, in hex.
fn hash(lua: Lua) -> Result<i32> {
    let hash = lua.with_bytes(1, xxhash_rust::xxh3::xxh3_128).ok_or_else(|| lua.mismatch(1, "a string"))?;
    lua.returns(format!("{hash:032x}"))
}

/// `defer(fn)` has the next explicit wait or poll call `fn`, as it would a callback.
fn defer(lua: Lua) -> Result<i32> {
    lua.state()?.callbacks.defer(lua, lua.function(1)?);
    Ok(0)
}

/// `set_heartbeat([fn])` has explicit waits and polls call `fn` about 50 times a second, or no longer.
fn set_heartbeat(lua: Lua) -> Result<i32> {
    lua.state()?.callbacks.set_heartbeat(lua, lua.optional(1, "function", Lua::function)?);
    Ok(0)
}

/// `checkpoint()` lets a warm-up stop its function here. The caller has just cached the result of some slow work.
fn checkpoint(lua: Lua) -> Result<i32> {
    lua.state()?.session.warm_up().map_or(Ok(()), |warm_up| warm_up.checkpoint()).map(|()| 0)
}

fn printable_metatable(lua: Lua) -> Result<i32> {
    lua.push_printable_metatable();
    Ok(1)
}

/// `pool_alloc(queue, bytes)` gives a Buffer that returns to the queue's pool when released or collected.
pub fn pool_alloc(lua: Lua) -> Result<Rc<Buffer>> {
    let (queue, size) = (lua.this::<Queue>()?, lua.size(2)?);
    lua.pooled(&queue.pool, size)
}

fn trim(lua: Lua) -> Result<i32> {
    let session = &lua.state()?.session;
    session.resources.trim();
    session.resources.trim_stages();
    session.trim_records();
    session.reclaim();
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

/// `locate(buffer)` gives a key that tells the whole buffer from others, and the Buffer's offset in that.
fn locate(lua: Lua) -> Result<i32> {
    let buffer = lua.get::<Buffer>(1)?;
    let (whole, offset) = buffer.whole();
    lua.push_pointer(whole.raw());
    lua.push(offset).map(|()| 2)
}

/// A userdata that the script cannot release, for the whole buffer under a Buffer that is to hold an Array.
fn private_buffer(lua: Lua) -> Result<i32> {
    /// Generated kernels load whole vectors, and a `double16` is the widest.
    const ALIGNMENT: usize = 128;
    let whole = lua.get::<Buffer>(1)?.whole().0.clone();
    whole.host().map_or(Ok(()), |host| host.check_aligned(ALIGNMENT, "an Array"))?;
    lua.push_new(whole);
    Ok(1)
}

/// The script's own userdata for a private Queue or a pooled Buffer, which leaves its pool.
fn public(lua: Lua) -> Result<i32> {
    match lua.object::<Buffer>(1).transpose()? {
        Some(buffer) => {
            lua.check_values(&buffer)?;
            buffer.leave_pool();
            buffer.assume_written();
            lua.push_object(buffer);
        }
        None => lua.push_object(lua.get::<Queue>(1)?),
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
    lua.returns(named.unwrap_or_else(|| lua.describe(1)))
}

/// Lets a kernel that the Lua layer keeps let go of a script's values.
fn forget_arguments(lua: Lua) -> Result<i32> {
    lua.get::<Kernel>(1)?.clear(lua, 1);
    Ok(0)
}

/// `classes()` gives the names of each class's members, for checking the docs against them.
fn classes(lua: Lua) -> Result<i32> {
    let table = lua.push_table();
    for describe in [
        Lua::describe_class::<Platform>,
        Lua::describe_class::<Device>,
        Lua::describe_class::<Context>,
        Lua::describe_class::<Queue>,
        Lua::describe_class::<DeviceQueue>,
        Lua::describe_class::<Event>,
        Lua::describe_class::<Buffer>,
        Lua::describe_class::<Image>,
        Lua::describe_class::<Sampler>,
        Lua::describe_class::<Pipe>,
        Lua::describe_class::<Semaphore>,
        Lua::describe_class::<Program>,
        Lua::describe_class::<Kernel>,
        Lua::describe_class::<Host>,
        Lua::describe_class::<Type>,
        Lua::describe_class::<Value>,
        Lua::describe_class::<LocalMemory>,
    ] {
        describe(lua, table);
    }
    Ok(1)
}
