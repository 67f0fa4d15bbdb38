//! The OpenCL library, and what the whole process shares: threads, callbacks and handlers.

#[expect(unsafe_code)]
#[macro_use]
mod loader;
#[expect(unsafe_code)]
pub(super) mod at_exit;
mod build_thread;
#[expect(unsafe_code)]
pub(super) mod error_callback;
#[expect(unsafe_code)]
pub(super) mod opengl;
#[expect(unsafe_code)]
mod pin_module;
#[cfg_attr(unix, expect(unsafe_code))]
mod progress_line;
pub(super) mod release_thread;
mod reply;
#[expect(unsafe_code)]
mod status;

pub(super) use self::{build_thread::*, loader::*, pin_module::*, reply::*, status::*};
pub use self::{loader::Raw, loader::forked, reply::Reply};

/// Locks `mutex`, even if a thread has panicked while it held it.
pub(super) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
