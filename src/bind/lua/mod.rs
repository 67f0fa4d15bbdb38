//! A thin, safe layer on mlua's raw stack API, and the only `unsafe` code of the bindings.
//!
//! mlua's own userdata costs two to six times as much per call, raw functions cannot reach its payload,
//! and its errors are not strings. Launches take every kind of object, so all objects are raw.
//!
//! No Lua error jumps over a Rust value: whatever can raise one runs under `pcall` (see `protect`). So a
//! function that pushes or stores a value may throw, by unwinding, and may run finalizers and hooks.
//! Callers hold objects by `Rc`, never by borrow. Places and counts are checked, and a wrong one panics.

mod answer;
mod bulk;
mod call;
mod fresh;
mod interrupt;
mod object;
mod protect;
mod registry;
mod stack;
mod table;
mod terminal;

pub use call::Function;
pub use fresh::CFunction;
pub use object::{Class, Members, Object};
pub use registry::Kept;
pub use stack::{Index, Kind, Lua};
pub use terminal::terminal;
