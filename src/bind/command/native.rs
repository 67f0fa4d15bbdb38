//! `queue:native(fn, ...)`.

use std::rc::Rc;

use crate::bind::lua::{CFunction, Index, Kind, Lua};
use crate::bind::runtime::State;
use crate::bind::value::{Host, Value};
use crate::driver::memory::{Buffer, HostSlice};
use crate::driver::queue::Queue;
use crate::error::Result;
use crate::types::Number;

/// The fields of `package` that a native kernel's state inherits, so that it can `require` alike.
const PATHS: [&str; 2] = ["path", "cpath"];
/// The alignment of the widest type, which a C function may expect of a value.
const ALIGNMENT: usize = 128;

/// An argument on its way to another thread.
#[derive(Clone)]
enum Portable {
    Nil,
    Bool(bool),
    Number(Number),
    Bytes(Vec<u8>),
    Pointer(usize),
    /// The index among the Buffers.
    Buffer(usize),
}

fn to_portable(lua: Lua, idx: Index, for_c: bool, buffers: &mut Vec<Rc<Buffer>>) -> Result<Portable> {
    if let Some(buffer) = lua.object::<Buffer>(idx) {
        buffers.push(buffer?);
        return Ok(Portable::Buffer(buffers.len() - 1));
    }
    Ok(match (lua.kind(idx), lua.number(idx), lua.pointer(idx), lua.object::<Value>(idx)) {
        (Kind::Nil, ..) => Portable::Nil,
        (Kind::String, ..) => Portable::Bytes(lua.bytes(idx)?),
        (_, _, Some(pointer), _) => Portable::Pointer(pointer.expose_provenance()),
        (.., Some(value)) if for_c => Portable::Bytes(value?.bytes.clone()),
        _ if for_c => {
            return Err(lua.mismatch(idx, "a Buffer, a typed value, a string or a pointer, for a C function"));
        }
        (Kind::Boolean, ..) => Portable::Bool(lua.truthy(idx)),
        (_, Some(number), ..) => Portable::Number(number),
        _ => return Err(lua.mismatch(idx, "a Buffer, a number, a string, a boolean or nil")),
    })
}

fn run_c(function: CFunction, arguments: &[Portable], memory: &[HostSlice]) -> Result<()> {
    let mut copies = Vec::new();
    let mut pointer = |argument: &Portable| -> Result<_> {
        Ok(match argument {
            Portable::Buffer(index) => memory[*index].address()?.cast(),
            Portable::Pointer(address) => std::ptr::with_exposed_provenance_mut(*address),
            Portable::Bytes(bytes) => {
                // The spare zeros also end a string.
                let mut copy = vec![0u8; bytes.len() + ALIGNMENT];
                let start = copy.as_ptr().align_offset(ALIGNMENT);
                copy[start..][..bytes.len()].copy_from_slice(bytes);
                let pointer = copy[start..].as_mut_ptr().cast();
                copies.push(copy);
                pointer
            }
            _ => std::ptr::null_mut(),
        })
    };
    function.call(&mut arguments.iter().map(&mut pointer).collect::<Result<Vec<_>>>()?);
    Ok(())
}

fn run_lua(
    lua: Lua,
    code: &[u8],
    paths: &[Option<Vec<u8>>],
    arguments: &[Portable],
    memory: &[HostSlice],
) -> Result<()> {
    lua.start_singleton::<State>();
    lua.state()?.session.resources.in_native_kernel.set(true);
    let package = lua.push_global("package");
    for (name, path) in PATHS.iter().zip(paths) {
        if let Some(path) = path {
            lua.push_bytes(path)?;
            lua.set_field(package, name);
        }
    }
    lua.undump(code);
    for argument in arguments {
        match argument {
            Portable::Nil => lua.push_nil(),
            Portable::Bool(value) => lua.push_bool(*value),
            Portable::Number(number) => lua.push_number(*number),
            Portable::Bytes(bytes) => lua.push_bytes(bytes)?,
            Portable::Pointer(address) => lua.push_pointer(std::ptr::with_exposed_provenance_mut(*address)),
            Portable::Buffer(index) => {
                lua.push_object(Host::new(memory[*index].clone(), lua.builtin_type("uchar")?)?)
            }
        }
    }
    lua.call(arguments.len() as i32, 0)
}

pub fn native(lua: Lua) -> Result<i32> {
    let (queue, last) = (lua.this::<Queue>()?, lua.top());
    let pointer = lua.c_function(2)?;
    let code = if pointer.is_some() { Vec::new() } else { lua.dump(2)? };
    let mut buffers = Vec::new();
    let read = |idx: Index| {
        to_portable(lua, idx, pointer.is_some(), &mut buffers)
            .map_err(|error| error.within(format_args!("argument {}", idx - 2)))
    };
    let arguments: Vec<_> = (3..=last).map(read).collect::<Result<_>>()?;
    let package = lua.push_global("package");
    let paths = PATHS.map(|name| {
        (lua.kind(package) == Kind::Table).then(|| lua.bytes(lua.push_field(package, name)).ok()).flatten()
    });
    let work = std::sync::Arc::new(move |memory: &[HostSlice]| match pointer {
        Some(function) => run_c(function, &arguments, memory).map_err(|error| error.to_string()),
        None => Lua::in_isolated_state(&|lua| run_lua(lua, &code, &paths, &arguments, memory)),
    });
    lua.push_event(lua.enqueue(&queue, || queue.native(&buffers, work.clone()))?)
}
