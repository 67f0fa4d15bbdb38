//! The OpenCL library, and what the whole process shares: threads, callbacks and handlers.

#[macro_use]
mod loader;
pub(super) mod at_exit;
mod build_thread;
pub(super) mod error_callback;
mod pin_module;
mod progress_line;
pub(super) mod release_thread;
mod reply;
mod status;

pub(super) use self::{build_thread::*, loader::*, reply::*, status::*};
pub use self::{loader::Raw, loader::forked, reply::Reply};

/// Locks `mutex`, even if a thread has panicked while it held it.
pub(super) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
