//! The Lua bindings: one file for each object, and the module's own functions.

#[macro_use]
mod class;

mod argument;
mod arity;
mod array_commands;
mod buffer;
mod check;
mod context;
mod convert;
mod default;
mod device;
mod device_queue;
mod editor;
mod errands;
mod event;
mod files;
mod foreign;
mod host;
mod image;
mod internal;
mod kernel;
mod launch;
mod lua;
mod native;
mod opaque;
mod pipe;
mod pixels;
mod prebuilt;
mod profile;
mod program;
mod queue;
mod rect;
mod sampler;
mod state;
mod svm;
mod tool;
mod transfer;
mod tune;
mod types;

use std::time::Instant;

use once_cell::sync::Lazy;

use crate::error::{self, Result};
use crate::types::Number;
use lua::{Function, Lua};

const FUNCTIONS: &[(&str, Function)] = &[
    ("platforms", device::platforms),
    ("devices", device::devices),
    ("device", device::device),
    ("context", context::new),
    ("wrap", foreign::wrap),
    ("host", host::new),
    ("type", types::lookup),
    ("struct", types::declare),
    ("local_memory", types::local_memory),
    ("wait", event::wait),
    ("elapsed", event::elapsed),
    ("poll", poll),
    ("queue", default::queue),
    ("use", default::choose),
    ("finish", default::finish),
    ("kernel", program::default_kernel),
    ("kernel_file", program::default_kernel_file),
    ("memory", memory),
    ("clock", clock),
    ("parse_error", parse_error),
];

/// Pushes the module's table. Touches no driver.
fn open(lua: Lua) -> Result<i32> {
    lua.start();
    let module = lua.push_table();
    for (name, function) in FUNCTIONS {
        lua.push_function(&format!("cl.{name}"), *function);
        lua.set_field(module, name);
    }
    lua.push_text(env!("CARGO_PKG_VERSION"));
    lua.set_field(module, "version");
    let table = lua.push_table();
    for (name, function) in internal::FUNCTIONS.iter().chain(tool::FUNCTIONS) {
        lua.push_function("", *function);
        lua.set_field(table, name);
    }
    lua.push_constructor(internal::lease);
    lua.set_field(table, "lease");
    lua.set_field(module, "internal");
    Ok(1)
}

/// `internal.classes()` gives the names of each class's members, for checking the docs against them.
fn classes(lua: Lua) -> Result<i32> {
    use crate::driver as d;
    let table = lua.push_table();
    for describe in [
        Lua::describe_class::<d::Platform>,
        Lua::describe_class::<d::Device>,
        Lua::describe_class::<d::Context>,
        Lua::describe_class::<d::Queue>,
        Lua::describe_class::<d::DeviceQueue>,
        Lua::describe_class::<d::Event>,
        Lua::describe_class::<d::Buffer>,
        Lua::describe_class::<d::Image>,
        Lua::describe_class::<d::Sampler>,
        Lua::describe_class::<d::Pipe>,
        Lua::describe_class::<d::Program>,
        Lua::describe_class::<kernel::Kernel>,
        Lua::describe_class::<host::Host>,
        Lua::describe_class::<crate::types::Type>,
        Lua::describe_class::<types::Value>,
        Lua::describe_class::<types::LocalMemory>,
    ] {
        describe(lua, table);
    }
    Ok(1)
}

fn poll(lua: Lua) -> Result<i32> {
    lua.push_size(lua.poll()?);
    Ok(1)
}

fn memory(lua: Lua) -> Result<i32> {
    let session = &lua.state()?.session;
    session.tidy();
    let table = lua.push_table();
    for (name, bytes) in [
        ("live", session.ledger.device_bytes()),
        ("cached", session.ledger.cached_bytes()),
        ("peak", session.ledger.peak_bytes()),
    ] {
        lua.push_size(bytes);
        lua.set_field(table, name);
    }
    lua.answer()
}

fn clock(lua: Lua) -> Result<i32> {
    static START: Lazy<Instant> = Lazy::new(Instant::now);
    lua.push_float(START.elapsed().as_secs_f64());
    Ok(1)
}

fn parse_error(lua: Lua) -> Result<i32> {
    let text = lua.text(1).unwrap_or_default();
    let Some((name, code)) = error::parse(&text) else { return lua.push_none().map(|()| 1) };
    let table = lua.push_table();
    lua.push_text(name);
    lua.set_field(table, "name");
    lua.push_number(Number::Int(code.into()));
    lua.set_field(table, "code");
    lua.answer()
}
