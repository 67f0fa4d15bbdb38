//! The line that tells a terminal's user what a long pause is for.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

/// Erases from the cursor to the end of its line.
const ERASE: &str = "\x1b[K";

/// Appears on standard error after a second, and is erased on drop.
pub struct Progress<'a> {
    activity: &'a str,
    start: Instant,
    seconds: u64,
    is_shown: bool,
}

impl<'a> Progress<'a> {
    pub fn new(activity: &'a str) -> Self {
        Progress { activity, start: Instant::now(), seconds: 0, is_shown: false }
    }

    pub fn update(&mut self) {
        let seconds = self.start.elapsed().as_secs();
        if seconds > self.seconds && may_draw() {
            // The cursor is saved and put back, and wrapping is off between, so a line that the script has
            // begun is kept, and erasing needs no movement.
            draw(&format!("\x1b7\x1b[?7lluacl: {} ({seconds} s){ERASE}\x1b[?7h\x1b8", self.activity));
            self.is_shown = true;
        }
        self.seconds = seconds;
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if self.is_shown {
            draw(ERASE);
        }
    }
}

fn draw(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn may_draw() -> bool {
    io::stderr().is_terminal() && is_scrolling_foreground()
}

/// A background job must not write over the shell, nor a library over a full-screen program such as an editor.
#[cfg(unix)]
fn is_scrolling_foreground() -> bool {
    // SAFETY: the modes are plain data, which the call fills in.
    unsafe {
        let mut modes: libc::termios = std::mem::zeroed();
        std::env::var_os("TERM").is_some_and(|name| name != "dumb")
            && libc::tcgetpgrp(libc::STDERR_FILENO) == libc::getpgrp()
            && libc::tcgetattr(libc::STDERR_FILENO, &raw mut modes) == 0
            && modes.c_lflag & libc::ICANON != 0
    }
}

/// The old console prints escape sequences as they are. Windows Terminal sets this variable.
#[cfg(not(unix))]
fn is_scrolling_foreground() -> bool {
    std::env::var_os("WT_SESSION").is_some()
}
