//! Buffers and sub-buffers.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::ptr::null_mut;
use std::rc::{Rc, Weak};

use opencl_sys as cl;

use super::api::{Raw, Reply};
use super::handle::{Handle, Kind};
use super::parts::{Claim, Parts};
use super::pool::Pool;
use super::{Context, Span};
use crate::error::{Error, Result};
use crate::types::Type;

pub struct Buffer {
    handle: Rc<Handle>,
    _claim: Option<Claim>,
    /// For a whole buffer, the handles of its sub-buffers.
    parts: OnceCell<Rc<Parts>>,
    /// The whole buffer's place in the order in which its context made them.
    pub(super) serial: u64,
    pub context: Rc<Context>,
    pub size: usize,
    /// `CL_MEM_READ_WRITE`, `CL_MEM_READ_ONLY` or `CL_MEM_WRITE_ONLY`.
    pub access: u64,
    /// The element type, where the buffer was made from typed data.
    pub element: Option<Rc<Type>>,
    /// For a sub-buffer, the whole buffer and the offset in it.
    pub parent: Option<(Rc<Buffer>, usize)>,
    /// For a whole buffer, its open mappings and those of its sub-buffers.
    mapped: RefCell<Vec<Region>>,
    pub(super) pool: RefCell<Weak<Pool>>,
}

/// The mapped bytes of a whole buffer.
#[derive(Clone, PartialEq)]
pub(super) struct Region {
    bytes: Range<usize>,
    pub writes: bool,
}

/// Makes a memory object of `size` bytes, a copy of `data` if there is any.
pub(super) fn allocate(context: &Context, flags: u64, size: usize, data: Option<&Span>) -> Result<Handle> {
    if size == 0 {
        return Err(Error::cl(cl::CL_INVALID_BUFFER_SIZE, "a buffer cannot have a size of 0 bytes"));
    }
    if let Some(device) = context.devices.iter().max_by_key(|device| device.max_allocation)
        && size > device.max_allocation
    {
        let message = format!(
            "{size} bytes is more than the largest allocation of {}, {} bytes",
            device.name, device.max_allocation
        );
        return Err(Error::cl(cl::CL_INVALID_BUFFER_SIZE, message));
    }
    let (copy, source) = match data {
        Some(data) => (cl::CL_MEM_COPY_HOST_PTR, data.first(size)?.address()?.cast()),
        None => (0, null_mut()),
    };
    // SAFETY: `source` is null or holds `size` bytes, and the new object comes with one reference.
    unsafe {
        let raw = create!(clCreateBuffer(context.raw(), flags | copy, size, source))
            .map_err(|error| error.within(format_args!("allocating {size} bytes")))?;
        Ok(Handle::adopt(&context.session, Kind::Memory, raw))
    }
}

impl Buffer {
    pub fn new(
        context: &Rc<Context>,
        size: usize,
        access: u64,
        data: Option<&Span>,
        element: Option<Rc<Type>>,
    ) -> Result<Rc<Buffer>> {
        let handle = allocate(context, access, size, data)?;
        context.session.ledger.add_device(size);
        let context = context.clone();
        Ok(Rc::new(Buffer {
            handle: Rc::new(handle),
            _claim: None,
            parts: OnceCell::new(),
            serial: context.buffers_made.replace(context.buffers_made.get() + 1),
            context,
            size,
            access,
            element,
            parent: None,
            mapped: RefCell::default(),
            pool: RefCell::default(),
        }))
    }

