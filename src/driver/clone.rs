//! Copies of kernels.

use std::rc::Rc;

use super::handle::{Handle, Kind};
use super::{Kernel, Program};
use crate::error::{Error, Result};

impl Kernel {
    /// The kernel `name` around a handle whose arguments other code may set.
    pub(super) fn with_handle(program: &Rc<Program>, name: &str, handle: Handle) -> Result<Rc<Kernel>> {
        let mut kernel = Kernel::new(program, Some(name))?;
        Rc::get_mut(&mut kernel).ok_or_else(|| Error::plain("a new kernel is in use"))?.handle = handle;
        kernel.shared.set(true);
        Ok(kernel)
    }

    /// Another kernel of the same function, with the arguments that this one has now.
    pub fn duplicate(&self) -> Result<Rc<Kernel>> {
        let (program, name) = (&self.program, &self.signature.name);
        let copy;
        // Only the driver knows what other code has set through the raw handle.
        if self.shared.get() && program.devices[0].platform.version >= (2, 1) {
            // SAFETY: the kernel is live, the platform has the function, and the clone comes with one reference.
            let handle = unsafe {
                Handle::adopt(&program.context.session, Kind::Kernel, create!(clCloneKernel(self.raw()))?)
            };
            copy = Kernel::with_handle(program, name, handle)?;
            copy.args.replace(self.args());
        } else {
            copy = Kernel::new(program, Some(name))?;
            self.args().into_iter().enumerate().try_for_each(|(index, arg)| copy.set(index, arg))?;
        }
        copy.send_reached(&self.reached.borrow())?;
        copy.reached.replace(self.reached.borrow().clone());
        Ok(copy)
    }
}
