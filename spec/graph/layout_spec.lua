local helpers = require "spec.support.helpers"
local layout = require "luacl.graph.layout"
local model = require "spec.support.array_model"
local random = require "spec.support.random"

local function operand(shape, strides)
  return { shape = shape, strides = strides }
end

local function plan(counts, ...)
  return layout.collapse(layout.order(layout.axes(counts, { ... }), 1))
end

--- Every pair of offsets that a walk over two operands visits, sorted.
local function visits(axes)
  local found = {}
  local function walk(number, first, second)
    local axis = axes[number]
    if not axis then
      found[#found + 1] = ("%d %d"):format(first, second)
      return
    end
    for i = 0, axis.count - 1 do
      walk(number + 1, first + i * axis[1], second + i * axis[2])
    end
  end
  walk(1, 0, 0)
  table.sort(found)
  return found
end

describe("the layout of a walk #anylua", function()
  it("is one axis for contiguous operands, even if all are transposed", function()
    local packed, turned = operand({ 2, 3, 4 }, { 12, 4, 1 }), operand({ 4, 3, 2 }, { 1, 4, 12 })
    assert.same({ { 1, 1, count = 24 } }, plan(packed.shape, packed, packed))
    assert.same({ { 1, 1, count = 24 } }, plan(turned.shape, turned, turned))
  end)

  it("gives a broadcast axis the stride 0", function()
    local out = operand({ 2, 3, 4 }, { 12, 4, 1 })
    assert.same(
      { { 4, 0, 1, count = 6 }, { 1, 1, 0, count = 4 } },
      plan(out.shape, out, operand({ 4 }, { 1 }), operand({ 2, 3, 1 }, { 3, 1, 1 }))
    )
  end)

  it("drops axes of length 1, but keeps one", function()
    assert.same({ { 2, count = 5 } }, plan({ 1, 5, 1 }, operand({ 1, 5, 1 }, { 99, 2, 7 })))
    assert.same({ { 1, count = 1 } }, plan({ 1, 1 }, operand({ 1, 1 }, { 5, 9 })))
  end)

  it("visits the same offsets, however it orders and joins the axes", function()
    random.seed(1)
    for _ = 1, 500 do
      local counts = helpers.list(random.between(1, 4), function()
        return random.between(1, 3)
      end)
      local operands = helpers.list(2, function()
        local strides = helpers.list(#counts, function(axis)
          local packed = model.size { helpers.unpack(counts, axis + 1) }
          return random.one_in(3) and random.between(-6, 6) or packed
        end)
        return operand(counts, strides)
      end)
      assert.same(visits(layout.axes(counts, operands)), visits(plan(counts, helpers.unpack(operands))))
    end
  end)

  it("calls vectors aligned only if every row of every contiguous operand is", function()
    local function accesses(offset, row_stride, lanes)
      local axes = { { 8, row_stride, 1, 1, count = 2 }, { 1, 1, 0, -1, count = 8 } }
      local operands = { { offset = 0 }, { offset = offset }, { offset = 1 }, { offset = 9 } }
      return table.concat(layout.accesses(axes, axes[2], operands, lanes), " ")
    end
    assert.equal("aligned aligned same strided", accesses(4, 12, 4))
    assert.equal("unit unit same strided", accesses(2, 12, 4))
    assert.equal("unit unit same strided", accesses(4, 10, 4))
    assert.equal("unit unit same strided", accesses(4, 12, nil))
  end)

  it("has 32-bit offsets unless the walk or a storage is too large", function()
    local storage = { bytes = 2 ^ 32 }
    assert.equal("int", layout.index_type(2 ^ 30, { { storage = storage, dtype = { size = 4 } }, {} }))
    assert.equal("long", layout.index_type(2 ^ 31 - 1, { {} }))
    assert.equal("long", layout.index_type(2, { {}, { storage = storage, dtype = { size = 2 } } }))
  end)
end)
