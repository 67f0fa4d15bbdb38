//! The table that `require "luacl.core"` gives.

use std::time::Instant;

use once_cell::sync::Lazy;

use super::internal;
use crate::bind::internal::cli;
use crate::bind::lua::{Function, Lua, open_module};
use crate::bind::object::{context, default_queue, device, event, program, wrap};
use crate::bind::value::{host, types};
use crate::error::{self, Result};

const FUNCTIONS: &[(&str, Function)] = &[
    ("platforms", device::platforms),
    ("devices", device::devices),
    ("device", device::device),
    ("context", context::new),
    ("wrap", wrap::wrap),
    ("host", host::new),
    ("type", types::lookup),
    ("struct", types::declare),
    ("local_memory", types::local_memory),
    ("wait", event::wait),
    ("elapsed", event::elapsed),
    ("poll", poll),
    ("queue", default_queue::queue),
    ("use", default_queue::choose),
    ("finish", default_queue::finish),
    ("kernel", program::default_kernel),
    ("kernel_file", program::default_kernel_file),
    ("memory", memory),
    ("clock", clock),
    ("parse_error", parse_error),
];

/// # Safety
/// Only Lua may call it.
#[expect(unsafe_code)]
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn luaopen_luacl_core(state: *mut mlua::ffi::lua_State) -> i32 {
    // SAFETY: this frame owns nothing.
    unsafe { open_module(state, "luacl.core", open) }
}

/// Pushes the module's table. Touches no driver.
fn open(lua: Lua) -> Result<i32> {
    lua.start();
    let module = lua.push_table();
    for (name, function) in FUNCTIONS {
        lua.push_function(&format!("cl.{name}"), *function);
        lua.set_field(module, name);
    }
    lua.set(module, "version", env!("CARGO_PKG_VERSION"));
    let table = lua.push_table();
    for (name, function) in internal::FUNCTIONS.iter().chain(cli::FUNCTIONS) {
        lua.push_function("", *function);
        lua.set_field(table, name);
    }
    lua.push_constructor(internal::pool_alloc);
    lua.set_field(table, "pool_alloc");
    lua.set_field(module, "internal");
    Ok(1)
}

fn poll(lua: Lua) -> Result<i32> {
    lua.returns(lua.poll()?)
}

fn memory(lua: Lua) -> Result<i32> {
    let session = &lua.state()?.session;
    session.reclaim();
    let (table, counts) = (lua.push_table(), &session.resources.gc_pressure);
    lua.set(table, "live", counts.device_bytes());
    lua.set(table, "cached", counts.cached_bytes());
    lua.set(table, "peak", counts.peak_bytes());
    lua.return_printable()
}

fn clock(lua: Lua) -> Result<i32> {
    static START: Lazy<Instant> = Lazy::new(Instant::now);
    lua.returns(START.elapsed().as_secs_f64())
}

fn parse_error(lua: Lua) -> Result<i32> {
    let text = lua.text(1).unwrap_or_default();
    let Some((name, code)) = error::parse(&text) else { return lua.returns(()) };
    let table = lua.push_table();
    lua.set(table, "name", name);
    lua.set(table, "code", i64::from(code));
    lua.return_printable()
}
