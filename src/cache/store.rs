//! A folder of files, bounded in size, that many processes share without locks.
//!
//! The length of the file `usage` counts the blocks in use: each writer appends a byte for each of its
//! own. So the folder is listed only when that count passes the limit, and is then counted afresh.

use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::Key;
use crate::file::write_atomically;

const BLOCK: u64 = 4096;
const ENTRY_SUFFIX: &str = ".program";
const DRAFT_SUFFIX: &str = ".draft";
/// A file's time stands for its last use, and is renewed no more often than this.
const TOUCH_AFTER: Duration = Duration::from_secs(60);
/// A draft this old was left by a writer that was killed.
const STALE_AFTER: Duration = Duration::from_secs(600);

pub struct DiskStore {
    pub folder: PathBuf,
    pub limit: u64,
}

fn blocks(bytes: u64) -> u64 {
    bytes.div_ceil(BLOCK).max(1)
}

fn is_older(facts: &Metadata, age: Duration) -> bool {
    facts.modified().is_ok_and(|time| time.elapsed().is_ok_and(|elapsed| elapsed > age))
}

fn append(mut usage: &File, blocks: u64) -> io::Result<u64> {
    io::copy(&mut io::repeat(b'.').take(blocks), &mut usage)
}

/// The regular files in `folder` that are named as ours are: a key, and `suffix` at the end.
fn own_files(folder: &Path, suffix: &str) -> impl Iterator<Item = (PathBuf, Metadata)> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |item| {
        let name = item.file_name();
        let (key, rest) = name.to_str()?.strip_suffix(suffix)?.split_at_checked(32)?;
        // Only a draft has more in its name.
        (rest.is_empty() || (suffix == DRAFT_SUFFIX && rest.starts_with('-'))).then_some(())?;
        let facts = item.metadata().ok().filter(Metadata::is_file)?;
        key.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| (item.path(), facts))
    })
}

/// Makes a folder, and those above it, for their owner alone.
pub fn make_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub struct OwnFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// Otherwise it is a draft, or the count of blocks.
    pub is_entry: bool,
}

/// All that a store in `folder` has written, and nothing that someone else put there.
pub fn inventory(folder: &Path) -> Vec<OwnFile> {
    let (drafts, usage) = (folder.join("drafts"), folder.join("usage"));
    let is_count = |facts: &Metadata| {
        let is_dot = |byte: io::Result<u8>| byte.is_ok_and(|byte| byte == b'.');
        facts.is_file() && File::open(&usage).is_ok_and(|file| io::BufReader::new(file).bytes().all(is_dot))
    };
    let count = fs::symlink_metadata(&usage).ok().filter(is_count).map(|facts| (usage.clone(), facts));
    let describe =
        |is_entry| move |(path, facts): (_, Metadata)| OwnFile { path, bytes: facts.len(), is_entry };
    let others = own_files(&drafts, DRAFT_SUFFIX).chain(count).map(describe(false));
    own_files(folder, ENTRY_SUFFIX).map(describe(true)).chain(others).collect()
}

impl DiskStore {
    pub fn check_writable(&self) -> io::Result<()> {
        let drafts = self.folder.join("drafts");
        make_private(&drafts)?;
        [&drafts, &self.folder]
            .into_iter()
            .try_for_each(|folder| tempfile::tempfile_in(folder)?.write_all(b"."))
    }

    fn path(&self, key: &Key) -> PathBuf {
        self.folder.join(format!("{:032x}{ENTRY_SUFFIX}", key.0))
    }

