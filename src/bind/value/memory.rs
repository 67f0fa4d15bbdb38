//! The options and checks that the kinds of memory share.

use crate::bind::lua::{Lua, Options};
use crate::driver::memory::{Buffer, Format, Placement};
use crate::error::Result;
use crate::types::Type;

const ACCESS: &[(u64, &str)] = &[
    (cl::CL_MEM_READ_WRITE, "read_write"),
    (cl::CL_MEM_READ_ONLY, "read_only"),
    (cl::CL_MEM_WRITE_ONLY, "write_only"),
];

pub fn access_option(options: &Options) -> Result<Option<u64>> {
    options.get("access", |lua, idx| lua.choice(idx, ACCESS))
}

pub fn access_name(buffer: &Buffer) -> &'static str {
    ACCESS.iter().find(|(flag, _)| *flag == buffer.access).map_or("", |(_, name)| name)
}

/// Refuses a Host of the type `given` for `what`, which holds another. Bytes pass as any type, unless
/// the Host's has to be `exact`.
pub fn check_types(what: &str, stored: Option<&Type>, given: Option<&Type>, exact: bool) -> Result<()> {
    match (stored, given) {
        (Some(stored), Some(given))
            if !stored.can_point_at(given) && (exact || stored.size > 1) && given.size > 1 =>
        {
            let (stored, given) = (&stored.name, &given.name);
            fail!(
                "the {what} holds {stored} and the Host {given}; bytes are never converted, and host:as views them as another type"
            )
        }
        _ => Ok(()),
    }
}

/// Refuses data of the type `given` for pixels stored as `format` says.
pub fn check_pixel_type(format: Format, given: Option<&Type>) -> Result<()> {
    let stored = format.storage().map(|(scalar, _)| Type::scalar(scalar));
    // A whole pixel of bytes may pass as one wider number, but floats for bytes are a mistake.
    let exact = given.and_then(Type::lane).is_some_and(|lane| lane.is_float());
    check_types("Image", stored.as_ref(), given, exact)
}

/// The options `row_pitch` and `slice_pitch`.
pub fn pitches(options: &Options) -> Result<Placement> {
    let (row_pitch, slice_pitch) =
        (options.get("row_pitch", Lua::size)?, options.get("slice_pitch", Lua::size)?);
    Ok(Placement { origin: [0; 3], row_pitch, slice_pitch })
}
