//! The tables that luacl returns. They are plain, but print their contents.

use std::ffi::CStr;

use mlua::ffi;

use super::{Index, Kind, Lua};
use crate::error::Result;

/// More levels than any such table has, but for a struct's value, whose deeper tables stay bare.
const DEPTH: usize = 4;
/// The registry's name for the metatable, by which `luacl.pretty` knows it.
static NAME: &CStr = c"luacl.printable";

fn to_string(lua: Lua) -> Result<i32> {
    lua.push_scripted("pretty")?;
    lua.push_copy(1);
    lua.call(1, 1).map(|()| 1)
}

impl Lua {
    /// Pushes the metatable of printable tables.
    pub fn push_printable_metatable(self) {
        self.push_name(NAME);
        // SAFETY: the registry is a table, and the key is on top.
        if unsafe { ffi::lua_rawget(self.0, ffi::LUA_REGISTRYINDEX) } == ffi::LUA_TTABLE {
            return;
        }
        self.pop(1);
        let metatable = self.push_table();
        self.push_function("", to_string);
        self.set_field(metatable, "__tostring");
        // SAFETY: the name is a C string, and the input is on top.
        unsafe {
            self.protect([metatable], &|state| {
                ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, NAME.as_ptr())
            });
        }
    }

    /// Makes the top value printable, if it is a table, and the tables in it too. All must be luacl's own.
    #[inline]
    pub fn mark_printable(self) -> Result<()> {
        let top = self.top();
        if self.kind(top) == Kind::Table { self.mark_table(top, DEPTH) } else { Ok(()) }
    }

    /// As `mark_printable`, for a function that returns the top value.
    pub fn return_printable(self) -> Result<i32> {
        self.mark_printable().map(|()| 1)
    }

    #[inline(never)]
    fn mark_table(self, table: Index, depth: usize) -> Result<()> {
        if self.is_complex(table) {
            return Ok(());
        }
        self.push_printable_metatable();
        // SAFETY: `table` is a table, and its metatable is on top.
        unsafe { ffi::lua_setmetatable(self.0, table) };
        self.each(table, |_, value| match self.kind(value) {
            Kind::Table if depth > 1 => self.mark_table(value, depth - 1),
            _ => Ok(()),
        })
    }
}
