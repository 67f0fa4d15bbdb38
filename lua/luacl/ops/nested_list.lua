--- Converts between nested Lua lists and flat ones.

local check = require "luacl.base.check"
local shape = require "luacl.graph.shape"

local nested = {}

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
---@param what string
---@param data table
---@param inner integer how many of the innermost levels belong to an element, as with a vector
---@return luacl.Shape
---@return any first the first element
function nested.shape(what, data, inner)
  local counts, seen = {}, {}
  while is_list(data) do
    if seen[data] then
      check.fail(what, "the list is cyclic: it contains itself")
    elseif #counts >= shape.MAX_AXES + inner then
      check.fail(what, "the list nests deeper than the limit of %d axes", shape.MAX_AXES)
    end
    counts[#counts + 1], seen[data], data = #data, true, data[1]
  end
  if #counts == 0 then
    check.fail(what, "expected a list, got a table whose items do not start at 1")
  elseif #counts > 1 and data ~= nil and inner > 0 and type(data) ~= "userdata" then
    -- A flat list keeps its axis, and is then refused for holding no vectors.
    counts[#counts] = nil
  end
  return shape.new(what, counts), data
end

--- Calls `take` with each innermost list of `data`, which must have the shape `counts`, and its path.
---@param what string
---@param data table
---@param counts luacl.Shape
---@param take fun(row: any[], where: fun(): string)
function nested.rows(what, data, counts, take)
  local path = {}
  local function where()
    return show_path(path, #counts - 1)
  end
  local function descend(list, depth)
    local length = is_list(list) and #list
    if length ~= counts[depth + 1] or length > 0 and rawget(list, 0) ~= nil then
      local got = length and (length == counts[depth + 1] and "one with an item at 0" or "one of " .. length)
        or check.describe(list)
      local format = "the list is ragged: for shape %s, %s should be a list of %d, and is %s"
      check.fail(what, format, shape.show(counts), show_path(path, depth), counts[depth + 1], got)
    elseif depth + 1 == #counts then
      return take(list, where)
    end
    for index = 1, length do
      path[depth + 1] = index
      descend(list[index], depth + 1)
    end
  end
  descend(data, 0)
end

--- The elements of `host` as nested lists of the shape `counts`.
---@param host any
---@param counts luacl.Shape
---@return table
function nested.build(host, counts)
  local flat, taken = host:totable(), 0
  if #counts == 1 then
    return flat
  end
  local function build(axis)
    local list = {}
    if axis == #counts then
      for index = 1, counts[axis] do
        list[index] = flat[taken + index]
      end
      taken = taken + counts[axis]
    else
      for index = 1, counts[axis] do
        list[index] = build(axis + 1)
      end
    end
    return list
  end
  return build(1)
end

return nested
