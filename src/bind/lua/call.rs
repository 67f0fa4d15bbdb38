//! Calls in both directions, and errors as strings that start at the user's line.

use std::ffi::{CStr, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::ffi;

use super::{Index, Kind, Lua};
use crate::error::{Error, Result};

/// A function that scripts can call. It returns how many results it pushed.
pub type Function = fn(Lua) -> Result<c_int>;

/// A value held in the registry until `Lua::take` or `Lua::forget`.
pub struct Kept(c_int);

/// The address of a `static` of this type is a registry key that nothing else can have.
pub(super) type Key = u8;

static HOME: Key = 0;
static MAIN_THREAD: Key = 1;
static NO_OP: Key = 2;

pub(super) fn key<T>(of: &'static T) -> *const c_void {
    std::ptr::from_ref(of).cast()
}

/// Runs `function`, and turns its error or panic into a Lua error.
///
/// # Safety
/// `state` must be the running C function's, and the caller's frame may own nothing that needs a drop.
#[inline(always)]
unsafe fn enter(state: *mut ffi::lua_State, function: Function) -> c_int {
    let lua = Lua(state);
    match catch_unwind(AssertUnwindSafe(|| function(lua).map_err(|error| lua.push_error(error)))) {
        Ok(Ok(results)) => return results,
        Ok(Err(())) => {}
        Err(panic) => {
            let text =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            lua.push_error(Error::plain(format!(
                "a bug in luacl, please report it: {}",
                text.unwrap_or("panic")
            )));
        }
    }
    // SAFETY: the error is on top, and every Rust value has been dropped.
    unsafe { ffi::lua_error(state) }
}

/// Upvalues: the `Function`, and its name for errors.
unsafe extern "C-unwind" fn trampoline(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `push_closure` stored a `Function` in the first upvalue.
    unsafe {
        let function = ffi::lua_touserdata(state, ffi::lua_upvalueindex(1));
        enter(state, std::mem::transmute::<*mut c_void, Function>(function))
    }
}

/// The entry point that `require "luacl.core"` looks for.
///
/// # Safety
/// Only Lua may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn luaopen_luacl_core(state: *mut ffi::lua_State) -> c_int {
    let lua = Lua(state);
    // A closure, so that `push_error` finds its upvalue.
    lua.push_function("luacl.core", crate::bind::open);
    // SAFETY: this frame owns nothing, so an error may pass over it.
    unsafe { ffi::lua_call(state, 0, 1) };
    1
}

impl Lua {
    /// Pushes `function`. Its errors start with `name`, unless that is empty.
    pub fn push_function(self, name: &str, function: Function) {
        self.push_closure(name, function, None);
    }

    /// As `push_function`, with the value at `extra` kept for `Lua::EXTRA`.
    pub(super) fn push_closure(self, name: &str, function: Function, extra: Option<Index>) {
        self.push_pointer(function as *mut c_void);
        self.push_text(name);
        extra.into_iter().for_each(|at| self.push_copy(at));
        // SAFETY: the upvalues are those that `trampoline` expects.
        unsafe { ffi::lua_pushcclosure(self.0, trampoline, 2 + c_int::from(extra.is_some())) };
    }

    pub(super) const EXTRA: Index = ffi::lua_upvalueindex(3);

    pub(super) fn push_registered(self, key: *const c_void) -> Index {
        // SAFETY: the registry is a table.
        unsafe { ffi::lua_rawgetp(self.0, ffi::LUA_REGISTRYINDEX, key) };
        self.top()
    }

    /// Pops the top value into the registry.
    pub(super) fn register(self, key: *const c_void) {
        // SAFETY: the registry is a table.
        unsafe { ffi::lua_rawsetp(self.0, ffi::LUA_REGISTRYINDEX, key) };
    }

    pub fn keep(self, at: Index) -> Kept {
        self.push_copy(at);
        // SAFETY: the registry is a table.
        Kept(unsafe { ffi::luaL_ref(self.0, ffi::LUA_REGISTRYINDEX) })
    }

    /// Pushes a kept value, and lets go of it.
    pub fn take(self, kept: Kept) -> Index {
        // SAFETY: the registry is a table, and a `Kept` is used up once.
        unsafe {
            ffi::lua_rawgeti(self.0, ffi::LUA_REGISTRYINDEX, kept.0.into());
            ffi::luaL_unref(self.0, ffi::LUA_REGISTRYINDEX, kept.0);
        }
        self.top()
    }

    pub fn forget(self, kept: Kept) {
        self.take(kept);
        self.pop(1);
    }

    /// Calls the function under `arguments` values. What it throws comes back as `Error::thrown`.
    pub fn call(self, arguments: c_int, results: c_int) -> Result<()> {
        // SAFETY: the call is protected, and the caller pushed the function and its arguments.
        if unsafe { ffi::lua_pcall(self.0, arguments, results, 0) } == 0 {
            return Ok(());
        }
        let thrown = self.keep(-1);
        self.pop(1);
        Err(Error::thrown(thrown.0))
    }

