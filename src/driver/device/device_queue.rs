//! Queues on a device, to which kernels give further kernels.

use std::rc::Rc;

use super::{Context, Device};
use crate::driver::resource::{Handle, Kind};
use crate::error::Result;

pub struct DeviceQueue {
    pub handle: Handle,
    pub context: Rc<Context>,
    pub device: Rc<Device>,
}

impl DeviceQueue {
    /// A queue of `size` bytes. A device has one `default` queue, and asking again gives that one.
    pub fn new(
        context: &Rc<Context>,
        device: &Rc<Device>,
        size: Option<usize>,
        default: bool,
    ) -> Result<Rc<DeviceQueue>> {
        context.check_device(device)?;
        let most = device.number(cl::CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);
        let size = size
            .map_or_else(|| device.number(cl::CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE), |size| size as u64);
        if most == 0 || device.number(cl::CL_DEVICE_MAX_ON_DEVICE_QUEUES) == 0 {
            return Err(device.lacks("queues on the device"));
        } else if !(1..=most).contains(&size) {
            return fail!("a queue on {} takes 1 to {most} bytes, not {size}", device.name);
        }
        let flags = cl::CL_QUEUE_ON_DEVICE
            | cl::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
            | if default { cl::CL_QUEUE_ON_DEVICE_DEFAULT } else { 0 };
        let properties = [cl::CL_QUEUE_PROPERTIES.into(), flags, cl::CL_QUEUE_SIZE.into(), size, 0];
        // SAFETY: the device has such queues, the list ends in 0, and the queue comes with one reference.
        let handle = unsafe {
            create_handle!(
                context,
                Kind::Queue,
                clCreateCommandQueueWithProperties(context.raw(), device.raw(), properties.as_ptr())
            )?
        };
        Ok(Rc::new(DeviceQueue { handle, context: context.clone(), device: device.clone() }))
    }

    pub fn make_default(&self) -> Result<()> {
        let able = self.device.number(cl::CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
        if able & cl::CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT == 0 {
            return Err(self.device.lacks("replacing its default queue"));
        }
        let queue = self.handle.raw();
        // SAFETY: the handles are live, and the device has the function.
        unsafe { call!(clSetDefaultDeviceCommandQueue(self.context.raw(), self.device.raw(), queue)) }
    }
}
