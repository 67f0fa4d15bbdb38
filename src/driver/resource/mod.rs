//! Ownership of OpenCL's handles, and the accounts of what they cost.

mod gc_pressure;
mod handle;
mod registry;

pub(super) use gc_pressure::GcPressure;
pub(super) use handle::{Handle, Kind};
pub(super) use registry::Registry;
