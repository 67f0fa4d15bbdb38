//! Memory objects, and memory on the host.

mod buffer;
mod contents;
mod host;
mod image;
mod image_desc;
mod image_format;
mod pipe;
mod pool;
mod region;
mod sampler;
mod sub_buffers;
mod svm;

pub use buffer::Buffer;
pub(super) use contents::{Access, Batch, Contents, Use};
pub use host::HostSlice;
pub(super) use host::{Mapping, Owner};
pub use image::{Image, Pixels};
pub use image_desc::ImageDesc;
pub use image_format::{Format, kind_name};
pub use pipe::Pipe;
pub(super) use pool::Pool;
pub(super) use region::{Extent, show};
pub use region::{Placement, Triple};
pub use sampler::Sampler;
pub use svm::Grain;
