--- Converts between nested Lua lists and flat ones.

local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local next = require "luacl.base.next"

local nested_list = {}

---@param value any
---@return boolean
local function is_list(value)
  return type(value) == "table" and (rawget(value, 1) ~= nil or next(value) == nil)
end

---@param path integer[]
---@param depth integer
---@return string
local function show_path(path, depth)
  return depth == 0 and "the list" or "item [" .. table.concat(path, "][", 1, depth) .. "]"
end

--- The shape of a nested list, by its first items.
---@param caller string
---@param data table
---@param inner integer how many of the innermost levels belong to an element, as with a vector
---@return luacl.Shape
---@return any first the first element
function nested_list.shape(caller, data, inner)
  local shape, seen = {}, {}
  while is_list(data) do
    if seen[data] then
      check.fail(caller, "the list is cyclic: it contains itself")
    elseif #shape >= Shape.MAX_AXES + inner then
      check.fail(caller, "the list nests deeper than the limit of %d axes", Shape.MAX_AXES)
    end
    shape[#shape + 1] = #data
    seen[data] = true
    data = data[1]
  end
  if #shape == 0 then
    check.fail(caller, "expected a list, got a table whose items do not start at 1")
  elseif #shape > 1 and data ~= nil and inner > 0 and type(data) ~= "userdata" and not complex.is(data) then
    -- A flat list keeps its axis, and is then refused for holding no vectors.
    shape[#shape] = nil
  end
  return Shape.new(caller, shape), data
end

--- Whether a list goes on after the nil at which `#` stopped. So that a long list costs no more than a short
--- one, its keys are only looked through if one follows the last item's.
---@param list table
---@param length integer
---@return boolean
local function has_more(list, length)
  if length > 0 and not getmetatable(list) and next(list, length) ~= nil then
    for key in next, list do
      if type(key) == "number" and key > length then
        return true
      end
    end
  end
  return false
end

--- Calls `visit` with each innermost list of `data`, which must match `shape`, and its path.
---@param caller string
---@param data table
---@param shape luacl.Shape
---@param visit fun(row: any[], where: fun(): string)
function nested_list.rows(caller, data, shape, visit)
  local path = {}
  local function where()
    return show_path(path, #shape - 1)
  end
  local function descend(list, depth)
    local length = is_list(list) and #list
    if length and has_more(list, length) then
      local place = depth == 0 and caller or caller .. ": " .. show_path(path, depth)
      check.fail(place, "the list has a hole: element %d is nil", length + 1)
    elseif length ~= shape[depth + 1] or length > 0 and rawget(list, 0) ~= nil then
      local got = length and (length == shape[depth + 1] and "one with an item at 0" or "one of " .. length)
        or check.describe(list)
      local format = "the list is ragged: for shape %s, %s should be a list of %d, and is %s"
      check.fail(caller, format, Shape.show(shape), show_path(path, depth), shape[depth + 1], got)
    elseif depth + 1 == #shape then
      return visit(list, where)
    end
    for index = 1, length do
      path[depth + 1] = index
      descend(list[index], depth + 1)
    end
  end
  descend(data, 0)
end

--- The elements of `host` as nested lists that match `shape`.
---@param host any
---@param shape luacl.Shape
---@return table
function nested_list.build(host, shape)
  local flat, offset = host:totable(), 0
  if #shape == 1 then
    return flat
  end
  local function build(axis)
    local list = {}
    if axis == #shape then
      for index = 1, shape[axis] do
        list[index] = flat[offset + index]
      end
      offset = offset + shape[axis]
    else
      for index = 1, shape[axis] do
        list[index] = build(axis + 1)
      end
    end
    return list
  end
  return build(1)
end

return nested_list
