local DType = require "luacl.graph.dtype"
local Printer = require "luacl.codegen.ir.print"
local arrays = require "spec.support.arrays"
local cl = require "luacl"
local device = require "spec.codegen.ir.device"
local helpers = require "spec.support.helpers"
local ir = require "luacl.codegen.ir"
local support = require "spec.codegen.ir.support"

local named = DType.named
local LEAST, GREATEST = "-9223372036854775808", "9223372036854775807"

local function zeros(count)
  return helpers.list(count, function()
    return 0
  end)
end

local function source_of(builder)
  return (Printer.kernel(builder.program, device.target()))
end

--- A function that stores its argument in the next element of a new memory.
local function recorder(b, name, dtype)
  local memory, count = b:memory(name, dtype), 0
  return function(value)
    b:store(memory, count, value)
    count = count + 1
  end
end

describe("the printer's text", function()
  it("reads as C, with the user's names", function()
    local b = support.builder()
    local y, x, a = b:memory("y", "float"), b:memory("x", "float"), b:parameter("scale", "float")
    local total = b:declare("float", 0, "total")
    b:count(0, 9, 1, function(k)
      b:when(b:gt(b:load(x, k), 0.5), function()
        b:assign(total, b:mul(b:add(total, b:load(x, k)), a))
      end)
    end)
    b:store(y, 0, total)
    local expected = [[
kernel void lua_kernel(global float *restrict y, const global float *restrict x, float scale_) {
  float total_ = 0.0f;
  for (long k = 0; k <= 9; k++) {
    if (x[k] > 0.5f) total_ = (total_ + x[k]) * scale_;
  }
  y[0] = total_;
}
]]
    assert.equal(expected, source_of(b):match "kernel .*")
  end)

  it("refuses an atomic that the device cannot do, with its site", function()
    local b = support.builder()
    b:atomic("add", b:memory("a", "short"), 0, 1)
    local _, problem = pcall(source_of, b)
    assert.equal("test.lua:1", problem.site.where)
    helpers.contains(problem.reason, "cl.atomic_add", "not short")
  end)
end)

