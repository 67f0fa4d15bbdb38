//! Reads a script again, by the path that Lua loaded it from.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{MAX_BYTES, Refusal};
use crate::file;

static FIRST_FOLDER: OnceLock<Option<PathBuf>> = OnceLock::new();

/// Notes the working folder, which the program may leave before it makes a kernel.
pub fn remember_folder() {
    FIRST_FOLDER.get_or_init(|| std::env::current_dir().ok());
}

/// Reads `path` from each folder that it may have been relative to: the working folder, the one in which
/// luacl was loaded, and the one in which a shell started the process. There is at least one outcome.
pub fn read(path: &Path) -> Vec<Result<Vec<u8>, String>> {
    let earlier = [FIRST_FOLDER.get().cloned().flatten(), std::env::var_os("PWD").map(PathBuf::from)];
    let mut paths = vec![std::env::current_dir().unwrap_or_default().join(path)];
    paths.extend(earlier.into_iter().flatten().map(|folder| folder.join(path)));
    paths.dedup();
    paths.iter().map(|path| read_file(path)).collect()
}

fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let (mut file, length) = file::open(path)?;
    if length > MAX_BYTES as u64 {
        return Err(Refusal::TooLong.to_string());
    }
    let mut text = Vec::new();
    file.read_to_end(&mut text).map_err(file::cause)?;
    Ok(text)
}
