//! Buffer.

use std::rc::Rc;

use opencl_sys as cl;

use super::check::Options;
use super::convert::show_bytes;
use super::host::{Host, count_of};
use super::lua::{Kind, Lua};
use crate::driver::{Buffer, Context};
use crate::error::Result;
use crate::info;

const ACCESS: &[(u64, &str)] = &[
    (cl::CL_MEM_READ_WRITE, "read_write"),
    (cl::CL_MEM_READ_ONLY, "read_only"),
    (cl::CL_MEM_WRITE_ONLY, "write_only"),
];

class!(Buffer, "Buffer", describe,
    identity: Some(Buffer::raw),
    handle: Some(|buffer| Ok(buffer.raw())),
    properties: &[
        fact!("size", |buffer| push_size(buffer.size)),
        fact!("nbytes", |buffer| push_size(buffer.size)),
        fact!("context", |buffer| push(buffer.context.clone())),
        fact!("access", |buffer| push_text(access_name(buffer))),
        ("type", |lua, buffer| buffer.element.as_ref().map_or_else(|| lua.push_none(), |ty| lua.push_type(ty))),
        fact!("parent", |buffer| push_optional(buffer.parent.as_ref().map(|(whole, _)| whole.clone()))),
    ],
    queries: &[(info::MEM, |buffer, id| buffer.query(id))],
    methods: &[("sub", sub)],
    on_release: Some(Buffer::give_back),
);

pub fn access_option(options: &Options) -> Result<Option<u64>> {
    options.get("access", |lua, at| lua.choice(at, ACCESS))
}

pub fn access_name(buffer: &Buffer) -> &'static str {
    ACCESS.iter().find(|(flag, _)| *flag == buffer.access).map_or("", |(_, name)| name)
}

fn describe(buffer: &Rc<Buffer>) -> String {
    let typed = buffer
        .element
        .as_ref()
        .map_or(String::new(), |ty| format!("{}[{}], ", ty.name, buffer.size / ty.size));
    let rounded =
        if buffer.size < 10_000 { String::new() } else { format!(" ({})", show_bytes(buffer.size)) };
    format!("Buffer {typed}{} bytes{rounded}, {}", buffer.size, access_name(buffer))
}

pub fn new(lua: Lua) -> Result<i32> {
    let context = lua.this::<Context>()?;
    let options = lua.options(3, &["access", "type", "use_host"])?;
    let access = access_option(&options)?.unwrap_or(cl::CL_MEM_READ_WRITE);
    let over =
        options.get("use_host", Lua::flag)?.unwrap_or(false).then(|| lua.get::<Host>(2)).transpose()?;
    let (size, data, element) = match lua.kind(2) {
        Kind::Number => (lua.arg(2, "size", Lua::size)?, None, None),
        Kind::Nil => return Err(lua.mismatch(2, "a size in bytes, a Host or a string")),
        _ => lua.data(2).map(|(data, element)| (data.size(), Some(data), element))?,
    };
    // `type = false` lets typed data pass as any pointer.
    let untyped = |lua: Lua, at| if lua.truthy(at) { lua.ty(at).map(Some) } else { Ok(None) };
    let element = options.get("type", untyped)?.unwrap_or(element);
    element.as_ref().map(|ty| count_of(ty, size)).transpose()?;
    lua.push(lua.allocating(&context.session, || match &over {
        Some(host) => Buffer::over(&context, &host.span, access, element.clone()),
        None => Buffer::new(&context, size, access, data.as_ref(), element.clone()),
    })?);
    Ok(1)
}

fn sub(lua: Lua) -> Result<i32> {
    let buffer = lua.this::<Buffer>()?;
    let offset = lua.arg(2, "offset", Lua::size)?;
    let size = lua.optional(3, "size", Lua::size)?.unwrap_or(buffer.size.saturating_sub(offset));
    lua.push(lua.allocating(&buffer.context.session, || buffer.sub(offset, size))?);
    Ok(1)
}