describe("a printed kernel #kernels", function()
  it("takes any name", function()
    local names =
      { "half", "kernel", "*/", "größe", "", "9", "t1", "x", "x", "M_PI", "main", "a\n#if", "_", "y0" }
    local b = support.builder "*/ main"
    local out, total = b:memory("global", "long"), b:declare("long", 0, "luacl_faults")
    for number, name in ipairs(names) do
      local label = { name = name }
      b:assign(total, b:add(total, b:declare("long", number, name)))
      b:jump(label)
      b:assign(total, 0)
      b:place(label)
    end
    b:store(out, 0, total)
    assert.same({ #names * (#names + 1) / 2 }, device.run(b.program, { global = { 0 } }).global)
  end)

  it("keeps the value of every literal", function()
    arrays.need_type("double", pending)
    local floats =
      { 0.1, -1.5, 1 / 3, 1e-45, 3.4e38, 1e39, 16777217, 1e10, 5e-324, 1e308, 123456.789, -1 / 0 }
    local b = support.builder()
    local singles, doubles = recorder(b, "singles", "float"), recorder(b, "doubles", "double")
    local halves, flags = recorder(b, "halves", "half"), recorder(b, "flags", "bool")
    for _, value in ipairs(floats) do
      singles(value)
      doubles(value)
    end
    halves(0.1)
    halves(-1e6)
    for _, name in ipairs { "half", "float", "double" } do
      flags(b:isnan(ir.constant(named[name], 0 / 0)))
      flags(b:signbit(ir.constant(named[name], -1 / math.huge)))
    end
    flags(b:eq(b:sub(ir.constant(ir.LONG, LEAST), 1), ir.constant(ir.LONG, GREATEST)))
    flags(b:lt(b:cast("long", ir.constant(named.int, -2 ^ 31)), 0))
    flags(b:eq(b:bnot(ir.constant(named.ulong, "18446744073709551615")), 0))
    flags(b:eq(b:shl(1, 53), 2 ^ 53))
    local found = device.run(
      b.program,
      { singles = zeros(#floats), doubles = zeros(#floats), halves = zeros(2), flags = zeros(10) }
    )
    assert.same(floats, found.doubles)
    assert.same(cl.array(floats, "double"):astype("float"):totable(), found.singles)
    assert.same({ 0.0999755859375, -math.huge }, found.halves)
    assert.same({ 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 }, found.flags)
  end)

  it("counts, loops and jumps as Lua does", function()
    local b = support.builder()
    local record, three = recorder(b, "out", "long"), b:parameter "three"
    local function turns(first, last, step)
      local count = b:declare "long"
      b:count(first, last, step, function()
        b:assign(count, b:add(count, 1))
      end)
      record(count)
    end
    turns(1, 10, three)
    turns(10, 1, b:neg(three))
    turns(three, 2, 1)
    turns(b:sub(GREATEST, three), GREATEST, 1)
    turns(b:add(LEAST, three), LEAST, -2)

    local bound, count = b:declare("long", 4), b:declare "long"
    b:count(1, bound, 1, function(k)
      local continue = {}
      b:assign(bound, 100)
      b:when(b:eq(k, 2), function()
        b:jump(continue)
      end)
      b:assign(count, b:add(count, b:declare("long", k)))
      b:place(continue)
    end)
    record(count)

    local again, done = {}, {}
    b:place(again)
    b:assign(count, b:mul(count, 2))
    b:when(b:lt(count, 100), function()
      b:jump(again)
    end)
    record(count)
    b:loop(function()
      b:loop(function()
        b:when(b:le(count, 0), function()
          b:leave()
        end)
        b:assign(count, b:sub(count, 50))
      end)
      b:jump(done)
    end)
    b:assign(count, b:declare("long", 7))
    b:place(done)
    record(count)
    b:emit { kind = "return" }
    record(1)
    assert.same({ 4, 4, 0, 4, 2, 8, 128, -22, 0 }, device.run(b.program, { out = zeros(9), three = 3 }).out)
  end)

  it("reads a variable or an element before it changes", function()
    local b = support.builder()
    local cells, variable = b:memory("cells", "long"), b:declare("long", 5)
    local element, sum = b:load(cells, 0), b:add(variable, 1)
    b:store(cells, 0, 70)
    b:assign(variable, 0)
    b:store(cells, 1, b:add(element, sum))
    local before = b:load(cells, 0)
    b:atomic("add", cells, 0, 1)
    b:store(cells, 2, before)
    assert.same({ 71, 9, 70 }, device.run(b.program, { cells = { 3, 0, 0 } }).cells)
  end)

  it("does every atomic on every type", function()
    local types = { "int", "uint", "long", "ulong", "float", arrays.has_type "double" and "double" or nil }
    local b, values = support.builder(), { items = 20 }
    local item = device.item(b)
    for _, name in ipairs(types) do
      local memory, value = b:memory(name, name), b:cast(name, b:add(item, 3))
      b:atomic("add", memory, 0, value)
      b:atomic("min", memory, 1, value)
      b:atomic("max", memory, 2, value)
      b:atomic("add", memory, 4, b:atomic("exchange", memory, 3, 2))
      b:atomic("add", memory, 6, b:atomic("compare_exchange", memory, 5, 9, 1))
      b:atomic("compare_exchange", memory, 7, 8, 1)
      values[name] = { 0, 9, 9, 9, 0, 9, 0, 9 }
    end
    local found = device.run(b.program, values)
    for _, name in ipairs(types) do
      assert.same({ 250, 3, 22, 2, 9 + 19 * 2, 1, 9 + 19, 9 }, found[name], name)
    end
  end)

  it("loads and stores fields, bools, halves, and memories of its own", function()
    local pair = cl.struct("Pair", { { "count", "int" }, { "weight", "float" } })
    local b = support.builder()
    local records, flags, halves =
      b:memory("records", "int"), b:memory("flags", "bool"), b:memory("halves", "half")
    records.dtype = DType.of("", pair)
    local counts, weights = b:memory("count", "int"), b:memory("weight", "float")
    counts.base, counts.key = records, nil
    weights.base, weights.key = records, nil
    b:store(weights, 3, b:mul(b:load(weights, 1), b:cast("float", b:load(counts, 2))))
    b:store(flags, 1, b:bxor(b:load(flags, 0), true))
    b:store(flags, 2, b:cast("bool", b:load(halves, 0)))
    for number, space in ipairs { "private", "local" } do
      local own, marks = b:memory("own", "half", space, 2), b:memory("marks", "bool", space, 1)
      b:store(own, 1, b:add(b:load(halves, 0), number))
      b:store(marks, 0, true)
      b:store(halves, number, b:where(b:load(marks, 0), b:load(own, 1), 0))
    end
    local found = device.run(b.program, {
      records = cl.host(pair, { { count = 1, weight = 1.5 }, { count = 4, weight = 0 } }),
      flags = { 200, 1, 0 },
      halves = { 2048, 0, 0 },
    })
    assert.same({ count = 4, weight = 6 }, found.records[2])
    assert.same({ 200, 0, 1 }, found.flags)
    assert.same({ 2048, 2048, 2050 }, found.halves)
  end)

  it("reports the first work-item that fails a check, and stops those that do", function()
    local b = support.builder()
    local out, item = b:memory("out", "int"), device.item(b)
    b:check(b:lt(item, 2), b:mul(item, 10), -7)
    b.block[#b.block].operands[4] = item
    b:store(out, item, 1)
    local found, problem = device.run(b.program, { out = zeros(4), items = 4 })
    assert.same({ 1, 1, 0, 0 }, found.out)
    helpers.contains(problem, "test.lua:1: failed with 20 and -7", "work-item 3")
  end)

  it("has no expression or branch too deep for a compiler", function()
    local b = support.builder()
    local out = b:memory("out", "long")
    local value, depth = b:load(out, 0), b:declare "long"
    local function nest(level)
      b:when(b:gt(value, level), function()
        b:assign(depth, level)
        return level < 300 and nest(level + 1)
      end, function()
        b:store(out, 2, level)
      end)
    end
    nest(1)
    for _ = 1, 2000 do
      value = b:bnot(value)
    end
    b:store(out, 0, value)
    b:store(out, 1, depth)
    assert.same({ 280, 279, 280 }, device.run(b.program, { out = { 280, 0, 0 } }).out)
  end)
end)
