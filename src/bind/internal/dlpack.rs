//! DLPack's tensors, for `luacl.array.dlpack`.

use std::rc::Rc;

use crate::bind::lua::Lua;
use crate::bind::object::wrap;
use crate::bind::value::Host;
use crate::driver::dlpack::{Export, Import, Layout, Managed, Source};
use crate::driver::memory::Buffer;
use crate::error::Result;

/// `export_tensor(memory, type, shape, strides, options)` gives a managed tensor over a Host or a Buffer, as a
/// light userdata. The elements must lie inside the memory. `offset` counts bytes, and `lenders` lists the
/// Buffers of the imported tensors that a Buffer's memory came by.
pub fn export(lua: Lua) -> Result<i32> {
    let options = lua.options(5, &["offset", "device", "lenders", "legacy", "read_only", "copied"])?;
    let number = |key| options.get(key, Lua::size).map(Option::unwrap_or_default);
    let source = match lua.object::<Buffer>(1) {
        Some(buffer) => Source::Buffer {
            buffer: buffer?,
            device: number("device")? as i32,
            lenders: options
                .get("lenders", |lua, idx| lua.list(idx, Lua::get::<Buffer>))?
                .unwrap_or_default(),
        },
        None => Source::Host(lua.get::<Host>(1)?.slice.clone()),
    };
    let (shape, strides) = (lua.list(3, Lua::integer)?, lua.list(4, Lua::integer)?);
    assert_eq!(shape.len(), strides.len());
    let export = Export {
        source,
        layout: Layout {
            ty: Rc::unwrap_or_clone(lua.ty(2)?),
            shape,
            strides,
            offset: number("offset")? as u64,
        },
        is_legacy: options.flag("legacy", false)?,
        is_read_only: options.flag("read_only", false)?,
        is_copy: options.flag("copied", false)?,
    };
    let managed = export.make()?;
    lua.push_pointer(managed.as_ptr());
    std::mem::forget(managed);
    Ok(1)
}

/// `import_tensor(pointer, is_legacy)` takes a managed tensor over, and gives a `luacl.Tensor`.
pub fn import(lua: Lua) -> Result<i32> {
    let (pointer, is_legacy) = (wrap::handle(lua, 1)?, lua.optional(2, "legacy", Lua::flag)?);
    // SAFETY: the script vouches for the pointer, as for any raw one.
    let import = Import::new(unsafe { Managed::adopt(pointer, is_legacy) })?;
    let (session, layout, table) = (&lua.state()?.session, &import.layout, lua.push_table());
    let ty = lua.builtin_type(&layout.ty.name)?;
    lua.set(table, "type", ty.clone());
    for (name, list) in [("shape", &layout.shape), ("strides", &layout.strides)] {
        lua.push_all(list)?;
        lua.set_field(table, name);
    }
    let Some(device) = import.device else {
        lua.set(table, "host", Host::new(lua.allocating(|| import.host(&session.resources))?, ty)?);
        return Ok(1);
    };
    let (buffer, obstacle) = lua.allocating(|| import.buffer(session))?;
    // A Buffer that the script has for the same handle does not keep the tensor.
    lua.push_new(buffer);
    lua.set_field(table, "buffer");
    lua.set(table, "obstacle", obstacle);
    lua.set(table, "device", i64::from(device));
    lua.set(table, "offset", layout.offset);
    lua.set(table, "start", import.extent.start);
    lua.set(table, "bytes", import.extent.end - import.extent.start);
    Ok(1)
}
