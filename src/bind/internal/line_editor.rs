//! Line editing for the REPL. What to complete and what to remember is up to lua/luacl/cli/.

use std::cell::Cell;

use rustyline::completion::{self, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, highlight, hint, validate};

use crate::bind::lua::Lua;
use crate::error::{Error, Result};

type Editor = rustyline::Editor<Completer, MemHistory>;

thread_local! {
    /// Kept between lines, for what was typed ahead and for the kill ring.
    static EDITOR: Cell<Option<Editor>> = const { Cell::new(None) };
}

/// About how many bytes of names a list of completions may show.
const LONGEST_LISTING: usize = 16 << 10;

struct Completer {
    /// The stack of the running `read_line`.
    lua: Lua,
    columns: usize,
}

/// `names` down columns that fit in `width`.
fn tabulate(names: &[String], width: usize) -> String {
    let cell = names.iter().map(String::len).max().unwrap_or(0) + 2;
    let shown = &names[..names.len().min(LONGEST_LISTING / cell)];
    let rows = shown.len().div_ceil((width / cell).max(1));
    let line = |row| {
        let cells: String =
            shown.iter().skip(row).step_by(rows).map(|name| format!("{name:cell$}")).collect();
        cells.trim_end().to_string()
    };
    let rest = (shown.len() < names.len()).then(|| format!("and {} more", names.len() - shown.len()));
    (0..rows).map(line).chain(rest).collect::<Vec<_>>().join("\n")
}

/// rustyline asks before it shows a long list, then pages it, and ignores Ctrl-C at both. So it gets only
/// the first and the last of the sorted `names`, which share the prefix that all do, and one shows them all.
fn candidates(names: &[String], width: usize) -> Vec<Pair> {
    let pair = |name: &String, display| Pair { display, replacement: name.clone() };
    match names {
        [] => Vec::new(),
        [only] => vec![pair(only, only.clone())],
        [first, .., last] => vec![pair(first, tabulate(names, width)), pair(last, String::new())],
    }
}

impl completion::Completer for Completer {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (lua, top) = (self.lua, self.lua.top());
        lua.push_copy(3);
        lua.push_text(&line[..cursor]);
        let found = lua.call(1, 2).and_then(|()| Ok((lua.size(top + 1)?, lua.list(top + 2, Lua::string)?)));
        lua.set_top(top);
        let (start, names) =
            found.ok().filter(|(start, _)| line[..cursor].is_char_boundary(*start)).unwrap_or_default();
        Ok((start, candidates(&names, self.columns)))
    }
}

impl hint::Hinter for Completer {
    type Hint = String;
}
impl highlight::Highlighter for Completer {}
impl validate::Validator for Completer {}
impl rustyline::Helper for Completer {}

fn new_editor() -> rustyline::Result<Editor> {
    let config =
        Config::builder().completion_type(CompletionType::List).max_history_size(usize::MAX)?.build();
    let history = MemHistory::with_config(&config);
    Editor::with_history(config, history)
}

/// `read_line(prompt, history, complete)` gives the text, or nil and "interrupted", "ended" or "garbled".
/// `complete(text)` gives how many bytes of the text before the cursor stay, and a sorted list of endings.
pub fn read_line(lua: Lua) -> Result<i32> {
    let (prompt, history) = (lua.string(1)?, lua.list(2, Lua::string)?);
    lua.function(3)?;
    let failed = |error| Error::plain(format!("cannot read the terminal: {error}"));
    let mut editor = EDITOR.take().map_or_else(new_editor, Ok).map_err(failed)?;
    editor.clear_history().map_err(failed)?;
    for entry in history {
        editor.add_history_entry(entry).map_err(failed)?;
    }
    let columns = editor.dimensions().map_or(80, |(columns, _)| columns.into());
    editor.set_helper(Some(Completer { lua, columns }));
    let read = editor.readline(&prompt);
    editor.set_helper(None);
    EDITOR.set(Some(editor));
    let reason = match read {
        Ok(line) => return lua.push_bytes(line.as_bytes()).map(|()| 1),
        Err(ReadlineError::Interrupted) => "interrupted",
        Err(ReadlineError::Eof) => "ended",
        Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => "garbled",
        Err(error) => return Err(failed(error)),
    };
    lua.push_nil();
    lua.push_text(reason);
    Ok(2)
}
