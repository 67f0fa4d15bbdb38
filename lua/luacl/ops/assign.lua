--- Writes Lua values and Arrays into views.

local answer = require "luacl.base.printable"
local check = require "luacl.base.check"
local core = require "luacl.core"
local element = require "luacl.graph.dtype"
local home = require "luacl.engine.stream"
local make = require "luacl.ops.create"
local move = require "luacl.engine.transfer"
local object = require "luacl.engine.handle"
local record = require "luacl.engine.lazy"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local view = require "luacl.engine.view"
local write = require "luacl.engine.write"

local assign = {}

--- What a user gave, as an operand whose elements are to become those of `target`.
---@param what string
---@param target luacl.View
---@param value any
---@return luacl.Operand
function assign.operand(what, target, value)
  local of, at = target.element, target.home
  if object.peek(value) ~= nil then
    return object.view(what, value)
  elseif of.kind == "blob" then
    local fits, typed = pcall(of.type, value)
    if fits or type(value) ~= "table" or type(value[1]) ~= "table" then
      typed = fits and typed or check.within(what, of.type, value)
      return move.upload(run.allocate(at, of, shape.new(what, { 1 })), core.host(of.type, { typed }), true)
    end
  elseif type(value) ~= "table" then
    return check.within(what, of.type, value).value
  end
  return make.from_list(what, at, value, of)
end

--- Overwrites `target` with an operand, broadcast to its shape.
---@param what string
---@param target luacl.View
---@param source luacl.Operand
function assign.set(what, target, source)
  if
    type(source) == "table"
    and not shape.equal(shape.broadcast(what, target.shape, source.shape) or {}, target.shape)
  then
    check.fail(
      what,
      "shape %s does not broadcast to shape %s",
      shape.show(source.shape),
      shape.show(target.shape)
    )
  end
  -- The target is computed first, since the source may be that very expression.
  run.view(target)
  write.assign(target, record.operand(what, target.home, source, target.element))
end

---@param list luacl.Array[]
---@param axis? integer
---@return luacl.View
function assign.concat(list, axis)
  local what = "cl.concat"
  if not answer.is_plain(list) or #list == 0 then
    check.mismatch(what, "a list of one or more Arrays", list)
  end
  local first = object.view(what .. ": item 1", list[1])
  axis = shape.axis(what, first.shape, axis == nil and 1 or axis)
  local parts, of, counts, total = {}, first.element, shape.copy(first.shape), 0
  for number = 1, #list do
    local part = object.view(what .. ": item " .. number, list[number])
    counts[axis] = part.shape[axis]
    if not shape.equal(counts, part.shape) then
      local format = "shapes %s and %s differ in more than axis %d"
      check.fail(what, format, shape.show(first.shape), shape.show(part.shape), axis)
    end
    of = (of.kind == "blob" or part.element.kind == "blob") and of or element.promote(of, part.element)
    parts[number], total = part, total + part.shape[axis]
  end
  counts[axis] = total
  home.check_supports(what, first.home, of)
  local joined, done = run.allocate(first.home, of, shape.new(what, counts)), 0
  for _, part in ipairs(parts) do
    assign.set(what, view.narrow(joined, axis, done + 1, part.shape[axis]), part)
    done = done + part.shape[axis]
  end
  return joined
end

return assign
