--- Lua's basic functions, and those of `table` that keep a table's form fixed.

local Spawn = require "luacl.frontend.container.spawn"
local Table = require "luacl.frontend.container.table"
local Value = require "luacl.frontend.value"
local argument = require "luacl.frontend.library.argument"
local branch = require "luacl.frontend.branch"
local index = require "luacl.frontend.index"
local number = require "luacl.frontend.number"
local operator = require "luacl.frontend.operator"
local text = require "luacl.frontend.value.text"
local union = require "luacl.frontend.value.union"
local unpack = require("luacl.base.check").unpack

local NIL, ONE = Value.NIL, Value.integer(1)

---@type table<string, luacl.Builtin>
local base = {}

function base.error(compiler, message, level)
  -- The error is placed where its level says. Nothing after it is compiled in this frame.
  for _ = 2, level and tonumber(Value.constant(level) or 1) or 1 do
    local frame = compiler.frame
    if frame.caller and frame.caller.caller then
      compiler.frame, compiler.node = frame.caller, frame.call
    end
  end
  union.apply(compiler, function(_, value)
    local kind = Value.lua_type(value)
    local is_shown = kind == "string" or kind == "number"
    text.fail(
      compiler,
      is_shown and value or Value.string(compiler, ("(error object is a %s value)"):format(kind))
    )
  end, message or NIL)
end

function base.assert(compiler, value, ...)
  local message = ... or Value.string(compiler, "assertion failed!")
  branch.choose(compiler, union.negate(compiler, union.truth(compiler, value or NIL)), function()
    base.error(compiler, message)
  end)
  return union.assuming(value, true), ...
end

function base.type(compiler, value)
  return union.apply(compiler, function(_, variant)
    return Value.string(compiler, Value.lua_type(variant))
  end, value or NIL)
end

function base.tonumber(compiler, value, radix)
  return union.apply(compiler, function(_, variant)
    if variant.kind == "text" or radix then
      compiler:refuse "a kernel can convert only a constant string to a number, in base 10"
    end
    local parsed = variant.kind == "string" and tonumber(variant.type.text)
    return parsed and Value.from_host(compiler, parsed) or variant.type == Value.NUMBER and variant or NIL
  end, value or NIL)
end

function base.select(compiler, which, ...)
  local values = { ... }
  if which and Value.constant(which) == "#" then
    return Value.integer(#values)
  end
  local position = argument.integer(compiler, which, 1)
  local message, known =
    argument.message(compiler, 1, "index out of range"), Value.constant(Value.scalar(position))
  if known then
    known = known < 0 and #values + 1 + known or known
    return unpack(values, known < 1 and compiler:fail(message) or known)
  end
  local is_negative = compiler:apply("lt", position, Value.long(0))
  position =
    compiler:apply("where", is_negative, compiler:apply("add", position, Value.long(#values + 1)), position)
  compiler:check(compiler:apply("ge", position, ONE.operand), message)
  local list, results = Table.list(compiler, values), {}
  for offset = 0, #values - 1 do
    results[offset + 1] =
      Table.get(compiler, list, Value.scalar(compiler:apply("add", position, Value.long(offset))), true)
  end
  return unpack(results)
end

function base.ipairs(compiler, list)
  argument.of_type(compiler, list, 1, "table")
  return Value.of(compiler.heap:builtin "ipairs iterator"), union.narrow(compiler, list), Value.integer(0)
end

base["ipairs iterator"] = function(compiler, list, position)
  position = number.arithmetic(compiler, "add", argument.number(compiler, position, 2), ONE)
  local item = index.get(compiler, list, position, true)
  local function test()
    return union.is_nil(compiler, item)
  end
  return unpack(branch.chain(compiler, 2, test, function(case)
    return case == 1 and { NIL } or { position, union.narrow(compiler, item) }
  end))
end

function base.rawget(compiler, object, key)
  return union.apply(compiler, function(_, variant, each)
    return index.container(compiler, variant).get(compiler, variant, each, each.type == Value.NUMBER)
  end, object or NIL, key or NIL) or NIL
end

function base.rawset(compiler, object, key, value)
  union.apply(compiler, function(_, variant, each)
    index.container(compiler, variant).set(compiler, variant, each, value or NIL)
  end, object or NIL, key or NIL)
  return object
end

function base.rawequal(compiler, a, b)
  return union.apply(compiler, operator.raw_equal, a or NIL, b or NIL)
end

function base.rawlen(compiler, value)
  return union.apply(compiler, index.raw_length, value or NIL)
end

function base.getmetatable(compiler, value)
  return union.apply(compiler, function(_, variant)
    local stand_in = index.metamethod(compiler, variant, "__metatable")
    return branch.choose(compiler, union.is_nil(compiler, stand_in), function()
      return index.metatable(compiler, variant)
    end, function()
      return stand_in
    end)
  end, value or NIL)
end

function base.setmetatable(compiler, object, metatable)
  union.apply(compiler, function(_, variant)
    if argument.of_type(compiler, variant, 1, "table").type.spawned then
      return Spawn.initialize(compiler, variant, Value.METATABLE, metatable or NIL)
    elseif variant.kind ~= "table" then
      compiler:refuse "a kernel can set the metatable only of a table that it has made"
    end
    Table.set_field(compiler, variant --[[@as luacl.Table]], Value.METATABLE, metatable or NIL)
  end, object or NIL)
  return object
end

base["table.unpack"] = function(compiler, list, first, last)
  argument.of_type(compiler, list, 1, "table")
  local from = argument.is_given(first) and argument.constant(compiler, first, 2) or 1
  local to = Value.constant(argument.is_given(last) and last or index.length(compiler, list))
  if not to and list.kind == "object" and not argument.is_given(last) then
    to = compiler.heap:common_length(list.type --[[@as luacl.HostClass]])
  end
  if type(to) ~= "number" or to - from >= Table.MAX_ITEMS then
    compiler:refuse(
      "a kernel can unpack only a list of a fixed length, up to %d; give the first and the last index",
      Table.MAX_ITEMS
    )
  end
  local values = {}
  for position = from, to do
    values[#values + 1] = index.get(compiler, list, Value.integer(position), argument.is_given(last))
  end
  return unpack(values)
end
base["table.getn"] = base.rawlen
base.unpack = base["table.unpack"]

base["table.pack"] = function(compiler, ...)
  local list = Table.list(compiler, { ... })
  index.set(compiler, list, Value.string(compiler, "n"), Value.integer(select("#", ...)))
  return list
end

base["table.insert"] = function(compiler, list, value, ...)
  if ... or not value or argument.of_type(compiler, list, 1, "table").kind ~= "table" then
    compiler:refuse(
      "a kernel can use table.insert only to append to a short list that it has made; "
        .. "index the list instead"
    )
  end
  index.set(compiler, list, number.arithmetic(compiler, "add", index.length(compiler, list), ONE), value)
end

return base
