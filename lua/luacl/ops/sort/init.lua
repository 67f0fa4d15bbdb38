--- Stable sorting along an axis.

local check = require "luacl.base.check"
local node = require "luacl.graph.node"
local object = require "luacl.engine.handle"
local rows = require "luacl.ops.sort.rows"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local view = require "luacl.engine.view"

local OPTIONS = { descending = "boolean" }

--- `base` with `axis` and the last axis exchanged.
---@param what string
---@param base luacl.View
---@param axis integer
---@return luacl.View
local function exchange(what, base, axis)
  local order = {}
  for number = 1, #base.shape do
    order[number] = number
  end
  order[axis], order[#order] = #order, axis
  return view.permute(what, base, order)
end

---@param what string
---@param indexed boolean whether to give the indices in place of the elements
---@return fun(array: luacl.Array, axis?: integer|table, options?: table): luacl.Array
local function sorter(what, indexed)
  return function(array, axis, options)
    local source = object.scalars(what, array)
    if type(axis) == "table" and options == nil and object.peek(axis) == nil then
      axis, options = nil, axis
    end
    local descending = check.options(what, options, OPTIONS).descending or false
    local last = #source.shape
    local along = axis == nil and last or shape.axis(what, source.shape, axis)
    local turned = along == last and source or exchange(what, source, along)
    local packed = run.packed(turned)
    local sorted = rows.sort(packed, indexed, descending, packed ~= turned)
    if along == last then
      return object.wrap(sorted)
    end
    local result = run.allocate(source.home, sorted.element, source.shape)
    run.into(source.home, node.leaf(exchange(what, sorted, along)), result)
    sorted.storage.buffer:release()
    return object.wrap(result)
  end
end

return { sort = sorter("array:sort", false), argsort = sorter("array:argsort", true) }
