//! Carries a function to another thread: a C function as it is, and a Lua one to a state of its own.

use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};

use mlua::ffi;

use super::call::make_function;
use super::{Index, Kind, Lua, registry};
use crate::driver::sys::Raw;
use crate::error::Result;

type Task<'a> = &'a dyn Fn(Lua) -> Result<()>;

/// What an isolated state is to do, and how that ended if it came so far.
struct Request<'a> {
    task: Task<'a>,
    outcome: Cell<Option<Result<(), String>>>,
}

/// A `void function(void **arguments)`. Only a script can give one, and it answers for what that does with
/// the arguments that it named.
#[derive(Clone, Copy)]
pub struct CFunction(unsafe extern "C" fn(*mut Raw));

impl CFunction {
    pub fn call(self, arguments: &mut [Raw]) {
        // SAFETY: the script vouches for the function, as it does for any call through an FFI.
        unsafe { self.0(arguments.as_mut_ptr()) }
    }
}

/// Sets a new state up, and runs the `Request` that is its argument.
unsafe extern "C-unwind" fn serve(state: *mut ffi::lua_State) -> c_int {
    fn run(lua: Lua) -> Result<c_int> {
        // SAFETY: the argument points at the request, which outlives the state.
        let request = unsafe { &*ffi::lua_touserdata(lua.0, 1).cast::<Request>() };
        lua.set_top(0);
        request.outcome.set(Some(Err("a bug in luacl, please report it".into())));
        let outcome = lua.catching(|| (request.task)(lua));
        request.outcome.set(Some(outcome.map_err(|error| lua.explain(&error))));
        Ok(0)
    }
    // SAFETY: this frame owns nothing, so an error may pass over it.
    unsafe {
        ffi::luaL_openlibs(state);
        registry::prepare(state);
        make_function(state, "", run);
        ffi::lua_pushvalue(state, 1);
        ffi::lua_call(state, 1, 0);
    }
    0
}

impl Lua {
    /// The bytecode of the Lua function at `idx`. Upvalues would be lost in silence, so it may have none.
    pub fn dump(self, idx: Index) -> Result<Vec<u8>> {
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
        let (idx, mut code, status) = (self.absolute(idx), Vec::<u8>::new(), Cell::new(0));
        // SAFETY: the value is a function, and an upvalue's name lasts as long as that does. The body only
        // points at the vector.
        unsafe {
            if self.kind(idx) != Kind::Function || ffi::lua_iscfunction(self.0, idx) != 0 {
                return Err(self.mismatch(idx, "a function written in Lua, or a pointer to a C function"));
            }
            for name in (1..)
                .map(|number| ffi::lua_getupvalue(self.0, idx, number))
                .take_while(|name| !name.is_null())
            {
                self.pop(1);
                let name = CStr::from_ptr(name).to_string_lossy();
                if name != "_ENV" {
                    let advice = "it runs in a Lua state of its own, so pass values as arguments";
                    return fail!("the function uses the upvalue '{name}', but {advice}");
                }
            }
            let output = (&raw mut code).cast();
            self.protect([idx], &|state| {
                status.set(ffi::lua_dump(state, append, output, 0));
                // LuaJIT has caught the error itself.
                if status.get() == ffi::LUA_ERRMEM {
                    ffi::lua_error(state);
                }
            });
        }
        if status.get() == 0 { Ok(code) } else { Err(self.mismatch(idx, "a function written in Lua")) }
    }

    /// Pushes the function that `dump` gave `code` for.
    pub fn undump(self, code: &[u8]) {
        // SAFETY: the bytecode was made by this same Lua.
        unsafe {
            self.push_protected([], &|state| {
                if ffi::luaL_loadbuffer(state, code.as_ptr().cast(), code.len(), c"=native".as_ptr()) != 0 {
                    ffi::lua_error(state);
                }
            });
        }
    }

    /// The function that a light userdata, or LuaJIT's cdata for a function, points at.
    pub fn c_function(self, idx: Index) -> Result<Option<CFunction>> {
        let idx = self.absolute(idx);
        let pointer = match self.kind(idx) {
            Kind::Cdata => {
                self.push_global("tostring");
                self.push_copy(idx);
                self.call(1, 1)?;
                let is_function = self.text(-1).is_some_and(|text| text.contains(")>: "));
                self.pop(1);
                // SAFETY: a cdata whose type has a parameter list holds the function's address.
                is_function.then(|| unsafe { *ffi::lua_topointer(self.0, idx).cast::<Raw>() })
            }
            _ => self.pointer(idx),
        };
        // SAFETY: the pointer is not null, and the script vouches for the rest.
        let function =
            |pointer| unsafe { std::mem::transmute::<Raw, unsafe extern "C" fn(*mut Raw)>(pointer) };
        Ok(pointer.filter(|pointer| !pointer.is_null()).map(function).map(CFunction))
    }

    /// Runs `task` in a new Lua state with the standard libraries, and closes that.
    pub fn in_isolated_state(task: Task) -> Result<(), String> {
        let request = Request { task, outcome: Cell::new(None) };
        let argument = (&raw const request).cast_mut().cast();
        // SAFETY: the state is this function's alone, from its making to its closing. Nothing allocates in
        // it outside the protected call.
        unsafe {
            let state = ffi::luaL_newstate();
            if !state.is_null() {
                #[cfg(any(feature = "lua51", feature = "luajit"))]
                ffi::lua_cpcall(state, serve, argument);
                #[cfg(not(any(feature = "lua51", feature = "luajit")))]
                {
                    ffi::lua_pushcfunction(state, serve);
                    ffi::lua_pushlightuserdata(state, argument);
                    ffi::lua_pcall(state, 1, 0, 0);
                }
                ffi::lua_close(state);
            }
        }
        request.outcome.take().unwrap_or_else(|| Err("there is no memory for a new Lua state".into()))
    }
}
