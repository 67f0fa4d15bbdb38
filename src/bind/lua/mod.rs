//! A thin, safe layer on mlua's raw stack API, and the only `unsafe` code of the bindings.
//!
//! mlua's own userdata costs two to six times as much per call, raw functions cannot reach its payload,
//! and its errors are not strings. Launches take every kind of object, so all objects are raw.
//!
//! Nothing here runs a script's code except under `pcall`, so that a Lua error never jumps over a Rust
//! frame. Finalizers may still run at any allocation: callers hold objects by `Rc`, never by borrow.

mod answer;
mod bulk;
mod call;
mod fresh;
mod interrupt;
mod object;
mod stack;
mod terminal;

pub use call::{Function, Kept};
pub use object::{Class, Object};
pub use stack::{Index, Kind, Lua};
pub use terminal::terminal;
