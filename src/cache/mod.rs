//! The disk cache of built programs. It is only ever a shortcut: every failure is a miss.

mod encoding;
mod format;
mod store;
pub mod tuned_groups;

use std::path::PathBuf;
use std::{env, io};

use xxhash_rust::xxh3::Xxh3Default;

use crate::types::Signature;
pub use format::describe;
use store::DiskStore;
pub use store::{OwnFile, make_private};

const DEFAULT_LIMIT: u64 = 256 << 20;

/// A hash of all that decides a binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u128);

impl Key {
    pub fn new<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Key {
        let mut hasher = Xxh3Default::new();
        for part in parts {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Key(hasher.digest128())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// One for each device.
    pub binaries: Vec<Vec<u8>>,
    pub log: String,
    /// Kept because some drivers cannot tell them from a binary.
    pub signatures: Vec<Signature>,
}

/// An entry's log and signatures as they are stored, which any thread may keep until the binaries come.
pub struct Description(Vec<u8>);

/// The folder for all that luacl remembers between runs. It may not exist yet.
pub fn folder() -> Option<PathBuf> {
    let chosen = env::var_os("LUACL_CACHE_DIR").filter(|name| !name.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("luacl")))
}

/// The bound in bytes for a setting in MiB.
fn limit(setting: Option<&str>) -> u64 {
    let mebibytes = setting.and_then(|text| text.trim().parse::<f64>().ok()).filter(|size| *size >= 0.0);
    mebibytes.map_or(DEFAULT_LIMIT, |size| (size * 1024.0 * 1024.0) as u64)
}

pub fn program_limit() -> u64 {
    limit(env::var("LUACL_CACHE_SIZE").ok().as_deref())
}

fn programs() -> Option<DiskStore> {
    Some(DiskStore { folder: folder()?.join("programs"), limit: program_limit() })
}

/// The files that luacl wrote in `part`, which is "programs" or "groups".
pub fn files(part: &str) -> Vec<OwnFile> {
    folder().map(|folder| store::inventory(&folder.join(part))).unwrap_or_default()
}

pub fn check_writable() -> io::Result<()> {
    programs().ok_or_else(|| io::Error::other("the user has no cache folder"))?.check_writable()
}

/// The entry under `key`, unless it is missing, damaged or of another version.
pub fn load(key: &Key) -> Option<Entry> {
    format::decode(key, &programs()?.read(key).ok()?)
}

/// Stores an entry whole or not at all.
pub fn store(key: &Key, binaries: &[Vec<u8>], description: &Description) {
    if let Some(store) = programs() {
        let _ = store.write(key, &format::encode(key, binaries, description));
    }
}

/// How many runs have tried to get the binaries for `key`, and run out of time.
pub fn tries(key: &Key) -> u64 {
    programs().and_then(|store| format::decode_tries(&store.read(key).ok()?)).unwrap_or(0)
}

/// The count takes the entry's place until there is one, which another process may have stored meanwhile.
pub fn note_tries(key: &Key, count: u64) {
    if let Some(store) = programs().filter(|_| load(key).is_none()) {
        let _ = store.write(key, &format::encode_tries(count));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_tell_where_parts_end() {
        let key = |parts: &[&str]| Key::new(parts.iter().map(|part| part.as_bytes()));
        assert_eq!(key(&["ab", "c"]), key(&["ab", "c"]));
        assert_ne!(key(&["ab", "c"]), key(&["a", "bc"]));
        assert_ne!(key(&["a"]), key(&["a", ""]));
    }

    #[test]
    fn the_limit_is_in_mebibytes() {
        assert_eq!([Some("0"), Some(" 2 "), Some("0.5")].map(limit), [0, 2 << 20, 1 << 19]);
        assert_eq!([None, Some(""), Some("-1"), Some("nan"), Some("big")].map(limit), [DEFAULT_LIMIT; 5]);
    }
}
