local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.ops.kernel.support"

local list, raises = helpers.list, support.raises

describe("The work-groups of a Lua kernel #kernels", function()
  it("number their items from 1, in the range's order", function()
    local ids = cl.generate({ 4, 6, group = { 2, 3 } }, function()
      return ((cl.group_id(1) * 10 + cl.group_id(2)) * 10 + cl.local_id()) * 10
        + cl.local_id(2)
        + cl.group_size(2) * 10000
    end)
    assert.same({ 31111, 31112, 31113, 31211, 31212, 31213 }, ids[1]:totable())
    assert.same({ 32121, 32122, 32123, 32221, 32222, 32223 }, ids[4]:totable())
  end)

  it("share local arrays across a barrier", function()
    local reverse = cl.kernel(function(i, x)
      local size = cl.group_size()
      local tile = cl.local_array(size, "int")
      tile[cl.local_id()] = x[i]
      cl.barrier()
      x[i] = tile[size + 1 - cl.local_id()]
    end)
    local x = cl.range(1, 8, 1, "int")
    reverse({ 8, group = 4 }, x)
    assert.same({ 4, 3, 2, 1, 8, 7, 6, 5 }, x:totable())
    reverse(8, x)
    assert.same({ 5, 6, 7, 8, 1, 2, 3, 4 }, x:totable())
  end)

  it("multiply matrices in tiles", function()
    local TILE = 4
    local multiply = cl.kernel(function(i, j, c, a, b)
      local left, right = cl.local_array { TILE, TILE }, cl.local_array { TILE, TILE }
      local row, column, sum = cl.local_id(1), cl.local_id(2), 0
      for first = 0, #b - 1, TILE do
        left[row][column], right[row][column] = a[i][first + column], b[first + row][j]
        cl.barrier()
        for k = 1, TILE do
          sum = sum + left[row][k] * right[k][column]
        end
        cl.barrier()
      end
      c[i][j] = sum
    end)
    local a, b, c =
      cl.range(1, 96, 1, "float"):reshape { 8, 12 } % 7,
      cl.range(1, 48, 1, "float"):reshape { 12, 4 } % 5,
      cl.zeros { 8, 4 }
    multiply({ 8, 4, group = { TILE, TILE } }, c, a, b)
    assert.same(a:matmul(b):totable(), c:totable())
  end)

  it("reduce, also where padding has returned early", function()
    local sums, spans = cl.zeros(3, "long"), cl.zeros(3)
    cl.kernel(function(i, x, total, span)
      if i > #x then
        return
      end
      local sum, width = cl.group_sum(x[i]), cl.group_max(x[i] / 2) - cl.group_min(x[i] / 2)
      if cl.local_id() == 1 then
        total[cl.group_id()], span[cl.group_id()] = sum, width
      end
    end)({ 10, group = 4, pad = true }, cl.range(1, 10, 1, "int"), sums, spans)
    assert.same({ { 10, 26, 19 }, { 1.5, 1.5, 0.5 } }, { sums:totable(), spans:totable() })
  end)

  it("do not wait at a barrier for an item that has failed", function()
    local x = cl.zeros(8, "int")
    raises(function()
      cl.kernel(function(i, out)
        local tile = cl.local_array(3, "int")
        tile[cl.local_id()] = i
        cl.barrier()
        out[i] = tile[1]
      end)({ 8, group = 4 }, x)
    end, "index 4 is out of range for 'tile' (1 to 3), in work-item 4")
    assert.same({ 1, 1, 1, 0, 5, 5, 5, 0 }, x:totable())
  end)
end)

describe("The atomic operations", function()
  local function tally(i, counts, extremes, state)
    cl.atomic_add(counts, { i % 2 + 1, i % 3 + 1 }, 1)
    cl.atomic_add(extremes, 1, i / 4)
    cl.atomic_min(extremes, 2, -i / 2)
    cl.atomic_max(extremes, 3, i)
    if cl.atomic_compare_exchange(state, 1, 0, 7) == 0 then
      cl.atomic_add(state, 2, 1)
    end
    cl.atomic_add(state, 3, cl.atomic_exchange(state, 4, 1))
  end
  local expected = { { { 100, 100, 100 }, { 100, 100, 100 } }, { 45075, -300, 600 }, { 7, 1, 599, 1 } }

  it("work in plain Lua", function()
    local found = { { { 0, 0, 0 }, { 0, 0, 0 } }, { 0, 0, 0 }, { 0, 0, 0, 0 } }
    for i = 1, 600 do
      tally(i, helpers.unpack(found))
    end
    assert.same(expected, found)
  end)

  it("work on Arrays #kernels", function()
    local counts, extremes, state = cl.zeros({ 2, 3 }, "int"), cl.zeros(3), cl.zeros(4, "uint")
    cl.kernel(tally)(600, counts, extremes, state)
    assert.same(expected, { counts:totable(), extremes:totable(), state:totable() })
  end)

  -- Each work-item stores the same mark for the places to copy back, which Oclgrind would report as a race.
  it("work on plain tables", function()
    local found = { { { 0, 0, 0 }, { 0, 0, 0 } }, { 0, 0, 0 }, { 0, 0, 0, 0 } }
    cl.kernel(tally)(600, helpers.unpack(found))
    assert.same(expected, found)
  end)

  it("work on local arrays #kernels", function()
    local counts = cl.generate({ 8, group = 8 }, function(i)
      local bins = cl.local_array(2, "int")
      cl.atomic_add(bins, i > 3 and 2 or 1, 1)
      cl.barrier()
      return bins[i % 2 + 1]
    end)
    assert.same(
      list(8, function(i)
        return i % 2 == 1 and 5 or 3
      end),
      counts:totable()
    )
  end)
end)
