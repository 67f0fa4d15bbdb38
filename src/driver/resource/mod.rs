//! Ownership of OpenCL's handles, and the accounts of what they cost.

mod gc_pressure;
mod handle;
mod registry;
mod resources;

pub(super) use handle::{Handle, Kind};
pub(super) use resources::Resources;
