//! Reads and pushes plain values, alike on every Lua.

use std::ffi::{CStr, c_int, c_void};

use mlua::ffi;

use crate::error::{Error, Result};
use crate::types::Number;

/// A place on the stack. Those past the top, as far as Lua's spare room goes, read as nil.
pub type Index = c_int;

/// Whether this Lua has integers, besides floats.
pub(super) const HAS_INTEGERS: bool = cfg!(any(feature = "lua53", feature = "lua54", feature = "lua55"));
/// The largest whole number below which floats have no gaps.
pub(super) const EXACT: u64 = 1 << 53;

/// The stack of a running C function. It has room for twenty pushes; more need `reserve`.
#[derive(Clone, Copy)]
pub struct Lua(pub(super) *mut ffi::lua_State);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Nil,
    Boolean,
    Pointer,
    Number,
    String,
    Table,
    Function,
    Userdata,
    Thread,
    /// LuaJIT's FFI data.
    Cdata,
}

/// Runs a call of Lua's C API that is sound for any place on the stack and any spare room.
macro_rules! api {
    ($name:ident($($arg:expr),*)) => {
        // SAFETY: a `Lua` is the live state of the running function; see `Index` and `Lua`.
        unsafe { ffi::$name($($arg),*) }
    };
}

impl Lua {
    #[inline(always)]
    pub fn top(self) -> Index {
        api!(lua_gettop(self.0))
    }

    #[inline(always)]
    pub fn set_top(self, top: Index) {
        api!(lua_settop(self.0, top));
    }

    #[inline(always)]
    pub fn pop(self, count: c_int) {
        self.set_top(-count - 1);
    }

