//! Loads OpenCL, and calls it through cl3's function table.
//!
//! opencl3's own wrappers are passed over: they make an event for every command, panic in `Drop` and
//! crash on programs of several sources.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use cl3::OpenClRuntime;
use once_cell::sync::OnceCell;
use smallvec::SmallVec;

use super::notices;
use crate::error::{Error, Result, codes};

pub type Raw = *mut c_void;
pub type Reply = SmallVec<[u8; 32]>;

static RUNTIME: OnceCell<Result<&'static OpenClRuntime>> = OnceCell::new();
static FORKED: AtomicBool = AtomicBool::new(false);

/// Calls an OpenCL function that returns a status. Must stand in an `unsafe` block.
macro_rules! call {
    ($name:ident($($arg:expr),* $(,)?)) => {
        match $crate::driver::api::table() {
            Ok(runtime) => $crate::driver::api::check(runtime.$name($($arg),*), stringify!($name)),
            Err(error) => Err(error),
        }
    };
}

/// Calls an OpenCL function that returns a pointer and takes a place for its status last.
macro_rules! create {
    ($name:ident($($arg:expr),* $(,)?)) => {
        $crate::driver::api::table().and_then(|runtime| {
            let mut status = 0;
            let made = runtime.$name($($arg,)* &raw mut status);
            $crate::driver::api::check(made.map(|_| status), stringify!($name))?;
            Ok(made.unwrap_or(std::ptr::null_mut()))
        })
    };
}

/// Calls a `clEnqueue…` function, with the arguments that all of them take from the `Slot` `at`.
macro_rules! enqueue {
    ($at:ident, $name:ident($($arg:expr),* $(,)?)) => {
        call!($name($at.queue, $($arg,)* $at.count, $at.waits, $at.event))
    };
}

/// Reads the whole reply of a `clGet…Info` function, given its arguments up to the query's id.
macro_rules! fetch {
    ($name:ident($($arg:expr),*)) => {
        $crate::driver::api::fetch_with(|size, value, needed| call!($name($($arg,)* size, value, needed)))
    };
}

/// Whether this process was forked from one that had used OpenCL. Drivers' threads and locks do not
/// survive that.
#[inline]
pub fn forked() -> bool {
    FORKED.load(Ordering::Relaxed)
}

#[inline(always)]
pub fn runtime() -> Result<&'static OpenClRuntime> {
    match RUNTIME.get() {
        Some(Ok(runtime)) if !forked() => Ok(runtime),
        _ => first_runtime(),
    }
}

/// The function table. cl3 declares its functions safe, which they are not.
///
/// # Safety
/// Whatever is called through it must get the arguments that OpenCL requires.
#[inline(always)]
pub unsafe fn table() -> Result<&'static OpenClRuntime> {
    runtime()
}

#[cold]
fn first_runtime() -> Result<&'static OpenClRuntime> {
    if forked() {
        return Err(fork_error());
    }
    RUNTIME.get_or_init(load).clone()
}

pub fn fork_error() -> Error {
    Error::cl(
        codes::CL_INVALID_OPERATION,
        "OpenCL cannot be used after a fork from a process that had already used it; fork first, or start a new program",
    )
}

fn load() -> Result<&'static OpenClRuntime> {
    super::pin::pin_module();
    let missing = |message| Error::cl(codes::CL_PLATFORM_NOT_FOUND_KHR, message);
    // cl3 passes over a bad path in silence, and would run on some other driver.
    if let Ok(paths) = std::env::var("OPENCL_DYLIB_PATH")
        && !paths.is_empty()
        && let Some(cause) = why_none_loads(&paths)
    {
        return Err(missing(format!(
            "OPENCL_DYLIB_PATH is {paths}, which is no OpenCL loader or driver: {cause}"
        )));
    }
    let runtime = cl3::load_library().as_ref().map_err(|cause| {
        missing(format!(
            "no OpenCL loader was found ({cause}); install one and a driver, on Debian or Ubuntu with \
             'apt install ocl-icd-libopencl1 pocl-opencl-icd'"
        ))
    })?;
    #[cfg(unix)]
    {
        extern "C" fn in_child() {
            FORKED.store(true, Ordering::Relaxed);
        }
        // SAFETY: the handler only stores to an atomic, and this module is never unloaded.
        unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
    }
    Ok(runtime)
}

