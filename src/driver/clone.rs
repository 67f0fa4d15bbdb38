//! Copies of kernels.

use std::rc::Rc;

use super::Kernel;
use super::handle::{Handle, Kind};
use crate::error::{Error, Result};

impl Kernel {
    /// Another kernel of the same function, with the arguments that this one has now.
    pub fn duplicate(&self) -> Result<Rc<Kernel>> {
        let mut copy = Kernel::new(&self.program, Some(&self.signature.name))?;
        // Only the driver knows what other code has set through the raw handle.
        if self.shared.get() && self.program.devices[0].platform.version >= (2, 1) {
            let fresh = Rc::get_mut(&mut copy).ok_or_else(|| Error::plain("a new kernel is in use"))?;
            // SAFETY: the kernel is live, the platform has the function, and the clone comes with one reference.
            fresh.handle = unsafe {
                Handle::adopt(
                    &self.program.context.session,
                    Kind::Kernel,
                    create!(clCloneKernel(self.raw()))?,
                )
            };
            fresh.shared.set(true);
            fresh.args.replace(self.args());
        } else {
            self.args().into_iter().enumerate().try_for_each(|(index, arg)| copy.set(index, arg))?;
        }
        copy.send_reached(&self.reached.borrow())?;
        copy.reached.replace(self.reached.borrow().clone());
        Ok(copy)
    }
}
