//! Safe OpenCL: handles, lifetimes, bounds and waits. Knows nothing of Lua.
//!
//! Objects belong to one `Session` and one thread. docs/architecture.md explains how commands are held
//! back, kept alive and waited for.

#[macro_use]
mod api;
mod backlog;
mod block;
mod buffer;
mod build;
mod clone;
mod context;
mod device;
mod event;
mod exit;
mod handle;
mod kernel;
mod launch;
mod ledger;
mod line;
mod link;
mod map;
mod native;
mod notices;
mod parts;
mod platform;
mod pool;
mod prebuilt;
mod program;
mod queue;
pub mod select;
mod session;
mod subgroups;
mod transfer;
mod wait;
mod watch;

pub use api::{Raw, Reply, forked};
pub use block::Span;
pub use buffer::Buffer;
pub use build::Recipe;
pub use context::Context;
pub use device::{Device, Partition};
pub use event::{Event, Status};
pub use kernel::{Arg, Kernel};
pub use launch::Range;
pub use native::call_pointer;
pub use platform::Platform;
pub use program::Program;
pub use queue::{Order, Queue, Submitted};
pub use session::Session;
pub use transfer::{Transfer, Way};
pub use wait::{Errands, NoErrands, Waiter};
pub use watch::Watch;
