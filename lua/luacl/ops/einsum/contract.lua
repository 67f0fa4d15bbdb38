--- Multiplies Arrays whose axes have labels, and sums over the labels that the output lacks. It takes the
--- operands in pairs, each by one `matmul` where that fits.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local matmul = require("luacl.ops.matmul").matmul
local primitives = require "luacl.graph.primitives"
local sum = require("luacl.ops.reduce").sum
local transfer = require "luacl.engine.transfer"

--- An operand or a partial result. No label comes twice, and none has length 1.
---@class luacl.Factor
---@field view luacl.View of shape {1} if there are no labels
---@field labels luacl.Label[]
---@field axes table<luacl.Label, integer> the axis of each label

---@class luacl.Contraction
---@field caller string
---@field dtype luacl.DType
---@field lengths table<luacl.Label, integer>
---@field uses table<luacl.Label, integer> how many factors have each label, and 1 more if the output does
local Contraction = {}
Contraction.__index = Contraction

---@param ... luacl.Label[]
---@return luacl.Label[]
local function join(...)
  local labels = {}
  for _, list in ipairs { ... } do
    for _, label in ipairs(list) do
      labels[#labels + 1] = label
    end
  end
  return labels
end

---@param labels luacl.Label[]
---@return table<luacl.Label, integer>
local function positions(labels)
  local axes = {}
  for axis, label in ipairs(labels) do
    axes[label] = axis
  end
  return axes
end

--- How many elements some labels span.
---@param labels luacl.Label[]
---@return number
function Contraction:size(labels)
  local size = 1.0
  for _, label in ipairs(labels) do
    size = size * self.lengths[label]
  end
  return size
end

---@param labels luacl.Label[]
---@return luacl.Shape
function Contraction:shape(labels)
  local lengths = { 1 }
  for axis, label in ipairs(labels) do
    lengths[axis] = self.lengths[label]
  end
  return Shape.new(self.caller, lengths)
end

--- A factor of the elements of `view`, which are in the order of `labels`.
---@param view luacl.View
---@param labels luacl.Label[]
---@return luacl.Factor
function Contraction:factor(view, labels)
  local shape = self:shape(labels)
  view = Shape.equal(view.shape, shape) and view or View.reshape(self.caller, view, Shape.copy(shape))
  return { view = view, labels = labels, axes = positions(labels) }
end

--- Notes the length of each label of an operand. One of 1 broadcasts, except along a diagonal.
---@param view luacl.View
---@param labels luacl.Label[]
function Contraction:measure(view, labels)
  local own = {}
  for axis, label in ipairs(labels) do
    local length, known = view.shape[axis], own[label] or self.lengths[label] or 1
    if length ~= known and (own[label] or length ~= 1 and known ~= 1) then
      local name = type(label) == "string" and ("'%s'"):format(label) or "an axis under '...'"
      check.fail(self.caller, "%s has the lengths %d and %d", name, known, length)
    end
    own[label] = length
    self.lengths[label] = length == 1 and self.lengths[label] or length
  end
end

--- An operand as a factor: along the diagonal of labels that come twice, and without its axes of length 1.
---@param view luacl.View
---@param given luacl.Label[]
---@return luacl.Factor
function Contraction:operand(view, given)
  view = lazy.coerce(self.caller, view, self.dtype)
  eval.view(view)
  local labels, axes, strides = {}, {}, {}
  for axis, label in ipairs(given) do
    if view.shape[axis] ~= 1 then
      if not axes[label] then
        labels[#labels + 1] = label
        axes[label] = #labels
        self.uses[label] = (self.uses[label] or 0) + 1
      end
      strides[axes[label]] = (strides[axes[label]] or 0) + view.strides[axis]
    end
  end
  strides[1] = strides[1] or 1
  return self:factor(View.of(view, self:shape(labels), view.offset, strides), labels)
end

--- A view of a factor with an axis for each of `labels`, which has length 1 where the factor lacks it.
---@param factor luacl.Factor
---@param labels luacl.Label[] among which are all the factor's
---@return luacl.View
function Contraction:arrange(factor, labels)
  local view, lengths, strides = factor.view, { 1 }, { 1 }
  if
    Shape.equal(factor.labels --[[@as any]], labels --[[@as any]])
  then
    return view
  end
  eval.view(view)
  for axis, label in ipairs(labels) do
    local own = factor.axes[label]
    lengths[axis], strides[axis] = own and view.shape[own] or 1, own and view.strides[own] or 1
  end
  return View.of(view, Shape.new(self.caller, lengths), view.offset, strides)
end

--- `view`, whose axes have `labels`, summed over those of them that are `summed`.
---@param view luacl.View
---@param labels luacl.Label[]
---@param summed luacl.Label[]
---@return luacl.Factor
function Contraction:sum(view, labels, summed)
  local is_summed, kept, axes = positions(summed), {}, {}
  for axis, label in ipairs(labels) do
    if is_summed[label] then
      axes[#axes + 1] = axis
    else
      kept[#kept + 1] = label
    end
  end
  view = axes[1] and handle.view(self.caller, sum(handle.wrap(view), axes)) or view
  return self:factor(lazy.coerce(self.caller, view, self.dtype), kept)
end

--- A factor, summed over the labels that nothing else has.
---@param factor luacl.Factor
---@return luacl.Factor
function Contraction:sum_own(factor)
  local own = {}
  for _, label in ipairs(factor.labels) do
    own[#own + 1] = self.uses[label] == 1 and label or nil
  end
  return self:sum(factor.view, factor.labels, own)
end

--- Sorts the labels of two factors by their part in a product of matrices.
---@param a luacl.Factor
---@param b luacl.Factor
---@return luacl.Label[] batch
---@return luacl.Label[] rows
---@return luacl.Label[] summed
---@return luacl.Label[] columns
function Contraction:roles(a, b)
  local batch, rows, summed, columns = {}, {}, {}, {}
  for _, label in ipairs(a.labels) do
    table.insert(not b.axes[label] and rows or self.uses[label] > 2 and batch or summed, label)
  end
  for _, label in ipairs(b.labels) do
    columns[#columns + 1] = not a.axes[label] and label or nil
  end
  return batch, rows, summed, columns
end

--- A factor as a batch of matrices. It is copied only if its strides cannot describe those.
---@param factor luacl.Factor
---@param batch luacl.Label[]
---@param rows luacl.Label[]
---@param columns luacl.Label[]
---@return luacl.Array
function Contraction:matrices(factor, batch, rows, columns)
  local view = self:arrange(factor, join(batch, rows, columns))
  local lengths = { check.unpack(view.shape, 1, #batch) }
  lengths[#batch + 1], lengths[#batch + 2] = self:size(rows), self:size(columns)
  local shape = Shape.new(self.caller, lengths)
  return handle.wrap(View.try_reshape(view, shape) or View.reshape(self.caller, view, Shape.copy(shape)))
end

--- The product of two factors, summed over the labels that nothing else has.
---@param a luacl.Factor
---@param b luacl.Factor
---@return luacl.Factor
function Contraction:multiply(a, b)
  local batch, rows, summed, columns = self:roles(a, b)
  for _, label in ipairs(batch) do
    self.uses[label] = self.uses[label] - 1
  end
  if summed[1] and (rows[1] or columns[1]) and #batch + 2 <= Shape.MAX_AXES then
    local product = matmul(self:matrices(a, batch, rows, summed), self:matrices(b, batch, summed, columns))
    return self:factor(handle.view(self.caller, product), join(batch, rows, columns))
  end
  -- As in `matmul`, the terms of a sum of halves are not rounded.
  local labels, is_wide = join(a.labels, columns), summed[1] and self.dtype.kind == "float"
  local left =
    lazy.coerce(self.caller, self:arrange(a, labels), is_wide and self.dtype.accumulator or self.dtype)
  return self:sum(lazy.apply(self.caller, primitives.mul, { left, self:arrange(b, labels) }), labels, summed)
end

--- The pair to multiply next: that which shrinks the data most, or of those the one with the least work.
---@param factors luacl.Factor[]
---@return integer
---@return integer
function Contraction:choose(factors)
  local first, second, least_growth, least_work = 1, 2, math.huge, math.huge
  for i = 1, #factors - 1 do
    for j = i + 1, #factors do
      local batch, rows, summed, columns = self:roles(factors[i], factors[j])
      local size = self:size(join(batch, rows, columns))
      local growth, work =
        size - factors[i].view.shape.size - factors[j].view.shape.size, size * self:size(summed)
      if growth < least_growth or growth == least_growth and work < least_work then
        first, second, least_growth, least_work = i, j, growth, work
      end
    end
  end
  return first, second
end

--- The contraction of `views`, whose axes have `labels`. It is a Lua value if the `output` has no labels.
---@param caller string
---@param views luacl.View[]
---@param labels luacl.Label[][]
---@param output luacl.Label[]
---@return any
return function(caller, views, labels, output)
  local self = setmetatable({ caller = caller, dtype = views[1].dtype, lengths = {}, uses = {} }, Contraction)
  local factors = {}
  for i, view in ipairs(views) do
    self.dtype = DType.promote(self.dtype, view.dtype)
    self:measure(view, labels[i])
  end
  for _, label in ipairs(output) do
    self.uses[label] = 1
  end
  for i, view in ipairs(views) do
    factors[i] = self:operand(transfer.near(caller, view, views[1].stream), labels[i])
  end
  for i, factor in ipairs(factors) do
    factors[i] = self:sum_own(factor)
  end
  while factors[2] do
    local first, second = self:choose(factors)
    local other = table.remove(factors, second)
    factors[first] = self:multiply(factors[first], other)
  end
  local result = self:arrange(factors[1], output)
  if output[1] then
    return handle.wrap(result)
  end
  eval.view(result)
  return transfer.element(result, result.offset)
end
