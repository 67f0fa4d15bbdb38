//! DeviceQueue.

use crate::bind::lua::Lua;
use crate::driver::device::{Context, Device, DeviceQueue};
use crate::error::Result;
use crate::info;

class!(DeviceQueue, "DeviceQueue", |queue| format!("DeviceQueue on {}", queue.device.name),
    identity: Some(|queue| queue.handle.raw()),
    handle: Some(|queue| Ok(queue.handle.raw())),
    properties: &[
        ("context", |lua, queue| lua.push(queue.context.clone())),
        ("device", |lua, queue| lua.push(queue.device.clone())),
    ],
    queries: &[(info::QUEUE, |queue, id| queue.handle.query(id))],
    methods: &[("make_default", |lua| lua.this::<DeviceQueue>()?.make_default().map(|()| 0))],
);

pub fn new(lua: Lua) -> Result<i32> {
    let context = lua.this::<Context>()?;
    let options = lua.options(2, &["device", "size", "default"])?;
    let device = options.get("device", Lua::get::<Device>)?.unwrap_or_else(|| context.devices[0].clone());
    let (size, default) = (options.get("size", Lua::size)?, options.flag("default", false)?);
    lua.returns(lua.allocating(|| DeviceQueue::new(&context, &device, size, default))?)
}
