//! A thread for releases that may never return: PoCL-Remote's wait for a server, which may be frozen.
//! It also waits for interrupted builds, so that what they use is released after them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{SendError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

type Release = Box<dyn FnOnce() + Send>;

static UNFINISHED: AtomicUsize = AtomicUsize::new(0);
static BUILDS: AtomicUsize = AtomicUsize::new(0);

fn run(release: Release) {
    release();
    UNFINISHED.fetch_sub(1, Ordering::Release);
}

/// Runs `release` after those handed over before. Without a thread, it runs here.
pub fn hand_over(release: impl FnOnce() + Send + 'static) {
    static THREAD: OnceLock<Sender<Release>> = OnceLock::new();
    let release_thread = THREAD.get_or_init(|| {
        let (sender, releases) = channel();
        let thread = std::thread::Builder::new().name("luacl-release".into());
        let _ = thread.spawn(move || releases.into_iter().for_each(run));
        sender
    });
    UNFINISHED.fetch_add(1, Ordering::Relaxed);
    if let Err(SendError(release)) = release_thread.send(Box::new(release)) {
        run(release);
    }
}

/// Makes all that is handed over from now on wait for the end of `build`.
pub fn await_build(build: JoinHandle<()>) {
    BUILDS.fetch_add(1, Ordering::Relaxed);
    hand_over(move || {
        let _ = build.join();
        BUILDS.fetch_sub(1, Ordering::Release);
    });
}

pub fn awaits_build() -> bool {
    BUILDS.load(Ordering::Acquire) > 0
}

/// Whether all that was handed over has been released by `deadline`.
pub fn settles_by(deadline: Instant) -> bool {
    while UNFINISHED.load(Ordering::Acquire) > 0 {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_micros(100));
    }
    true
}
