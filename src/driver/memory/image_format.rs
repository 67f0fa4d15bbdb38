//! The formats of pixels, and which of them a context has.

use std::fmt;

use crate::driver::device::Context;
use crate::driver::sys;
use crate::error::Result;
use crate::info::names::{CHANNEL_ORDER, CHANNEL_TYPE, MEM_TYPE};
use crate::types::Scalar;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    pub order: u32,
    pub channel: u32,
}

/// Each channel type, the scalar that stores it, and whether one scalar holds the whole pixel.
/// The first with a scalar is the default for data of that scalar.
const CHANNELS: &[(u32, Scalar, bool)] = &[
    (cl::CL_FLOAT, Scalar::Float, false),
    (cl::CL_HALF_FLOAT, Scalar::Half, false),
    (cl::CL_UNORM_INT8, Scalar::Uchar, false),
    (cl::CL_UNORM_INT16, Scalar::Ushort, false),
    (cl::CL_SNORM_INT8, Scalar::Char, false),
    (cl::CL_SNORM_INT16, Scalar::Short, false),
    (cl::CL_SIGNED_INT8, Scalar::Char, false),
    (cl::CL_SIGNED_INT16, Scalar::Short, false),
    (cl::CL_SIGNED_INT32, Scalar::Int, false),
    (cl::CL_UNSIGNED_INT8, Scalar::Uchar, false),
    (cl::CL_UNSIGNED_INT16, Scalar::Ushort, false),
    (cl::CL_UNSIGNED_INT32, Scalar::Uint, false),
    (cl::CL_UNORM_SHORT_565, Scalar::Ushort, true),
    (cl::CL_UNORM_SHORT_555, Scalar::Ushort, true),
    (cl::CL_UNORM_INT_101010, Scalar::Uint, true),
    (cl::CL_UNORM_INT_101010_2, Scalar::Uint, true),
];

impl Format {
    /// The usual channel type for data of `scalar`.
    pub fn channel_for(scalar: Scalar) -> Option<u32> {
        CHANNELS.iter().find(|(_, stored, _)| *stored == scalar).map(|(channel, ..)| *channel)
    }

    pub fn order_name(&self) -> &'static str {
        CHANNEL_ORDER.name(self.order.into()).unwrap_or("?")
    }

    pub fn channel_name(&self) -> &'static str {
        CHANNEL_TYPE.name(self.channel.into()).unwrap_or("?")
    }

    /// The scalar that stores a pixel and how many it takes, where all drivers agree on that.
    pub fn storage(&self) -> Option<(Scalar, usize)> {
        let (_, scalar, packed) = CHANNELS.iter().find(|(channel, ..)| *channel == self.channel)?;
        let count = match CHANNEL_ORDER.name(self.order.into())? {
            "depth_stencil" => return None,
            _ if *packed => 1,
            "intensity" | "luminance" | "depth" => 1,
            // Drivers differ on whether the padding takes room.
            letters if letters.ends_with('x') => return None,
            letters => letters.trim_start_matches('s').len(),
        };
        Some((*scalar, count))
    }

    /// The scalar in which kernels and fills give a channel.
    pub fn color(&self) -> Scalar {
        match self.channel {
            cl::CL_SIGNED_INT8..=cl::CL_SIGNED_INT32 => Scalar::Int,
            cl::CL_UNSIGNED_INT8..=cl::CL_UNSIGNED_INT32 => Scalar::Uint,
            _ => Scalar::Float,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.order_name(), self.channel_name())
    }
}

pub fn kind_name(kind: u32) -> &'static str {
    MEM_TYPE.name(kind.into()).unwrap_or("?")
}

impl Context {
    fn has_images(&self) -> bool {
        self.devices.iter().any(|device| device.number(cl::CL_DEVICE_IMAGE_SUPPORT) != 0)
    }

    pub(super) fn check_images(&self) -> Result<()> {
        if self.has_images() { Ok(()) } else { Err(self.devices[0].lacks("images")) }
    }

    /// The formats that images of `kind` and `access` may have.
    pub fn formats(&self, kind: u32, access: u64) -> Result<Vec<Format>> {
        if !self.has_images() {
            return Ok(Vec::new());
        }
        // SAFETY: `fetch_list` passes room for as many formats as it asks for.
        let found = sys::fetch_list(|count, list: *mut [u32; 2], found| unsafe {
            call!(clGetSupportedImageFormats(self.raw(), access, kind, count, list.cast(), found))
        })?;
        let formats = found.into_iter().map(|[order, channel]| Format { order, channel });
        Ok(formats.filter(|format| format.storage().is_some()).collect())
    }

    pub(super) fn check_format(&self, format: Format, kind: u32, access: u64) -> Result<()> {
        let formats = self.formats(kind, access)?;
        if formats.contains(&format) {
            return Ok(());
        }
        let orders: Vec<_> =
            formats.iter().filter(|other| other.channel == format.channel).map(Format::order_name).collect();
        let hint = if orders.is_empty() {
            "ctx:image_formats() lists those that it has".into()
        } else {
            format!("with that type it has the orders {}", orders.join(", "))
        };
        fail!(
            cl::CL_IMAGE_FORMAT_NOT_SUPPORTED,
            "{} does not support an {} of format {format}; {hint}",
            self.devices[0].name,
            kind_name(kind)
        )
    }
}
