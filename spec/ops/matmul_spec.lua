local Stream = require "luacl.engine.stream"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local internal = require("luacl.core").internal
local support = require "spec.support.arrays"

local seed = 1

--- Whole numbers from -5 to 5, whose sums are exact in any order.
local function random()
  seed = seed * 16807 % 2147483647
  return seed % 11 - 5
end

local function size_of(shape)
  local size = 1
  for _, count in ipairs(shape) do
    size = size * count
  end
  return size
end

--- A factor as an Array and as a flat list. The layout says how the last two axes lie in memory: "rows",
--- "columns", or either inside a "shifted" or a "stepped" slice. Around a slice lie values that would show.
local function factor(shape, layout, name, value)
  local axes, size = #shape, size_of(shape)
  local turned, stepped = layout:find "columns" and axes > 1, layout:find "stepped"
  local order, stored, key, strides, offset, stride = {}, {}, {}, {}, 0, 1
  for at = axes, 1, -1 do
    local axis = turned and at >= axes - 1 and 2 * axes - 1 - at or at
    local count, first, step = shape[axis], 1, 1
    stored[at] = count
    if at >= axes - 1 and stepped then
      stored[at], first, step = 2 * count, 2 * count, -2
    elseif at >= axes - 1 and layout:find "shifted" then
      stored[at], first = count + 3, 2
    end
    order[at], key[at] = axis, { first, first + (count - 1) * step, step }
    strides[axis], offset, stride = step * stride, offset + (first - 1) * stride, stride * stored[at]
  end
  local values = helpers.list(size, value or random)
  local memory = helpers.list(stride, function()
    return name:find "^[fd]" and 0 / 0 or 99
  end)
  for i = 1, size do
    local place, rest = offset, i - 1
    for axis = axes, 1, -1 do
      place, rest = place + rest % shape[axis] * strides[axis], math.floor(rest / shape[axis])
    end
    memory[place + 1] = values[i]
  end
  return cl.array(memory, name):reshape(stored)[key]:transpose(order), values
end

