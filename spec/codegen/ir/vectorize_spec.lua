local DType = require "luacl.graph.dtype"
local Printer = require "luacl.codegen.ir.print"
local arrays = require "spec.support.arrays"
local device = require "spec.codegen.ir.device"
local helpers = require "spec.support.helpers"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local random = require "spec.support.random"
local random_lanes = require "spec.codegen.ir.random_lanes"
local support = require "spec.codegen.ir.support"
local vectorize = require "luacl.codegen.ir.vectorize"

local CPU = { kind = "cpu", max_lanes = 16, register_bytes = 64, has_double = true }

--- A program of one parallel loop. `fill` gets the builder, the item, two memories and the item's last label.
local function parallel(fill, dtype)
  local b, done = support.builder(), { name = "next" }
  local y, x = b:memory("y", dtype or "float"), b:memory("x", dtype or "float")
  b:count(0, b:parameter "last", 1, function(item)
    fill(b, item, y, x, done)
    b:place(done)
  end)
  b.block[#b.block].parallel = true
  return b.program
end

--- The text of the vector loop, if there is one.
local function vector_code(fill, least_gain)
  local source = Printer.kernel(vectorize.loops(parallel(fill), CPU, least_gain), CPU)
  return source:find "first_" and source:match "\nkernel .*":gsub("#pragma unroll 1\n%s*for %(long k.*", "")
    or nil
end

local function check(b, condition, item, done)
  b:check(condition, 0, 0)
  b.block[#b.block].operands[4] = item
  b.block[#b.block].label = done
end

describe("the vectoriser", function()
  it("moves consecutive elements as vectors, and leaves uniform work scalar", function()
    local code = vector_code(function(b, item, y, x)
      local sum = b:declare("float", 0, "sum")
      b:count(1, 5, 1, function(k)
        b:when(b:ne(k, 4), function()
          b:assign(sum, b:add(sum, b:mul(b:load(x, k), b:load(x, b:add(item, k)))))
        end)
      end)
      b:store(y, item, sum)
    end)
    helpers.contains(
      code,
      "for (long k = 1; k <= 5; k++)",
      "if (k != 4) sum_ = sum_ + x[k] * load_float16(x + "
    )
    helpers.contains(code, "store_float16(y + first_, sum_);")
    assert.is_nil(code:find "int16")
  end)

  it("masks the last vector of heavy items, and then needs no scalar loop", function()
    local function heavy(b, item, y, x)
      b:store(y, item, b:sin(b:exp(b:log(b:load(x, item)))))
    end
    local source = Printer.kernel(vectorize.loops(parallel(heavy), CPU), CPU)
    helpers.contains(source, "log(masked_load_float16(x + first_, active_))")
    assert.is_nil(source:find "x%[")
  end)

  it("spares parked lanes only in the variables that they will read", function()
    local code = vector_code(function(b, item, y, x)
      local z, steps, found =
        b:declare("float", b:load(x, item), "z"), b:declare("long", 0, "steps"), b:declare("float", 0, "w")
      b:loop(function()
        b:when(b:bor(b:gt(z, 4), b:gt(steps, 99)), function()
          b:leave()
        end)
        b:assign(z, b:mul(z, z))
        b:assign(steps, b:add(steps, 1))
        b:assign(found, z)
      end)
      b:store(y, item, found)
    end)
    helpers.contains(code, "long steps_ = 0;", "z = z * z;", " ? z : w;")
  end)

  it("needs no mask for a check until something is written", function()
    local function checked(is_late)
      return vector_code(function(b, item, y, x, done)
        if is_late then
          b:store(x, item, 1)
        end
        check(b, b:lt(item, 50), item, done)
        b:store(y, item, b:sqrt(b:load(x, item)))
      end)
    end
    helpers.contains(checked(false), "goto scalar_;", " store_float16(y")
    helpers.contains(checked(true), "luacl_fail(", "masked_store_float16(y")
  end)

  it("leaves a loop scalar if it jumps back, or mostly waits for atomics", function()
    assert.is_nil(vector_code(function(b, item, y)
      local again = {}
      b:place(again)
      b:store(y, item, b:mul(b:load(y, item), 2))
      b:when(b:lt(b:load(y, item), 9), function()
        b:jump(again)
      end)
    end, 0))
    local function histogram(b, item, y, x)
      b:atomic("add", y, b:cast("long", b:load(x, item)), 1)
    end
    assert.is_nil(vector_code(histogram))
    assert.is_string(vector_code(histogram, 0))
  end)
end)

describe("vector code #kernels", function()
  local function cpu(register_bytes)
    return merge(
      merge({}, device.target()),
      { kind = "cpu", max_lanes = 16, register_bytes = register_bytes }
    )
  end

  local function without_nans(lists)
    for _, list in pairs(lists) do
      for i, value in ipairs(list) do
        list[i] = value ~= value and "nan" or value
      end
    end
    return lists
  end

  it("does what scalar code does in random programs, and reports the same failures", function()
    local count, failures = 6, 0
    for seed = 1, arrays.choose(2, 60) do
      random.seed(7919 * seed)
      local program, values = random_lanes(count)
      local vectorized = vectorize.loops(program, cpu(2 ^ (4 + (seed + 1) % 3)), 0)
      ir.walk(vectorized.body, function(statement)
        assert.is_nil(statement.parallel)
      end)
      for which = 1, count do
        values.which = which
        local expected, failure = device.run(program, values)
        local found, problem = device.run(vectorized, values)
        local place = ("seed %d, loop %d"):format(seed, which)
        assert.equal(failure, problem, place)
        assert.same(without_nans(expected), without_nans(found), place)
        failures = failures + (failure and 1 or 0)
      end
    end
    assert.is_true(failures > 0)
  end)

  it("divides integers of every size and sign", function()
    if not helpers.integers then
      return pending "needs 64-bit integers"
    end
    local edges =
      { 1, 2, 3, 7, 1000, 2 ^ 31 - 1, 2 ^ 31, 2 ^ 52, 2 ^ 52 + 1, 2 ^ 53 - 1, 2 ^ 62, 2 ^ 63 - 1024 }
    local x, expected, floor_divide = {}, {}, helpers.load "local a, b = ... return a // b"
    for _, signs in ipairs { { 1, 1 }, { -1, 1 }, { 1, -1 } } do
      for _, a in ipairs(edges) do
        for _, b in ipairs(edges) do
          local dividend, divisor = signs[1] * (math.floor(a) - 1), signs[2] * math.floor(b)
          x[#x + 1], x[#x + 2] = dividend, divisor
          expected[#expected + 1], expected[#expected + 2] =
            floor_divide(dividend, divisor), dividend % divisor
        end
      end
    end
    local program = parallel(function(b, item, y, pairs)
      local first, second = b:mul(item, 2), b:add(b:mul(item, 2), 1)
      local dividend, divisor = b:load(pairs, first), b:load(pairs, second)
      b:store(y, first, b:idiv(dividend, divisor))
      b:store(y, second, b:mod(dividend, divisor))
    end, "long")
    local found = device.run(vectorize.loops(program, cpu(16), 0), { x = x, y = x, last = #x / 2 - 1 })
    assert.same(expected, found.y)
  end)

  it("computes a function of elements with branches and loops", function()
    local b, done = support.builder(), {}
    local start = { dtype = DType.named.long }
    local value, steps = b:declare("long", start), b:declare "long"
    b:loop(function()
      b:when(b:le(value, 1), function()
        b:jump(done)
      end)
      b:when(b:eq(b:mod(value, 2), 0), function()
        b:assign(value, b:idiv(value, 2))
      end, function()
        b:assign(value, b:add(b:mul(value, 3), 1))
      end)
      b:assign(steps, b:add(steps, 1))
    end)
    b:place(done)
    merge(b.program, { inputs = { start }, results = { steps, ir.constant(ir.LONG, 5) } })
    local program = vectorize.elements(b.program, 8, cpu(64), 0)
    local cells = b:memory("cells", "long")
    local function move(kind, index, fields)
      local operands = { ir.constant(ir.LONG, index), fields.value }
      return merge(fields, { kind = kind, memory = cells, access = "unit", operands = operands })
    end
    table.insert(program.body, 1, move("load", 0, { variable = program.inputs[1] }))
    table.insert(program.body, move("store", 0, { value = program.results[1] }))
    table.insert(program.body, move("store", 8, { value = program.results[2] }))
    program.memories = { cells }
    local found = device.run(program, { cells = { 1, 2, 3, 6, 7, 27, 0, 97, 0, 0, 0, 0, 0, 0, 0, 0 } })
    assert.same({ 0, 1, 7, 8, 16, 111, 0, 118, 5, 5, 5, 5, 5, 5, 5, 5 }, found.cells)
  end)
end)
