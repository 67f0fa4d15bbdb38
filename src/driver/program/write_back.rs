//! Caches programs whose binaries are costly to ask for, once the script is done with them.
//!
//! Asked for a binary, PoCL compiles every kernel of the program, and holds up launches meanwhile. A program
//! of one kernel is simply stored late. A larger one gets a slice of time in each run, and PoCL's own cache
//! keeps the kernels that were finished, until some run finds none left. docs/programs.md has the figures.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Binaries;
use crate::cache::{self, Description, Key};
use crate::driver::sys::{self, at_exit, lock, release_thread};
use crate::error::Result;

/// A process may spend on the cache this share of the time that it spends on all else.
const TIME_SHARE: u32 = 8;
/// The least slice for a new program: enough to find that the driver has all its kernels already.
const FIRST_SLICE: Duration = Duration::from_millis(20);
/// The least slice for one that has been built before. It grows with each try, as a kernel may take any time.
const SECOND_SLICE: Duration = Duration::from_millis(150);
/// The most time that is spared while the script may still be running. A finalizer cannot be interrupted.
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
const SLICE_GROWTH: f64 = 1.2;
const MAX_GROWTH_STEPS: u64 = 50;

pub struct Pending {
    pub key: Key,
    pub description: Description,
    pub binaries: Binaries,
    pub kernel_count: usize,
    /// See `Program::binaries_race_with_launches`.
    pub races_with_launches: bool,
    /// Whether luacl wrote it. One short script of Arrays makes many such, so they may be left to its next run.
    pub is_generated: bool,
}

struct WriteBack {
    pending: Vec<Pending>,
    /// When the first of all these builds began.
    start: Option<Instant>,
    spent: Duration,
}

/// Locked while a program is stored, which keeps its `Ticket`, and so its handle, from going.
static WRITE_BACK: Mutex<WriteBack> =
    Mutex::new(WriteBack { pending: Vec::new(), start: None, spent: Duration::ZERO });

/// Stores its program on drop. It must be dropped before the program's handle.
pub struct Ticket(usize);

impl Ticket {
    pub fn mark_generated(&self) {
        if !sys::forked()
            && let Some(pending) =
                lock(&WRITE_BACK).pending.iter_mut().find(|pending| pending.binaries.program == self.0)
        {
            pending.is_generated = true;
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        store_where(|pending| pending.binaries.program == self.0, LONGEST_PAUSE);
    }
}

/// Notes a program whose build began at `start`.
pub fn add(pending: Pending, start: Instant) -> Ticket {
    at_exit::FLUSH_CACHE.get_or_init(|| store_all);
    at_exit::prepare();
    let (ticket, mut write_back) = (Ticket(pending.binaries.program), lock(&WRITE_BACK));
    write_back.start.get_or_insert(start);
    write_back.pending.retain(|older| older.key != pending.key);
    write_back.pending.push(pending);
    ticket
}

/// Works on storing the program under `key`, as it is wanted again.
pub fn store_now(key: &Key) {
    store_where(|pending| pending.key == *key, LONGEST_PAUSE);
}

/// For a process that exits with programs unreleased.
fn store_all() {
    // The holder of the lock may be waiting for this very thread, if a compiler has called `exit`.
    if WRITE_BACK.try_lock().is_ok() {
        store_where(|_| true, Duration::MAX);
    }
}

fn store_where(is_due: impl Fn(&Pending) -> bool, most: Duration) {
    if sys::forked() {
        return;
    }
    let mut write_back = lock(&WRITE_BACK);
    while let Some(index) = write_back.pending.iter().position(&is_due) {
        let (pending, start) = (write_back.pending.remove(index), Instant::now());
        // An interrupted build may still hold the compiler.
        if !release_thread::awaits_build() && cache::check_writable().is_ok() {
            let allowance = write_back.allowance(&pending).min(most);
            let _ = sys::run_compiler("caching kernels", &|| Ok(()), move || pending.store(allowance));
        }
        write_back.spent += start.elapsed();
    }
}

impl WriteBack {
    /// The time that is left for `next`. Small programs come first, at about a slice each.
    fn allowance(&self, next: &Pending) -> Duration {
        let elapsed = self.start.map_or(Duration::ZERO, |start| start.elapsed());
        let ahead = self.pending.iter().filter(|other| other.is_small() && !next.is_small()).count();
        (elapsed.saturating_sub(self.spent) / TIME_SHARE)
            .saturating_sub(self.spent + SECOND_SLICE * ahead as u32)
    }
}

fn least_slice(earlier_tries: u64) -> Duration {
    match earlier_tries.checked_sub(1) {
        None => FIRST_SLICE,
        Some(steps) => SECOND_SLICE.mul_f64(SLICE_GROWTH.powi(steps.min(MAX_GROWTH_STEPS) as i32)),
    }
}

impl Pending {
    fn is_small(&self) -> bool {
        self.kernel_count == 1
    }

    fn store(self, allowance: Duration) -> Result<()> {
        let tries = cache::tries(&self.key);
        let is_due = if self.is_small() {
            !self.is_generated || tries > 0 || !allowance.is_zero()
        } else {
            compile_for(&self.binaries, allowance.max(least_slice(tries)))
        };
        let patience = allowance.max(least_slice(tries + 1));
        if is_due && (!self.races_with_launches || at_exit::queues_idle_by(Instant::now() + patience)) {
            cache::store(&self.key, &self.binaries.read()?, &self.description);
        } else {
            cache::note_tries(&self.key, tries + 1);
        }
        Ok(())
    }
}

/// Has the driver compile the program's kernels into its own cache for `slice`. Says whether it finished.
///
/// Only the end of a process stops a compiler, so a forked one makes the call. If the fork catches a driver's
/// thread with a lock, the child hangs, and the slice is lost.
#[cfg(target_os = "linux")]
fn compile_for(binaries: &Binaries, slice: Duration) -> bool {
    use std::io::{Read, Write};
    use std::os::fd::AsRawFd;
    use std::os::unix::net::UnixStream;

    let (Ok((mut reader, mut writer)), Ok(silence), Ok(compile)) =
        (UnixStream::pair(), std::fs::File::create("/dev/null"), binaries.size_query())
    else {
        return false;
    };
    // SAFETY: the child never returns into the host's code, and dies with this thread at the latest.
    let child = unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            libc::dup2(silence.as_raw_fd(), libc::STDOUT_FILENO);
            libc::dup2(silence.as_raw_fd(), libc::STDERR_FILENO);
            compile();
            libc::_exit(writer.write_all(b".").is_err().into());
        }
        child
    };
    if child < 0 {
        return false;
    }
    drop(writer);
    let reply = reader.set_read_timeout(Some(slice)).and_then(|()| reader.read(&mut [0]));
    // SAFETY: a child that has neither spoken nor hung up is alive, so the id is still its own.
    unsafe {
        if reply.is_err() {
            libc::kill(child, libc::SIGKILL);
        }
        libc::waitpid(child, std::ptr::null_mut(), 0);
    }
    matches!(reply, Ok(1))
}

/// Elsewhere a fork is unsafe or missing, so the first run that has time to spare compiles all.
#[cfg(not(target_os = "linux"))]
fn compile_for(_: &Binaries, slice: Duration) -> bool {
    slice >= Duration::from_secs(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_start_small_and_outgrow_any_kernel() {
        assert_eq!([0, 1].map(least_slice), [FIRST_SLICE, SECOND_SLICE]);
        assert!(least_slice(5) < Duration::from_millis(320));
        assert!(least_slice(u64::MAX) > Duration::from_secs(1000));
    }
}
