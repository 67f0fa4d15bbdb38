//! The launch of a generated kernel that has a range of its own and may have checks, for `stream:run`.

use std::rc::Rc;

use crate::bind::command::Kernel;
use crate::bind::lua::{Index, Kind, Lua};
use crate::driver::command::Range;
use crate::driver::memory::Buffer;
use crate::driver::queue::{Axis, CheckedLaunch, Checks, Dependencies, Queue, RECORD_SIZE, Site, Sites};
use crate::error::Result;

class!(Sites, "Sites", |sites| format!("the sites of {} checks", sites.0.len()));

// The arguments of `run`, after the queue.
const KERNEL: Index = 2;
const SITES: Index = 3;
const WAIT: Index = 4;
const EVENT: Index = 5;
const RESULTS: Index = 6;
const COUNTS: Index = 7;
const ORIGINS: Index = 8;
const SIZES: Index = 9;
const GROUP: Index = 12;
const VALUES: Index = 15;

/// Reads the field `name` of the table at `idx`.
pub fn field<T>(lua: Lua, idx: Index, name: &str, read: impl FnOnce(Lua, Index) -> Result<T>) -> Result<T> {
    if lua.kind(idx) != Kind::Table {
        return Err(lua.mismatch(idx, "a table"));
    }
    let value = lua.arg(lua.push_field(idx, name), name, read);
    lua.pop(1);
    value
}

fn site(lua: Lua, idx: Index) -> Result<Site> {
    let lines =
        |lua: Lua, idx| if lua.is_nil(idx) { Ok(Vec::new()) } else { lua.one_or_list(idx, Lua::string) };
    Ok(Site {
        place: field(lua, idx, "where", Lua::string)?,
        message: field(lua, idx, "message", Lua::string)?,
        trace: field(lua, idx, "trace", lines)?,
    })
}

/// `sites(list)` gives the core's copy of a kernel's `sites`.
pub fn sites(lua: Lua) -> Result<i32> {
    lua.push_new(Rc::new(Sites(lua.list(1, site)?)));
    Ok(1)
}

/// `verdict(sites, bytes, origin)` gives the error in the record of a launch over one axis, or nil.
pub fn verdict(lua: Lua) -> Result<i32> {
    let axes = Some(Rc::from([Axis { count: 0, origin: lua.integer(3)? }]));
    let launch = CheckedLaunch { sites: lua.get(1)?, axes, doubt: None };
    let mut record = lua.bytes(2)?;
    record.resize(RECORD_SIZE, 0);
    lua.returns(launch.verdict(&record).err().map(|error| error.to_string()))
}

#[inline(always)]
fn range(lua: Lua) -> Result<Range> {
    let mut range = Range::linear(lua.size(SIZES)?);
    while range.dimensions < 3 && !lua.is_nil(SIZES + range.dimensions as Index) {
        range.size[range.dimensions] = lua.size(SIZES + range.dimensions as Index)?;
        range.dimensions += 1;
    }
    if !lua.is_nil(GROUP) {
        let mut group = [1; 3];
        for (size, idx) in group[..range.dimensions].iter_mut().zip(GROUP..) {
            *size = lua.optional(idx, "group", Lua::size)?.unwrap_or(1);
        }
        range.group = Some(group);
        range.pad = true;
    }
    Ok(range)
}

/// The length of the list at `idx`, which may be absent.
#[inline(always)]
fn length(lua: Lua, idx: Index) -> Option<usize> {
    (lua.kind(idx) == Kind::Table).then(|| lua.length(idx))
}

/// A whole number from the list at `idx`, or 0 if either is absent.
fn item_or_zero(lua: Lua, idx: Index, position: usize) -> Result<i64> {
    if lua.kind(idx) != Kind::Table {
        return Ok(0);
    }
    let item = lua.optional(lua.push_item(idx, position), "range", Lua::integer);
    lua.pop(1);
    item.map(Option::unwrap_or_default)
}

#[inline(always)]
pub fn axes(lua: Lua, counts: Index, origins: Index) -> Result<Option<Rc<[Axis]>>> {
    let rank = match (length(lua, counts), length(lua, origins)) {
        (None | Some(1), None) => return Ok(None),
        (rank, _) => rank.unwrap_or(1),
    };
    let axis = |position| {
        let count = item_or_zero(lua, counts, position)?.cast_unsigned();
        Ok(Axis { count, origin: item_or_zero(lua, origins, position)? })
    };
    (1..=rank).map(axis).collect::<Result<_>>().map(Some)
}

#[inline(always)]
fn checks(lua: Lua) -> Result<Option<Checks>> {
    if !lua.truthy(SITES) {
        return Ok(None);
    }
    let mut checks = Checks::new(lua.get(SITES)?, axes(lua, COUNTS, ORIGINS)?);
    for position in 1..=length(lua, RESULTS).unwrap_or(0) {
        checks.add_result(&*field(lua, lua.push_item(RESULTS, position), "buffer", Lua::get::<Buffer>)?);
        lua.pop(1);
    }
    Ok(Some(checks))
}

/// `run(queue, kernel, sites, wait, event, results, counts, origins, x, y, z, group_x, group_y, group_z, ...)`.
/// The kernel does not keep its buffers.
pub fn run(lua: Lua) -> Result<i32> {
    let (queue, kernel) = (lua.this::<Queue>()?, lua.get::<Kernel>(KERNEL)?);
    let after = lua.optional(WAIT, "wait", |lua, idx| lua.wait_list(idx, &queue.context))?;
    let deps = Dependencies {
        event: lua.optional(EVENT, "event", Lua::flag)?.unwrap_or(false),
        durable: after.is_none() && !lua.is_nil(RESULTS),
        after: after.unwrap_or_default(),
    };
    let (range, checks) = (range(lua)?, checks(lua)?);
    let count = if checks.is_some() { kernel.inner.reserve_record()? } else { kernel.inner.takes.len() };
    kernel.set_first(lua, KERNEL, VALUES, count as Index)?;
    let launched =
        lua.enqueue(&queue, || queue.launch_checked(&kernel.inner, &range, &deps, checks.as_ref()));
    kernel.inner.clear_buffers();
    lua.push_event(launched?)
}