fn why_none_loads(paths: &str) -> Option<String> {
    let mut cause = None;
    for path in paths.split(';') {
        // SAFETY: the user named this library as OpenCL, and cl3 is about to load it the same way.
        match unsafe { OpenClRuntime::load(path) } {
            Ok(library) if library.clGetPlatformIDs(0, null_mut(), &mut 0).is_none() => {
                return Some("it has no clGetPlatformIDs".into());
            }
            Ok(library) => {
                std::mem::forget(library);
                return None;
            }
            Err(error) => cause = Some(error.to_string()),
        }
    }
    cause
}

#[inline(always)]
pub fn check(status: Option<i32>, function: &'static str) -> Result<()> {
    if status != Some(0) {
        return Err(failure(status, function));
    }
    // What was said in a call that succeeded must not reach a later one's error.
    if notices::count() > 0 {
        notices::end_call(function);
    }
    Ok(())
}

#[cold]
fn failure(status: Option<i32>, function: &str) -> Error {
    match status {
        Some(code) => Error::cl(code, notices::explain_call(function)),
        None => Error::cl(codes::CL_INVALID_OPERATION, format!("the OpenCL loader has no {function}")),
    }
}

pub fn fetch_with(query: impl Fn(usize, Raw, *mut usize) -> Result<()>) -> Result<Reply> {
    let mut size = 0;
    query(0, null_mut(), &raw mut size)?;
    // Words, because drivers store through the pointer as if it were aligned.
    let mut words = SmallVec::<[u64; 4]>::from_elem(0, size.div_ceil(8));
    if size > 0 {
        query(size, words.as_mut_ptr().cast(), null_mut())?;
    }
    Ok(words.iter().flat_map(|word| word.to_ne_bytes()).take(size).collect())
}

/// A reply that is one unsigned integer of any width.
pub fn number(reply: &[u8]) -> u64 {
    match reply.len() {
        4 => reply.first_chunk().map_or(0, |bytes| u32::from_ne_bytes(*bytes).into()),
        _ => reply.first_chunk().map_or(0, |bytes| u64::from_ne_bytes(*bytes)),
    }
}

/// A reply that is a list of sizes or handles.
pub fn sizes(reply: &[u8]) -> Vec<usize> {
    reply.as_chunks().0.iter().map(|bytes| usize::from_ne_bytes(*bytes)).collect()
}

pub fn text(reply: &[u8]) -> String {
    let end = reply.iter().position(|byte| *byte == 0).unwrap_or(reply.len());
    String::from_utf8_lossy(&reply[..end]).trim().to_string()
}

/// The major and minor number of a version such as `1.2`.
pub fn version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

/// The version in a platform's or a device's reply, such as `OpenCL 1.2 CUDA`.
pub fn opencl_version(reply: &[u8]) -> Option<(u32, u32)> {
    text(reply).split_whitespace().nth(1).and_then(version)
}

/// A list's pointer as OpenCL wants it: null when the list is empty.
#[inline]
pub fn list<T>(items: &[T]) -> *const T {
    if items.is_empty() { std::ptr::null() } else { items.as_ptr() }
}

/// Runs a `clGet…IDs`-style function twice: for the count, then for the handles.
pub fn handles(get: impl Fn(u32, *mut Raw, *mut u32) -> Result<()>) -> Result<Vec<Raw>> {
    let mut count = 0;
    get(0, null_mut(), &raw mut count)?;
    let mut found = vec![null_mut(); count as usize];
    if count > 0 {
        get(count, found.as_mut_ptr(), null_mut())?;
    }
    Ok(found)
}
