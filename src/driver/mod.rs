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
mod device_queue;
mod event;
mod exit;
pub mod foreign;
mod format;
mod handle;
mod image;
mod kernel;
mod launch;
mod ledger;
mod line;
mod link;
mod map;
mod migrate;
mod native;
mod notices;
mod parts;
mod pipe;
mod pixels;
mod platform;
mod pool;
mod prebuilt;
mod program;
mod queue;
mod recording;
mod rect;
mod sampler;
pub mod select;
mod session;
mod subgroups;
mod svm;
mod trace;
mod transfer;
mod trial;
mod tuned;
mod wait;
mod watch;

pub use api::{Raw, Reply, forked};
pub use block::Span;
pub use buffer::Buffer;
pub use build::Recipe;
pub use context::Context;
pub use device::{Device, Partition};
pub use device_queue::DeviceQueue;
pub use event::{Event, Status};
pub use format::{Format, kind_name};
pub use image::{Image, Picture, Pixels};
pub use kernel::{Arg, Kernel, Object};
pub use launch::Range;
pub use map::Mapped;
pub use native::call_pointer;
pub use pipe::Pipe;
pub use platform::Platform;
pub use program::Program;
pub use queue::{Order, Queue, Submitted};
pub use recording::{Log, Recording};
pub use rect::{Placement, Triple};
pub use sampler::Sampler;
pub use session::Session;
pub use svm::Grain;
pub use transfer::{Transfer, Way};
pub use trial::Trial;
pub use wait::{Errands, NoErrands, Waiter};
pub use watch::Watch;
