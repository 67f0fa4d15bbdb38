//! Answers: the tables that luacl returns. They are plain, but print their contents.

use mlua::ffi;

use super::{Index, Kind, Lua};
use crate::error::Result;

/// More levels than any answer has, but for a struct's value, whose deeper tables stay bare.
const DEPTH: usize = 4;

fn to_string(lua: Lua) -> Result<i32> {
    lua.require("luacl.pretty")?;
    lua.push_copy(1);
    lua.call(1, 1).map(|()| 1)
}

impl Lua {
    /// Pushes the metatable of answers. `luacl.pretty` knows it by its name in the registry.
    pub fn push_answer_metatable(self) {
        // SAFETY: the name is a C string.
        if unsafe { ffi::lua_getfield(self.0, ffi::LUA_REGISTRYINDEX, c"luacl.answer".as_ptr()) }
            == ffi::LUA_TTABLE
        {
            return;
        }
        self.pop(1);
        let metatable = self.push_table();
        self.push_function("", to_string);
        self.set_field(metatable, "__tostring");
        self.push_copy(metatable);
        // SAFETY: as above.
        unsafe { ffi::lua_setfield(self.0, ffi::LUA_REGISTRYINDEX, c"luacl.answer".as_ptr()) };
    }

    /// Makes the top value an answer, if it is a table, and the tables in it too. All must be luacl's own.
    #[inline]
    pub fn mark_answer(self) -> Result<()> {
        if self.kind(-1) == Kind::Table { self.mark_table(self.top(), DEPTH) } else { Ok(()) }
    }

    /// As `mark_answer`, for a function that returns the top value.
    pub fn answer(self) -> Result<i32> {
        self.mark_answer().map(|()| 1)
    }

    #[inline(never)]
    fn mark_table(self, table: Index, depth: usize) -> Result<()> {
        self.reserve(2)?;
        self.push_answer_metatable();
        // SAFETY: `table` is a table, and its metatable is on top.
        unsafe { ffi::lua_setmetatable(self.0, table) };
        self.each(table, |_, value| match self.kind(value) {
            Kind::Table if depth > 1 => self.mark_table(value, depth - 1),
            _ => Ok(()),
        })
    }
}
