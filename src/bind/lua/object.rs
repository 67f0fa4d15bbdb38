//! Rust objects as userdata: one description per class, read by one piece of code.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use mlua::ffi;

use super::call::{SUBJECT, enter, make_closure};
use super::protect::{INPUT, push_address};
use super::registry::{IDENTITIES, key};
use super::{Function, Index, Kind, Lua};
use crate::driver::sys::{Raw, Reply};
use crate::error::{Error, Result};
use crate::info::Query;

/// A name, and the function that pushes its value.
pub type Property<T> = (&'static str, fn(Lua, &Rc<T>) -> Result<()>);
/// A table of info queries, and the function that asks the driver one of them.
pub type Queries<T> = (&'static [Query], fn(&Rc<T>, u32) -> Result<Reply>);

/// A function that scripts can call for a new object. It must leave the stack as it is.
pub type Constructor<T> = fn(Lua) -> Result<Rc<T>>;

type GetHandle<T> = fn(&Rc<T>) -> Result<Raw>;

pub struct Class<T: 'static> {
    pub name: &'static str,
    pub methods: &'static [(&'static str, Function)],
    /// Methods written in Lua, which `luacl.scripted` finds.
    pub scripted: &'static [&'static str],
    pub metamethods: &'static [(&'static str, Function)],
    pub properties: &'static [Property<T>],
    pub queries: &'static [Queries<T>],
    /// The raw handle, for `obj.handle`.
    pub handle: Option<GetHandle<T>>,
    /// What makes two values the same object, which then get one userdata.
    pub identity: Option<fn(&T) -> Raw>,
    pub describe: fn(&Rc<T>) -> String,
    /// Reads `obj[key]` for a key that is not a string.
    pub element: Option<Function>,
    /// Runs when the script lets go of the object.
    pub on_release: Option<fn(&Rc<T>)>,
}

impl<T> Class<T> {
    pub const fn new(name: &'static str, describe: fn(&Rc<T>) -> String) -> Class<T> {
        Class {
            name,
            methods: &[],
            scripted: &[],
            metamethods: &[],
            properties: &[],
            queries: &[],
            handle: None,
            identity: None,
            describe,
            element: None,
            on_release: None,
        }
    }
}

pub trait Object: Sized + 'static {
    fn class() -> &'static Class<Self>;
    fn push_metatable(lua: Lua);
    /// The `__index` metamethod.
    fn index(lua: Lua, members: Members) -> Result<c_int>;
}

/// A userdata's memory. The class's address is checked instead of the metatable, which is quicker and
/// cannot be changed from Lua. `value` is `None` after release, so freed memory never passes as live.
#[repr(C)]
struct Slot<T> {
    class: *const c_void,
    value: Option<Rc<T>>,
}

/// An object on its way into a userdata. If that cannot be made, the object is released as though the
/// script had dropped it.
struct Pending<T: Object>(Rc<T>);

impl<T: Object> Pending<T> {
    #[inline(always)]
    fn deliver(self) -> Rc<T> {
        // SAFETY: the field is read once, and never dropped here.
        unsafe { std::ptr::read(&ManuallyDrop::new(self).0) }
    }
}

impl<T: Object> Drop for Pending<T> {
    fn drop(&mut self) {
        T::class().on_release.into_iter().for_each(|release| release(&self.0));
    }
}

/// The table of a class's members. Only the `__index` function that holds it is given this.
#[derive(Clone, Copy)]
pub struct Members(Lua);

impl Members {
    /// Pushes the member under the key at `idx`.
    #[inline(always)]
    pub fn push(self, idx: Index) -> Kind {
        let lua = self.0;
        // SAFETY: `push_index` made the table the closure's subject, and the spare slot is replaced.
        unsafe {
            ffi::lua_pushvalue(lua.0, lua.absolute(idx));
            ffi::lua_rawget(lua.0, SUBJECT);
        }
        lua.kind(lua.pushed())
    }

