//! The part of `luacl.core.internal` that the command line tool needs and plain Lua lacks.

use std::fs;
use std::io::{self, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::line_editor;
use crate::bind::lua::{Function, Lua};
use crate::error::{Error, Result};
use crate::{cache, file};

pub const FUNCTIONS: &[(&str, Function)] = &[
    ("read_line", line_editor::read_line),
    ("interruptible", interruptible),
    ("was_interrupted", |lua| lua.returns(lua.was_interrupted())),
    ("note_resumed", note_resumed),
    ("state_dir", state_dir),
    ("list_folder", list_folder),
    ("run_child", run_child),
    ("cache_files", cache_files),
    ("cache_limit", |lua| lua.returns(cache::program_limit())),
    ("cache_fault", cache_fault),
];

const MAX_OUTPUT: u64 = 1 << 20;

/// `interruptible(fn)` calls `fn`, in which each Ctrl-C raises an error.
fn interruptible(lua: Lua) -> Result<i32> {
    lua.push_copy(lua.function(1)?);
    lua.call_interruptibly().map(|()| 0)
}

fn note_resumed(lua: Lua) -> Result<i32> {
    lua.set_top(1);
    lua.note_resumed(1);
    Ok(0)
}

/// Makes a folder that only the user can read, for what is no cache, and gives its path or nothing.
fn state_dir(lua: Lua) -> Result<i32> {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir).map(|folder| folder.join("luacl"));
    let Some(folder) = folder.filter(|folder| cache::make_private(folder).is_ok()) else { return Ok(0) };
    lua.push_bytes(folder.as_os_str().as_encoded_bytes()).map(|()| 1)
}

/// `list_folder(path)` gives the sorted names in a folder, or nothing if it cannot be listed.
fn list_folder(lua: Lua) -> Result<i32> {
    let Ok(items) = fs::read_dir(lua.path(1)?) else { return Ok(0) };
    let mut names: Vec<_> = items.flatten().map(|item| item.file_name()).collect();
    names.sort();
    lua.push_list(names, |name| lua.push_bytes(name.as_encoded_bytes())).map(|()| 1)
}

fn cannot_run(error: io::Error) -> Error {
    Error::plain(format!("cannot run a child process: {}", file::cause(error)))
}

fn wait_for(lua: Lua, child: &mut Child, seconds: f64) -> Result<Option<ExitStatus>> {
    let start = Instant::now();
    loop {
        let status = child.try_wait().map_err(cannot_run)?;
        lua.check_interrupt()?;
        if status.is_some() || start.elapsed().as_secs_f64() > seconds {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// `run_child(words, settings, seconds)` runs a program with the variables in the list `settings`, each
/// `NAME=VALUE`. It gives the output of both streams, and how it ended, or nil if it ran out of time.
fn run_child(lua: Lua) -> Result<i32> {
    let (words, settings) = (lua.list(1, Lua::path)?, lua.list(2, Lua::string)?);
    let seconds = lua.float(3).ok_or_else(|| lua.mismatch(3, "a number"))?;
    let (program, arguments) = words.split_first().ok_or_else(|| lua.mismatch(1, "a command"))?;
    // A file, because a pipe would fill, or be held open by the child's own children.
    let mut output = tempfile::tempfile().map_err(cannot_run)?;
    let mut child = Command::new(program)
        .args(arguments)
        .envs(settings.iter().filter_map(|setting| setting.split_once('=')))
        .stdin(Stdio::null())
        .stdout(output.try_clone().map_err(cannot_run)?)
        .stderr(output.try_clone().map_err(cannot_run)?)
        .spawn()
        .map_err(cannot_run)?;
    let status = wait_for(lua, &mut child, seconds);
    // It is not waited for: one that is stuck in a GPU's driver outlasts even this signal.
    let _ = child.kill();
    let (status, mut bytes) = (status?, Vec::new());
    output.rewind().and_then(|()| output.take(MAX_OUTPUT).read_to_end(&mut bytes)).map_err(cannot_run)?;
    lua.push_bytes(&bytes)?;
    status.iter().for_each(|status| lua.push_text(&status.to_string()));
    Ok(1 + i32::from(status.is_some()))
}

/// `cache_files(part)` lists luacl's own files in a part of the cache, as `{path, bytes, entry}`.
fn cache_files(lua: Lua) -> Result<i32> {
    lua.push_list(cache::files(&lua.string(1)?), |file| {
        let table = lua.push_table();
        lua.push_bytes(file.path.as_os_str().as_encoded_bytes())?;
        lua.set_field(table, "path");
        lua.set(table, "bytes", file.bytes);
        lua.set(table, "entry", file.is_entry);
        Ok(())
    })?;
    Ok(1)
}

/// Why programs cannot be cached, or nothing.
fn cache_fault(lua: Lua) -> Result<i32> {
    let Err(error) = cache::check_writable() else { return Ok(0) };
    lua.returns(file::cause(error))
}
