--- A Lua function with the options that say how to compile it.

local DType = require "luacl.graph.dtype"
local Specializations = require "luacl.frontend.specializations"
local check = require "luacl.base.check"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local pairs = require "luacl.base.pairs"
local source = require "luacl.frontend.source"
local species = require "luacl.frontend.heap.species"

---@class luacl.Settings
---@field fn function
---@field name string
---@field checked? boolean
---@field real? luacl.DType
---@field random? luacl.Random

local settings = {}

--- The options, with their Lua types.
settings.OPTIONS = { checked = "boolean", real = "string", name = "string", random = "any" }

--- Those of each object that `cl.kernel` has made.
---@type table<any, luacl.Settings>
settings.of_kernel = setmetatable({}, { __mode = "k" })

--- Reads a function, or a Lua kernel, with options that have been checked against `OPTIONS`.
---@param caller string
---@param fn any
---@param options? table<string, any>
---@return luacl.Settings
function settings.read(caller, fn, options)
  local base = settings.of_kernel[fn] or { fn = fn }
  local self =
    { fn = base.fn, name = base.name, checked = base.checked, real = base.real, random = base.random }
  local kind = type(self.fn) == "function" and species.of(self.fn)
    or check.mismatch(caller, handle.peek(fn) and "a function before the Arrays" or "a function", fn)
  if kind.kind == "foreign" then
    check.fail(caller, "%s", kind.reason)
  end
  for key in pairs(settings.OPTIONS) do
    if options and options[key] ~= nil then
      self[key] = options[key]
    end
  end
  if options and options.real then
    local is_real = options.real == "float" or options.real == "double"
    self.real = is_real and DType.named[options.real]
      or check.mismatch(caller .. ": real", "'float' or 'double'", options.real)
  end
  if self.random ~= nil then
    import("luacl.ops.random").check(caller .. ": random", self.random)
  end
  self.name = self.name or kind.name or source.label(kind)
  return self
end

--- What tells the function from others in what is stored between runs.
---@param self luacl.Settings
---@return string
function settings.text(self)
  local node = species.of(self.fn)
  local lines = node.chunk
    and table.concat(node.chunk.lines, "\n", node.line, math.min(node.last_line, #node.chunk.lines))
  return ("%s %s %s\n%s"):format(
    self.name,
    tostring(self.checked),
    self.real and self.real.name or "",
    lines or ""
  )
end

--- The function's compiled forms for one way of calling it.
---@param self luacl.Settings
---@param how table the rest of the `luacl.CompileOptions`
---@return luacl.Specializations
function settings.specializations(self, how)
  how.name, how.checked, how.real = self.name, self.checked, self.real
  return Specializations.of(self.fn, how)
end

return settings
