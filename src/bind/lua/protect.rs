//! Keeps Lua's errors from jumping over Rust's frames.
//!
//! Any call of Lua's API that allocates can raise an error: there may be no memory, and the collector may
//! run a finalizer that raises. Such calls are made in a `Body`, under `pcall`. Their errors travel on as
//! Rust's own unwinding, which drops what it passes, to the nearest `Lua::catching` or the trampoline.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use mlua::ffi;

use super::stack::IS_51;
use super::{Index, Lua};
use crate::error::{Error, Result};

#[cfg(panic = "abort")]
compile_error!("luacl carries Lua's errors by unwinding, so it needs panic = \"unwind\"");

/// Raw calls of Lua's API. An error jumps out of it, so it may own nothing that needs a drop, and may
/// neither panic nor use a `Lua`. It has a stack of its own, on which its inputs start at `INPUT`.
pub(super) type Body<'a> = &'a dyn Fn(*mut ffi::lua_State);

pub(super) const INPUT: Index = 2;

/// The upvalue in which every function keeps `run_body`, where pushing a C function allocates.
const RUN_BODY: Index = ffi::lua_upvalueindex(3);

thread_local! {
    static PROTECTED_CALLS: Cell<usize> = const { Cell::new(0) };
}

/// A count that stays the same for as long as no script, hook or finalizer can have run.
#[inline(always)]
pub(super) fn protected_calls() -> usize {
    PROTECTED_CALLS.get()
}

/// Pushes a value that stands for `address`, and never raises. LuaJIT may allocate for a light userdata,
/// so there it is a number.
///
/// # Safety
/// The stack must have room.
#[inline(always)]
pub(super) unsafe fn push_address(state: *mut ffi::lua_State, address: *const c_void) {
    // SAFETY: the caller's promise.
    unsafe {
        if cfg!(feature = "luajit") {
            ffi::lua_pushnumber(state, address.expose_provenance() as i64 as f64);
        } else {
            ffi::lua_pushlightuserdata(state, address.cast_mut());
        }
    }
}

/// Runs the `Body` whose address is its first argument, and returns the top value.
pub(super) unsafe extern "C-unwind" fn run_body(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the caller passed `push_address` of a `Body` that outlives this call.
    let body = unsafe {
        if cfg!(feature = "luajit") {
            *std::ptr::with_exposed_provenance::<Body>(ffi::lua_tonumber(state, 1) as i64 as usize)
        } else {
            *ffi::lua_touserdata(state, 1).cast::<Body>()
        }
    };
    body(state);
    1
}

/// Fails from a function that returns no `Result`. This is no panic, and prints nothing.
#[cold]
pub(super) fn throw(error: Error) -> ! {
    resume_unwind(Box::new(error))
}

impl Lua {
    /// Gives the status of a protected call. After a failure the error is on top.
    ///
    /// # Safety
    /// The stack must hold the function and its arguments, and have room for the results.
    #[inline(always)]
    pub(super) unsafe fn pcall(self, arguments: c_int, results: c_int) -> c_int {
        PROTECTED_CALLS.set(PROTECTED_CALLS.get().wrapping_add(1));
        // SAFETY: the caller's promise.
        unsafe { ffi::lua_pcall(self.0, arguments, results, 0) }
    }

    /// Runs `body` on copies of `inputs`, and keeps no result or one. Gives the status, as `pcall` does.
    /// A hook or a finalizer can fail it even after `body` has ended.
    ///
    /// # Safety
    /// `body` must keep the rules of a `Body`, and be sound on these inputs, whose indices are absolute.
    #[inline(always)]
    pub(super) unsafe fn run<const N: usize>(self, inputs: [Index; N], results: c_int, body: Body) -> c_int {
        const { assert!(N <= 2) };
        // SAFETY: these four values at most fit the spare room, and none of the pushes allocates.
        unsafe {
            if IS_51 {
                ffi::lua_pushvalue(self.0, RUN_BODY);
            } else {
                ffi::lua_pushcfunction(self.0, run_body);
            }
            push_address(self.0, (&raw const body).cast());
            for input in inputs {
                ffi::lua_pushvalue(self.0, input);
            }
            self.pcall(1 + N as c_int, results)
        }
    }

    /// Runs `body`, and throws its error.
    ///
    /// # Safety
    /// As for `run`.
    #[inline(always)]
    pub(super) unsafe fn protect<const N: usize>(self, inputs: [Index; N], body: Body) {
        // SAFETY: the caller's promise.
        self.outcome(unsafe { self.run(inputs, 0, body) }).unwrap_or_else(|error| throw(error));
    }

    /// Pushes the value that `body` leaves on top and returns its index, or throws the error.
    ///
    /// # Safety
    /// As for `run`.
    #[inline(always)]
    pub(super) unsafe fn push_protected<const N: usize>(self, inputs: [Index; N], body: Body) -> Index {
        // SAFETY: the caller's promise.
        self.outcome(unsafe { self.run(inputs, 1, body) }).unwrap_or_else(|error| throw(error));
        self.pushed()
    }

    /// What the `status` of a protected call stands for.
    #[inline(always)]
    pub(super) fn outcome(self, status: c_int) -> Result<()> {
        if status == ffi::LUA_OK { Ok(()) } else { Err(self.pop_error()) }
    }

    /// Takes the error of a failed `pcall`. If even keeping it fails, only its text is left.
    #[cold]
    pub(super) fn pop_error(self) -> Error {
        let idx = self.top();
        let error = match self.try_create_ref(idx) {
            (Some(reference), _) => reference.into_error(),
            (None, _) => Error::plain(self.text(idx).unwrap_or_else(|| "not enough memory".into())),
        };
        self.set_top(idx - 1);
        error
    }

    /// Runs `work`, and returns what it throws as an error. Code that must tidy up after a failure, in
    /// some other way than by dropping values, needs this around all that pushes or stores a value.
    #[inline]
    pub fn catching<T>(self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| match payload.downcast() {
            Ok(error) => Err(*error),
            Err(panic) => resume_unwind(panic),
        })
    }
}
