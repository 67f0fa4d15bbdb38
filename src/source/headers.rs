//! Finds headers, and reads each once.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::directives::Outline;
use super::{encoding, log};
use crate::error::quote;

/// A file or a text, as reached by one name.
#[derive(Clone)]
pub struct Source {
    /// What logs call it.
    pub name: String,
    /// The folder that a file is in.
    pub folder: Option<PathBuf>,
    /// The same for every path to one file. Counted up, so that moving a project keeps its cache key.
    pub id: usize,
    pub outline: Rc<Outline>,
}

#[derive(Default)]
pub struct Headers {
    search: Vec<PathBuf>,
    by_real_path: HashMap<PathBuf, (usize, Rc<Outline>)>,
    count: usize,
    /// The headers that were given as text, by their plain names.
    pub given: HashMap<String, Source>,
    /// The folders that a compiler would have to search to find the same files.
    pub visited: Vec<PathBuf>,
}

/// `name` without `.` and `..`, if it is relative and stays inside its folder.
fn plain_name(name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for (index, part) in name.split(['/', '\\']).enumerate() {
        match part {
            _ if part.contains([':', '\0']) || (index == 0 && part.is_empty()) => return None,
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/")).filter(|plain| !plain.is_empty())
}

impl Headers {
    pub fn new(search: Vec<PathBuf>) -> Headers {
        Headers { search, ..Headers::default() }
    }

    pub fn text(&mut self, name: String, bytes: &[u8]) -> Result<Source, String> {
        let text = encoding::text(bytes).map_err(|cause| format!("cannot read {name}: {cause}"))?;
        self.count += 1;
        Ok(Source { name, folder: None, id: self.count, outline: Rc::new(Outline::new(text)) })
    }

    pub fn give(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let plain = plain_name(name)
            .ok_or_else(|| format!("expected a relative name such as 'lib/x.h', got {}", quote(name)))?;
        let header = self.text(plain.clone(), bytes)?;
        match self.given.insert(plain, header) {
            Some(twin) => Err(format!("two names stand for {}", quote(&twin.name))),
            None => Ok(()),
        }
    }

    /// The given header that `from` calls `name`. One given header finds another beside itself first.
    pub fn find_given(&self, name: &str, from: &Source) -> Option<Source> {
        let is_given = self.given.get(&from.name).is_some_and(|header| header.id == from.id);
        let beside = is_given.then(|| format!("{}/../{name}", from.name));
        beside
            .as_deref()
            .into_iter()
            .chain([name])
            .find_map(|name| self.given.get(&plain_name(name)?))
            .cloned()
    }

    pub fn file(&mut self, path: &Path) -> Result<Source, String> {
        let mut name = path.to_string_lossy().into_owned();
        if log::WHOLE_TEXT.contains(&name.as_str()) {
            name.insert_str(0, "./");
        }
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = path.parent().map(PathBuf::from).unwrap_or_default();
        let (id, outline) = match self.by_real_path.get(&real) {
            Some(known) => known.clone(),
            None => {
                let text = encoding::read(path).map_err(|cause| format!("cannot read '{name}': {cause}"))?;
                self.count += 1;
                let entry = (self.count, Rc::new(Outline::new(text)));
                self.by_real_path.insert(real, entry.clone());
                entry
            }
        };
        if !self.visited.contains(&folder) {
            self.visited.push(folder.clone());
        }
        Ok(Source { name, folder: Some(folder), id, outline })
    }

    /// Where the header that `from` calls `name` is. A folder of that name is passed over, as compilers do.
    pub fn find(&self, name: &str, angled: bool, from: &Source) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        let working = from.folder.is_none().then(PathBuf::new);
        let folders = from.folder.iter().chain(&self.search).chain(&working);
        let mut found = folders
            .map(|folder| folder.join(&name))
            .filter(|path| fs::metadata(path).is_ok_and(|facts| !facts.is_dir()));
        let first = found.next()?;
        // A header that includes its own name in angle brackets wraps one further along the search.
        let known = |path| self.by_real_path.get(&fs::canonicalize(path).ok()?);
        let wraps = angled && known(&first).is_some_and(|known| known.0 == from.id);
        Some(found.find(|path| wraps && *path != first).unwrap_or(first))
    }
}
