//! Kernel.

use std::cell::Cell;
use std::rc::Rc;

use crate::bind::command::{FastPath, Kernel, launch};
use crate::bind::lua::Lua;
use crate::driver::command::Range;
use crate::driver::device::Device;
use crate::driver::program::{self, Program};
use crate::driver::queue::Dependencies;
use crate::error::{Error, Result, quote, suggest};
use crate::info::{self, names};
use crate::types::{Param, Takes};

class!(Kernel, "Kernel", |kernel| format!("Kernel {}", kernel.inner.signature),
    identity: Some(|kernel| kernel.inner.raw()),
    handle: Some(|kernel| Ok(kernel.inner.share())),
    properties: &[
        ("name", |lua, kernel| lua.push(kernel.inner.signature.name.as_str())),
        ("program", |lua, kernel| lua.push(kernel.inner.program.clone())),
        ("context", |lua, kernel| lua.push(kernel.inner.program.context.clone())),
        ("args", |lua, kernel| lua.push_list(&kernel.inner.signature.params, |param| push_param(lua, param))),
    ],
    queries: &[(info::KERNEL, |kernel, id| kernel.inner.handle.query(id))],
    methods: &[
        ("set_arg", set_arg),
        ("set_args", set_args),
        ("set_svm", set_svm),
        ("clone", clone),
        ("work_group_info", work_group_info),
        ("sub_group_info", sub_group_info),
        ("tuned_group", tuned_group),
        ("forget_tuning", forget_tuning),
    ],
    scripted: &["tune"],
    metamethods: &[("__call", launch::call)],
);

pub fn push(lua: Lua, inner: Rc<program::Kernel>) {
    let source = inner.program.source.as_deref();
    let fast_paths = inner.signature.params.iter().map(|param| FastPath::for_param(param, source)).collect();
    lua.push_object(Rc::new(Kernel { inner, fast_paths, has_dynamic: Cell::new(false) }));
}

pub fn push_new(lua: Lua, program: &Rc<Program>, name: Option<&str>) -> Result<()> {
    program.check_executable()?;
    push(lua, lua.allocating(|| program::Kernel::new(program, name))?);
    Ok(())
}

/// A parameter that the driver cannot describe is an empty table.
fn push_param(lua: Lua, param: &Param) -> Result<()> {
    let table = lua.push_table();
    if param.takes() == Takes::Unknown {
        return Ok(());
    }
    lua.set(table, "name", param.name.as_str());
    lua.set(table, "type", param.type_name.as_str());
    lua.set(table, "address_space", names::ADDRESS_SPACE.name(param.space.into()));
    lua.set(table, "access", names::ACCESS_QUALIFIER.name(param.access.into()));
    lua.push_list(names::TYPE_QUALIFIER.flags(param.qualifiers), |name| lua.push_bytes(name.as_bytes()))?;
    lua.set_field(table, "qualifiers");
    if let Some(ty) = &param.ty {
        lua.push_type(ty)?;
        lua.set_field(table, "base_type");
    }
    Ok(())
}

fn set_arg(lua: Lua) -> Result<i32> {
    let kernel = lua.this::<Kernel>()?;
    let signature = &kernel.inner.signature;
    let names = || signature.params.iter().map(|param| param.name.as_str()).filter(|name| !name.is_empty());
    let missing =
        |which: String| Error::cl(cl::CL_INVALID_ARG_INDEX, format!("{signature} has no argument {which}"));
    let index = match lua.text(2) {
        Some(name) => names()
            .position(|known| known == name)
            .ok_or_else(|| missing(format!("{}{}", quote(&name), suggest(&name, names()))))?,
        None => match lua.arg(2, "argument", Lua::integer)? {
            position if (1..=signature.params.len() as i64).contains(&position) => position as usize - 1,
            position => {
                return Err(missing(format!("{position}; they count from 1 to {}", signature.params.len())));
            }
        },
    };
    lua.set_top(3);
    kernel.set(lua, 1, index, 3).map_err(|error| error.within(&signature.name))?;
    lua.return_self()
}