    /// An error's text, also of one that a script threw.
    pub fn explain(self, error: &Error) -> String {
        let Some(kept) = error.as_thrown() else { return error.to_string() };
        // SAFETY: the registry is a table.
        unsafe { ffi::lua_rawgeti(self.0, ffi::LUA_REGISTRYINDEX, kept.into()) };
        let text = self.text(-1).unwrap_or_else(|| format!("it threw {}", self.describe(-1)));
        self.pop(1);
        text
    }

    /// Pushes a global, and returns its place. A metatable on the globals is passed over.
    pub fn push_global(self, name: &str) -> Index {
        // SAFETY: there is always a table of globals.
        unsafe { ffi::lua_pushglobaltable(self.0) };
        let at = self.top();
        self.push_field(at, name);
        self.replace(at);
        at
    }

    /// Pushes what `require(module)` gives.
    pub fn require(self, module: &str) -> Result<()> {
        self.push_global("require");
        self.push_text(module);
        self.call(1, 1)
    }

    #[cold]
    fn push_error(self, error: Error) {
        self.set_top(0);
        if let Some(kept) = error.as_thrown() {
            self.take(Kept(kept));
            return;
        }
        let name = self.text(ffi::lua_upvalueindex(2)).filter(|name| !name.is_empty());
        let text = format!("{}{}{error}", self.user_line(), name.map_or(String::new(), |name| name + ": "));
        drop(error);
        self.push_text(&text);
    }

    /// Names the start of the chunk names of luacl's own Lua files, whose lines errors pass over.
    pub fn set_home(self, at: Index) {
        self.push_copy(at);
        self.register(key(&HOME));
    }

    /// `file:line: ` of the innermost Lua function that is not luacl's own, or nothing.
    pub fn user_line(self) -> String {
        let home = self.text(self.push_registered(key(&HOME)));
        self.pop(1);
        // SAFETY: Lua fills the record, whose strings last while its function runs.
        unsafe {
            let mut frame: ffi::lua_Debug = std::mem::zeroed();
            let mut level = 1;
            while ffi::lua_getstack(self.0, level, &raw mut frame) != 0 {
                level += 1;
                if ffi::lua_getinfo(self.0, c"Sl".as_ptr(), &raw mut frame) == 0 || frame.currentline <= 0 {
                    continue;
                }
                let source = CStr::from_ptr(frame.source).to_string_lossy();
                if !home.as_ref().is_some_and(|home| source.starts_with(home)) {
                    // Lua cuts long paths short, and editors cannot follow those.
                    let short = CStr::from_ptr(frame.short_src.as_ptr()).to_string_lossy();
                    return format!("{}:{}: ", source.strip_prefix('@').unwrap_or(&short), frame.currentline);
                }
            }
        }
        String::new()
    }

    /// Runs a full collection, and returns the bytes left in Lua's heap.
    pub fn collect(self) -> Result<usize> {
        unsafe extern "C-unwind" fn run(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: this runs under `pcall`, since before Lua 5.4 finalizers' errors come through.
            unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0) };
            0
        }
        // SAFETY: counting has no effects.
        unsafe {
            ffi::lua_pushcfunction(self.0, run);
            self.call(0, 0)?;
            Ok(usize::try_from(ffi::lua_gc(self.0, ffi::LUA_GCCOUNT, 0)).unwrap_or(0) * 1024)
        }
    }

    /// Notes the main thread, if this is it: Lua 5.1 has no other way to find it from a coroutine.
    pub fn note_main_thread(self) {
        // SAFETY: pushing the running thread is always sound, and the registry is a table.
        unsafe {
            #[cfg(not(any(feature = "lua51", feature = "luajit")))]
            let is_main = ffi::lua_rawgeti(self.0, ffi::LUA_REGISTRYINDEX, ffi::LUA_RIDX_MAINTHREAD)
                == ffi::LUA_TTHREAD;
            #[cfg(any(feature = "lua51", feature = "luajit"))]
            let is_main = ffi::lua_pushthread(self.0) == 1;
            if is_main { self.register(key(&MAIN_THREAD)) } else { self.pop(1) }
        }
    }

    /// Fails if the user has pressed Ctrl-C. Interpreters answer that by setting a hook on the main
    /// thread, which raises the error as soon as some Lua code runs there.
    pub fn check_interrupt(self) -> Result<()> {
        const SIGNAL_MASK: c_int = ffi::LUA_MASKCALL | ffi::LUA_MASKRET | ffi::LUA_MASKCOUNT;
        // SAFETY: hooks may be read at any time; the chunk is text, and the main thread is never freed.
        unsafe {
            if ffi::lua_gethook(self.0).is_some() {
                if self.kind(self.push_registered(key(&NO_OP))) != Kind::Function {
                    self.pop(1);
                    ffi::luaL_loadstring(self.0, c"".as_ptr());
                    self.push_copy(-1);
                    self.register(key(&NO_OP));
                }
                return self.call(0, 0);
            }
            let main = ffi::lua_tothread(self.0, self.push_registered(key(&MAIN_THREAD)));
            self.pop(1);
            if !main.is_null()
                && ffi::lua_gethookmask(main) & SIGNAL_MASK == SIGNAL_MASK
                && ffi::lua_gethookcount(main) == 1
            {
                return Err(Error::plain("interrupted!"));
            }
        }
        Ok(())
    }
}
