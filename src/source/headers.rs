//! Finds headers, and reads each once.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::outline::Outline;
use super::{decode, log};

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
    /// The folders that a compiler would have to search to find the same files.
    pub visited: Vec<PathBuf>,
}

impl Headers {
    pub fn new(search: Vec<PathBuf>) -> Headers {
        Headers { search, ..Headers::default() }
    }

    pub fn text(&mut self, name: String, bytes: &[u8]) -> Result<Source, String> {
        let text = decode::text(bytes).map_err(|cause| format!("cannot read {name}: {cause}"))?;
        self.count += 1;
        Ok(Source { name, folder: None, id: self.count, outline: Rc::new(Outline::new(text)) })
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
                let text = decode::read(path).map_err(|cause| format!("cannot read '{name}': {cause}"))?;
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