    pub fn reserve(self, slots: usize) -> Result<()> {
        let slots = c_int::try_from(slots).unwrap_or(c_int::MAX / 2) + ffi::LUA_MINSTACK;
        if api!(lua_checkstack(self.0, slots)) == 0 {
            Err(Error::plain("the Lua stack is full"))
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn kind(self, at: Index) -> Kind {
        match api!(lua_type(self.0, at)) {
            ffi::LUA_TNONE | ffi::LUA_TNIL => Kind::Nil,
            ffi::LUA_TBOOLEAN => Kind::Boolean,
            ffi::LUA_TLIGHTUSERDATA => Kind::Pointer,
            ffi::LUA_TNUMBER => Kind::Number,
            ffi::LUA_TSTRING => Kind::String,
            ffi::LUA_TTABLE => Kind::Table,
            ffi::LUA_TFUNCTION => Kind::Function,
            ffi::LUA_TUSERDATA => Kind::Userdata,
            ffi::LUA_TTHREAD => Kind::Thread,
            _ => Kind::Cdata,
        }
    }

    #[inline(always)]
    pub fn is_nil(self, at: Index) -> bool {
        self.kind(at) == Kind::Nil
    }

    #[inline(always)]
    pub fn truthy(self, at: Index) -> bool {
        api!(lua_toboolean(self.0, at)) != 0
    }

    /// The number at `at`. A string that looks like one is not one.
    #[inline(always)]
    pub fn number(self, at: Index) -> Option<Number> {
        if HAS_INTEGERS && api!(lua_isinteger(self.0, at)) != 0 {
            return Some(Number::Int(api!(lua_tointeger(self.0, at))));
        }
        self.float(at).map(Number::Float)
    }

    #[inline(always)]
    pub fn float(self, at: Index) -> Option<f64> {
        (self.kind(at) == Kind::Number).then(|| api!(lua_tonumber(self.0, at)))
    }

    /// Lets `look` see the string at `at`, which it must leave on the stack.
    #[inline]
    pub fn with_bytes<T>(self, at: Index, look: impl FnOnce(&[u8]) -> T) -> Option<T> {
        (self.kind(at) == Kind::String).then(|| {
            let mut length = 0;
            // SAFETY: the value is a string, whose bytes stay put while it is on the stack.
            look(unsafe {
                std::slice::from_raw_parts(ffi::lua_tolstring(self.0, at, &raw mut length).cast(), length)
            })
        })
    }

    pub fn text(self, at: Index) -> Option<String> {
        self.with_bytes(at, |bytes| String::from_utf8_lossy(bytes).into_owned())
    }

    pub fn pointer(self, at: Index) -> Option<*mut c_void> {
        (self.kind(at) == Kind::Pointer).then(|| api!(lua_touserdata(self.0, at)))
    }

    /// The length of a table or string, without metamethods.
    #[inline]
    pub fn length(self, at: Index) -> usize {
        api!(lua_rawlen(self.0, at))
    }

    #[inline(always)]
    pub fn push_nil(self) {
        api!(lua_pushnil(self.0));
    }

    #[inline(always)]
    pub fn push_bool(self, value: bool) {
        api!(lua_pushboolean(self.0, value.into()));
    }

    #[inline(always)]
    pub fn push_float(self, value: f64) {
        // LuaJIT keeps other values in the spare bits of a NaN, so only the plain one may go in.
        api!(lua_pushnumber(
            self.0,
            if cfg!(feature = "luajit") && value.is_nan() { f64::NAN } else { value }
        ));
    }

    /// Pushes a number, or its decimal digits where this Lua would round it.
    #[inline(always)]
    pub fn push_number(self, number: Number) {
        match number {
            Number::Float(value) => self.push_float(value),
            Number::Int(value) if HAS_INTEGERS => api!(lua_pushinteger(self.0, value)),
            Number::Int(value) if value.unsigned_abs() <= EXACT => self.push_float(value as f64),
            Number::Int(value) => self.push_text(&value.to_string()),
            Number::Big(value) => self.push_text(&value.to_string()),
        }
    }

    #[inline]
    pub fn push_size(self, size: usize) {
        self.push_number((size as u64).into());
    }

    /// Pushes a short string. For one as large as the user likes, see `push_bytes`.
    pub fn push_text(self, text: &str) {
        api!(lua_pushlstring(self.0, text.as_ptr().cast(), text.len()));
    }

    pub fn push_pointer(self, pointer: *mut c_void) {
        api!(lua_pushlightuserdata(self.0, pointer));
    }

    #[inline(always)]
    pub fn push_copy(self, of: Index) {
        api!(lua_pushvalue(self.0, of));
    }

    /// Pushes an empty table, and returns its place.
    pub fn push_table(self) -> Index {
        api!(lua_createtable(self.0, 0, 0));
        self.top()
    }

    /// Moves the top value to `at`, pushing those from there upwards.
    #[inline]
    pub fn insert(self, at: Index) {
        api!(lua_insert(self.0, at));
    }

    /// Moves the top value to `at`, in place of what is there.
    pub fn replace(self, at: Index) {
        api!(lua_replace(self.0, at));
    }

    /// Pushes a field of the metatable of `at`, if there is one.
    pub fn push_metafield(self, at: Index, name: &CStr) -> bool {
        api!(luaL_getmetafield(self.0, at, name.as_ptr())) != ffi::LUA_TNIL
    }

    fn expect_table(self, table: Index) {
        assert!(table > 0 && self.kind(table) == Kind::Table, "no table at stack place {table}");
    }

    /// Pushes `table[position]`, and returns its place. Like all table access here, it is raw.
    pub fn push_item(self, table: Index, position: usize) -> Index {
        self.expect_table(table);
        api!(lua_rawgeti(self.0, table, position as ffi::lua_Integer));
        self.top()
    }

    /// Pushes `table[name]`, and returns its place.
    pub fn push_field(self, table: Index, name: &str) -> Index {
        self.expect_table(table);
        self.push_text(name);
        api!(lua_rawget(self.0, table));
        self.top()
    }

    /// Pops the top value into `table[position]`.
    pub fn set_item(self, table: Index, position: usize) {
        self.expect_table(table);
        api!(lua_rawseti(self.0, table, position as ffi::lua_Integer));
    }

    /// Pops the top value into `table[name]`.
    pub fn set_field(self, table: Index, name: &str) {
        self.expect_table(table);
        self.push_text(name);
        self.insert(-2);
        api!(lua_rawset(self.0, table));
    }

    /// Calls `visit` with the places of each key and value of the table at `table`. It must leave the
    /// key as it is.
    #[inline(always)]
    pub fn each(self, table: Index, mut visit: impl FnMut(Index, Index) -> Result<()>) -> Result<()> {
        self.expect_table(table);
        self.push_nil();
        let key = self.top();
        while api!(lua_next(self.0, table)) != 0 {
            visit(key, key + 1)?;
            self.set_top(key);
        }
        Ok(())
    }

    /// Pushes a list with one value for each of `items`.
    pub fn push_list<T>(
        self,
        items: impl IntoIterator<Item = T>,
        mut push: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.reserve(1)?;
        let list = self.push_table();
        for (position, item) in (1..).zip(items) {
            push(item)?;
            self.set_item(list, position);
        }
        Ok(())
    }
}