    /// Makes the top value the member called `name`.
    pub fn set(self, name: &str) {
        let lua = self.0;
        // SAFETY: as above.
        unsafe { ffi::lua_pushvalue(lua.0, SUBJECT) };
        let table = lua.pushed();
        lua.push_copy(-2);
        lua.set_field(table, name);
        lua.pop(1);
    }
}

/// Pushes a userdata for a `T`, with no value and no metatable yet.
///
/// # Safety
/// It may raise an error, so the caller must keep the rules of a `Body`.
#[inline(always)]
unsafe fn push_blank<T: Object>(state: *mut ffi::lua_State) -> *mut Slot<T> {
    // SAFETY: the new memory has a slot's size and alignment.
    unsafe {
        let slot = ffi::lua_newuserdata(state, size_of::<Slot<T>>()).cast::<Slot<T>>();
        slot.write(Slot { class: key(T::class()), value: None });
        slot
    }
}

/// The registry's key for the one `T` that a Lua state keeps for itself.
fn singleton_key<T: Object>() -> *const c_void {
    key(T::class()).wrapping_byte_add(1)
}

impl Lua {
    /// # Safety
    /// `idx` must be absolute, or hold a value.
    #[inline(always)]
    unsafe fn slot<T: Object>(self, idx: Index) -> Option<*mut Slot<T>> {
        // SAFETY: the memory is read only once it is known to be a full userdata of a slot's size.
        unsafe {
            let slot = ffi::lua_touserdata(self.0, idx).cast::<Slot<T>>();
            let fits = !slot.is_null() && ffi::lua_rawlen(self.0, idx) == size_of::<Slot<T>>();
            (fits && (*slot).class == key(T::class())).then_some(slot)
        }
    }

    /// The `T` at `idx`: `None` if the value is no `T`, and an error if it was released.
    #[inline(always)]
    pub fn object<T: Object>(self, idx: Index) -> Option<Result<Rc<T>>> {
        // SAFETY: `slot` checked the memory.
        let value = unsafe { (*self.slot::<T>(self.absolute(idx))?).value.clone() };
        Some(value.ok_or_else(|| Error::invalid(format!("the {} was released", T::class().name))))
    }

    /// Takes the `T` at `idx` out of its userdata, unless that has been done.
    pub fn take_object<T: Object>(self, idx: Index) -> Option<Rc<T>> {
        // SAFETY: `slot` checked the memory.
        unsafe { (*self.slot::<T>(self.absolute(idx))?).value.take() }
    }

    /// Pushes the userdata of `value`: the one that the script already has, if there is one.
    #[inline]
    pub fn push_object<T: Object>(self, value: Rc<T>) {
        let Some(identity) = T::class().identity else { return self.push_new(value) };
        self.push_as(identity(&value), value);
    }

