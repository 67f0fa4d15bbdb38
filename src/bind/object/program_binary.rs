//! The makers of programs that take no source: binaries, SPIR-V, built-in kernels and linking.

use super::program::request;
use crate::bind::lua::{Index, Lua};
use crate::driver::program::Program;
use crate::error::{Error, Result};
use crate::source::spirv::Module;
use crate::types::Scalar;

pub fn from_binary(lua: Lua) -> Result<i32> {
    let (request, options) = request(lua, lua.this()?, 3, &["options", "devices", "link"])?;
    let link = options.flag("link", true)?;
    let binaries = lua.one_or_list(2, Lua::bytes)?;
    lua.returns(lua.building(|| request.build_binaries(&binaries, link))?)
}

/// The bytes of a constant of type `scalar`. SPIR-V's integers have no sign, so either will do.
fn constant(lua: Lua, idx: Index, scalar: Scalar) -> Result<Vec<u8>> {
    let unsigned =
        Scalar::ALL.into_iter().find(|other| other.name().strip_prefix('u') == Some(scalar.name()));
    let mut bytes = vec![0; scalar.size()];
    let signed = lua.encode_scalar(idx, scalar, &mut bytes);
    match (signed, unsigned) {
        (Err(error), Some(unsigned)) => lua.encode_scalar(idx, unsigned, &mut bytes).map_err(|_| error)?,
        (signed, _) => signed?,
    }
    Ok(bytes)
}

fn constants(lua: Lua, idx: Index, module: &Module) -> Result<Vec<(u32, Vec<u8>)>> {
    lua.pairs(idx, "a table of values by id", |key, value| {
        let known = lua.index(key).and_then(|id| module.constants.get_key_value(&id.try_into().ok()?));
        let (id, scalar) = known.ok_or_else(|| {
            let ids: Vec<_> =
                module.constants.iter().map(|(id, ty)| format!("{id} ({})", ty.name())).collect();
            let has = if ids.is_empty() { "none".into() } else { ids.join(", ") };
            let message = format!("no constant has {} as its id; the module has {has}", lua.describe(key));
            Error::cl(cl::CL_INVALID_SPEC_ID, message)
        })?;
        Ok((*id, lua.arg(value, &format!("id {id}"), |lua, idx| constant(lua, idx, *scalar))?))
    })
}

pub fn from_il(lua: Lua) -> Result<i32> {
    let (request, options) = request(lua, lua.this()?, 3, &["constants", "options", "devices", "link"])?;
    let module = Module::parse(&lua.bytes(2)?)?;
    let constants = options.get("constants", |lua, idx| constants(lua, idx, &module))?.unwrap_or_default();
    let link = options.flag("link", true)?;
    lua.returns(lua.building(|| request.build_il(&module, &constants, link))?)
}

pub fn from_builtin(lua: Lua) -> Result<i32> {
    let (request, _) = request(lua, lua.this()?, 3, &["devices"])?;
    let mut names: Vec<String> = Vec::new();
    for given in lua.one_or_list(2, Lua::string)? {
        names.extend(given.split(';').map(|name| name.trim().into()));
    }
    names.sort_unstable();
    names.dedup();
    lua.returns(lua.building(|| request.build_builtin(&names))?)
}

pub fn link(lua: Lua) -> Result<i32> {
    let (mut request, options) = request(lua, lua.this()?, 3, &["library", "options", "devices"])?;
    let inputs = lua.one_or_list(2, Lua::get::<Program>)?;
    let library = options.flag("library", false)?;
    if let (Some(first), None) = (inputs.first(), options.get("devices", |_, _| Ok(()))?) {
        request.context.check_owns(&first.context, "program 1")?;
        request.devices = first.devices.clone();
    }
    lua.returns(lua.building(|| request.link(&inputs, library))?)
}
