//! Ownership of OpenCL's handles, and the accounts of what they cost.

mod gc_pressure;
#[expect(unsafe_code)]
mod handle;
mod registry;
mod resources;

pub(super) use handle::{Handle, Kind};
pub(super) use resources::Resources;
