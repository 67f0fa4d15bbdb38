//! A syntax tree as the Lua tables that it will become. It is flat, so nothing recurses to copy or drop it.

use std::ops::Range;

use crate::types::Number;

/// The number of a table.
pub type Id = u32;

/// The table that says which chunk a function is in. Lua supplies it.
pub const CHUNK: Id = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Nil,
    True,
    Number(Number),
    Word(&'static str),
    /// A range of `Tree::strings`.
    Text(u32, u32),
    Table(Id),
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Number(Number::Int(number.into()))
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        if flag { Self::True } else { Self::Nil }
    }
}

impl From<Option<Id>> for Value {
    fn from(table: Option<Id>) -> Self {
        table.map_or(Self::Nil, Self::Table)
    }
}

/// A key and its value. The items of a list have the key `ITEM`.
pub type Field = (&'static str, Value);

pub const ITEM: &str = "";

pub struct Tree {
    tables: Vec<Range<u32>>,
    fields: Vec<Field>,
    strings: Vec<u8>,
}

impl Default for Tree {
    fn default() -> Self {
        let mut tree = Self { tables: Vec::new(), fields: Vec::new(), strings: Vec::new() };
        assert_eq!(tree.reserve(), CHUNK);
        tree
    }
}

impl Tree {
    /// Makes a table that others can refer to before its fields are known.
    pub(super) fn reserve(&mut self) -> Id {
        self.tables.push(0..0);
        self.tables.len() as Id - 1
    }

    pub(super) fn fill(&mut self, table: Id, fields: impl IntoIterator<Item = Field>) {
        let start = self.fields.len() as u32;
        self.fields.extend(fields.into_iter().filter(|(_, value)| !matches!(value, Value::Nil)));
        self.tables[table as usize] = start..self.fields.len() as u32;
    }

    pub(super) fn record(&mut self, fields: impl IntoIterator<Item = Field>) -> Id {
        let table = self.reserve();
        self.fill(table, fields);
        table
    }

    pub(super) fn list(&mut self, items: impl IntoIterator<Item = Id>) -> Value {
        Value::Table(self.record(items.into_iter().map(|item| (ITEM, Value::Table(item)))))
    }

    pub(super) fn text(&mut self, bytes: &[u8]) -> Value {
        let start = self.strings.len() as u32;
        self.strings.extend_from_slice(bytes);
        Value::Text(start, self.strings.len() as u32)
    }

    pub fn contains(&self, table: usize) -> bool {
        table < self.tables.len()
    }

    pub fn fields(&self, table: Id) -> &[Field] {
        let range = &self.tables[table as usize];
        &self.fields[range.start as usize..range.end as usize]
    }

    pub fn bytes(&self, start: u32, end: u32) -> &[u8] {
        &self.strings[start as usize..end as usize]
    }
}
