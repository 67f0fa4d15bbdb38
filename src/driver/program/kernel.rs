//! Kernels and their arguments.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::CString;
use std::ptr::null;
use std::rc::Rc;

use super::{Arg, Object, Program};
use crate::cache::tuned_groups::Choice;
use crate::driver::device::{Device, Quirk};
use crate::driver::memory::{Buffer, HostSlice};
use crate::driver::resource::{Handle, Kind};
use crate::driver::sys::{self, Raw, Reply};
use crate::error::{Error, Result, quote, suggest};
use crate::types::{Param, Signature, Takes};

/// What one device allows a kernel.
pub struct Limits {
    pub device: Raw,
    pub max_group: usize,
    pub required_group: Option<[usize; 3]>,
    /// Local memory left for arguments.
    pub free_local: usize,
    /// The device's compute units, if luacl picks the group of a launch that names none.
    pub picks_for_units: Option<usize>,
    /// The groups that `kernel:tune` found, from the first launch that names none.
    pub tuned: RefCell<Option<Vec<Choice>>>,
    /// False once it is known that the kernel has neither a required group nor a tuned one.
    pub may_have_group: Cell<bool>,
}

pub struct Kernel {
    pub handle: Handle,
    pub(in crate::driver) args: RefCell<Vec<Arg>>,
    /// The shared memory that the kernel reaches through pointers, not arguments.
    pub(in crate::driver) indirect_svm: RefCell<Vec<HostSlice>>,
    pub program: Rc<Program>,
    pub signature: Signature,
    /// `Param::takes` of each parameter.
    pub takes: Vec<Takes>,
    pub(in crate::driver) limits: Vec<Limits>,
    /// Whether other code has the raw handle, and may have set arguments.
    pub(in crate::driver) shared: Cell<bool>,
    /// For a kernel that luacl wrote, the name that profiles show.
    pub label: OnceCell<String>,
}

pub fn create(program: &Program, name: &str) -> Result<Handle> {
    let name =
        CString::new(name).map_err(|_| Error::cl(cl::CL_INVALID_KERNEL_NAME, "a kernel's name has a NUL"))?;
    // SAFETY: the program is live, and the new kernel comes with one reference.
    unsafe { create_handle!(program.context, Kind::Kernel, clCreateKernel(program.raw(), name.as_ptr())) }
}

/// Asks the driver what `kernel` takes. Typedefs are left unresolved.
pub fn read_params(kernel: &Handle) -> Result<Vec<Param>> {
    let describe = |index: u32| -> Result<Param> {
        // SAFETY: the kernel is live.
        let ask = |id| unsafe { fetch!(clGetKernelArgInfo(kernel.raw(), index, id)) };
        Ok(Param {
            name: sys::text(&ask(cl::CL_KERNEL_ARG_NAME)?),
            type_name: sys::text(&ask(cl::CL_KERNEL_ARG_TYPE_NAME)?),
            space: sys::number(&ask(cl::CL_KERNEL_ARG_ADDRESS_QUALIFIER)?) as u32,
            access: sys::number(&ask(cl::CL_KERNEL_ARG_ACCESS_QUALIFIER)?) as u32,
            qualifiers: sys::number(&ask(cl::CL_KERNEL_ARG_TYPE_QUALIFIER)?),
            ty: None,
        })
    };
    let count = sys::number(&kernel.query(cl::CL_KERNEL_NUM_ARGS)?) as u32;
    Ok((0..count).map(|index| describe(index).unwrap_or_default()).collect())
}

fn group_query(kernel: &Handle, device: &Device, id: u32) -> Result<Reply> {
    // SAFETY: both handles are live.
    unsafe { fetch!(clGetKernelWorkGroupInfo(kernel.raw(), device.raw(), id)) }
}

impl Kernel {
    /// The kernel called `name`, or with no name the program's only one.
    pub fn new(program: &Rc<Program>, name: Option<&str>) -> Result<Rc<Kernel>> {
        let signature = find(&program.signatures, name)?.clone();
        let handle = create(program, &signature.name)?;
        let limits = |device: &Rc<Device>| -> Result<Limits> {
            let number = |id| group_query(&handle, device, id).map(|reply| sys::number(&reply) as usize);
            let required = sys::sizes(&group_query(&handle, device, cl::CL_KERNEL_COMPILE_WORK_GROUP_SIZE)?);
            Ok(Limits {
                device: device.raw(),
                tuned: RefCell::default(),
                may_have_group: Cell::new(true),
                picks_for_units: device
                    .has_quirk(Quirk::ChoosesGroupsSlowly)
                    .then(|| device.number(cl::CL_DEVICE_MAX_COMPUTE_UNITS) as usize),
                max_group: number(cl::CL_KERNEL_WORK_GROUP_SIZE)?,
                required_group: required.try_into().ok().filter(|sizes: &[usize; 3]| !sizes.contains(&0)),
                free_local: device.local_memory.saturating_sub(number(cl::CL_KERNEL_LOCAL_MEM_SIZE)?),
            })
        };
        Ok(Rc::new(Kernel {
            limits: program.devices.iter().map(limits).collect::<Result<_>>()?,
            handle,
            args: RefCell::new(vec![Arg::Unset; signature.params.len()]),
            indirect_svm: RefCell::default(),
            program: program.clone(),
            takes: signature.params.iter().map(Param::takes).collect(),
            signature,
            shared: Cell::new(false),
            label: OnceCell::new(),
        }))
    }

