//! The operating system's handles by which other APIs export memory and semaphores.
//!
//! A driver takes a file descriptor for itself if the import succeeds, and never takes a handle of Windows. It is
//! given a duplicate of a descriptor, so that a script's handle stays its own in every case.

use std::rc::Rc;

use super::Device;
use crate::error::{Error, Result};
use crate::info::Names;
use crate::info::names::{MEMORY_HANDLE, SEMAPHORE_HANDLE};

#[derive(Clone, Copy)]
pub struct ExternalHandle {
    /// One of `MEMORY_HANDLE` or `SEMAPHORE_HANDLE`.
    pub kind: u32,
    pub value: i64,
}

/// What is imported, the extension for that, and the query and names of its kinds of handle.
pub struct Importable(&'static str, &'static str, u32, &'static Names);

pub static IMPORTABLE_MEMORY: Importable = Importable(
    "memory",
    "cl_khr_external_memory",
    cl::CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR,
    &MEMORY_HANDLE,
);
pub static IMPORTABLE_SEMAPHORES: Importable = Importable(
    "semaphores",
    "cl_khr_external_semaphore",
    cl::CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR,
    &SEMAPHORE_HANDLE,
);

impl Importable {
    pub fn check(&self, devices: &[Rc<Device>], kind: u32) -> Result<()> {
        let Importable(what, extension, query, names) = *self;
        for device in devices {
            if !device.has(extension)? {
                return Err(device.lacks(&format!("importing {what} ({extension})")));
            }
            let reply = device.query(query)?;
            let kinds = reply.as_chunks().0.iter().map(|bytes| u32::from_ne_bytes(*bytes));
            if kinds.clone().all(|known| known != kind) {
                let name = |kind: u32| names.name(kind.into()).map(|name| format!("'{name}'"));
                let taken = kinds.filter_map(name).reduce(|list, name| format!("{list}, {name}"));
                return Err(device.lacks(&format!(
                    "importing {what} from a handle of kind {}; it takes {}",
                    name(kind).unwrap_or_default(),
                    taken.unwrap_or("none".into())
                )));
            }
        }
        Ok(())
    }
}

impl ExternalHandle {
    pub fn is_descriptor(kind: u32) -> bool {
        matches!(
            kind,
            cl::CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR
                | cl::CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR
                | cl::CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR
                | cl::CL_SEMAPHORE_HANDLE_SYNC_FD_KHR
        )
    }

    /// Calls `import` with the two properties that name the handle.
    pub(in crate::driver) fn lend<T>(self, import: impl FnOnce([u64; 2]) -> Result<T>) -> Result<T> {
        let refusal = |error: Error| error.within("the driver refused the handle");
        let import = |value: i64| import([self.kind.into(), value as u64]).map_err(refusal);
        // This stands for a sync file that is signalled already.
        let is_signalled = self.kind == cl::CL_SEMAPHORE_HANDLE_SYNC_FD_KHR && self.value == -1;
        if ExternalHandle::is_descriptor(self.kind) && !is_signalled {
            return with_duplicate(self.value, import);
        }
        import(self.value)
    }
}

#[cfg(unix)]
fn with_duplicate<T>(descriptor: i64, import: impl FnOnce(i64) -> Result<T>) -> Result<T> {
    // SAFETY: the call refuses a number that is no descriptor.
    let duplicate = unsafe { libc::fcntl(descriptor.try_into().unwrap_or(-1), libc::F_DUPFD_CLOEXEC, 3) };
    if duplicate < 0 {
        let cause = std::io::Error::last_os_error();
        return Err(Error::invalid(format!("cannot use the file descriptor {descriptor}: {cause}")));
    }
    // SAFETY: a driver that fails has not taken the duplicate.
    import(duplicate.into()).inspect_err(|_| _ = unsafe { libc::close(duplicate) })
}

#[cfg(not(unix))]
fn with_duplicate<T>(_: i64, _: impl FnOnce(i64) -> Result<T>) -> Result<T> {
    Err(Error::invalid("this system shares nothing through file descriptors"))
}
