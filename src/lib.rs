//! luacl's core, the Lua module `luacl.core`. docs/architecture.md describes the layers.

#![deny(unsafe_code)]

// Every module knows OpenCL's constants and types as `cl::…`.
extern crate opencl_sys as cl;

#[macro_use]
pub mod error;

#[cfg(feature = "bind")]
mod bind;
pub mod cache;
pub mod codec;
pub mod driver;
pub mod file;
pub mod info;
#[cfg(feature = "mlua-peer")]
#[path = "../bench/suites/binding/mlua_peer.rs"]
#[expect(unsafe_code)]
mod mlua_peer;
pub mod source;
pub mod syntax;
pub mod types;
