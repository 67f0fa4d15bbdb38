//! Lets the process exit while commands or interrupted builds are unfinished.
//!
//! PoCL compiles kernels on its worker threads, and `exit` destroys the compiler's globals under them.
//! So a handler that runs before all others gives the commands a moment to end. If they do not, it
//! flushes C's streams and ends the process at once, with the status that was asked for.

use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::{Raw, driver_status, forked, lock, release_thread};

/// The raw queues of every session in the process.
static QUEUES: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// Stores the programs that are yet to be cached, once there have been any.
pub static FLUSH_CACHE: OnceLock<fn()> = OnceLock::new();

/// Whether the main thread, which is the one that ends the process, has an `ExitGuard`.
static IS_MAIN_GUARDED: AtomicBool = AtomicBool::new(false);

/// How long to wait where the handler cannot cut the exit short.
const UNGUARDED_TIMEOUT: Duration = Duration::from_secs(3);

/// Exit handlers run newest first, and drivers keep adding theirs. A thread's destructors run before
/// them all, so that is the moment to add ours.
struct ExitGuard;

impl Drop for ExitGuard {
    fn drop(&mut self) {
        add_handler();
    }
}

/// Makes sure that the handler will run.
pub fn prepare() {
    thread_local!(static GUARD: ExitGuard = const { ExitGuard });
    static FIRST: AtomicBool = AtomicBool::new(true);
    let _ = GUARD.try_with(|_| IS_MAIN_GUARDED.fetch_or(is_main_thread(), Ordering::Relaxed));
    if FIRST.swap(false, Ordering::Relaxed) {
        add_handler();
    }
}

/// How long a Lua state that closes must wait for its work, if the handler might come too late to protect that.
/// A compiler that outlives this thread adds handlers after its guard has added ours.
pub fn unguarded_timeout() -> Option<Duration> {
    (!is_main_thread() && !IS_MAIN_GUARDED.load(Ordering::Relaxed)).then_some(UNGUARDED_TIMEOUT)
}

/// Only Linux is asked. Elsewhere the handler waits, whichever thread did the work.
fn is_main_thread() -> bool {
    #[cfg(target_os = "linux")]
    // SAFETY: neither call can fail.
    return unsafe { libc::syscall(libc::SYS_gettid) == libc::c_long::from(libc::getpid()) };
    #[cfg(not(target_os = "linux"))]
    true
}

pub fn watch(queue: Raw) {
    prepare();
    lock(&QUEUES).push(queue.expose_provenance());
}

pub fn unwatch(queue: Raw) {
    if !forked() {
        lock(&QUEUES).retain(|known| *known != queue.addr());
    }
}

/// Whether every release ends and every queue runs dry within `timeout`. Only the first call looks: by a later one, the
/// drivers may have shut down.
fn drained(timeout: Duration) -> bool {
    static LOOKED: AtomicBool = AtomicBool::new(false);
    if forked() || LOOKED.swap(true, Ordering::Relaxed) {
        return true;
    }
    let deadline = Instant::now() + timeout;
    release_thread::settles_by(deadline) && queues_idle_by(deadline)
}

/// Whether every queue in the process ends by `deadline` what it has been sent.
pub fn queues_idle_by(deadline: Instant) -> bool {
    lock(&QUEUES).iter().all(|queue| {
        let (queue, mut marker) = (std::ptr::with_exposed_provenance_mut(*queue), null_mut());
        // SAFETY: a queue leaves the list before it is released, and the list is locked.
        let marked = unsafe {
            call!(clEnqueueMarkerWithWaitList(queue, 0, null(), &raw mut marker))
                .and_then(|()| call!(clFlush(queue)))
        };
        while marked.is_ok() && driver_status(marker) > 0 {
            if Instant::now() > deadline {
                return false;
            }
            std::thread::sleep(Duration::from_micros(100));
        }
        // SAFETY: the marker came with one reference.
        let _ = marked.and_then(|()| unsafe { call!(clReleaseEvent(marker)) });
        true
    })
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn add_handler() {
    use libc::{c_int, c_void};
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), data: *mut c_void) -> c_int;
    }
    extern "C" fn handler(status: c_int, _: *mut c_void) {
        FLUSH_CACHE.get().inspect(|flush| flush());
        // In a forked child, Intel's handlers would wait for threads that are not there.
        if forked() || !drained(Duration::from_millis(100)) {
            // SAFETY: the process is ending.
            unsafe {
                libc::fflush(null_mut());
                libc::_exit(status);
            }
        }
    }
    // SAFETY: this module is never unloaded.
    unsafe { on_exit(handler, null_mut()) };
}

/// Without glibc's `on_exit` the status is unknown, so all that can be done is to wait longer.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn add_handler() {
    extern "C" fn handler() {
        // Windows has ended all other threads by now, and starts no more.
        if cfg!(unix) {
            FLUSH_CACHE.get().inspect(|flush| flush());
        }
        drained(UNGUARDED_TIMEOUT);
    }
    // SAFETY: the handler runs at exit or, where modules are unloaded, just before that.
    unsafe { libc::atexit(handler) };
}
