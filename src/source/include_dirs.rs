//! Plain names for folders that must go through `-I`. PoCL takes no name with a space, however quoted.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

/// Temporary symbolic links, which last as long as this value.
#[derive(Debug, Default)]
pub struct Links {
    root: Option<TempDir>,
    /// Each link, and the folder it stands for.
    links: Vec<(String, PathBuf)>,
}

fn plain(path: &Path) -> Option<&str> {
    path.to_str().filter(|name| name.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"'".contains(&byte)))
}

impl Links {
    /// The `-I` option for `folder`, if there is any way to write one.
    pub fn option(&mut self, folder: &Path) -> Option<String> {
        let real = Path::new(".").join(folder);
        let real = std::path::absolute(real).ok().filter(|real| real.is_dir())?;
        match plain(&real).map(String::from).or_else(|| self.link(&real, folder)) {
            Some(name) => Some(format!("-I {name}")),
            None => real.to_str().filter(|name| !name.contains('"')).map(|name| format!("-I \"{name}\"")),
        }
    }

    /// Writes `files`, whose names are plain and relative, to a new folder, and gives its `-I` option.
    pub fn files<'a>(&mut self, files: impl Iterator<Item = (&'a str, &'a str)>) -> io::Result<String> {
        let folder = self.next_name()?;
        for (name, text) in files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, text)?;
        }
        self.links.push((folder.to_string_lossy().into(), PathBuf::new()));
        self.option(&folder).ok_or_else(|| io::Error::other("the temporary folder's name has a quote"))
    }

    fn next_name(&mut self) -> io::Result<PathBuf> {
        let root = match &mut self.root {
            Some(root) => root,
            none => none.insert(tempfile::Builder::new().prefix("luacl-").tempdir()?),
        };
        Ok(root.path().join(self.links.len().to_string()))
    }

    fn link(&mut self, real: &Path, shown: &Path) -> Option<String> {
        let link = self.next_name().ok()?;
        let name = plain(&link)?.to_owned();
        #[cfg(unix)]
        std::os::unix::fs::symlink(real, &link).ok()?;
        #[cfg(windows)]
        std::os::windows::fs::symlink_dir(real, &link).ok()?;
        self.links.push((name.clone(), shown.into()));
        Some(name)
    }

    /// `log` with the user's folders in place of the links.
    pub fn restore(&self, log: &str) -> String {
        self.links.iter().fold(log.into(), |log, (link, folder)| {
            log.replace(&format!("{link}/"), &folder.join("").to_string_lossy())
        })
    }
}
