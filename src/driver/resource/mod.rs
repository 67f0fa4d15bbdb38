//! Ownership of OpenCL's handles, and the accounts of what they cost.

#[expect(unsafe_code)]
#[macro_use]
mod handle;
mod gc_pressure;
mod registry;
mod resources;

pub(super) use handle::{Handle, Kind};
pub(super) use resources::Resources;
