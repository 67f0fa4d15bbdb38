//! The options of CSV files.

use encoding_rs::Encoding;

use crate::bind::lua::{Index, Kind, Lua, Options};
use crate::codec::csv::{self, Key, MARKS, Mark};
use crate::error::Result;

pub fn separator(lua: Lua, idx: Index) -> Result<u8> {
    match lua.text(idx).unwrap_or_default().as_bytes() {
        [byte] if byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"\"\r\n.+-".contains(byte) => {
            Ok(*byte)
        }
        _ => Err(lua.mismatch(idx, r#"one character such as ",", ";" or "\t""#)),
    }
}

pub fn decimal(lua: Lua, idx: Index) -> Result<Mark> {
    lua.choice(idx, MARKS)
}

fn keys(lua: Lua, idx: Index) -> Result<Vec<Key>> {
    lua.one_or_list(idx, |lua, idx| match (lua.text(idx), lua.index(idx)) {
        (Some(name), _) => Ok(Key::Name(name)),
        (_, Some(position @ 1..)) => Ok(Key::Position(position)),
        _ => Err(lua.mismatch(idx, "a column's name, or its position from 1")),
    })
}

/// A count of lines at the top, or a list of lines.
fn skip(lua: Lua, idx: Index) -> Result<(usize, Option<Vec<usize>>)> {
    if lua.kind(idx) != Kind::Table {
        return Ok((lua.size(idx)?, None));
    }
    let mut lines = lua.list(idx, Lua::size)?;
    lines.sort_unstable();
    Ok((0, Some(lines)))
}

fn encoding(lua: Lua, idx: Index) -> Result<&'static Encoding> {
    let found = lua.text(idx).and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    found.ok_or_else(|| lua.mismatch(idx, r#"an encoding such as "windows-1252" or "shift_jis""#))
}

pub fn for_loading(options: &Options) -> Result<csv::Options> {
    let (skip, skipped_lines) = options.get("skip", skip)?.unwrap_or_default();
    Ok(csv::Options {
        columns: options.get("columns", keys)?,
        text: options.get("text", keys)?,
        header: options.get("header", Lua::flag)?,
        skip,
        skipped_lines,
        separator: options.get("separator", separator)?,
        decimal: options.get("decimal", decimal)?,
        missing: options.get("missing", |lua, idx| lua.one_or_list(idx, Lua::string))?.unwrap_or_default(),
        encoding: options.get("encoding", encoding)?,
    })
}
