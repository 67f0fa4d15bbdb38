//! Rust objects as userdata: one description per class, read by one piece of code.

use std::ffi::c_void;
use std::rc::Rc;

use mlua::ffi;

use super::call::{Key, key};
use super::{Function, Index, Kind, Lua};
use crate::driver::{Raw, Reply};
use crate::error::{Error, Result};
use crate::info::Query;

/// A name, and the function that pushes its value.
pub type Property<T> = (&'static str, fn(Lua, &Rc<T>) -> Result<()>);
/// A table of info queries, and the function that asks the driver one of them.
pub type Queries<T> = (&'static [Query], fn(&Rc<T>, u32) -> Result<Reply>);

type GetHandle<T> = fn(&Rc<T>) -> Result<Raw>;

pub struct Class<T: 'static> {
    pub name: &'static str,
    pub methods: &'static [(&'static str, Function)],
    /// Methods written in Lua, each by the module that returns it.
    pub scripted: &'static [(&'static str, &'static str)],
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
}

/// A userdata's memory. The class's address is checked instead of the metatable, which is quicker and
/// cannot be changed from Lua. `value` is `None` after release, so freed memory never passes as live.
#[repr(C)]
struct Slot<T> {
    class: *const c_void,
    value: Option<Rc<T>>,
}

/// The weak table from an object's identity to its userdata.
static IDENTITIES: Key = 0;

impl Lua {
    #[inline(always)]
    fn slot<T: Object>(self, at: Index) -> Option<*mut Slot<T>> {
        // SAFETY: the memory is read only once it is known to be a full userdata of a slot's size.
        unsafe {
            let slot = ffi::lua_touserdata(self.0, at).cast::<Slot<T>>();
            let fits = !slot.is_null() && ffi::lua_rawlen(self.0, at) == size_of::<Slot<T>>();
            (fits && (*slot).class == key(T::class())).then_some(slot)
        }
    }

    /// The `T` at `at`: `None` if the value is no `T`, and an error if it was released.
    #[inline(always)]
    pub fn object<T: Object>(self, at: Index) -> Option<Result<Rc<T>>> {
        // SAFETY: `slot` checked the memory.
        let value = unsafe { (*self.slot::<T>(at)?).value.clone() };
        Some(value.ok_or_else(|| Error::invalid(format!("the {} was released", T::class().name))))
    }

    /// Takes the `T` at `at` out of its userdata, unless that has been done.
    pub fn take_object<T: Object>(self, at: Index) -> Option<Rc<T>> {
        // SAFETY: `slot` checked the memory.
        unsafe { (*self.slot::<T>(at)?).value.take() }
    }

    /// Pushes the userdata of `value`: the one that the script already has, if there is one.
    #[inline]
    pub fn push<T: Object>(self, value: Rc<T>) {
        let Some(identity) = T::class().identity else { return self.push_new(value) };
        self.push_as(identity(&value), value);
    }

    /// Gives the object at `at` an `identity`, for a class whose objects have none until they need one.
    pub fn identify(self, at: Index, identity: Raw) {
        let known = self.push_identities();
        self.push_copy(at);
        // SAFETY: `known` is a table.
        unsafe { ffi::lua_rawsetp(self.0, known, identity) };
        self.pop(1);
    }

    pub fn push_as<T: Object>(self, identity: Raw, value: Rc<T>) {
        let known = self.push_identities();
        // SAFETY: `known` is a table.
        unsafe {
            ffi::lua_rawgetp(self.0, known, identity);
            if !matches!(self.object::<T>(-1), Some(Ok(_))) {
                self.pop(1);
                self.push_new(value);
                self.push_copy(-1);
                ffi::lua_rawsetp(self.0, known, identity);
            }
        }
        self.replace(known);
    }

    pub fn push_optional<T: Object>(self, value: Option<Rc<T>>) {
        match value {
            Some(value) => self.push(value),
            None => self.push_nil(),
        }
    }

    pub fn push_all<T: Object>(self, values: &[Rc<T>]) -> Result<()> {
        self.push_list(values, |value| {
            self.push(value.clone());
            Ok(())
        })
    }

    fn push_identities(self) -> Index {
        let at = self.push_registered(key(&IDENTITIES));
        if self.is_nil(at) {
            self.pop(1);
            self.push_table();
            let metatable = self.push_table();
            self.push_text("v");
            self.set_field(metatable, "__mode");
            // SAFETY: a table and its metatable are on top.
            unsafe { ffi::lua_setmetatable(self.0, at) };
            self.push_copy(at);
            self.register(key(&IDENTITIES));
        }
        at
    }

    /// Pushes a userdata of its own for `value`, whatever others there are.
    #[inline]
    pub fn push_new<T: Object>(self, value: Rc<T>) {
        let class = key(T::class());
        // SAFETY: the new memory has a slot's size and alignment, and gets the metatable of its class.
        unsafe {
            ffi::lua_newuserdata(self.0, size_of::<Slot<T>>())
                .cast::<Slot<T>>()
                .write(Slot { class, value: Some(value) });
            if ffi::lua_rawgetp(self.0, ffi::LUA_REGISTRYINDEX, class) != ffi::LUA_TTABLE {
                self.pop(1);
                // `push_metatable` needs the spare room that a C function starts with.
                ffi::lua_checkstack(self.0, ffi::LUA_MINSTACK);
                self.push_metatable::<T>();
                self.push_copy(-1);
                self.register(class);
            }
            ffi::lua_setmetatable(self.0, -2);
        }
    }

    /// Pushes the one `T` that the Lua state keeps for itself, or nil.
    pub fn push_singleton<T: Object>(self) -> Index {
        self.push_registered(key(T::class()).wrapping_byte_add(1))
    }

    pub fn set_singleton<T: Object>(self, value: Rc<T>) {
        self.push_new(value);
        self.register(key(T::class()).wrapping_byte_add(1));
    }

    /// Pops a table, and keeps it with the userdata at `at`.
    pub fn attach(self, at: Index) {
        assert!(self.kind(at) == Kind::Userdata && self.kind(-1) == Kind::Table);
        // SAFETY: just checked.
        unsafe { ffi::lua_setuservalue(self.0, at) };
    }

    /// Pushes the table that `attach` kept, and returns its place.
    pub fn push_attached(self, at: Index) -> Index {
        assert!(self.kind(at) == Kind::Userdata);
        // SAFETY: just checked.
        unsafe { ffi::lua_getuservalue(self.0, at) };
        self.top()
    }

    /// Pushes an `__index` function that looks string keys up in the table at `members`.
    pub fn push_index(self, name: &str, index: Function, members: Index) {
        self.push_closure(name, index, Some(members));
    }

    /// In such a function, makes the top value the member under the key at `at`.
    pub fn set_member(self, at: Index) {
        self.push_copy(at);
        self.push_copy(-2);
        // SAFETY: `push_index` stored a table in this upvalue.
        unsafe { ffi::lua_rawset(self.0, Lua::EXTRA) };
    }

    /// In such a function, pushes the member under the key at `at`.
    #[inline(always)]
    pub fn push_member(self, at: Index) -> Kind {
        self.push_copy(at);
        // SAFETY: `push_index` stored a table in this upvalue.
        unsafe { ffi::lua_rawget(self.0, Lua::EXTRA) };
        self.kind(-1)
    }
}
