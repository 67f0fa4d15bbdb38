//! Lends a Host's or a Buffer's memory as a tensor.

use std::ptr::null_mut;
use std::rc::Rc;

use super::Layout;
use super::abi::{self, DataType, Managed, Tensor};
use crate::driver::memory::{Buffer, HostSlice};
use crate::driver::sys::{Raw, pin_module};
use crate::error::{Error, Result};
use crate::types::{Shape, Type};

pub enum Source {
    Host(HostSlice),
    Buffer {
        buffer: Rc<Buffer>,
        /// The device's place among those of its platform.
        device: i32,
        /// The imports by which other libraries lent the memory. Those may reuse it, once all are let go.
        lenders: Vec<Rc<Buffer>>,
    },
}

pub struct Export {
    pub source: Source,
    pub layout: Layout,
    pub is_legacy: bool,
    pub is_read_only: bool,
    pub is_copy: bool,
}

/// A reference to a memory object that, unlike a `Handle`, any thread may give back.
struct Retained(Raw);

// SAFETY: OpenCL's release calls are thread-safe.
unsafe impl Send for Retained {}

impl Drop for Retained {
    fn drop(&mut self) {
        // SAFETY: this is the reference that `retain` took. A failure leaves nothing to do.
        let _ = unsafe { call!(clReleaseMemObject(self.0)) };
    }
}

/// What keeps a buffer's memory. A reference to the memory object does not keep the Host under it.
fn retain(buffer: &Buffer, lenders: &[Rc<Buffer>]) -> Result<Box<dyn Send>> {
    let lenders: Vec<_> = lenders.iter().map(|import| import.whole().0.lender.get().cloned()).collect();
    let host = buffer.host().map(HostSlice::share).transpose().map_err(|_| {
        Error::invalid("an Array over a pinned, shared or foreign Host cannot be lent; export its :copy()")
    })?;
    // SAFETY: the handle is live.
    unsafe { call!(clRetainMemObject(buffer.raw())) }?;
    Ok(Box::new((Retained(buffer.raw()), host, lenders)))
}

impl Export {
    pub fn make(self) -> Result<Managed> {
        let Export { source, mut layout, is_legacy, is_read_only, is_copy } = self;
        if let Shape::Vector(scalar, lanes) = layout.ty.shape {
            layout.split(Type::scalar(scalar), lanes as i64, lanes.next_power_of_two() as i64);
        }
        let Some(dtype) = DataType::of(&layout.ty) else {
            return fail!("DLPack has no structs, and the elements are of {}", layout.ty.name);
        };
        // The deleter may outlive the Lua state, and a Host needs no OpenCL library, whose loading does this.
        pin_module();
        let (data, device_type, device_id, memory) = match &source {
            Source::Host(host) => (host.as_ptr().cast(), abi::CPU, 0, host.share()?),
            Source::Buffer { buffer, device, lenders } => {
                (buffer.raw(), abi::OPENCL, *device, retain(buffer, lenders)?)
            }
        };
        let (data, byte_offset) = if layout.is_empty() { (null_mut(), 0) } else { (data, layout.offset) };
        let (ndim, shape, strides) =
            (layout.shape.len() as i32, layout.shape.as_ptr(), layout.strides.as_ptr());
        let tensor = Tensor { data, device_type, device_id, ndim, dtype, shape, strides, byte_offset };
        let flags = if is_read_only { abi::READ_ONLY } else { 0 } | if is_copy { abi::IS_COPIED } else { 0 };
        Ok(Managed::new(
            tensor,
            (!is_legacy).then_some(flags),
            Box::new((memory, layout.shape, layout.strides)),
        ))
    }
}