fn set_args(lua: Lua) -> Result<i32> {
    let kernel = lua.this::<Kernel>()?;
    kernel.set_all(lua, 1, 2, lua.top() - 1).map_err(|error| error.within(&kernel.inner.signature.name))?;
    lua.return_self()
}

fn clone(lua: Lua) -> Result<i32> {
    let kernel = lua.this::<Kernel>()?;
    let inner = lua.allocating(|| kernel.inner.duplicate())?;
    let copy =
        Rc::new(Kernel { inner, fast_paths: kernel.fast_paths.clone(), has_dynamic: Cell::new(false) });
    lua.set_top(1);
    lua.push_object(copy.clone());
    if kernel.has_dynamic.get() {
        lua.copy_fields(lua.push_attached(1), lua.push_table());
        lua.attach(2);
        copy.has_dynamic.set(true);
    }
    lua.set_top(2);
    Ok(1)
}

fn sub_group_info(lua: Lua) -> Result<i32> {
    let kernel = lua.this::<Kernel>()?.inner.clone();
    let options = lua.options(2, &["device", "group", "count"])?;
    let device =
        options.get("device", Lua::get::<Device>)?.unwrap_or_else(|| kernel.program.devices[0].clone());
    let group = options.get("group", |lua, idx| lua.one_or_list(idx, Lua::size))?;
    let count = options.get("count", Lua::size)?;
    let sub_groups = kernel.sub_groups(&device)?;
    let in_group = group.map(|group| sub_groups.in_group(&group)).transpose()?;
    let table = lua.push_table();
    for (name, number) in [
        ("max_num_sub_groups", sub_groups.number(cl::CL_KERNEL_MAX_NUM_SUB_GROUPS)),
        ("compile_num_sub_groups", sub_groups.number(cl::CL_KERNEL_COMPILE_NUM_SUB_GROUPS)),
        ("max_sub_group_size", in_group.map(|found| found.0)),
        ("sub_group_count", in_group.map(|found| found.1)),
    ] {
        lua.set(table, name, number);
    }
    if let Some(group) = count.map(|count| sub_groups.group_for(count)).transpose()?.flatten() {
        lua.push_all(&group)?;
        lua.set_field(table, "group");
    }
    lua.return_printable()
}

fn set_svm(lua: Lua) -> Result<i32> {
    lua.this::<Kernel>()?.inner.set_indirect_svm(lua.one_or_list(2, Lua::get_svm)?)?;
    lua.return_self()
}

fn work_group_info(lua: Lua) -> Result<i32> {
    let kernel = lua.this::<Kernel>()?.inner.clone();
    let device =
        lua.optional(2, "device", Lua::get::<Device>)?.unwrap_or_else(|| kernel.program.devices[0].clone());
    kernel.group_query(&device, cl::CL_KERNEL_WORK_GROUP_SIZE)?;
    lua.push_replies(info::WORK_GROUP, |id| kernel.group_query(&device, id))?;
    lua.return_printable()
}

fn tuned_group(lua: Lua) -> Result<i32> {
    let (kernel, mut range) = (lua.this::<Kernel>()?, Range::linear(1));
    let device = lua.optional(3, "device", Lua::get::<Device>)?;
    launch::read_range(lua, &kernel, 2, &mut range, &mut Dependencies::default())?;
    let device = device.as_ref().unwrap_or(&kernel.inner.program.devices[0]);
    push_group(lua, kernel.inner.tuned_group(&range, device)?, &range).map(|()| 1)
}

fn forget_tuning(lua: Lua) -> Result<i32> {
    lua.this::<Kernel>()?.inner.forget_groups();
    Ok(0)
}

/// A group as launches of `range` take it: a number or a list, or nil for none.
pub fn push_group(lua: Lua, group: Option<[usize; 3]>, range: &Range) -> Result<()> {
    match group {
        None => lua.push(()),
        Some([size, ..]) if range.dimensions == 1 => lua.push(size),
        Some(group) => lua.push_all(&group[..range.dimensions]),
    }
}
