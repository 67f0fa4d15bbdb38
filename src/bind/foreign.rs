//! `cl.wrap`, which makes an object of a raw handle.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::check::with_article;
use super::host::count_of;
use super::kernel;
use super::lua::{Index, Kind, Lua, Object};
use crate::driver::{Buffer, Raw, Session, foreign};
use crate::error::{Error, Result};

type Wrap = fn(Lua, &Rc<Session>, Raw) -> Result<()>;

const KINDS: &[(Wrap, &str)] = &[
    (|lua, _, raw| foreign::platform(raw).map(|made| lua.push(made)), "platform"),
    (|lua, session, raw| foreign::device(session, raw).map(|made| lua.push(made)), "device"),
    (|lua, session, raw| foreign::context(session, raw).map(|made| lua.push(made)), "context"),
    (|lua, session, raw| foreign::queue(session, raw).map(|made| lua.push(made)), "queue"),
    (buffer, "buffer"),
    (|lua, session, raw| foreign::image(session, raw).map(|made| lua.push(made)), "image"),
    (|lua, session, raw| foreign::sampler(session, raw).map(|made| lua.push(made)), "sampler"),
    (|lua, session, raw| foreign::event(session, raw).map(|made| lua.push(made)), "event"),
    (|lua, session, raw| foreign::program(session, raw).map(|made| lua.push(made)), "program"),
    (|lua, session, raw| foreign::kernel(session, raw).map(|made| kernel::push(lua, made)), "kernel"),
];

/// The class of a handle's object, for as long as that object lives and has that handle.
type Witness = Box<dyn Fn() -> Option<&'static str>>;

/// The handles that the script has read. A driver need not notice one of the wrong kind, and PoCL does not.
#[derive(Default)]
pub struct Exported(RefCell<HashMap<Raw, Witness>>);

impl Exported {
    pub fn add<T: Object>(&self, raw: Raw, object: &Rc<T>) {
        let (class, object) = (T::class(), Rc::downgrade(object));
        let witness = move || (class.handle?(&object.upgrade()?).ok()? == raw).then_some(class.name);
        let mut all = self.0.borrow_mut();
        if all.len() == all.capacity() {
            all.retain(|_, witness| witness().is_some());
            // With room for as many again, the sweeps cost a constant for each handle.
            let count = all.len();
            all.reserve(count);
        }
        all.insert(raw, Box::new(witness));
    }

    fn check(&self, raw: Raw, kind: &str) -> Result<()> {
        match self.0.borrow().get(&raw).and_then(|witness| witness()) {
            Some(class) if !class.eq_ignore_ascii_case(kind) => Err(Error::invalid(format!(
                "expected the handle of {}, got that of {}",
                with_article(kind),
                with_article(class)
            ))),
            _ => Ok(()),
        }
    }
}

fn buffer(lua: Lua, session: &Rc<Session>, raw: Raw) -> Result<()> {
    let element = lua.options(3, &["type"])?.get("type", Lua::ty)?;
    let buffer = foreign::buffer(session, raw, element.clone())?;
    element.as_ref().map(|ty| count_of(ty, buffer.size)).transpose()?;
    lua.push(buffer);
    match (element, &lua.get::<Buffer>(-1)?.element) {
        (Some(wanted), held) if !held.as_ref().is_some_and(|held| held.same_layout(&wanted)) => {
            let held = held.as_ref().map_or("no type", |held| &held.name);
            Err(Error::invalid(format!(
                "type: the handle already has a Buffer, of {held}, not {}",
                wanted.name
            )))
        }
        _ => Ok(()),
    }
}

/// A light userdata, or a pointer of LuaJIT's FFI, whose value only the FFI can read.
fn handle(lua: Lua, at: Index) -> Result<Raw> {
    let mut raw = lua.pointer(at);
    if lua.kind(at) == Kind::Cdata {
        let top = lua.top();
        lua.push_global("tostring");
        lua.push_copy(at);
        lua.call(1, 1)?;
        // C functions give their handles in arrays of one, whose own address is no handle.
        if lua.text(-1).is_some_and(|text| text.contains("]>")) {
            return Err(Error::invalid("expected a pointer, got an FFI array; pass its element [0]"));
        }
        lua.set_top(top);
        lua.require("ffi")?;
        lua.push_global("tonumber");
        lua.push_field(top + 1, "cast");
        lua.push_text("uintptr_t");
        lua.push_copy(at);
        lua.call(2, 1)?;
        lua.call(1, 1)?;
        raw = lua.index(-1).map(std::ptr::with_exposed_provenance_mut);
        lua.set_top(top);
    }
    raw.filter(|raw| !raw.is_null())
        .ok_or_else(|| lua.mismatch(at, "a light userdata or an FFI pointer that is not null"))
}

pub fn wrap(lua: Lua) -> Result<i32> {
    let (wrap, raw) = (lua.arg(1, "kind", |lua, at| lua.choice(at, KINDS))?, lua.arg(2, "handle", handle)?);
    let (kind, state) = (lua.string(1)?, lua.state()?);
    if kind != "buffer" {
        lua.options(3, &[])?;
    }
    state.exported.check(raw, &kind)?;
    lua.collect_if_due(&state.session)?;
    wrap(lua, &state.session, raw).map(|()| 1)
}