    pub fn sub(self: &Rc<Self>, offset: usize, size: usize) -> Result<Rc<Buffer>> {
        self.check_range(offset, size, "the buffer")?;
        if size == 0 {
            return Err(Error::cl(cl::CL_INVALID_BUFFER_SIZE, "a sub-buffer cannot have a size of 0 bytes"));
        }
        // OpenCL has no sub-buffer of a sub-buffer, so all hang from the whole one.
        let (whole, base) = self.whole();
        let origin = base + offset;
        let bytes =
            |device: &Rc<super::Device>| device.number(cl::CL_DEVICE_MEM_BASE_ADDR_ALIGN) as usize / 8;
        let alignment = self.context.devices.iter().map(bytes).max().unwrap_or(1).max(1);
        if !origin.is_multiple_of(alignment) {
            let message =
                format!("offset {offset} is not a multiple of the device's alignment, {alignment} bytes");
            return Err(Error::cl(cl::CL_MISALIGNED_SUB_BUFFER_OFFSET, message));
        }
        let region = cl::cl_buffer_region { origin, size };
        // SAFETY: the region lies inside the buffer, and the new object comes with one reference.
        let create = || unsafe {
            let region = (&raw const region).cast();
            let raw = create!(clCreateSubBuffer(
                whole.raw(),
                self.access,
                cl::CL_BUFFER_CREATE_TYPE_REGION,
                region
            ))?;
            Ok(Handle::adopt(&self.context.session, Kind::Memory, raw))
        };
        let parts = whole.parts.get_or_init(Rc::default);
        let (handle, claim) = parts.claim(&self.context.session, (origin, size), create)?;
        Ok(Rc::new(Buffer {
            handle,
            _claim: Some(claim),
            parts: OnceCell::new(),
            serial: whole.serial,
            context: self.context.clone(),
            size,
            access: self.access,
            element: self.element.clone().filter(|ty| offset.is_multiple_of(ty.size)),
            parent: Some((whole.clone(), origin)),
            mapped: RefCell::default(),
            pool: RefCell::default(),
        }))
    }

    /// The buffer that owns the memory, and this one's offset in it.
    pub fn whole(self: &Rc<Self>) -> (&Rc<Buffer>, usize) {
        self.parent.as_ref().map_or((self, 0), |(whole, offset)| (whole, *offset))
    }

    #[inline]
    pub fn raw(&self) -> Raw {
        self.handle.raw()
    }

    pub fn query(&self, id: u32) -> Result<Reply> {
        // SAFETY: the handle is live.
        unsafe { fetch!(clGetMemObjectInfo(self.raw(), id)) }
    }

    pub fn check_range(&self, offset: usize, size: usize, what: &str) -> Result<()> {
        if offset.checked_add(size).is_some_and(|end| end <= self.size) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{size} bytes at offset {offset} pass the end of {what}, which has {} bytes",
            self.size
        )))
    }

    fn in_whole(self: &Rc<Self>, offset: usize, size: usize) -> (&Buffer, Range<usize>) {
        let (whole, base) = self.whole();
        (whole, base + offset..base + offset + size)
    }

    pub(super) fn note_mapped(self: &Rc<Self>, offset: usize, size: usize, writes: bool) -> Region {
        let (whole, bytes) = self.in_whole(offset, size);
        self.context.mappings.update(|count| count + 1);
        let region = Region { bytes, writes };
        whole.mapped.borrow_mut().push(region.clone());
        region
    }

    pub(super) fn note_unmapped(self: &Rc<Self>, region: &Region) {
        self.context.mappings.update(|count| count - 1);
        let mut mapped = self.whole().0.mapped.borrow_mut();
        mapped.iter().rposition(|known| known == region).map(|at| mapped.swap_remove(at));
    }

    /// Refuses a command on mapped bytes, whose result OpenCL leaves undefined. A kernel's `part` is
    /// unknown, so it is refused only if all is mapped.
    pub(super) fn check_unmapped(self: &Rc<Self>, part: Option<(usize, usize)>, writes: bool) -> Result<()> {
        let (offset, size) = part.unwrap_or((0, self.size));
        let (whole, used) = self.in_whole(offset, size);
        let meets = |bytes: &Range<usize>| match part {
            Some(_) => bytes.start.max(used.start) < bytes.end.min(used.end),
            None => bytes.start <= used.start && used.end <= bytes.end,
        };
        if whole.mapped.borrow().iter().any(|region| (writes || region.writes) && meets(&region.bytes)) {
            return Err(Error::cl(
                cl::CL_INVALID_OPERATION,
                "the buffer is still mapped; call queue:unmap first",
            ));
        }
        Ok(())
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if self.parent.is_none() {
            self.context.session.ledger.remove_device(self.size);
            self.context.session.note_released(self.size);
        }
    }
}
