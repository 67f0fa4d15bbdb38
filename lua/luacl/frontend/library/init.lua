--- The functions of Lua's library and of luacl's that a kernel can call, by name, and why it cannot call
--- others.

local Value = require "luacl.frontend.value"
local check = require "luacl.base.check"
local merge = require "luacl.base.merge"
local next = require "luacl.base.next"
local pairs = require "luacl.base.pairs"
local tracing = require "luacl.engine.tracing"

--- Compiles one call. It takes and gives values as the function does.
---@alias luacl.Builtin fun(compiler: luacl.Compiler, ...: luacl.Value): ...

local library = {}

---@type table<string, luacl.Builtin>
local BUILTINS = {}
merge(BUILTINS, require "luacl.frontend.library.base")
merge(BUILTINS, require "luacl.frontend.library.bits")
merge(BUILTINS, require "luacl.frontend.library.elementwise")
merge(BUILTINS, require "luacl.frontend.library.groups")
merge(BUILTINS, require "luacl.frontend.library.math")
merge(BUILTINS, require "luacl.frontend.library.random")
merge(BUILTINS, require "luacl.frontend.library.strings")

local ONLY_LISTS = "it cannot go through a table's keys; use ipairs or a numeric for, or name the fields"
local NO_CATCHING = "an error stops the work-item; test for the cause beforehand"

--- What to do in place of a function, or of any of a module's.
local ADVICE = {
  pairs = ONLY_LISTS,
  next = ONLY_LISTS,
  pcall = NO_CATCHING,
  xpcall = NO_CATCHING,
  require = "require the module outside the kernel, and capture it",
  coroutine = "a kernel has no coroutines; write a loop",
  io = "a kernel has no files; use print, or store the values in an Array",
  table = "a table has a fixed form in a kernel; write a loop that moves its items",
  string = "the only strings in a kernel are constants; work with numbers",
  cl = "a kernel computes with numbers, and cannot make Arrays or launch other work; do that outside it",
  ["math.randomseed"] = "call it before the launch, or give the kernel the option random",
}
local IN_C = "it is written in C; call it outside the kernel and pass its result, or write it in Lua"

--- The functions that tell an argument that is nil from one that is absent.
local COUNTING = {}
for name in ("select print table.pack table.insert math.min math.max math.random"):gmatch "%S+" do
  COUNTING[name] = true
end

--- The name of each of luacl's own functions that has been loaded.
---@type table<function, string>
local own = {}

for fn, name in pairs(require("luacl.engine.complex").names) do
  own[fn] = "cl." .. name
end

local cl = package.loaded.luacl
for name, value in pairs(cl.zeros and cl.barrier and cl) do
  if type(value) == "function" and not BUILTINS[own[value]] then
    own[value] = "cl." .. name
  end
end

--- The name of a function of `cl.fft` or `cl.linalg`, which may have been loaded at any time.
---@param fn function
---@return string?
local function in_namespace(fn)
  for _, namespace in ipairs { "fft", "linalg" } do
    for name, value in pairs(rawget(cl, namespace) or {}) do
      if value == fn then
        return ("cl.%s.%s"):format(namespace, name)
      end
    end
  end
  return nil
end

--- The name of a C function among the loaded modules. Of several names, it prefers one that kernels know.
---@param fn function
---@return string?
local function search(fn)
  local found
  for module, members in pairs(package.loaded) do
    for key, value in next, type(members) == "table" and members or {} do
      if rawequal(value, fn) and type(key) == "string" and type(module) == "string" then
        local name = module == "_G" and key or module .. "." .. key
        if not found or not BUILTINS[found] and (BUILTINS[name] or #name < #found) then
          found = name
        end
      end
    end
  end
  return found
end

--- The name of a function that is not to be compiled from its text.
---@param fn function
---@return string?
function library.name_of(fn)
  local info = debug.getinfo(fn, "S")
  local is_c = info.what == "C" or info.linedefined < 0
  return own[fn] or tracing.stands_for[fn] or is_c and search(fn) or in_namespace(fn)
end

---@param compiler luacl.Compiler
---@param name string
---@param arguments luacl.Values
---@return luacl.Value[]
function library.call(compiler, name, arguments)
  if not BUILTINS[name] then
    compiler:refuse("a kernel cannot call %s: %s", name, ADVICE[name] or ADVICE[name:match "^%w*"] or IN_C)
  end
  local first = arguments[1] and Value.constant(arguments[1])
  local skips = name == "select" and type(first) == "number" and first > 0
  if arguments.is_ragged and (COUNTING[name] or name:find "^bit") and not skips then
    compiler:refuse(
      "%s counts its arguments, and their number varies here; assign them to locals first",
      name
    )
  end
  compiler.builtin = name
  local results = { BUILTINS[name](compiler, check.unpack(arguments)) } --[[@as luacl.Values]]
  results.is_ragged = (skips or name == "assert") and arguments.is_ragged or name == "select" and not first
  return results
end

return library
