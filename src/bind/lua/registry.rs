//! What luacl keeps in Lua's registry. Reading it never allocates, and so never fails.

use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};

use mlua::ffi;

use super::protect::{INPUT, throw};
use super::{Index, Lua};
use crate::error::Error;

/// The address of a `static` of this type is a registry key that nothing else can have.
pub(super) type Key = u8;

/// The weak table from an object's identity to its userdata.
pub(super) static IDENTITIES: Key = 0;
pub(super) static MAIN_THREAD: Key = 1;
/// A Lua function that does nothing, but lets hooks run.
pub(super) static NO_OP: Key = 2;
/// The list of `RegistryRef` values. `luaL_unref` may allocate, but clearing an item of this does not.
static REFS: Key = 3;

pub(super) fn key<T>(anchor: &'static T) -> *const c_void {
    std::ptr::from_ref(anchor).cast()
}

/// A value that is held until `Lua::take` or `Lua::unref`: its position in the list, or 0 for nil.
#[derive(Clone, Copy)]
pub struct RegistryRef(c_int);

impl RegistryRef {
    pub(super) fn into_error(self) -> Error {
        Error::thrown(self.0)
    }

    /// The value that a script threw, if `error` is one.
    pub(super) fn from_error(error: &Error) -> Option<RegistryRef> {
        error.as_thrown().map(RegistryRef)
    }
}

/// Makes the entries that every `Lua` relies on, unless an earlier `require` has.
///
/// # Safety
/// It may raise an error, so the caller must keep the rules of a `Body`.
pub(super) unsafe fn prepare(state: *mut ffi::lua_State) {
    const REGISTRY: Index = ffi::LUA_REGISTRYINDEX;
    // SAFETY: a C function has room for these few values, and each table is on the stack when it is used.
    unsafe {
        let top = ffi::lua_gettop(state);
        if ffi::lua_rawgetp(state, REGISTRY, key(&REFS)) != ffi::LUA_TTABLE {
            ffi::lua_newtable(state);
            ffi::lua_newtable(state);
            ffi::lua_pushstring(state, c"v".as_ptr());
            ffi::lua_setfield(state, -2, c"__mode".as_ptr());
            ffi::lua_setmetatable(state, -2);
            ffi::lua_rawsetp(state, REGISTRY, key(&IDENTITIES));
            if ffi::luaL_loadstring(state, c"".as_ptr()) != ffi::LUA_OK {
                ffi::lua_error(state);
            }
            ffi::lua_rawsetp(state, REGISTRY, key(&NO_OP));
            ffi::lua_newtable(state);
            ffi::lua_rawsetp(state, REGISTRY, key(&REFS));
        }
        // Lua 5.1 has no way to find the main thread from a coroutine.
        #[cfg(any(feature = "lua51", feature = "luajit"))]
        let is_main = ffi::lua_pushthread(state) == 1;
        #[cfg(not(any(feature = "lua51", feature = "luajit")))]
        let is_main = ffi::lua_rawgeti(state, REGISTRY, ffi::LUA_RIDX_MAINTHREAD) == ffi::LUA_TTHREAD;
        if is_main {
            ffi::lua_rawsetp(state, REGISTRY, key(&MAIN_THREAD));
        }
        ffi::lua_settop(state, top);
    }
}

impl Lua {
    /// Pushes the entry under `key`, an address in this module, and gives its type.
    ///
    /// # Safety
    /// It uses a spare slot, which the caller must give back or replace with `pushed`.
    #[inline(always)]
    pub(super) unsafe fn get_registered(self, key: *const c_void) -> c_int {
        // SAFETY: the registry is a table. LuaJIT allocates only for the first light userdata in a region
        // of memory, and `prepare` has pushed one in this module's.
        unsafe { ffi::lua_rawgetp(self.0, ffi::LUA_REGISTRYINDEX, key) }
    }

    #[inline]
    pub(super) fn push_registered(self, key: *const c_void) -> Index {
        // SAFETY: the slot is replaced.
        unsafe { self.get_registered(key) };
        self.pushed()
    }

    /// Stores the value at `idx` under `key`.
    pub(super) fn register(self, key: *const c_void, idx: Index) {
        // SAFETY: the registry is a table, and the input is on top.
        unsafe {
            self.protect([self.absolute(idx)], &|state| ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, key));
        }
    }

    /// Pushes a fixed name. Only the first time allocates.
    #[inline]
    pub(super) fn push_name(self, name: &'static CStr) {
        let key = name.as_ptr().cast();
        // SAFETY: the slot is given back or replaced, and the name is a C string.
        unsafe {
            if self.get_registered(key) == ffi::LUA_TSTRING {
                self.pushed();
                return;
            }
            ffi::lua_pop(self.0, 1);
            self.push_protected([], &|state| {
                ffi::lua_pushstring(state, name.as_ptr());
                ffi::lua_pushvalue(state, -1);
                ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, key);
            });
        }
    }

    /// Gives the `RegistryRef`, if it came to that, and the status of the protected call. There may be both a
    /// `RegistryRef` and an error.
    pub(super) fn try_create_ref(self, idx: Index) -> (Option<RegistryRef>, c_int) {
        if self.is_nil(idx) {
            return (Some(RegistryRef(0)), ffi::LUA_OK);
        }
        let reference = Cell::new(None);
        // SAFETY: `prepare` made the list. Whatever holes it has, the item after its length is nil.
        let status = unsafe {
            self.run([self.absolute(idx)], 0, &|state| {
                ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, key(&REFS));
                let position = ffi::lua_rawlen(state, -1) as c_int + 1;
                ffi::lua_pushvalue(state, INPUT);
                ffi::lua_rawseti(state, -2, position.into());
                reference.set(Some(RegistryRef(position)));
            })
        };
        (reference.get(), status)
    }

    pub fn create_ref(self, idx: Index) -> RegistryRef {
        match self.try_create_ref(idx) {
            (Some(reference), ffi::LUA_OK) => reference,
            (reference, _) => {
                reference.into_iter().for_each(|reference| self.unref(reference));
                throw(self.pop_error())
            }
        }
    }

    /// Pushes a kept value, which stays kept.
    pub fn push_ref(self, reference: RegistryRef) {
        // SAFETY: `prepare` made the list, and the one slot that stays in use is replaced.
        unsafe {
            self.get_registered(key(&REFS));
            ffi::lua_rawgeti(self.0, -1, reference.0.into());
            ffi::lua_replace(self.0, -2);
        }
        self.pushed();
    }

    /// Pushes a kept value, and lets go of it even if that fails.
    pub fn take(self, reference: RegistryRef) {
        let pushed = self.catching(|| {
            self.push_ref(reference);
            Ok(())
        });
        self.unref(reference);
        pushed.unwrap_or_else(|error| throw(error));
    }

    pub fn unref(self, reference: RegistryRef) {
        // SAFETY: `prepare` made the list, the slots are given back, and clearing an item that is there
        // allocates nothing.
        unsafe {
            self.get_registered(key(&REFS));
            if ffi::lua_rawgeti(self.0, -1, reference.0.into()) != ffi::LUA_TNIL {
                ffi::lua_pushnil(self.0);
                ffi::lua_rawseti(self.0, -3, reference.0.into());
            }
            ffi::lua_pop(self.0, 2);
        }
    }
}
