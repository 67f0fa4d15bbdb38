//! The part of `luacl.core.internal` that parses Lua. Only lua/luacl/frontend uses it.

use std::io::Read;
use std::rc::Rc;

use crate::bind::lua::{Index, Lua};
use crate::error::Result;
use crate::file;
use crate::syntax::{self, Chunk, ITEM, Id, LuaVersion, MAX_BYTES, MAX_DEPTH, Refusal, Value};

const VERSION: LuaVersion = if cfg!(feature = "lua51") {
    LuaVersion::Lua51
} else if cfg!(feature = "lua52") {
    LuaVersion::Lua52
} else if cfg!(feature = "lua55") {
    LuaVersion::Lua55
} else {
    LuaVersion::Lua54
};

class!(Chunk, "Chunk", |_| "Chunk".into(),
    properties: &[("main", |lua, chunk| lua.push(chunk.main as usize))],
    methods: &[("functions", functions), ("standalone", standalone), ("lines", lines), ("build", build)],
);

/// `read_lua(path)` gives a file's text, cut off once it is too long to parse, or nil and the cause.
pub fn read(lua: Lua) -> Result<i32> {
    let mut text = Vec::new();
    let outcome = file::open(&lua.path(1)?)
        .and_then(|(file, _)| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut text).map_err(file::cause));
    match outcome {
        Ok(_) => lua.push_bytes(&text).map(|()| 1),
        Err(cause) => lua.push(()).and_then(|()| lua.push(cause)).map(|()| 2),
    }
}

/// `parse_lua(text)` gives a Chunk, or nil, what is wrong, and whether that is a limit of luacl's.
pub fn parse(lua: Lua) -> Result<i32> {
    let parsed = lua.with_bytes(1, |text| syntax::parse(text, VERSION));
    let refusal = match parsed.ok_or_else(|| lua.mismatch(1, "a string"))? {
        Ok(chunk) => return lua.returns(Rc::new(chunk)),
        Err(refusal) => refusal,
    };
    lua.push(())?;
    lua.push(match &refusal {
        Refusal::TooLong => format!("it is longer than {} MiB", MAX_BYTES >> 20),
        Refusal::TooDeep { line } => format!("line {line} nests or chains more than {MAX_DEPTH} operations"),
        Refusal::Invalid { line, message } => format!("line {line}: {message}"),
        Refusal::NoThread => "it nests deeply, and no thread could be started to parse it".into(),
    })?;
    lua.push(!matches!(refusal, Refusal::Invalid { .. })).map(|()| 3)
}

/// `chunk:functions(height)` lists the functions that end `height` lines below their start.
fn functions(lua: Lua) -> Result<i32> {
    let chunk = lua.this::<Chunk>()?;
    let height = lua.size(2)?;
    let fitting =
        chunk.functions.iter().enumerate().filter(|(_, it)| (it.lines.1 - it.lines.0) as usize == height);
    lua.push_list(fitting, |(index, function)| {
        let table = lua.push_table();
        lua.set(table, "index", index);
        lua.set(table, "id", function.table as usize);
        lua.set(table, "line", function.lines.0 as usize);
        Ok(())
    })?;
    Ok(1)
}

/// `chunk:standalone(index, line)` gives a chunk that defines one of `functions` at `line`, and returns it.
fn standalone(lua: Lua) -> Result<i32> {
    let chunk = lua.this::<Chunk>()?;
    let Some(function) = chunk.functions.get(lua.size(2)?) else { return fail!("there is no such function") };
    let line = lua.size(3)?.min(MAX_BYTES) as u32;
    lua.push_bytes(&chunk.standalone(function, line)).map(|()| 1)
}

fn lines(lua: Lua) -> Result<i32> {
    let chunk = lua.this::<Chunk>()?;
    lua.push_list(chunk.text.lines(), |line| lua.push_bytes(line)).map(|()| 1)
}

/// `chunk:build(id, built)` makes the table `id` and all that it refers to, but for those that `built`
/// has by their ids. It gives the new tables by their ids, so that a failure leaves none half made.
fn build(lua: Lua) -> Result<i32> {
    let chunk = lua.this::<Chunk>()?;
    let root = lua.size(2)?;
    if !chunk.tree.contains(root) {
        return fail!("there is no such table");
    }
    lua.set_top(3);
    let mut builder = Builder { lua, chunk: &chunk, built: 3, fresh: lua.push_table(), unfilled: Vec::new() };
    builder.push_table(root as Id);
    while let Some(id) = builder.unfilled.pop() {
        builder.fill(id)?;
    }
    lua.set_top(builder.fresh);
    Ok(1)
}

struct Builder<'a> {
    lua: Lua,
    chunk: &'a Chunk,
    built: Index,
    fresh: Index,
    unfilled: Vec<Id>,
}

impl Builder<'_> {
    /// Pushes a table, which is empty for now if it is new.
    fn push_table(&mut self, id: Id) {
        let lua = self.lua;
        for tables in [self.built, self.fresh] {
            if !lua.is_nil(lua.push_item(tables, id as usize)) {
                return;
            }
            lua.pop(1);
        }
        lua.push_copy(lua.push_table());
        lua.set_item(self.fresh, id as usize);
        self.unfilled.push(id);
    }

    fn fill(&mut self, id: Id) -> Result<()> {
        let (lua, tree) = (self.lua, &self.chunk.tree);
        let table = lua.push_item(self.fresh, id as usize);
        for (position, &(key, value)) in (1..).zip(tree.fields(id)) {
            match value {
                Value::Nil => lua.push_nil(),
                Value::True => lua.push_bool(true),
                Value::Number(number) => lua.push_number(number),
                Value::Word(word) => lua.push_text(word),
                Value::Text(start, end) => lua.push_bytes(tree.bytes(start, end))?,
                Value::Table(id) => self.push_table(id),
            }
            if key == ITEM { lua.set_item(table, position) } else { lua.set_field(table, key) }
        }
        lua.pop(1);
        Ok(())
    }
}
