//! Files, for the Lua layer.

mod csv_options;
pub mod load;
pub mod save;

use std::path::Path;

use crate::bind::lua::Lua;
use crate::codec::{FORMATS, Format};
use crate::error::{Error, Result};
use crate::{cache, file};

/// The path is not cut short as other text is, since its end matters most.
fn show_path(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace(char::is_control, "?"))
}

fn cannot(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::plain(format!("cannot {verb} {}: {cause}", show_path(path)))
}

fn format_named(name: &str) -> Option<Format> {
    FORMATS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(format, _)| *format)
}

fn format_by_extension(path: &Path) -> Option<Format> {
    path.to_string_lossy().rsplit_once('.').and_then(|(_, extension)| format_named(extension))
}

/// `write_file(path, text, {parents, what})` writes whole or not at all. `what` starts an error's message.
pub fn write_file(lua: Lua) -> Result<i32> {
    let options = lua.options(3, &["parents", "what"])?;
    let parents = options.flag("parents", false)?;
    let what = options.get("what", Lua::string)?;
    let written = lua.arg(1, "path", Lua::path).and_then(|path| {
        let written = lua.with_bytes(2, |bytes| file::write(&path, &[bytes], parents));
        written.ok_or_else(|| lua.mismatch(2, "a string"))?.map_err(|cause| cannot("write", &path, cause))
    });
    written.map(|()| 0).map_err(|error| what.into_iter().fold(error, Error::within))
}

/// The folder for all that luacl remembers between runs, or nil. It may not exist yet.
pub fn cache_dir(lua: Lua) -> Result<i32> {
    match cache::folder() {
        Some(folder) => lua.push_bytes(folder.as_os_str().as_encoded_bytes())?,
        None => lua.push_nil(),
    }
    Ok(1)
}
