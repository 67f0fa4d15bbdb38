//! The execution status of a driver's event.

use std::ptr::null_mut;

use super::Raw;
use crate::error::Result;

pub const DEVICE_FAULT: &str =
    "a command failed on the device, most often because a kernel went out of bounds; the context may be lost";

/// The status of a command whose device can no longer be reached.
pub const LOST: i32 = cl::CL_DEVICE_NOT_AVAILABLE;

/// The status of a failure that has no code of its own.
pub const FAILED: i32 = cl::CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

#[inline]
pub fn reported_status(event: Raw) -> Result<i32> {
    let mut status = 0i32;
    let id = cl::CL_EVENT_COMMAND_EXECUTION_STATUS;
    // SAFETY: callers pass a live event, and the reply is one `cl_int`.
    unsafe { call!(clGetEventInfo(event, id, size_of::<i32>(), (&raw mut status).cast(), null_mut())) }?;
    Ok(status)
}

/// An event's status, where a failure to get it counts as the command's: NVIDIA reports faults so. It takes two
/// failures, since memory is let go once its command has ended.
#[inline]
pub fn poll_status(event: Raw) -> i32 {
    let status = reported_status(event).or_else(|_| reported_status(event));
    status.unwrap_or_else(|error| error.code().unwrap_or(cl::CL_INVALID_EVENT))
}

/// Whether a poll's `status` tells of the command's own failure. A call that the driver refused says nothing of it.
#[inline]
pub fn command_failed(event: Raw, status: i32) -> bool {
    status == LOST || status < 0 && reported_status(event).is_ok_and(|own| own < 0)
}

/// Waits in the driver, where nothing can interrupt it.
#[inline]
pub fn block_on(event: Raw) -> Result<()> {
    // SAFETY: callers pass a live event.
    unsafe { call!(clWaitForEvents(1, &raw const event)) }
}

/// As `poll_status`, but what a complete command wrote is visible afterwards. OpenCL promises that only of a
/// synchronisation point, which a poll is not. The wait returns at once, as its event has ended.
#[inline]
pub fn driver_status(event: Raw) -> i32 {
    match poll_status(event) {
        cl::CL_COMPLETE => {
            block_on(event).map_or_else(|error| error.code().unwrap_or(FAILED), |()| cl::CL_COMPLETE)
        }
        status => status,
    }
}
