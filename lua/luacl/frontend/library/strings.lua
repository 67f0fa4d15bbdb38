--- `print`, `tostring` and `string`. A kernel computes only with constant strings, and the host formats the
--- rest.

local Spawn = require "luacl.frontend.container.spawn"
local Table = require "luacl.frontend.container.table"
local Value = require "luacl.frontend.value"
local argument = require "luacl.frontend.library.argument"
local branch = require "luacl.frontend.branch"
local index = require "luacl.frontend.index"
local text = require "luacl.frontend.value.text"
local union = require "luacl.frontend.value.union"
local unpack = require("luacl.base.check").unpack

--- The lines that a launch prints. Each is a row, with the number of its `format` and its `item`.
---@class luacl.Log
---@field class luacl.HostClass
---@field formats (string|luacl.Hole)[][]

--- A value in a line, which is in the column that has this key.
---@alias luacl.Hole { key: string, format?: string, is_float: boolean }

---@type table<string, luacl.Builtin>
local strings = {}

--- The parts that show a value as `tostring` does. Tables and functions have no addresses to show.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@param format? string
---@return (string|luacl.TextPart)[]
local function show(compiler, value, format)
  local kind = value.kind ~= "union" and Value.lua_type(value)
  local handler = kind == "table" and index.metamethod(compiler, value, "__tostring") or Value.NIL
  if handler.kind ~= "nil" then
    return text.parts(compiler:call(handler, { value })[1] or Value.NIL, format)
  elseif kind and kind ~= "number" and kind ~= "string" and kind ~= "boolean" then
    return { kind }
  elseif kind then
    return text.parts(value, format)
  end
  return text.parts(
    union.apply(compiler, function(_, variant)
      local is_shown = variant.operand and not variant.type.has_operand
        or variant.floored
        or variant.kind == "string"
      return is_shown and variant or Value.string(compiler, Value.lua_type(variant))
    end, value),
    format
  )
end

function strings.tostring(compiler, value)
  return text.join(compiler, show(compiler, value or Value.NIL))
end

function strings.print(compiler, ...)
  local lists, heap = {}, compiler.heap
  for position, value in ipairs { ... } do
    lists[2 * position - 1], lists[2 * position] = { position > 1 and "\t" or "" }, show(compiler, value)
  end
  heap.log = heap.log or { class = heap:new_spawned({ name = "printed", path = "print" }, 1) }
  local log, format = assert(heap.log), {}
  log.formats = log.class.spawned.pass == compiler and log.formats or {}
  table.insert(log.formats, format)
  local line, has_room = Spawn.allocate(compiler, log.class)
  branch.choose(compiler, Value.scalar(has_room), function()
    Spawn.initialize(compiler, line, "format", Value.integer(#log.formats))
    Spawn.initialize(compiler, line, "item", Value.scalar(compiler:item()))
    for position, part in ipairs(text.parts(text.join(compiler, unpack(lists)))) do
      format[position] = part
      if type(part) == "table" then
        -- Integers and floats have columns of their own, since one column would make floats of both.
        local is_float = Value.may_be(part.value, "float")
        format[position] =
          { key = (is_float and "float" or "value") .. position, format = part.format, is_float = is_float }
        Spawn.initialize(compiler, line, format[position].key, part.value)
      end
    end
  end)
end

strings["string.format"] = function(compiler, pattern, ...)
  local rest, values, lists = Value.constant(argument.of_type(compiler, pattern, 1, "string")), { ... }, {}
  if not rest then
    compiler:refuse "the format of string.format must be a constant in a kernel"
  end
  local position = 0
  for literal, format, letter in (rest .. "%%"):gmatch "([^%%]*)(%%[-+ #.%d]*(.))" do
    lists[#lists + 1] = { literal }
    if letter == "%" then
      lists[#lists + 1] = { "%" }
    elseif not pcall(string.format, format, 0) then
      compiler:refuse("'%s' is no format of string.format", format)
    else
      position = position + 1
      local value = values[position]
      value = letter == "s" and (value or Value.NIL)
        or letter:find "[cdiouxX]" and Value.scalar(argument.integer(compiler, value, position + 1))
        or argument.number(compiler, value, position + 1)
      lists[#lists + 1] = show(compiler, value, format)
    end
  end
  lists[#lists] = nil
  return text.join(compiler, unpack(lists))
end

for name in ("byte char len lower reverse sub upper"):gmatch "%a+" do
  strings["string." .. name] = function(compiler, ...)
    local known = {}
    for position, value in ipairs { ... } do
      known[position] = Value.constant(value)
        or compiler:refuse(
          "a kernel can call string.%s only on constants; pass a list of numbers instead",
          name
        )
    end
    ---@type any[]
    local results = { pcall(string[name], unpack(known)) }
    if not table.remove(results, 1) then
      compiler:refuse("%s", results[1])
    end
    for position, result in ipairs(results) do
      results[position] = Value.from_host(compiler, result)
    end
    return unpack(results)
  end
end

local constant_bytes = strings["string.byte"]

--- One byte of a constant string may be taken at any index.
strings["string.byte"] = function(compiler, subject, position, ...)
  local known = subject and Value.constant(subject)
  if type(known) ~= "string" or not position or Value.constant(position) or ... then
    return constant_bytes(compiler, subject, position, ...)
  end
  local bytes, place = {}, argument.integer(compiler, position, 2)
  for i = 1, #known do
    bytes[i] = Value.integer(known:byte(i))
  end
  local from_end = compiler:apply("add", place, Value.long(#known + 1))
  place = compiler:apply("where", compiler:apply("lt", place, Value.long(0)), from_end, place)
  return Table.get(compiler, Table.list(compiler, bytes), Value.scalar(place), true)
end

return strings
