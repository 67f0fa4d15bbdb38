//! The OpenCL library, and what the whole process shares: threads, callbacks and handlers.

#[macro_use]
#[expect(unsafe_code)]
mod loader;
#[expect(unsafe_code)]
pub(super) mod at_exit;
mod build_thread;
#[expect(unsafe_code)]
pub(super) mod error_callback;
#[expect(unsafe_code)]
mod pin_module;
mod progress_line;
pub(super) mod release_thread;
mod reply;
#[expect(unsafe_code)]
mod status;

pub(super) use self::{build_thread::*, loader::*, reply::*, status::*};
pub use self::{loader::Raw, loader::forked, reply::Reply};
