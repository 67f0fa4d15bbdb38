//! Sampler.

use std::rc::Rc;

use crate::bind::lua::Lua;
use crate::driver::device::Context;
use crate::driver::memory::Sampler;
use crate::error::Result;
use crate::info::names::{ADDRESSING, FILTER};
use crate::info::{self, Names};

class!(Sampler, "Sampler", describe,
    identity: Some(|sampler| sampler.handle.raw()),
    handle: Some(|sampler| Ok(sampler.handle.raw())),
    properties: &[
        ("normalized", |lua, sampler| lua.push(sampler.normalized)),
        ("addressing", |lua, sampler| lua.push(name(&ADDRESSING, sampler.addressing))),
        ("filter", |lua, sampler| lua.push(name(&FILTER, sampler.filter))),
        ("context", |lua, sampler| lua.push(sampler.context.clone())),
    ],
    queries: &[(info::SAMPLER, |sampler, id| sampler.handle.query(id))],
);

fn name(names: &Names, value: u32) -> &'static str {
    names.name(value.into()).unwrap_or("?")
}

fn describe(sampler: &Rc<Sampler>) -> String {
    let unit = if sampler.normalized { "normalized" } else { "in pixels" };
    format!("Sampler {}, {}, {unit}", name(&FILTER, sampler.filter), name(&ADDRESSING, sampler.addressing))
}

pub fn new(lua: Lua) -> Result<i32> {
    let context = lua.this::<Context>()?;
    let options = lua.options(2, &["normalized", "addressing", "filter"])?;
    let normalized = options.flag("normalized", false)?;
    let addressing = options.named("addressing", &ADDRESSING)?.unwrap_or(cl::CL_ADDRESS_CLAMP_TO_EDGE);
    let filter = options.named("filter", &FILTER)?.unwrap_or(cl::CL_FILTER_NEAREST);
    lua.returns(lua.allocating(|| Sampler::new(&context, normalized, addressing, filter))?)
}
