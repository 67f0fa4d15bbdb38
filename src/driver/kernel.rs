//! Kernels and their arguments.

use std::cell::{Cell, RefCell};
use std::ffi::CString;
use std::ptr::null;
use std::rc::Rc;

use opencl_sys as cl;
use smallvec::SmallVec;

use super::api::{self, Raw, Reply};
use super::handle::{Handle, Kind};
use super::{Buffer, Device, Program};
use crate::error::{Error, Result, suggest};
use crate::types::{Param, Signature, Takes};

/// An argument's value. The kernel holds it, and so keeps its object alive, until it is replaced.
#[derive(Clone)]
pub enum Arg {
    Unset,
    /// Words, so that the driver finds them aligned, and the size in bytes.
    Value(SmallVec<[u64; 2]>, usize),
    Buffer(Rc<Buffer>),
    Null,
    Local(usize),
}

impl Arg {
    #[inline]
    pub fn word(bytes: [u8; 8], size: usize) -> Arg {
        Arg::Value(SmallVec::from_buf_and_len([u64::from_ne_bytes(bytes), 0], 1), size.min(8))
    }

    pub fn bytes(bytes: &[u8]) -> Arg {
        let word =
            |chunk: &[u8]| u64::from_ne_bytes(std::array::from_fn(|at| chunk.get(at).copied().unwrap_or(0)));
        Arg::Value(bytes.chunks(8).map(word).collect(), bytes.len())
    }

    #[inline]
    fn same(&self, other: &Arg) -> bool {
        match (self, other) {
            (Arg::Value(a, m), Arg::Value(b, n)) => m == n && a.iter().eq(b),
            (Arg::Buffer(a), Arg::Buffer(b)) => Rc::ptr_eq(a, b),
            (Arg::Local(a), Arg::Local(b)) => a == b,
            _ => false,
        }
    }
}

/// What one device allows a kernel.
pub(super) struct Limits {
    pub device: Raw,
    pub max_group: usize,
    pub required_group: Option<[usize; 3]>,
    /// Local memory left for arguments.
    pub free_local: usize,
}

pub struct Kernel {
    handle: Handle,
    pub(super) args: RefCell<Vec<Arg>>,
    pub program: Rc<Program>,
    pub signature: Signature,
    /// `Param::takes` of each parameter.
    pub takes: Vec<Takes>,
    pub(super) limits: Vec<Limits>,
    /// Whether other code has the raw handle, and may have set arguments.
    pub(super) shared: Cell<bool>,
}

pub(super) fn create(program: &Program, name: &str) -> Result<Handle> {
    let name =
        CString::new(name).map_err(|_| Error::cl(cl::CL_INVALID_KERNEL_NAME, "a kernel's name has a NUL"))?;
    // SAFETY: the program is live, and the new kernel comes with one reference.
    unsafe {
        let raw = create!(clCreateKernel(program.raw(), name.as_ptr()))?;
        Ok(Handle::adopt(&program.context.session, Kind::Kernel, raw))
    }
}

/// Asks the driver what `kernel` takes. Typedefs are left unresolved.
pub(super) fn read_params(kernel: &Handle) -> Result<Vec<Param>> {
    let describe = |index: u32| -> Result<Param> {
        // SAFETY: the kernel is live.
        let ask = |id| unsafe { fetch!(clGetKernelArgInfo(kernel.raw(), index, id)) };
        Ok(Param {
            name: api::text(&ask(cl::CL_KERNEL_ARG_NAME)?),
            type_name: api::text(&ask(cl::CL_KERNEL_ARG_TYPE_NAME)?),
            space: api::number(&ask(cl::CL_KERNEL_ARG_ADDRESS_QUALIFIER)?) as u32,
            access: api::number(&ask(cl::CL_KERNEL_ARG_ACCESS_QUALIFIER)?) as u32,
            qualifiers: api::number(&ask(cl::CL_KERNEL_ARG_TYPE_QUALIFIER)?),
            ty: None,
        })
    };
    // SAFETY: the kernel is live.
    let count =
        api::number(&unsafe { fetch!(clGetKernelInfo(kernel.raw(), cl::CL_KERNEL_NUM_ARGS)) }?) as u32;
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
            let number = |id| group_query(&handle, device, id).map(|reply| api::number(&reply) as usize);
            let required = api::sizes(&group_query(&handle, device, cl::CL_KERNEL_COMPILE_WORK_GROUP_SIZE)?);
            Ok(Limits {
                device: device.raw(),
                max_group: number(cl::CL_KERNEL_WORK_GROUP_SIZE)?,
                required_group: required.try_into().ok().filter(|sizes: &[usize; 3]| !sizes.contains(&0)),
                free_local: device.local_memory.saturating_sub(number(cl::CL_KERNEL_LOCAL_MEM_SIZE)?),
            })
        };
        Ok(Rc::new(Kernel {
            limits: program.devices.iter().map(limits).collect::<Result<_>>()?,
            handle,
            args: RefCell::new(vec![Arg::Unset; signature.params.len()]),
            program: program.clone(),
            takes: signature.params.iter().map(Param::takes).collect(),
            signature,
            shared: Cell::new(false),
        }))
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

    pub fn query(&self, id: u32) -> Result<Reply> {
        // SAFETY: the handle is live.
        unsafe { fetch!(clGetKernelInfo(self.raw(), id)) }
    }

    pub fn group_query(&self, device: &Device, id: u32) -> Result<Reply> {
        self.limits_on(device)?;
        group_query(&self.handle, device, id)
    }

    #[inline]
    pub(super) fn limits_on(&self, device: &Device) -> Result<&Limits> {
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
    #[inline]
    pub fn set(&self, index: usize, arg: Arg) -> Result<()> {
        let mut args = self.args.borrow_mut();
        if args[index].same(&arg) && !self.shared.get() {
            return Ok(());
        }
        if let Arg::Buffer(buffer) = &arg {
            self.program.context.check_owns(&buffer.context, "the Buffer")?;
        }
        self.send(index, &arg)?;
        let old = std::mem::replace(&mut args[index], arg);
        drop(args);
        drop(old);
        Ok(())
    }

    #[inline]
    pub(super) fn send(&self, index: usize, arg: &Arg) -> Result<()> {
        let memory;
        let (size, value) = match arg {
            Arg::Unset => return Ok(()),
            Arg::Value(words, size) => (*size, words.as_ptr().cast()),
            Arg::Buffer(buffer) => {
                memory = buffer.raw();
                (size_of::<Raw>(), (&raw const memory).cast())
            }
            Arg::Null => (size_of::<Raw>(), null()),
            Arg::Local(size) => (*size, null()),
        };
        // SAFETY: `value` is null or holds `size` bytes, which the driver copies.
        unsafe { call!(clSetKernelArg(self.raw(), index as u32, size, value)) }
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
                "no kernel is named '{}'; the program has {}{}",
                name.escape_debug(),
                list(),
                suggest(name, names())
            ),
        },
    };
    Err(Error::cl(cl::CL_INVALID_KERNEL_NAME, message))
}