    /// The kernel `name` around a handle whose arguments other code may set.
    pub(in crate::driver) fn with_handle(
        program: &Rc<Program>,
        name: &str,
        handle: Handle,
    ) -> Result<Rc<Kernel>> {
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
            let handle = unsafe { create_handle!(program.context, Kind::Kernel, clCloneKernel(self.raw()))? };
            copy = Kernel::with_handle(program, name, handle)?;
            copy.args.replace(self.args());
        } else {
            copy = Kernel::new(program, Some(name))?;
            self.args().into_iter().enumerate().try_for_each(|(index, arg)| copy.set(index, arg))?;
        }
        copy.send_indirect_svm(&self.indirect_svm.borrow())?;
        copy.indirect_svm.replace(self.indirect_svm.borrow().clone());
        Ok(copy)
    }

    #[inline]
    pub fn raw(&self) -> Raw {
        self.handle.raw()
    }

    /// The raw handle, for code that may set arguments itself.
    pub fn share(&self) -> Raw {
        self.shared.set(true);
        self.raw()
    }

    pub fn group_query(&self, device: &Device, id: u32) -> Result<Reply> {
        self.limits_on(device)?;
        // Only custom devices and built-in kernels have this, and Oclgrind reports the question as a fault.
        if id == cl::CL_KERNEL_GLOBAL_WORK_SIZE
            && device.kind & cl::CL_DEVICE_TYPE_CUSTOM == 0
            && !self.program.built_in
        {
            return Err(device.lacks("a largest range for this kernel"));
        }
        group_query(&self.handle, device, id)
    }

    #[inline]
    pub(in crate::driver) fn limits_on(&self, device: &Device) -> Result<&Limits> {
        self.limits.iter().find(|limits| limits.device == device.raw()).ok_or_else(|| {
            Error::cl(
                cl::CL_INVALID_PROGRAM_EXECUTABLE,
                format!("the program was not built for {}", device.name),
            )
        })
    }

    /// Names parameter `index`, from 0, as errors do.
    pub fn describe(&self, index: usize) -> String {
        match self.takes[index] {
            Takes::Unknown => format!("argument {}", index + 1),
            _ => format!("argument {} ({})", index + 1, self.signature.params[index]),
        }
    }

    /// Sets argument `index`, from 0. The caller has checked that `arg` is of the parameter's kind.
    pub fn set(&self, index: usize, arg: Arg) -> Result<()> {
        if let Arg::Buffer(buffer) = &arg {
            self.program.context.check_owns(&buffer.context, "the Buffer")?;
        }
        self.send(index, &arg)?;
        let old = std::mem::replace(&mut self.args.borrow_mut()[index], arg);
        drop(old);
        Ok(())
    }

    /// As `set` for a scalar, and quicker when it replaces one.
    #[inline(always)]
    pub fn set_word(&self, index: usize, word: u64, size: usize) -> Result<()> {
        if let Arg::Word(old, old_size) = &mut self.args.borrow_mut()[index]
            && *old_size == size
        {
            if *old != word || self.shared.get() {
                self.send_bytes(index, size.min(size_of::<u64>()), (&raw const word).cast())?;
                *old = word;
            }
            return Ok(());
        }
        self.set(index, Arg::Word(word, size))
    }

    /// As `set` for a buffer, and quicker when it replaces one. `check` runs unless nothing changes.
    #[inline(always)]
    pub fn set_buffer(
        &self,
        index: usize,
        buffer: Rc<Buffer>,
        check: impl FnOnce(&Buffer) -> Result<()>,
    ) -> Result<()> {
        let mut args = self.args.borrow_mut();
        if matches!(&args[index], Arg::Buffer(old) if Rc::ptr_eq(old, &buffer)) && !self.shared.get() {
            return Ok(());
        }
        check(&buffer)?;
        let Arg::Buffer(old) = &mut args[index] else {
            drop(args);
            return self.set(index, Arg::Buffer(buffer));
        };
        self.program.context.check_owns(&buffer.context, "the Buffer")?;
        let memory = buffer.raw();
        self.send_bytes(index, size_of::<Raw>(), (&raw const memory).cast())?;
        let old = std::mem::replace(old, buffer);
        drop(args);
        drop(old);
        Ok(())
    }

    #[inline(always)]
    fn send_bytes(&self, index: usize, size: usize, value: *const std::ffi::c_void) -> Result<()> {
        // SAFETY: callers pass null or `size` bytes, which the driver copies.
        unsafe { call!(clSetKernelArg(self.raw(), index as u32, size, value)) }
    }

    pub(in crate::driver) fn send(&self, index: usize, arg: &Arg) -> Result<()> {
        match arg {
            Arg::Unset => Ok(()),
            Arg::Word(word, size) => {
                self.send_bytes(index, size_of::<u64>().min(*size), std::ptr::from_ref(word).cast())
            }
            Arg::Value(words, size) => {
                self.send_bytes(index, size_of_val(&**words).min(*size), words.as_ptr().cast())
            }
            Arg::Buffer(buffer) => {
                self.send_bytes(index, size_of::<Raw>(), std::ptr::from_ref(&buffer.raw()).cast())
            }
            Arg::Null => self.send_bytes(index, size_of::<Raw>(), null()),
            Arg::Local(size) => self.send_bytes(index, *size, null()),
            Arg::Object(object) => match (&**object, object.raw_in(&self.program.context)?) {
                // SAFETY: the address is in live shared memory of the kernel's context.
                (Object::Svm(_), raw) => unsafe {
                    call!(clSetKernelArgSVMPointer(self.raw(), index as u32, raw))
                },
                (_, raw) => self.send_bytes(index, size_of::<Raw>(), (&raw const raw).cast()),
            },
        }
    }

    /// Counts the last two arguments as set, and says how many come before them. They name the record in which
    /// a launch reports a failed check, and are known only when it is sent.
    #[inline]
    pub fn reserve_record(&self) -> Result<usize> {
        let mut args = self.args.borrow_mut();
        let [own @ .., page, index] = &mut **args else {
            return fail!("a kernel with checks must end with the parameters for its record");
        };
        *page = Arg::Null;
        *index = Arg::Word(0, size_of::<u32>());
        Ok(own.len())
    }

    #[inline]
    pub(in crate::driver) fn send_record(&self, page: &Buffer, index: u32) -> Result<()> {
        let (memory, count) = (page.raw(), self.takes.len());
        self.send_bytes(count - 2, size_of::<Raw>(), (&raw const memory).cast())?;
        self.send_bytes(count - 1, size_of::<u32>(), (&raw const index).cast())
    }

    /// Declares the shared memory that the kernel reaches through pointers.
    pub fn set_indirect_svm(&self, slices: Vec<HostSlice>) -> Result<()> {
        // A driver's list cannot be emptied, so it would go on naming freed memory.
        if slices.is_empty() {
            return fail!("the list needs at least one Svm");
        }
        self.send_indirect_svm(&slices)?;
        self.indirect_svm.replace(slices);
        Ok(())
    }

    pub(in crate::driver) fn send_indirect_svm(&self, slices: &[HostSlice]) -> Result<()> {
        let address = |slice: &HostSlice| slice.owned_by(&self.program.context).map(|_| slice.as_ptr());
        let addresses = slices.iter().map(address).collect::<Result<Vec<_>>>()?;
        if addresses.is_empty() {
            return Ok(());
        }
        let (id, size) = (cl::CL_KERNEL_EXEC_INFO_SVM_PTRS, size_of_val(&*addresses));
        // SAFETY: the list has `size` bytes, and names live shared memory of the kernel's context.
        unsafe { call!(clSetKernelExecInfo(self.raw(), id, size, addresses.as_ptr().cast())) }
    }

    /// The arguments as they are now.
    pub fn args(&self) -> Vec<Arg> {
        self.args.borrow().clone()
    }

    /// Lets go of the buffers among the arguments.
    #[inline]
    pub fn clear_buffers(&self) {
        self.args
            .borrow_mut()
            .iter_mut()
            .filter(|arg| matches!(arg, Arg::Buffer(_)))
            .for_each(|arg| *arg = Arg::Unset);
    }

    /// Lets go of every argument. All must be set again before the next launch.
    pub fn clear(&self) {
        self.args.replace(vec![Arg::Unset; self.takes.len()]);
    }
}

fn find<'a>(signatures: &'a [Signature], name: Option<&str>) -> Result<&'a Signature> {
    let names = || signatures.iter().map(|signature| signature.name.as_str());
    let list = || names().collect::<Vec<_>>().join(", ");
    let message = match (name, signatures) {
        (None, [only]) => return Ok(only),
        (_, []) => "the program has no kernels; a kernel's declaration starts with 'kernel void'".into(),
        (None, _) => format!("the program has several kernels, so name one of: {}", list()),
        (Some(name), _) => match signatures.iter().find(|signature| signature.name == name) {
            Some(found) => return Ok(found),
            None => format!(
                "no kernel is named {}; the program has {}{}",
                quote(name),
                list(),
                suggest(name, names())
            ),
        },
    };
    Err(Error::cl(cl::CL_INVALID_KERNEL_NAME, message))
}
