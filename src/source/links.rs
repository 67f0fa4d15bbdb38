//! Plain names for folders that must go through `-I`. PoCL takes no name with a space, however quoted.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// Temporary symbolic links, which last as long as this value.
#[derive(Debug, Default)]
pub struct Links {
    home: Option<TempDir>,
    /// Each link, and the folder it stands for.
    made: Vec<(String, PathBuf)>,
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

    fn link(&mut self, real: &Path, shown: &Path) -> Option<String> {
        if self.home.is_none() {
            self.home = tempfile::Builder::new().prefix("luacl-").tempdir().ok();
        }
        let link = self.home.as_ref()?.path().join(self.made.len().to_string());
        let name = plain(&link)?.to_owned();
        #[cfg(unix)]
        std::os::unix::fs::symlink(real, &link).ok()?;
        #[cfg(windows)]
        std::os::windows::fs::symlink_dir(real, &link).ok()?;
        self.made.push((name.clone(), shown.into()));
        Some(name)
    }

    /// `log` with the user's folders in place of the links.
    pub fn restore(&self, log: &str) -> String {
        self.made.iter().fold(log.into(), |log, (link, folder)| {
            log.replace(&format!("{link}/"), &folder.join("").to_string_lossy())
        })
    }
}
