//! Platforms, and the discovery of their devices.

use std::ffi::CString;
use std::rc::Rc;
use std::sync::Mutex;

use super::Device;
use crate::driver::sys::{self, Raw, Reply};
use crate::error::{Error, Result};

/// Drivers start up inside their first queries, and PoCL crashes when two threads do that at once.
static DISCOVERY: Mutex<()> = Mutex::new(());

pub struct Platform {
    raw: Raw,
    pub name: String,
    pub(super) vendor: String,
    /// Its OpenCL version. The loader jumps to a null address for a function that is newer.
    pub version: (u32, u32),
}

impl Platform {
    /// Every platform. With no driver the list is empty; with no loader this is an error.
    pub fn all() -> Result<Vec<Rc<Platform>>> {
        sys::runtime()?;
        // A game's main thread may do no more than look for a device, and leave the work to another.
        sys::at_exit::prepare();
        let _alone = sys::lock(&DISCOVERY);
        // SAFETY: `fetch_list` passes room for as many handles as it asks for.
        match sys::fetch_list(|count, list, found| unsafe { call!(clGetPlatformIDs(count, list, found)) }) {
            Err(error) if error.code() == Some(cl::CL_PLATFORM_NOT_FOUND_KHR) => Ok(Vec::new()),
            found => found?.into_iter().map(Platform::new).collect(),
        }
    }

    pub(super) fn new(raw: Raw) -> Result<Rc<Platform>> {
        let mut platform = Platform { raw, name: String::new(), vendor: String::new(), version: (1, 2) };
        platform.version =
            sys::opencl_version(&platform.query(cl::CL_PLATFORM_VERSION)?).unwrap_or(platform.version);
        platform.vendor = sys::text(&platform.query(cl::CL_PLATFORM_VENDOR)?);
        platform.name = sys::text(&platform.query(cl::CL_PLATFORM_NAME)?);
        Ok(Rc::new(platform))
    }

    pub fn raw(&self) -> Raw {
        self.raw
    }

    pub fn query(&self, id: u32) -> Result<Reply> {
        // SAFETY: platforms live as long as the process.
        unsafe { fetch!(clGetPlatformInfo(self.raw, id)) }
    }

    /// Lets the driver free its compiler until the next build.
    pub fn unload_compiler(&self) -> Result<()> {
        // SAFETY: platforms live as long as the process.
        unsafe { call!(clUnloadPlatformCompiler(self.raw)) }
    }

    pub fn extension_function(&self, name: &str) -> Result<Option<Raw>> {
        let Ok(name) = CString::new(name) else { return Ok(None) };
        // SAFETY: the name outlives the call.
        let address =
            unsafe { sys::table()?.clGetExtensionFunctionAddressForPlatform(self.raw, name.as_ptr()) };
        Ok(address.filter(|address| !address.is_null()))
    }

    /// An extension's function that the driver should have.
    ///
    /// # Safety
    /// `F` must be the type of a pointer to it.
    pub(in crate::driver) unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller's promise.
        let function = unsafe { sys::as_function(self.extension_function(name)?.unwrap_or_default()) };
        function.ok_or_else(|| Error::cl(cl::CL_INVALID_OPERATION, format!("{} has no {name}", self.name)))
    }

    /// The whole list of properties for a context on it, with `extra` ones.
    pub(super) fn context_properties(&self, extra: &[isize]) -> Vec<isize> {
        [&[cl::CL_CONTEXT_PLATFORM, self.raw as isize], extra, &[0]].concat()
    }

    pub fn devices(self: &Rc<Self>) -> Result<Vec<Rc<Device>>> {
        sys::runtime()?;
        let _alone = sys::lock(&DISCOVERY);
        // SAFETY: as in `all`.
        let found = sys::fetch_list(|count, list, found| unsafe {
            call!(clGetDeviceIDs(self.raw, cl::CL_DEVICE_TYPE_ALL, count, list, found))
        });
        match found {
            Err(error) if error.code() == Some(cl::CL_DEVICE_NOT_FOUND) => Ok(Vec::new()),
            found => found?.into_iter().map(|raw| Device::new(raw, self.clone(), None)).collect(),
        }
    }
}
