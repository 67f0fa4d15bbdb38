//! The commands that a queue takes. Each checks its bounds and limits, and then calls `Queue::submit`.

#[macro_use]
mod buffer;
mod image;
mod launch;
mod map;
mod migrate;
mod native;
mod rect;
mod svm;
mod timed_launch;
mod tuned_groups;

pub use buffer::{Direction, Transfer, fills_at_once};
pub use launch::Range;
pub use map::Mapped;
pub use timed_launch::TimedLaunch;
