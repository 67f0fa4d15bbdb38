//! Carries a function to a Lua state of its own.

use std::ffi::{CStr, c_int, c_void};

use mlua::ffi;

use super::{Index, Kind, Lua};
use crate::error::{Error, Result};

type Task<'a> = &'a dyn Fn(Lua) -> Result<()>;

impl Lua {
    /// The bytecode of the Lua function at `at`. Upvalues would be lost in silence, so it may have none.
    pub fn dump(self, at: Index) -> Result<Vec<u8>> {
        unsafe extern "C-unwind" fn append(
            _: *mut ffi::lua_State,
            bytes: *const c_void,
            size: usize,
            code: *mut c_void,
        ) -> c_int {
            if size > 0 {
                // SAFETY: Lua passes `size` bytes, and the vector that `dump` gave it.
                unsafe {
                    (*code.cast::<Vec<u8>>())
                        .extend_from_slice(std::slice::from_raw_parts(bytes.cast(), size))
                };
            }
            0
        }
        let mut code = Vec::new();
        // SAFETY: the value is a function, and an upvalue's name lasts as long as that does.
        unsafe {
            if self.kind(at) != Kind::Function || ffi::lua_iscfunction(self.0, at) != 0 {
                return Err(self.mismatch(at, "a function written in Lua, or a pointer to a C function"));
            }
            for name in
                (1..).map(|number| ffi::lua_getupvalue(self.0, at, number)).take_while(|name| !name.is_null())
            {
                self.pop(1);
                let name = CStr::from_ptr(name).to_string_lossy();
                if name != "_ENV" {
                    let advice = "it runs in a Lua state of its own, so pass values as arguments";
                    return Err(Error::invalid(format!(
                        "the function uses the upvalue '{name}', but {advice}"
                    )));
                }
            }
            self.push_copy(at);
            let status = ffi::lua_dump(self.0, append, (&raw mut code).cast(), 0);
            self.pop(1);
            if status == 0 { Ok(code) } else { Err(self.mismatch(at, "a function written in Lua")) }
        }
    }

    /// Pushes the function that `dump` gave `code` for.
    pub fn undump(self, code: &[u8]) -> Result<()> {
        // SAFETY: the bytecode was made by this same Lua.
        match unsafe { ffi::luaL_loadbuffer(self.0, code.as_ptr().cast(), code.len(), c"=native".as_ptr()) } {
            0 => Ok(()),
            _ => Err(Error::plain(self.text(-1).unwrap_or_default())),
        }
    }

    /// The function that a light userdata, or LuaJIT's cdata for a function, points at.
    pub fn function_pointer(self, at: Index) -> Option<usize> {
        let pointer = match self.kind(at) {
            Kind::Cdata => {
                self.push_global("tostring");
                self.push_copy(at);
                let text = self.call(1, 1).ok().and_then(|()| self.text(-1))?;
                self.pop(1);
                // SAFETY: a cdata whose type has a parameter list holds the function's address.
                text.contains(")>: ")
                    .then(|| unsafe { *ffi::lua_topointer(self.0, at).cast::<*mut c_void>() })
            }
            _ => self.pointer(at),
        };
        pointer.filter(|pointer| !pointer.is_null()).map(<*mut c_void>::expose_provenance)
    }

    /// Runs `task` in a new Lua state with the standard libraries, and closes that.
    pub fn in_fresh_state(task: Task) -> Result<(), String> {
        fn start(lua: Lua) -> Result<c_int> {
            // SAFETY: this runs under `pcall`, and its argument points at the caller's task.
            let task = unsafe {
                ffi::luaL_openlibs(lua.0);
                *ffi::lua_touserdata(lua.0, 1).cast::<Task>()
            };
            lua.set_top(0);
            task(lua).map(|()| 0)
        }
        // SAFETY: the state is this function's alone, from its making to its closing.
        unsafe {
            let lua = Lua(ffi::luaL_newstate());
            if lua.0.is_null() {
                return Err("there is no memory for a new Lua state".into());
            }
            lua.push_function("", start);
            lua.push_pointer((&raw const task).cast_mut().cast());
            let outcome = lua.call(1, 0).map_err(|error| lua.explain(&error));
            ffi::lua_close(lua.0);
            outcome
        }
    }
}
