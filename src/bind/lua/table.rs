//! Reads and writes tables. All access is raw, so no metamethod runs.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::protect::{INPUT, protected_calls};
use super::{Index, Kind, Lua};
use crate::error::Result;

/// Lua 5.1 takes a position as an `int`.
fn int(position: usize) -> ffi::lua_Integer {
    c_int::try_from(position).expect("a position that fits an int").into()
}

impl Lua {
    /// Pushes an empty table, and returns its index.
    pub fn push_table(self) -> Index {
        // SAFETY: the body owns nothing.
        unsafe { self.push_protected([], &|state| ffi::lua_newtable(state)) }
    }

    #[inline(always)]
    pub(super) fn expect_table(self, table: Index) {
        assert!(table > 0 && self.kind(table) == Kind::Table, "no table at stack index {table}");
    }

    /// Pushes a field of the metatable of `idx`, if there is one.
    pub fn push_metafield(self, idx: Index, name: &'static CStr) -> bool {
        // SAFETY: the index is checked, and the metatable is a table, with the name above it.
        unsafe {
            if ffi::lua_getmetatable(self.0, self.absolute(idx)) == 0 {
                return false;
            }
            self.push_name(name);
            let found = ffi::lua_rawget(self.0, -2) != ffi::LUA_TNIL;
            if found {
                ffi::lua_replace(self.0, -2)
            } else {
                ffi::lua_pop(self.0, 2)
            }
            found
        }
    }

    /// Pushes `table[position]`, and returns its index.
    pub fn push_item(self, table: Index, position: usize) -> Index {
        self.expect_table(table);
        // SAFETY: just checked.
        unsafe { ffi::lua_rawgeti(self.0, table, int(position)) };
        self.pushed()
    }

    /// Pushes `table[name]`, and returns its index.
    pub fn push_field(self, table: Index, name: &str) -> Index {
        self.expect_table(table);
        // SAFETY: just checked.
        unsafe {
            self.push_protected([table], &|state| {
                ffi::lua_pushlstring(state, name.as_ptr().cast(), name.len());
                ffi::lua_rawget(state, INPUT);
            })
        }
    }

    /// Pops the top value into `table[position]`.
    pub fn set_item(self, table: Index, position: usize) {
        self.expect_table(table);
        let position = int(position);
        // SAFETY: just checked, so there is also a top value. Replacing an item allocates nothing.
        unsafe {
            let is_new = ffi::lua_rawgeti(self.0, table, position) == ffi::LUA_TNIL;
            ffi::lua_pop(self.0, 1);
            if !is_new {
                return ffi::lua_rawseti(self.0, table, position);
            }
            if !self.is_nil(self.top()) {
                self.protect([table, self.top()], &|state| ffi::lua_rawseti(state, INPUT, position));
            }
            ffi::lua_pop(self.0, 1);
        }
    }

    /// Pops the top value into `table[name]`.
    pub fn set_field(self, table: Index, name: &str) {
        self.expect_table(table);
        // SAFETY: just checked, so there is also a top value.
        unsafe {
            self.protect([table, self.top()], &|state| {
                ffi::lua_pushlstring(state, name.as_ptr().cast(), name.len());
                ffi::lua_pushvalue(state, INPUT + 1);
                ffi::lua_rawset(state, INPUT);
            });
            ffi::lua_pop(self.0, 1);
        }
    }

    /// Copies every field of `from` into `to`. No hook or finalizer runs between two of them, so only a lack of
    /// memory for a key that `to` does not have can stop it part of the way.
    pub fn copy_fields(self, from: Index, to: Index) {
        self.expect_table(from);
        self.expect_table(to);
        // SAFETY: just checked.
        unsafe {
            self.protect([from, to], &|state| {
                ffi::lua_pushnil(state);
                while ffi::lua_next(state, INPUT) != 0 {
                    ffi::lua_pushvalue(state, -2);
                    ffi::lua_insert(state, -2);
                    ffi::lua_rawset(state, INPUT + 1);
                }
            });
        }
    }

    /// Calls `visit` with the indices of each key and value of the table at `table`. It must leave the
    /// table and the key in their places, which builds with debug assertions check.
    #[inline(always)]
    pub fn each(self, table: Index, mut visit: impl FnMut(Index, Index) -> Result<()>) -> Result<()> {
        self.expect_table(table);
        self.reserve(2)?;
        let (key, calls) = (self.top() + 1, protected_calls());
        // SAFETY: there is room for a key and a value. `lua_next` raises only for a key that the table does
        // not have, and no script can take one out without a protected call.
        unsafe {
            ffi::lua_pushnil(self.0);
            while ffi::lua_next(self.0, table) != 0 {
                visit(key, key + 1)?;
                ffi::lua_settop(self.0, key);
                if cfg!(debug_assertions) || protected_calls() != calls {
                    self.check_key(table, key)?;
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn check_key(self, table: Index, key: Index) -> Result<()> {
        self.expect_table(table);
        // SAFETY: just checked, and the slot is given back.
        let found = unsafe {
            ffi::lua_pushvalue(self.0, key);
            let found = ffi::lua_rawget(self.0, table) != ffi::LUA_TNIL;
            ffi::lua_pop(self.0, 1);
            found
        };
        if found { Ok(()) } else { fail!("a table was changed while it was being read") }
    }

    /// Pushes a list with one value for each of `items`.
    pub fn push_list<T>(
        self,
        items: impl IntoIterator<Item = T>,
        mut push: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let list = self.push_table();
        for (position, item) in (1..).zip(items) {
            push(item)?;
            self.set_item(list, position);
        }
        Ok(())
    }
}