    pub fn read(&self, key: &Key) -> io::Result<Vec<u8>> {
        let path = self.path(key);
        let facts = fs::metadata(&path)?;
        if !facts.is_file() || facts.len() > self.limit {
            return Err(ErrorKind::InvalidData.into());
        }
        if is_older(&facts, TOUCH_AFTER) {
            let _ =
                File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        fs::read(path)
    }

    /// Nothing is synced: an entry that a power cut damages fails its checksum.
    pub fn write(&self, key: &Key, bytes: &[u8]) -> io::Result<()> {
        let size = blocks(bytes.len() as u64);
        if size > self.low_mark() {
            return Err(ErrorKind::FileTooLarge.into());
        }
        // Drafts have a folder of their own, which is short enough to list every time.
        let drafts = self.folder.join("drafts");
        make_private(&drafts)?;
        for (path, _) in own_files(&drafts, DRAFT_SUFFIX).filter(|draft| is_older(&draft.1, STALE_AFTER)) {
            let _ = fs::remove_file(path);
        }

        let usage = File::options().append(true).create(true).open(self.folder.join("usage"))?;
        let uncounted = usage.metadata()?.len() == 0;
        let prefix = format!("{:032x}-", key.0);
        let mut names = tempfile::Builder::new();
        names.prefix(&prefix).suffix(DRAFT_SUFFIX);
        write_atomically(&names, &drafts, &self.path(key), &mut |draft| draft.write_all(bytes))?;
        append(&usage, size)?;
        if uncounted || usage.metadata()?.len() > self.limit / BLOCK {
            self.sweep(&usage, &self.path(key))?;
        }
        Ok(())
    }

    /// The blocks that a sweep leaves: well under the limit, so that the next sweep is far off.
    fn low_mark(&self) -> u64 {
        self.limit / BLOCK * 3 / 4
    }

    /// Removes the least recently used entries, but never `newest`.
    fn sweep(&self, usage: &File, newest: &Path) -> io::Result<()> {
        // Emptied first, so that a write during the sweep is counted twice rather than not at all.
        File::create(self.folder.join("usage"))?;
        let mut entries: Vec<_> = own_files(&self.folder, ENTRY_SUFFIX).collect();
        entries.sort_by_key(|(_, facts)| facts.modified().ok());
        let mut total: u64 = entries.iter().map(|(_, facts)| blocks(facts.len())).sum();
        for (path, facts) in entries.iter().filter(|entry| entry.0 != newest) {
            if total <= self.low_mark() {
                break;
            }
            let _ = fs::remove_file(path);
            total -= blocks(facts.len());
        }
        append(usage, total).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new_store(blocks: u64) -> (tempfile::TempDir, DiskStore) {
        let root = tempfile::tempdir().unwrap();
        let store = DiskStore { folder: root.path().join("a/programs"), limit: blocks * BLOCK };
        (root, store)
    }

    fn backdate(path: &Path, hours: u64) {
        let file = File::options().append(true).create(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(hours * 3600)).unwrap();
    }

    #[test]
    fn evicts_the_least_recently_used_and_only_its_own() {
        let (_root, store) = new_store(8);
        for n in 0..8 {
            store.write(&Key(n), b"x").unwrap();
            backdate(&store.path(&Key(n)), 20 - n as u64);
        }
        let foreign = ["notes.program", "drafts/notes.draft"].map(|name| store.folder.join(name));
        foreign.iter().for_each(|path| backdate(path, 99));
        store.read(&Key(0)).unwrap();
        store.write(&Key(8), b"x").unwrap();
        let kept: Vec<_> = (0..9).filter(|n| store.read(&Key(*n)).is_ok()).collect();
        assert_eq!(kept, [0, 4, 5, 6, 7, 8]);
        assert!(foreign.iter().all(|path| path.exists()));
        assert!(store.write(&Key(9), &[0; 7 * BLOCK as usize]).is_err());
    }

    #[test]
    fn clears_only_stale_drafts() {
        let (_root, store) = new_store(8);
        store.write(&Key(0), b"x").unwrap();
        let draft = |n: u64| store.folder.join(format!("drafts/{n:032x}-abc.draft"));
        (0..2).for_each(|hours| backdate(&draft(hours), hours));
        store.write(&Key(1), b"x").unwrap();
        assert!(draft(0).exists() && !draft(1).exists());
    }

    #[test]
    fn concurrent_writers_leave_whole_entries_within_the_bound() {
        let (_root, store) = new_store(32);
        let work = |writer: u8| {
            for n in 0..100 {
                store.write(&Key(n), &[writer; 5000]).unwrap();
                if let Ok(bytes) = store.read(&Key(n)) {
                    assert_eq!(bytes, [bytes[0]; 5000]);
                }
            }
        };
        std::thread::scope(|scope| (0..8).for_each(|writer| drop(scope.spawn(move || work(writer)))));
        assert!(own_files(&store.folder, ENTRY_SUFFIX).count() <= 16);
    }

    #[test]
    fn an_unusable_folder_is_a_miss() {
        let (root, store) = new_store(8);
        fs::write(root.path().join("a"), "a file").unwrap();
        assert!(store.write(&Key(0), b"x").is_err() && store.read(&Key(0)).is_err());
    }

    #[cfg(unix)]
    #[test]
    fn is_private() {
        use std::os::unix::fs::MetadataExt;
        let (_root, store) = new_store(8);
        store.write(&Key(0), b"x").unwrap();
        for path in [store.path(&Key(0)), store.folder] {
            assert_eq!(fs::metadata(path).unwrap().mode() & 0o077, 0);
        }
    }
}
