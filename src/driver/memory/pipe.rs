//! Pipes.

use std::ptr::null;
use std::rc::Rc;

use super::Buffer;
use crate::driver::device::Context;
use crate::driver::resource::Kind;
use crate::driver::sys::Reply;
use crate::error::{Error, Result};
use crate::types::Type;

pub struct Pipe {
    /// The pipe's own handle, with the accounts that any memory object has.
    pub memory: Rc<Buffer>,
    pub packet: Rc<Type>,
    pub count: usize,
}

impl Pipe {
    pub fn new(context: &Rc<Context>, packet: &Rc<Type>, count: usize) -> Result<Rc<Pipe>> {
        let size = packet.size.saturating_mul(count);
        for device in &context.devices {
            let widest = device.number(cl::CL_DEVICE_PIPE_MAX_PACKET_SIZE) as usize;
            let most = device.max_allocation.min(i32::MAX as usize) / packet.size;
            let refuse = |message| Err(Error::cl(cl::CL_INVALID_PIPE_SIZE, message));
            if widest == 0 || device.number(cl::CL_DEVICE_MAX_PIPE_ARGS) == 0 {
                return Err(device.lacks("pipes"));
            } else if packet.size > widest {
                return refuse(format!(
                    "a packet of {} bytes is past the limit of {}, {widest}",
                    packet.size, device.name
                ));
            } else if !(1..=most).contains(&count) {
                return refuse(format!(
                    "a pipe on {} holds 1 to {most} of {}, not {count}",
                    device.name, packet.name
                ));
            }
        }
        // SAFETY: the devices have pipes, and the new one comes with one reference.
        let handle = unsafe {
            create_handle!(
                context,
                Kind::Memory,
                clCreatePipe(context.raw(), 0, packet.size as u32, count as u32, null())
            )?
        };
        let memory = Rc::new(Buffer::adopt(context, handle, size, cl::CL_MEM_READ_WRITE, None));
        Ok(Rc::new(Pipe { memory, packet: packet.clone(), count }))
    }

    pub fn query(&self, id: u32) -> Result<Reply> {
        // SAFETY: the handle is live.
        unsafe { fetch!(clGetPipeInfo(self.memory.raw(), id)) }
    }
}
