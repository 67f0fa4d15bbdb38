//! Svm, which is a Host in shared virtual memory, and the commands that take one.

use std::rc::Rc;

use super::check::Options;
use super::errands::Wait;
use super::host::{self, Host};
use super::lua::{Index, Kind, Lua};
use super::transfer::{self, check_types, host_side};
use crate::driver::{Context, Grain, Queue, Span, Way};
use crate::error::{Error, Result};

pub const GRAINS: &[(Grain, &str)] =
    &[(Grain::Coarse, "coarse"), (Grain::Fine, "fine"), (Grain::Atomic, "atomic")];

impl Lua {
    /// The Svm at `at`, if the value is one.
    pub fn svm(self, at: Index) -> Result<Option<Rc<Host>>> {
        Ok(self.object::<Host>(at).transpose()?.filter(|host| host.span.svm().is_some()))
    }

    pub fn get_svm(self, at: Index) -> Result<Span> {
        self.svm(at)?.map(|svm| svm.span.clone()).ok_or_else(|| self.mismatch(at, "an Svm"))
    }
}

pub fn new(lua: Lua) -> Result<i32> {
    let (context, ty) = (lua.this::<Context>()?, lua.arg(2, "type", Lua::ty)?);
    let grain =
        lua.options(4, &["grain"])?.get("grain", |lua, at| lua.choice(at, GRAINS))?.unwrap_or(Grain::Coarse);
    let data = (lua.kind(3) != Kind::Number).then(|| host::make(lua, ty.clone(), 3, None)).transpose()?;
    let size = match &data {
        Some(data) => data.span.size(),
        None => host::size_of_many(&ty, lua.arg(3, "count", Lua::size)?)?,
    };
    let data = data.as_ref().map(|data| &data.span);
    lua.push(Host::new(lua.allocating(&context.session, || Span::shared(&context, size, grain, data))?, ty)?);
    Ok(1)
}

/// The bytes of `svm` from the option `key` on: `size` of them, or else the rest.
fn part(options: &Options, key: &str, svm: &Span, size: Option<usize>) -> Result<Span> {
    let offset = options.get(key, Lua::size)?.unwrap_or(0);
    svm.part(offset, size.unwrap_or(svm.size().saturating_sub(offset)))
}

pub fn read_or_write(lua: Lua, queue: &Rc<Queue>, svm: &Host, way: Way, how: Wait) -> Result<i32> {
    let (host, ty) = host_side(lua, way, 3)?;
    check_types("Svm", Some(&svm.ty), ty.as_deref(), false)?;
    let options = lua.options(4, transfer::KEYS)?;
    let host = host.first(options.get("size", Lua::size)?.unwrap_or(host.size()))?;
    let shared = part(&options, "offset", &svm.span, Some(host.size()))?;
    transfer::send(lua, queue, &options, how, || queue.plan_svm(way, &shared, host.clone()))
}

/// A copy with an Svm on one side, which needs one on the other.
pub fn copy(lua: Lua, queue: &Rc<Queue>) -> Result<i32> {
    let (Some(from), Some(to)) = (lua.svm(2)?, lua.svm(3)?) else {
        return Err(Error::invalid(
            "an Svm is copied only to or from another; queue:read and queue:write take it as a Host",
        ));
    };
    let options = lua.options(4, transfer::COPY_KEYS)?;
    let from = part(&options, "from_offset", &from.span, options.get("size", Lua::size)?)?;
    let to = part(&options, "to_offset", &to.span, Some(from.size()))?;
    lua.command(queue, &options, |order| queue.copy_svm(&from, &to, order))
}

pub fn fill(lua: Lua, queue: &Rc<Queue>, svm: &Host) -> Result<i32> {
    let pattern = transfer::pattern(lua, Some(&svm.ty))?;
    let options = lua.options(4, transfer::FILL_KEYS)?;
    let span = part(&options, "offset", &svm.span, options.get("size", Lua::size)?)?;
    lua.command(queue, &options, |order| queue.fill_svm(&span, &pattern, order))
}

pub fn map(lua: Lua, queue: &Rc<Queue>, svm: &Host) -> Result<i32> {
    let options = lua.options(3, &["access", "wait", "event"])?;
    // An unmap that came later than this map would take the memory from under the script.
    while !svm.span.is_mapped()
        && let users @ [_, ..] = &queue.users_of(&svm.span)[..]
    {
        lua.wait(&queue.context.session, Wait::Explicit, None, |waiter| waiter.for_events(users))?;
        queue.context.session.progress();
    }
    let mapped = |access| Ok((svm.span.clone(), queue.map_svm(&svm.span, access)?));
    let results = transfer::map_as(lua, queue, svm.ty.clone(), &options, mapped)?;
    lua.push_copy(2);
    lua.replace(lua.top() - results);
    Ok(results)
}
