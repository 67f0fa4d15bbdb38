--- The Lua values that scripts hold for Arrays, and the way from each to its view.
---
--- They are tables, except on Lua 5.1 and LuaJIT, where only userdata can have a length.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local is_plain = require("luacl.base.printable").is_plain
local scalar = require "luacl.engine.scalar"
local tracing = require "luacl.engine.tracing"

---@class luacl.Array

local getmetatable, setmetatable = getmetatable, setmetatable

--- `releases` counts the Arrays that have been released.
local handle = { releases = 0 }

--- The metatable, which luacl.array fills.
---@type table<string, any>
local metatable = {}
--- The key under which a table keeps its view. A userdata has the view as its environment.
local VIEW = {}
local ONE = Shape.unchecked { 1 }

---@type (fun(prototype: any): any)?
local newproxy = #setmetatable({}, {
  __len = function()
    return 1
  end,
}) == 0 and rawget(_G, "newproxy") or nil

--- A tape keeps track of its Arrays, so that they can outlive it.
---@param array any
---@param view luacl.View
---@return luacl.Array
local function note(array, view)
  local arrays = view.stream.arrays
  if arrays then
    arrays[array] = true
  end
  return array
end

if newproxy then
  local prototype = newproxy(true)
  local get_environment, set_environment = rawget(debug, "getfenv"), rawget(debug, "setfenv")
  local RELEASED = {}
  metatable = getmetatable(prototype)

  ---@param view luacl.View
  ---@return luacl.Array
  function handle.wrap(view)
    return note(set_environment(newproxy(prototype), view), view)
  end

  --- Gives an Array another view of the same values.
  ---@param array luacl.Array
  ---@param view luacl.View
  function handle.rebind(array, view)
    note(set_environment(array, view), view)
  end

  --- The view of an Array: nil for any other value, and false once it is released. In a trace it is a twin.
  ---@param value any
  ---@return luacl.View|false|nil
  function handle.peek(value)
    if getmetatable(value) == metatable then
      local view = get_environment(value)
      return view ~= RELEASED and (tracing.trace and tracing.trace:twin(view) or view)
    end
    return nil
  end

  ---@param array luacl.Array
  function handle.release(array)
    handle.releases = handle.releases + 1
    set_environment(array, RELEASED)
  end
else
  ---@diagnostic disable: duplicate-set-field
  function handle.wrap(view)
    return note(setmetatable({ [VIEW] = view }, metatable), view)
  end

  function handle.rebind(array, view)
    note(rawset(array, VIEW, view), view)
  end

  function handle.peek(value)
    if getmetatable(value) == metatable then
      local view = value[VIEW]
      return tracing.trace and view and tracing.trace:twin(view) or view
    end
    return nil
  end

  function handle.release(array)
    handle.releases = handle.releases + 1
    rawset(array, VIEW, false)
  end
end

metatable.__name = "luacl.Array"
handle.metatable = metatable

local peek = handle.peek

--- Whether a value is a plain list with an Array among its items.
---@param list any
---@return boolean
function handle.is_among(list)
  for i = 1, is_plain(list) and #list or 0 do
    if getmetatable(list[i]) == metatable then
      return true
    end
  end
  return false
end

--- Refuses a value that is no Array, with its likeliest cause.
---@param caller string
---@param expected string
---@param value any
local function refuse(caller, expected, value)
  local hint = is_plain(value) and "; cl.array makes an Array of a list" or ""
  -- A dot puts the first argument, or nil, in the Array's place. Elementwise methods have bare names.
  local is_data = is_plain(value) or type(value) ~= "table" and type(value) ~= "userdata"
  local is_shifted = is_data and caller:find "^array:[%w_]+$"
    or value == nil and (caller:find "^[%l%d_]+$" or caller:find "_like$")
  if is_shifted then
    hint = hint .. "; if this is a method, call it with ':', not '.'"
  end
  check.fail(caller, "expected %s, got %s%s", expected, check.describe(value), hint)
end

--- The view of what must be an Array.
---@param caller string
---@param value any
---@return luacl.View
function handle.view(caller, value)
  local view = peek(value)
  if view == false then
    check.fail(caller, "the Array was released")
  elseif not view then
    refuse(caller, "an Array", value)
  end
  ---@cast view luacl.View
  return view
end

--- The view of what must be an Array of a real scalar type.
---@param caller string
---@param value any
---@return luacl.View
function handle.scalars(caller, value)
  local view = handle.view(caller, value)
  DType.check_scalar(caller, view.dtype)
  return view
end

--- The view of what must be an Array of a scalar type, which may be complex.
---@param caller string
---@param value any
---@return luacl.View
function handle.numbers(caller, value)
  local view = handle.view(caller, value)
  DType.check_number(caller, view.dtype)
  return view
end

--- The view of what must be a matrix, or a batch of them.
---@param caller string
---@param value any
---@return luacl.View
function handle.matrices(caller, value)
  local view = handle.view(caller, value)
  if #view.shape < 2 then
    check.fail(caller, "expected an Array of two or more axes, got shape {%d}", view.shape[1])
  end
  return view
end

--- An Array's view, or a Lua value that can take part in arithmetic.
---@param caller string
---@param value any
---@return luacl.Operand
function handle.operand(caller, value)
  local kind = type(value)
  if kind == "number" or kind == "boolean" then
    return value
  elseif kind == "string" and value:find "^%-?%d+$" and #value >= 16 then
    -- Only a 64-bit integer that Lua may not hold comes as a string.
    return value
  elseif kind == "cdata" and cdata.is_integer(value) then
    return cdata.plain(value)
  elseif peek(value) == nil then
    local state = scalar.peek(value)
    if state then
      return state.value or (tracing.trace or state.trace):number_view(caller, state)
    elseif complex.is(value) then
      local parts = { handle.operand(caller, value.re), handle.operand(caller, value.im) }
      return { dtype = DType.named.cdouble, shape = ONE, number = value, parts = parts } --[[@as any]]
    end
    refuse(caller, "an Array or a number", value)
  end
  return handle.view(caller, value)
end

return handle
