//! Samplers.

use std::rc::Rc;

use crate::driver::device::Context;
use crate::driver::resource::{Handle, Kind};
use crate::error::Result;

pub struct Sampler {
    pub handle: Handle,
    pub context: Rc<Context>,
    pub normalized: bool,
    pub addressing: u32,
    pub filter: u32,
}

impl Sampler {
    pub fn new(context: &Rc<Context>, normalized: bool, addressing: u32, filter: u32) -> Result<Rc<Sampler>> {
        context.check_images()?;
        if !normalized && [cl::CL_ADDRESS_REPEAT, cl::CL_ADDRESS_MIRRORED_REPEAT].contains(&addressing) {
            return fail!("a sampler that repeats needs normalized = true");
        }
        // SAFETY: the context is live, and the new sampler comes with one reference.
        // The 1.2 function is the one that every driver has.
        let handle = unsafe {
            create_handle!(
                context,
                Kind::Sampler,
                clCreateSampler(context.raw(), normalized.into(), addressing, filter)
            )?
        };
        Ok(Rc::new(Sampler { handle, context: context.clone(), normalized, addressing, filter }))
    }
}
