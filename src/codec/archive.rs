//! What the files of several named arrays share.

use std::collections::BTreeMap;
use std::io::{self, Seek, Write};

use super::{Element, Opened, Result};
use crate::types::Scalar;

pub type Metadata = BTreeMap<String, String>;

/// A file whose list of arrays has been read.
pub struct Archive {
    pub entries: Vec<Entry>,
    pub metadata: Option<Metadata>,
}

pub struct Entry {
    pub name: String,
    /// Reads the array's own header. An array that cannot load is no obstacle until then.
    pub open: Box<dyn FnOnce() -> Result<Opened>>,
}

/// An array to save.
#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub element: Element,
    pub shape: Vec<usize>,
}

impl Item {
    pub fn size(&self) -> usize {
        self.shape.iter().product::<usize>() * self.element.size()
    }
}

pub type Visit<'a> = &'a mut dyn FnMut(&mut [u8]) -> io::Result<()>;
/// Lends the elements of the item at an index, which may be changed. So only one is on the host at a time.
pub type Fetch<'a> = &'a mut dyn FnMut(usize, Visit) -> io::Result<()>;

pub trait Output: Write + Seek {}
impl<T: Write + Seek> Output for T {}

/// The type that an archive's array gets from the option `type`. As in PyTorch's `model.half()`, a choice of
/// float leaves a model's indices and masks alone.
pub fn converted(held: Element, wanted: Element) -> Element {
    let kind = |element: Element| (element.is_complex, element.scalar.is_float());
    if held.scalar != Scalar::Bool && kind(held) == kind(wanted) { wanted } else { held }
}
