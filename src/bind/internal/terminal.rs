//! The terminal, for drawing in it and for the prompt.

use std::io::{self, IsTerminal};

use crate::bind::lua::Lua;
use crate::error::Result;

/// Its columns and lines, or zeros.
#[cfg(unix)]
#[expect(unsafe_code)]
fn size() -> [u16; 2] {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request writes one `winsize`, or fails and writes nothing.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &raw mut size) };
    [size.ws_col, size.ws_row]
}

#[cfg(not(unix))]
fn size() -> [u16; 2] {
    [0, 0]
}

/// `terminal()` gives whether standard output is one, its columns and lines, which are 0 if unknown,
/// and then whether standard input and standard error are.
pub fn terminal(lua: Lua) -> Result<i32> {
    lua.push_bool(io::stdout().is_terminal());
    size().into_iter().for_each(|count| lua.push_size(count.into()));
    lua.push_bool(io::stdin().is_terminal());
    lua.push_bool(io::stderr().is_terminal());
    Ok(5)
}
