//! luacl's core, the Lua module `luacl.core`. docs/architecture.md describes the layers.

pub mod error;
pub mod types;
