-- Each way in which a generated kernel loops over its data, at sizes around its vectors, groups and tiles.
local async = require "spec.support.async"
local cl = require "luacl"
local layout = require "luacl.graph.layout"
local model = require "spec.support.array_model"
local support = require "spec.support.arrays"

local check, sample = support.check, support.sample

local function slice(key, array, expected)
  return array[key], model.index(expected, key)
end

local function transposed(axes, array, expected)
  return array:transpose(axes), model.transpose(expected, axes)
end

local function check_sum(a, expected_a)
  return function(b, expected_b)
    check(a + b, model.apply("add", expected_a, expected_b))
  end
end

for _, name in ipairs(support.choose({ "float" }, { "float", "uchar", "half", "long" })) do
  describe("a kernel over " .. name .. " #loops #kernels", function()
    it("covers every length", function()
      for _, count in ipairs { 0, 1, 3, 4, 17, 255, 256, 257, 4099 } do
        check_sum(sample({ count }, name))(sample({ count }, name))
      end
    end)

    it("reads and writes at any offset, and leaves the neighbours alone", function()
      for offset = 1, 4 do
        local a, expected = sample({ 300 }, name)
        local b, expected_b = slice({ { 5 - offset, 285 - offset } }, sample({ 300 }, name))
        local key = { { offset, 280 + offset } }
        a[key] = b + 1
        model.assign(model.index(expected, key), model.apply("add", expected_b, 1))
        check(a, expected)
      end
    end)

    it("broadcasts rows, columns and single elements", function()
      for _, shape in ipairs(support.choose({ { 5, 35 } }, { { 5, 35 }, { 3, 64 }, { 70, 2 } })) do
        local add_to = check_sum(sample(shape, name))
        add_to(sample({ shape[2] }, name))
        add_to(sample({ shape[1], 1 }, name))
        add_to(sample({ 1, 1 }, name))
      end
    end)

    it("transposes, also where the tiles do not fit", function()
      for _, shape in ipairs { { 64, 32 }, { 33, 67 }, { 2, 70 }, { 70, 3 } } do
        local a, expected = transposed({ 2, 1 }, sample(shape, name))
        check(a:copy(), expected)
        check_sum(sample(expected.shape, name))(a, expected)
      end
    end)

    it("writes through a transpose", function()
      local a, expected = sample({ 40, 35 }, name)
      local b, expected_b = sample({ 35, 40 }, name)
      a:transpose():set(b)
      model.assign(model.transpose(expected, { 2, 1 }), expected_b)
      check(a, expected)
    end)

    it("transposes a batch of matrices, cut from a larger one", function()
      local key = { { 2, 1, -1 }, { 2, -1 }, { 1, -2 } }
      check(transposed({ 1, 3, 2 }, slice(key, sample({ 2, 35, 37 }, name))))
    end)

    it("walks 8 axes that do not collapse", function()
      check_sum(sample({ 2, 1, 2, 1, 3, 1, 2, 1 }, name))(sample({ 2, 1, 3, 1, 2, 1, 2 }, name))
    end)

    it("does nothing for an empty shape", function()
      local a = cl.empty({ 3, 0 }, name)
      a:set(a + cl.ones({ 3, 1 }, name))
      support.holds(cl.concat { a, a:transpose():transpose():copy() }, { {}, {}, {}, {}, {}, {} })
      support.holds(a:transpose():astype "int", {})
    end)
  end)
end

describe("a kernel with 64-bit offsets #loops #kernels", function()
  local index_type = layout.index_type

  after_each(function()
    layout.index_type = index_type
  end)

  it("walks small Arrays as well", function()
    function layout.index_type()
      return "long"
    end
    local add_to = check_sum(sample { 33, 20 })
    add_to(slice({ { -1, 1, -1 }, { 2, 40, 2 } }, sample { 33, 40 }))
    add_to(transposed({ 2, 1 }, sample { 20, 33 }))
  end)
end)

describe("a reduction #loops #kernels", function()
  for _, operation in ipairs(support.choose({}, { "sum", "max", "argmax" })) do
    it(operation .. " covers every length, axis and layout", function()
      local function check_axes(a, expected)
        support.check_value(a[operation](a), model.reduce(operation, expected), 1)
        for axis = 1, #expected.shape do
          check(a[operation](a, axis), model.reduce(operation, expected, axis))
        end
      end
      for _, shape in ipairs { { 1 }, { 257 }, { 20011 }, { 3, 1100 }, { 1100, 3 }, { 4, 33, 5 } } do
        check_axes(sample(shape))
      end
      check_axes(transposed({ 2, 1 }, slice({ { -1, 1, -2 }, { 2, -1 } }, sample({ 67, 35 }, "char"))))
    end)
  end
end)

describe("a large Array #anylua", function()
  it("of a prime length is covered to its end", function()
    local count = 1000003
    local host = (cl.range(1, count):eval() + 0.5):host()
    for i = 1, count do
      if host[i] ~= i + 0.5 then
        error(("element %d is %g"):format(i, host[i]))
      end
    end
  end)

  it("may have more than 2^31 elements", function()
    local count, device = 2 ^ 31 + 2 ^ 16, cl.queue().device
    if not async.THOROUGH then
      pending "needs 4 GiB of device memory: set LUACL_TEST_REPEAT=100"
    elseif device.max_mem_alloc_size < count or device.global_mem_size < 2.5 * count then
      pending "needs a device that can hold two buffers of over 2 GiB"
    end
    local a = cl.full(count, 3, "uchar")
    a[{ { 2 ^ 31, -1, 2 ^ 15 } }] = { 10, 20, 30 }
    local b = (a + 1):eval()
    a:release()
    assert.same({ 4, 11, 4, 21, 31 }, { b[1], b[2 ^ 31], b[2 ^ 31 + 1], b[-2 ^ 15 - 1], b[-1] })
    support.holds(b[{ { -1, 1, -2 ^ 31 } }] + 1, { 32, 5 })
    assert.equal(4 * count + 51, b:sum())
    assert.equal(count, b:argmax())
    local grid = b:reshape(-1, 2 ^ 16)
    grid:set(grid + cl.ones(2 ^ 16, "uchar"))
    support.holds(grid[{ { -2, -1 }, -1 }], { 12, 32 })
    b[{ { -2, -1 } }] = 9
    support.holds(b[{ { -3, -1 } }], { 5, 9, 9 })
    cl.trim()
  end)
end)
