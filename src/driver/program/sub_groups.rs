//! How a device cuts a kernel's work-groups into sub-groups.

use std::ffi::c_void;
use std::ptr::null_mut;

use super::Kernel;
use crate::driver::device::Device;
use crate::driver::sys::{self, Raw};
use crate::error::Result;

type Extension =
    unsafe extern "system" fn(Raw, Raw, u32, usize, *const c_void, usize, Raw, *mut usize) -> i32;

/// A kernel's sub-groups on one device that has them.
pub struct SubGroups<'a> {
    kernel: &'a Kernel,
    device: &'a Device,
    /// The function of `cl_khr_subgroups`, on a platform from before OpenCL 2.1.
    extension: Option<Extension>,
}

impl Kernel {
    pub fn sub_groups<'a>(&'a self, device: &'a Device) -> Result<SubGroups<'a>> {
        self.limits_on(device)?;
        let by_extension = device.has("cl_khr_subgroups")? || device.has("cl_intel_subgroups")?;
        if device.platform.version >= (2, 1)
            && (by_extension || device.number(cl::CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0)
        {
            return Ok(SubGroups { kernel: self, device, extension: None });
        }
        let function =
            device.platform.extension_function("clGetKernelSubGroupInfoKHR")?.filter(|_| by_extension);
        let function = function.ok_or_else(|| device.lacks("sub-groups"))?;
        // SAFETY: that is the type of the function of this name.
        let extension = Some(unsafe { std::mem::transmute::<Raw, Extension>(function) });
        Ok(SubGroups { kernel: self, device, extension })
    }
}

impl SubGroups<'_> {
    fn ask<const N: usize>(&self, id: u32, input: &[usize]) -> Result<[usize; N]> {
        let (kernel, device, mut reply) = (self.kernel.raw(), self.device.raw(), [0usize; N]);
        let (size, input) = (size_of_val(input), sys::list(input).cast());
        let (out_size, out) = (size_of_val(&reply), reply.as_mut_ptr().cast());
        // SAFETY: the handles are live, the platform has the function, and both lists have those sizes.
        unsafe {
            match self.extension {
                Some(ask) => sys::check(
                    Some(ask(kernel, device, id, size, input, out_size, out, null_mut())),
                    "clGetKernelSubGroupInfoKHR",
                ),
                None => {
                    call!(clGetKernelSubGroupInfo(kernel, device, id, size, input, out_size, out, null_mut()))
                }
            }?;
        }
        Ok(reply)
    }

    /// The answer to a query that takes no input, if the driver has one.
    pub fn number(&self, id: u32) -> Option<usize> {
        self.ask(id, &[]).ok().map(|[number]| number)
    }

    /// The largest sub-group of a work-group of these sizes, and how many there are.
    pub fn in_group(&self, group: &[usize]) -> Result<(usize, usize)> {
        let limits = self.kernel.limits_on(self.device)?;
        let items = group.iter().fold(1usize, |items, size| items.saturating_mul(*size));
        if !(1..=3).contains(&group.len()) {
            return fail!(cl::CL_INVALID_WORK_DIMENSION, "group: expected 1 to 3 sizes, got {}", group.len());
        } else if !(1..=limits.max_group).contains(&items) {
            let (most, device) = (limits.max_group, &self.device.name);
            return fail!(
                cl::CL_INVALID_WORK_GROUP_SIZE,
                "group has {items} work-items, and this kernel allows 1 to {most} on {device}"
            );
        }
        let [size] = self.ask(cl::CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, group)?;
        let [count] = self.ask(cl::CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, group)?;
        Ok((size, count))
    }

    /// A work-group that has `count` sub-groups, if there is one.
    pub fn group_for(&self, count: usize) -> Result<Option<[usize; 3]>> {
        if self.extension.is_some() {
            return Err(self
                .device
                .lacks("finding a group by its count of sub-groups, which needs OpenCL 2.1"));
        } else if count == 0 {
            return fail!("count: expected at least 1, got 0");
        } else if count > self.kernel.limits_on(self.device)?.max_group {
            return Ok(None);
        }
        let group = self.ask(cl::CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, &[count])?;
        Ok(Some(group).filter(|group| !group.contains(&0)))
    }
}
