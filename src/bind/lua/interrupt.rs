//! Ctrl-C for the REPL. The interpreter's own handler works once, and then lets the signal kill.

use std::ffi::c_int;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicPtr, AtomicU32};

use mlua::ffi;

use super::registry::{Key, key};
use super::{Index, Lua};
use crate::error::Result;

/// The thread that `call_interruptibly` runs on, and the coroutine that it has resumed. A process has
/// one SIGINT, so only its one REPL may use these.
static CALLER: AtomicPtr<ffi::lua_State> = AtomicPtr::new(null_mut());
static RESUMED: AtomicPtr<ffi::lua_State> = AtomicPtr::new(null_mut());
/// Since the call began. Code that is stuck in C, or that catches the error, is ended by the third.
static PRESSES: AtomicU32 = AtomicU32::new(0);
static ANCHOR: Key = 3;
/// What `Lua::check_interrupt` looks for.
const MASK: c_int = ffi::LUA_MASKCALL | ffi::LUA_MASKRET | ffi::LUA_MASKCOUNT;

unsafe extern "C-unwind" fn stop(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a hook may raise an error, this frame owns nothing, and the caller is running.
    unsafe {
        ffi::lua_sethook(state, None, 0, 0);
        let caller = CALLER.load(SeqCst);
        if caller.is_null() || PRESSES.load(SeqCst) == 0 {
            return;
        }
        // Whatever resumed a coroutine must stop too, and LuaJIT has one hook for both.
        if state != caller {
            ffi::lua_sethook(caller, Some(stop), MASK, 1);
        }
        ffi::lua_pushstring(state, c"interrupted!".as_ptr());
        ffi::lua_error(state);
    }
}

extern "C" fn on_signal(_: c_int) {
    const NOTICE: &str = "\nThis code has not stopped. One more Ctrl-C quits luacl.\n";
    #[cfg(not(unix))]
    catch_signal();
    let caller = CALLER.load(SeqCst);
    if caller.is_null() {
        return;
    }
    // SAFETY: these calls are all allowed in a signal handler, and both threads are anchored.
    unsafe {
        match PRESSES.fetch_add(1, SeqCst) {
            0 => {}
            1 => _ = libc::write(2, NOTICE.as_ptr().cast(), NOTICE.len() as _),
            _ => {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                libc::raise(libc::SIGINT);
            }
        }
        for thread in [caller, RESUMED.load(SeqCst)].into_iter().filter(|thread| !thread.is_null()) {
            ffi::lua_sethook(thread, Some(stop), MASK, 1);
        }
    }
}

fn catch_signal() {
    let handler = on_signal as extern "C" fn(c_int) as libc::sighandler_t;
    // SAFETY: the handler is signal-safe, and this module is never unloaded.
    #[cfg(unix)]
    unsafe {
        // Without SA_RESTART, so that Ctrl-C also ends an `io.read`.
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler;
        libc::sigaction(libc::SIGINT, &raw const action, null_mut());
    }
    // SAFETY: as above.
    #[cfg(not(unix))]
    unsafe {
        libc::signal(libc::SIGINT, handler);
    }
}

impl Lua {
    /// Calls the function on top, in which Ctrl-C raises an error. Afterwards Ctrl-C does nothing.
    pub fn call_interruptibly(self) -> Result<()> {
        // Each time, because a driver's compiler may have put in a handler of its own.
        catch_signal();
        PRESSES.store(0, SeqCst);
        CALLER.store(self.0, SeqCst);
        let result = self.call(0, 0);
        CALLER.store(null_mut(), SeqCst);
        RESUMED.store(null_mut(), SeqCst);
        if PRESSES.swap(0, SeqCst) > 0 {
            // SAFETY: hooks may be set at any time.
            unsafe { ffi::lua_sethook(self.0, None, 0, 0) };
        }
        result
    }

    pub fn was_interrupted(self) -> bool {
        PRESSES.load(SeqCst) > 0
    }

    /// Has Ctrl-C also reach the coroutine at `idx`, or none for another value.
    pub fn note_resumed(self, idx: Index) {
        // The signal handler must never see a coroutine that is not anchored.
        RESUMED.store(null_mut(), SeqCst);
        self.register(key(&ANCHOR), idx);
        // SAFETY: any value may be asked for its thread.
        RESUMED.store(unsafe { ffi::lua_tothread(self.0, self.absolute(idx)) }, SeqCst);
    }
}
