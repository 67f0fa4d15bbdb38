//! Keeps this module loaded after `lua_close`, since drivers' threads and its own may still run its code.

/// Any address in the module names it.
static ANCHOR: u8 = 0;

#[cfg(windows)]
pub fn pin_module() {
    const PIN: u32 = 1;
    const FROM_ADDRESS: u32 = 4;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, name: *const u16, module: *mut *mut std::ffi::c_void) -> i32;
    }
    let mut module = std::ptr::null_mut();
    // SAFETY: with `FROM_ADDRESS`, the name is an address that is not read.
    unsafe { GetModuleHandleExW(PIN | FROM_ADDRESS, (&raw const ANCHOR).cast(), &raw mut module) };
}

#[cfg(unix)]
pub fn pin_module() {
    let mut info = std::mem::MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: `dladdr` fills `info` when it succeeds. The module is loaded already, so no code runs.
    unsafe {
        if libc::dladdr((&raw const ANCHOR).cast(), info.as_mut_ptr()) != 0 {
            libc::dlopen(
                info.assume_init().dli_fname,
                libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE,
            );
        }
    }
}
