local shell = require "spec.support.shell"

describe("the lint of layers #anylua", function()
  --- What the lint prints of one file, and then its exit status.
  ---@param path string
  ---@param text string
  ---@return string
  local function lint(path, text)
    local folder = shell.folder()
    finally(function()
      shell.run("rm", "-r", folder)
    end)
    shell.run("mkdir", "-p", folder .. "/" .. path:match "^.*/")
    shell.write(folder .. "/" .. path, text)
    local script = 'cd "$1" && lua5.4 "$OLDPWD/scripts/layers.lua" "$2"; echo "status $?"'
    return (shell.run("sh", "-c", script, "sh", folder, path))
  end

  it("refuses a Lua import that points up", function()
    local path = "lua/luacl/graph/a.lua"
    assert.matches("^status 0", lint(path, 'require "luacl.base.check" -- require "luacl.ops.a"'))
    assert.matches("ops is not below graph\nstatus 1", lint(path, 'require "luacl.ops.a"'))
  end)

  it("allows Rust imports that point down or stay in their folder", function()
    local text = [[
use super::{Buffer, pool::Pool};
use crate::driver::{device::Device, sys::{self, Raw}};
/// Not `crate::driver::queue::Queue`.
pub(in crate::driver) fn a() {}
mod tests {
    use super::super::Buffer;
}]]
    assert.matches("^status 0", lint("src/driver/memory/a.rs", text))
  end)

  for text, message in pairs {
    ["use crate::driver::queue::Queue;"] = "queue is not below memory",
    ["use crate::{file, driver::{sys::{Raw, Reply},\n    queue::Queue}};"] = "queue is not below memory",
    ["use super::super::queue::Queue;"] = "queue is not below memory",
    ["fn a() { crate::bind::lua::b() }"] = "bind is not below driver",
    ["use crate::driver::Queue;"] = "names no layer of src/driver",
    ["use crate::driver::*;"] = "names no layer of src/driver",
    ["use crate::driver as all;"] = "names no layer of src/driver",
  } do
    it("refuses " .. text:gsub("%s+", " "), function()
      assert.matches(message .. "\nstatus 1", lint("src/driver/memory/a.rs", text))
    end)
  end
end)