    /// Gives the object at `idx` an `identity`, for a class whose objects have none until they need one.
    pub fn identify(self, idx: Index, identity: Raw) {
        // SAFETY: `prepare` made the table.
        unsafe {
            self.protect([self.absolute(idx)], &|state| {
                ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, key(&IDENTITIES));
                push_address(state, identity);
                ffi::lua_pushvalue(state, INPUT);
                ffi::lua_rawset(state, -3);
            });
        }
    }

    pub fn push_as<T: Object>(self, identity: Raw, value: Rc<T>) {
        // SAFETY: `prepare` made the table, and the spare slots are given back or replaced.
        unsafe {
            self.get_registered(key(&IDENTITIES));
            push_address(self.0, identity);
            ffi::lua_rawget(self.0, -2);
            if self.slot::<T>(-1).is_some_and(|slot| (*slot).value.is_some()) {
                ffi::lua_replace(self.0, -2);
                self.pushed();
                return;
            }
            ffi::lua_pop(self.0, 2);
        }
        self.push_new(value);
        self.identify(-1, identity);
    }

    /// Pushes a userdata of its own for `value`, whatever others there are.
    #[inline]
    pub fn push_new<T: Object>(self, value: Rc<T>) {
        let (value, slot) = (Pending(value), Cell::new(std::ptr::null_mut()));
        // SAFETY: the body owns nothing, and leaves the slot's userdata on top.
        unsafe {
            self.push_protected([], &|state| slot.set(push_blank(state)));
            self.fill(slot.get(), value);
        }
    }

    /// Gives a blank userdata its value, and the metatable that will finalize it, both or neither.
    ///
    /// # Safety
    /// `slot` must be the memory of the userdata on top.
    #[inline(always)]
    unsafe fn fill<T: Object>(self, slot: *mut Slot<T>, value: Pending<T>) {
        let class = key(T::class());
        // SAFETY: the caller's promise. The spare slot is given back.
        unsafe {
            if self.get_registered(class) != ffi::LUA_TTABLE {
                ffi::lua_pop(self.0, 1);
                T::push_metatable(self);
                self.register(class, -1);
            }
            slot.write(Slot { class, value: Some(value.deliver()) });
            ffi::lua_setmetatable(self.0, -2);
        }
    }

    /// Pushes a function that returns what `make` gives, in a userdata of its own. That is allocated before
    /// there is any Rust value, which saves a protected call. So `make` sees it after its arguments.
    pub fn push_constructor<T: Object>(self, make: Constructor<T>) {
        unsafe extern "C-unwind" fn construct<T: Object>(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: this frame owns nothing, the subject is the constructor, and the userdata is checked to
            // be on top. It takes one slot of the twenty that the function starts with.
            unsafe {
                let slot = push_blank::<T>(state);
                let make =
                    std::mem::transmute::<*mut c_void, Constructor<T>>(ffi::lua_touserdata(state, SUBJECT));
                enter(state, |lua| {
                    let value = Pending(make(lua)?);
                    assert!(lua.top() > 0 && ffi::lua_touserdata(state, -1) == slot.cast());
                    lua.fill(slot, value);
                    Ok(1)
                })
            }
        }
        // SAFETY: the subject is the one that `construct` expects.
        unsafe {
            self.push_protected([], &|state| {
                ffi::lua_pushlightuserdata(state, make as *mut c_void);
                make_closure(state, "", construct::<T>);
            });
        }
    }

    /// The one `T` that the Lua state keeps for itself, unless there is none or it was released.
    #[inline(always)]
    pub fn singleton<T: Object>(self) -> Option<Rc<T>> {
        // SAFETY: the spare slot is given back, and `slot` checked the memory.
        unsafe {
            self.get_registered(singleton_key::<T>());
            let value = self.slot::<T>(-1).and_then(|slot| (*slot).value.clone());
            ffi::lua_pop(self.0, 1);
            value
        }
    }

    /// Makes that `T`, unless there has been one.
    pub fn start_singleton<T: Object + Default>(self) {
        let top = self.top();
        if self.is_nil(self.push_registered(singleton_key::<T>())) {
            self.push_new(Rc::new(T::default()));
            self.register(singleton_key::<T>(), -1);
        }
        self.set_top(top);
    }

    /// Pops a table, and keeps it with the userdata at `idx`.
    pub fn attach(self, idx: Index) {
        assert!(self.kind(idx) == Kind::Userdata && self.kind(-1) == Kind::Table);
        // SAFETY: just checked.
        unsafe { ffi::lua_setuservalue(self.0, idx) };
    }

    /// Pushes the table that `attach` kept, and returns its index.
    pub fn push_attached(self, idx: Index) -> Index {
        assert!(self.kind(idx) == Kind::Userdata);
        // SAFETY: just checked.
        unsafe { ffi::lua_getuservalue(self.0, idx) };
        self.pushed()
    }

    /// Pushes the `__index` function of a `T`, which looks string keys up in the table at `members`.
    pub fn push_index<T: Object>(self, members: Index) {
        unsafe extern "C-unwind" fn index<T: Object>(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: `make_closure` made this closure, and this frame owns nothing.
            unsafe { enter(state, |lua| T::index(lua, Members(lua))) }
        }
        self.expect_table(members);
        // SAFETY: just checked, and the input is on top.
        unsafe { self.push_protected([members], &|state| make_closure(state, T::class().name, index::<T>)) };
    }
}
