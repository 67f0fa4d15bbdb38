--- Stable sorting along an axis.

local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local rows = require "luacl.ops.sort.rows"

local OPTIONS = { descending = "boolean" }

--- `base` with `axis` and the last axis exchanged.
---@param caller string
---@param base luacl.View
---@param axis integer
---@return luacl.View
local function exchange(caller, base, axis)
  local order = {}
  for number = 1, #base.shape do
    order[number] = number
  end
  order[axis], order[#order] = #order, axis
  return View.permute(caller, base, order)
end

---@param caller string
---@param indexed boolean whether to give the indices in place of the elements
---@return fun(array: luacl.Array, axis?: integer|table, options?: table): luacl.Array
local function sorter(caller, indexed)
  return function(array, axis, options)
    local source = handle.scalars(caller, array)
    if type(axis) == "table" and options == nil and handle.peek(axis) == nil then
      axis, options = nil, axis
    end
    local descending = check.options(caller, options, OPTIONS).descending or false
    local last = #source.shape
    local along = axis == nil and last or Shape.axis(caller, source.shape, axis)
    local turned = along == last and source or exchange(caller, source, along)
    local packed = eval.packed(turned)
    local sorted = rows.sort(packed, indexed, descending, packed ~= turned)
    if along == last then
      return handle.wrap(sorted)
    end
    local result = eval.allocate(source.stream, sorted.dtype, source.shape)
    eval.into(source.stream, Node.leaf(exchange(caller, sorted, along)), result)
    sorted.storage.buffer:release()
    return handle.wrap(result)
  end
end

return { sort = sorter("array:sort", false), argsort = sorter("array:argsort", true) }
