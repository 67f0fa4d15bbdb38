//! Kernel arguments of OpenCL C's opaque types: images, samplers, pipes and queues.

use crate::bind::lua::{Index, Lua};
use crate::bind::value::access_name;
use crate::driver::memory::{Image, Pipe, kind_name};
use crate::driver::program::Object;
use crate::error::{Error, Result};
use crate::types::{Param, Takes, Type};

fn check_image(image: &Image, param: &Param) -> Result<()> {
    let kind = kind_name(image.desc.kind);
    // A typedef hides the kind, and a depth image is one of the others.
    let wanted = param.type_name.strip_suffix("_t").filter(|name| name.starts_with("image"));
    if wanted.is_some_and(|wanted| wanted.trim_end_matches("_depth") != kind) {
        return fail!("expected an {}, got an {kind}_t", param.type_name);
    }
    let clash = match (param.access, image.memory.access) {
        (_, cl::CL_MEM_READ_WRITE) | (0, _) => return Ok(()),
        (cl::CL_KERNEL_ARG_ACCESS_READ_ONLY, cl::CL_MEM_READ_ONLY)
        | (cl::CL_KERNEL_ARG_ACCESS_WRITE_ONLY, cl::CL_MEM_WRITE_ONLY) => return Ok(()),
        (_, cl::CL_MEM_READ_ONLY) => "writes to",
        _ => "reads",
    };
    fail!("the kernel {clash} this argument, but the Image is {}", access_name(&image.memory))
}

fn check_pipe(pipe: &Pipe, param: &Param) -> Result<()> {
    match param.ty.as_deref().cloned().or_else(|| Type::builtin(&param.type_name)) {
        Some(wanted) if !wanted.same_layout(&pipe.packet) => {
            fail!("expected packets of {}, got {}", wanted.name, pipe.packet.name)
        }
        _ => Ok(()),
    }
}

#[cold]
pub fn behind_typedef(own: &str) -> Error {
    Error::invalid(format!(
        "drivers do not know {own} behind a typedef; declare the parameter as {own} itself"
    ))
}

/// The object at `idx`, if it is of a kind that `param` takes.
pub fn convert(lua: Lua, idx: Index, param: &Param, takes: Takes) -> Result<Option<Object>> {
    let (kind, object) = if let Some(image) = lua.object(idx) {
        (Takes::Image, Object::Image(image?))
    } else if let Some(sampler) = lua.object(idx) {
        (Takes::Sampler, Object::Sampler(sampler?))
    } else if let Some(pipe) = lua.object(idx) {
        (Takes::Pipe, Object::Pipe(pipe?))
    } else if let Some(queue) = lua.object(idx) {
        (Takes::DeviceQueue, Object::Queue(queue?))
    } else {
        return Ok(None);
    };
    match &object {
        // Given one, PoCL aborts and Oclgrind reads nonsense.
        Object::Sampler(_) | Object::Queue(_) if takes == Takes::Value => {
            return Err(behind_typedef(if kind == Takes::Sampler { "sampler_t" } else { "queue_t" }));
        }
        _ if takes != kind && takes != Takes::Unknown => return Ok(None),
        Object::Image(image) => check_image(image, param)?,
        Object::Pipe(pipe) => check_pipe(pipe, param)?,
        _ => {}
    }
    Ok(Some(object))
}