--- The product of two flat lists, and its shape.
local function reference(a, a_shape, b, b_shape)
  local rows, depth = a_shape[#a_shape - 1] or 1, a_shape[#a_shape]
  local columns, axes = #b_shape > 1 and b_shape[#b_shape] or 1, math.max(#a_shape, #b_shape) - 2
  local shape, sums = {}, {}
  for axis = 1, axes do
    shape[axis] = math.max(a_shape[#a_shape - 2 - axes + axis] or 1, b_shape[#b_shape - 2 - axes + axis] or 1)
  end
  local function start(matrix, of, stride)
    local place = 0
    for back = 0, axes - 1 do
      local count, own = shape[axes - back], of[#of - 2 - back] or 1
      place, stride, matrix = place + matrix % count % own * stride, stride * own, math.floor(matrix / count)
    end
    return place
  end
  for matrix = 0, size_of(shape) - 1 do
    local x, y = start(matrix, a_shape, rows * depth), start(matrix, b_shape, depth * columns)
    for i = 0, rows - 1 do
      for j = 1, columns do
        local sum = 0
        for k = 1, depth do
          sum = sum + a[x + i * depth + k] * b[y + (k - 1) * columns + j]
        end
        sums[#sums + 1] = sum
      end
    end
  end
  shape[#shape + 1] = a_shape[#a_shape - 1]
  shape[#shape + 1] = #b_shape > 1 and columns or nil
  return sums, shape
end

local function agrees(a_shape, b_shape, a_layout, b_layout, name, value)
  name = name or "float"
  local a, a_values = factor(a_shape, a_layout or "rows", name, value)
  local b, b_values = factor(b_shape, b_layout or "rows", name, value)
  local expected, shape = reference(a_values, a_shape, b_values, b_shape)
  local label = ("%s {%s} by %s {%s}"):format(
    a_layout or "rows",
    table.concat(a_shape, ", "),
    b_layout or "rows",
    table.concat(b_shape, ", ")
  )
  local result = a:matmul(b)
  assert.same({ name, shape }, { result.type, result.shape }, label)
  for i, found in ipairs(result:host():totable()) do
    if found ~= expected[i] then
      error(("%s: element %d is %s, not %s"):format(label, i, found, expected[i]))
    end
  end
end

local LAYOUTS = { "rows", "columns", "shifted rows", "shifted columns", "stepped rows", "stepped columns" }

describe("matmul agrees with plain Lua #kernels", function()
  before_each(function()
    seed = 1
  end)

  it("on matrices in each layout", function()
    for at, layout in ipairs(LAYOUTS) do
      agrees({ 12, 20 }, { 20, 16 }, layout, LAYOUTS[at % #LAYOUTS + 1])
    end
  end)

  it("on awkward sizes", function()
    agrees({ 9, 1 }, { 1, 10 })
    agrees({ 35, 17 }, { 17, 19 })
    agrees({ 11, 70 }, { 70, 9 }, "columns", "columns")
    if not support.SIMULATED then
      agrees({ 257, 3 }, { 3, 255 })
      agrees({ 13, 2051 }, { 2051, 17 })
    end
  end)

  it("on constant and sorted input", function()
    agrees({ 35, 17 }, { 17, 19 }, "rows", "rows", "float", function()
      return 3
    end)
    agrees({ 35, 17 }, { 17, 19 }, "rows", "rows", "float", tonumber)
  end)

  it("with a vector on either side", function()
    for _, layout in ipairs { "rows", "shifted columns", support.choose(nil, "stepped rows") } do
      agrees({ 13, 36 }, { 36 }, layout, layout)
      agrees({ 13 }, { 13, 36 }, layout, layout)
    end
    agrees({ 3, 4099 }, { 4099 })
    agrees({ 4099 }, { 4099, support.SIMULATED and 2 or 9 })
  end)

  it("on skinny and tiny matrices", function()
    agrees({ 1, 1 }, { 1, 1 })
    agrees({ 2, 3 }, { 3, 2 })
    agrees({ 21, 40 }, { 40, 3 }, "rows", "columns")
    agrees({ 7, 19 }, { 19, 44 })
    if not support.SIMULATED then
      agrees({ 257, 260 }, { 260, 3 })
      agrees({ 3, 5 }, { 5, 1027 })
    end
  end)

  it("on batches, which broadcast", function()
    agrees({ 3, 2, 3 }, { 3, 3, 2 })
    agrees({ 2, 3, 2, 3 }, { 3, 2 })
    agrees({ 2, 3 }, { 2, 3, 3, 2 })
    agrees({ 2, 1, 3, 1, 2, 1, 2, 3 }, { 3, 1, 2, 1, 2, 3, 2 })
    agrees({ 2, 2, 3 }, { 3 }, "shifted rows")
    agrees({ 3 }, { 2, 3, 2 })
    agrees({ 2, 1, 9, 5 }, { 2, 5, 10 })
    if not support.SIMULATED then
      agrees({ 2, 1, 257, 260 }, { 2, 260, 2 })
    end
  end)

  for _, name in ipairs(support.choose({ "double", "int" }, { "double", "int", "long", "short", "half" })) do
    it("on " .. name, function()
      support.need_type(name, pending)
      agrees({ 10, 13 }, { 13, 11 }, "rows", "rows", name)
      if support.WIDE then
        agrees({ 5, 36 }, { 36 }, "rows", "rows", name)
        agrees({ 5 }, { 5, 12 }, "rows", "rows", name)
      end
    end)
  end

  it("on halves, which it reads as they lie", function()
    agrees({ 13, 40 }, { 40 }, "rows", "rows", "half")
    agrees({ 13 }, { 13, 40 }, "rows", "rows", "half")
    if not support.SIMULATED then
      agrees({ 13, 37 }, { 37, 3 }, "shifted rows", "stepped rows", "half")
      agrees({ 260, 260 }, { 260, 3 }, "rows", "rows", "half")
      agrees({ 35, 72 }, { 72, 68 }, "columns", "rows", "half")
      agrees({ 35, 71 }, { 71, 67 }, "shifted rows", "shifted columns", "half")
    end
  end)

  -- Small products never choose the large tiles, so a queue of its own is left with one at a time.
  it("with each of a GPU's tiles", function()
    local usual = cl.queue()
    finally(function()
      cl.use(usual)
    end)
    local target = Stream.of("spec", cl.use(usual.context:queue())).target
    local shapes = target.matmul
    -- llvmpipe takes minutes to compile the largest tile, which it is never given.
    target.private_bytes = support.SIMULATED and math.huge or target.private_bytes
    for _, tile in ipairs(shapes.tiles or {}) do
      target.matmul = setmetatable({ tiles = { tile } }, { __index = shapes })
      agrees({ tile.height + 1, 9 }, { 9, 10 })
      if tile.refetches then
        agrees({ 9, 3 }, { 3, 10 })
      end
      if not support.SIMULATED then
        agrees({ 132, 36 }, { 36, 260 })
        agrees({ 131, 37 }, { 37, 133 }, "columns", "columns")
      end
    end
  end)

  -- A small local memory cuts even these products into several blocks, slabs and panels.
  it("with each size of a CPU's registers", function()
    local usual = cl.queue()
    finally(function()
      cl.use(usual)
    end)
    for _, bytes in ipairs { 16, 32, 64 } do
      local stream = Stream.of("spec", cl.use(usual.context:queue()))
      if stream.target.kind == "cpu" then
        stream.target.register_bytes, stream.target.local_memory = bytes, 16384
        agrees({ 27, 37 }, { 37, 115 })
        agrees({ 37, 53 }, { 53, 35 }, "shifted columns", "shifted columns")
        agrees({ 17, 35 }, { 35, 18 }, "stepped rows", "stepped columns")
      end
    end
  end)

  if support.WIDE and not support.SIMULATED then
    it("on random shapes and layouts", function()
      local SIDES = { 1, 2, 4, 7, 8, 9, 16, 33, 64, 130, 260 }
      for _ = 1, 150 do
        local rows, depth, columns = SIDES[random() + 6], SIDES[random() + 6], SIDES[random() + 6]
        local a_shape = random() > 2 and { 2, rows, depth } or { rows, depth }
        local b_shape = random() > 2 and { 2, depth, columns } or { depth, columns }
        agrees(a_shape, b_shape, LAYOUTS[random() % 6 + 1], LAYOUTS[random() % 6 + 1])
      end
    end)
  end
end)

describe("matmul #anylua", function()
  local function square(name)
    return cl.array({ { 1, 2 }, { 3, 4 } }, name)
  end

  it("gives a Lua value for two vectors", function()
    assert.equal(11, cl.matmul(cl.array { 1, 2 }, cl.array { 3, 4 }))
    assert.equal(0, cl.empty(0):matmul(cl.empty(0)))
    assert.equal(16785409, cl.array({ 4097 }, "int"):matmul(cl.array({ 4097 }, "int")))
  end)

  it("gives zeros for an empty sum, and nothing for no rows", function()
    support.holds(cl.empty { 2, 0 }:matmul(cl.empty { 0, 1 }), { { 0 }, { 0 } })
    assert.same({ 0, 2 }, cl.empty { 0, 2 }:matmul(square()).shape)
    assert.same({ 0, 2, 2 }, cl.empty { 0, 2, 2 }:matmul(square()).shape)
  end)

  it("promotes as arithmetic does", function()
    support.holds(square "int":matmul(square()), { { 7, 10 }, { 15, 22 } }, "float")
    local flags = cl.array { { true, true }, { false, false } }
    support.holds(flags:matmul(flags), { { true, true }, { false, false } }, "bool")
  end)

  if support.WIDE then
    it("fits a thin product of 8-byte elements into 32 KiB of local memory", function()
      local row = { 200, 200, 200, 200 }
      support.holds(cl.ones({ 3, 200 }, "long"):matmul(cl.ones({ 200, 4 }, "long")), { row, row, row })
      assert.equal(3 * 8 * 200, cl.ones({ 3, 200 }, "long"):matmul(cl.ones({ 200, 8 }, "long")):sum())
    end)

    it("wraps integers to their type, and keeps all 64 bits of a long", function()
      support.holds(cl.array({ { 200, 3 } }, "uchar"):matmul(cl.array({ 2, 1 }, "uchar")), { 147 }, "uchar")
      local big = cl.array({ "9007199254740993", 1 }, "long")
      assert.equal("27021597764222981", tostring(big:matmul(cl.array({ 3, 2 }, "long"))))
    end)
  end

  it("takes an expression, and keeps the values that it read", function()
    local a = square()
    local result = (a + a):matmul(a)
    a:set(0)
    support.holds(result, { { 14, 20 }, { 30, 44 } })
  end)

  it("keeps a NaN or an infinity to its own row", function()
    local a = cl.ones { 10, 9 }
    a[{ 10, 9 }], a[{ 1, 1 }] = 0 / 0, math.huge
    local result = a:matmul(cl.ones { 9, 9 }):totable()
    assert.same({ math.huge, 9, 9 }, { result[1][9], result[2][1], result[9][9] })
    assert.is_true(result[10][1] ~= result[10][1])
  end)

  it("stays accurate along 1000003 terms", function()
    local sums = cl.full({ 3, 1000003 }, 0.1):matmul(cl.ones(1000003))
    assert.near(100000.3, sums[3], 10)
  end)

  it("copies no transposed or sliced matrix, and builds nothing twice", function()
    local a = cl.ones { 200, 200 }:eval()
    local part = a[{ { 2, -1 }, { 2, -1 } }]
    part:transpose():matmul(part):release()
    helpers.collect()
    cl.finish()
    local before, builds = cl.memory(), support.builds()
    internal.reset_peak()
    local result = part:transpose():matmul(part)
    assert.is_true(cl.memory().peak - before.live - before.cached < 1.5 * result.nbytes)
    assert.equal(builds, support.builds())
  end)

  it("makes no float copy of half weights, whether halves or floats meet them", function()
    local weights = cl.full({ 512, 512 }, 1 + 2 ^ -10, "half"):eval()
    for _, type in ipairs { "half", "float" } do
      local x = cl.full(512, 2, type):eval()
      for _, multiply in ipairs { cl.matmul, cl.compile(cl.matmul) } do
        cl.trim()
        local before = cl.memory().live
        internal.reset_peak()
        local left, right = multiply(x, weights), multiply(weights, x)
        assert.same({ type, 1025, 1025 }, { left.type, left[512], right[1] })
        assert.is_true(cl.memory().peak - before < weights.nbytes / 2)
      end
    end
  end)

  it("takes a precision, which only ever concerns floats", function()
    for _, type in ipairs { "float", "half", "int" } do
      for _, precision in ipairs { "full", "tf32" } do
        local product = square(type):matmul(square(type), { precision = precision })
        support.holds(product, { { 7, 10 }, { 15, 22 } }, type)
      end
    end
    helpers.fails(function()
      square():matmul(square(), { precision = "TF32" })
    end, "array:matmul: precision", '"full" or "tf32"', "TF32")
    helpers.fails(function()
      square():matmul(square(), { precison = "tf32" })
    end, "unknown option", "precision")
  end)

  it("reads an Array of another queue", function()
    support.holds(square():matmul(square():to(cl.queue().context:queue())), { { 7, 10 }, { 15, 22 } })
  end)

  it("names what is wrong", function()
    local function fails(a, b, ...)
      helpers.fails(function()
        a:matmul(b)
      end, "array:matmul", ...)
    end
    fails(cl.empty { 2, 3 }, cl.empty { 4, 5 }, "{2, 3} and {4, 5}", "length 3", "length 4")
    fails(cl.empty(2), cl.empty(3), "{2} and {3}")
    fails(cl.empty { 2, 1, 1 }, cl.empty { 3, 1, 1 }, "do not broadcast")
    fails(square(), 2, "expected an Array")
    fails(square(), cl.empty(2, "float4"), "float4 has no arithmetic")
    fails(square(), square():to(cl.context(cl.queue().device):queue()), "different contexts")
  end)
end)
