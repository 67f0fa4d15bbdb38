//! The Lua bindings. They check a script's values, and make no OpenCL call of their own.

#[macro_use]
mod runtime;
mod command;
mod internal;
mod lua;
mod module;
mod object;
mod value;
