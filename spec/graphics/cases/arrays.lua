local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.graphics.support"

local checked = support.checked

local queue = cl.queue()

local function shared(values)
  local buffer, seen = support.import("float", values)
  return cl.from_buffer(buffer), seen
end

local double = cl.kernel(function(i, x)
  x[i] = 2 * x[i]
end)
local TWICE = "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }"

describe("an Array over external memory", function()
  it(
    "is written in that very memory, and only while it is acquired",
    checked(function()
      local double_in_c = cl.kernel(TWICE)
      local update = cl.compile(function(x)
        x:set(x + 1)
      end)
      update(cl.zeros(4))
      for _, case in ipairs {
        { "a:set(a + 1)", 2, 3, 4, 5 },
        { "local kept = a * 2; a:set(7); assert(kept[4] == 8)", 7, 7, 7, 7 },
        { "a:set(a:flip())", 4, 3, 2, 1 },
        { "a[2] = 0", 1, 0, 3, 4 },
        { "a[a:gt(2)] = 0", 1, 2, 0, 0 },
        { "double(4, a)", 2, 4, 6, 8 },
        { "double_in_c(2, a[{ { 3, 4 } }])", 1, 2, 6, 8 },
        { "update(a); update(a)", 3, 4, 5, 6 },
        { "local f = cl.compile(function() a:set(a + 1) end); f(); f()", 3, 4, 5, 6 },
      } do
        local a, seen = shared { 1, 2, 3, 4 }
        local write = helpers.load("local cl, a, double, double_in_c, update = ...; " .. case[1])
        helpers.refuses("not acquired", write, cl, a, double, double_in_c, update)
        queue:acquire_external(a)
        write(cl, a, double, double_in_c, update)
        queue:release_external({ a }):wait()
        assert.message(case[1]).same({ helpers.unpack(case, 2) }, seen())
      end
    end)
  )

  it(
    "is read while it is acquired, however late the result is used",
    checked(function()
      for source, expected in pairs {
        ["a + 1"] = { 2, 3, 4, 5 },
        ["cl.ones(4) * 2 + a"] = { 3, 4, 5, 6 },
        ["a:copy()"] = { 1, 2, 3, 4 },
        ["cl.array(a, 'int')"] = { 1, 2, 3, 4 },
        ["cl.where(cl.ones(4, 'bool'), a, 0)"] = { 1, 2, 3, 4 },
        ["cl.map(function(x) return x + 1 end, a)"] = { 2, 3, 4, 5 },
        ["cl.generate({ 2 }, function(i) return a[i] end)"] = { 1, 2 },
        ["a:take(cl.array({ 4, 1 }, 'int'))"] = { 4, 1 },
        ["a:sum { keep = true }"] = { 10 },
        ["cl.fft.irfft(a[{ { 1, 2 } }])"] = { 1.5, -0.5 },
        ["cl.compile(function(x) return x + 1 end)(a)"] = { 2, 3, 4, 5 },
      } do
        local a, read = shared { 1, 2, 3, 4 }, helpers.load("local cl, a = ...; return " .. source)
        helpers.refuses("not acquired", read, cl, a)
        queue:acquire_external(a)
        local result = read(cl, a)
        queue:release_external(a)
        assert.message(source).same(expected, result:totable())
        helpers.refuses("not acquired", a.host, a)
      end
    end)
  )

  it(
    "stops a compiled function before it has changed anything",
    checked(function()
      local a, count, double_in_c = shared { 1, 2 }, cl.zeros(1), cl.kernel(TWICE)
      for _, target in ipairs { a, a.buffer } do
        local step = cl.compile(function()
          double_in_c(1, count)
          double_in_c(2, target)
        end)
        count:set(1)
        queue:acquire_external(a)
        step()
        queue:release_external(a)
        helpers.refuses("not acquired", step)
        assert.equal(2, count[1])
      end
    end)
  )

  it(
    "is released after another queue has read it, even by its Buffer",
    checked(function()
      local a, other, gate = shared { 1, 2 }, queue.context:queue(), queue.context:user_event()
      local buffer = a.buffer
      queue:acquire_external(buffer)
      other:marker { wait = gate }
      local copy = a:to(other)
      queue:release_external(buffer)
      gate:complete()
      assert.same({ 1, 2 }, copy:totable())
    end)
  )

  it(
    "changes hands on its own queue, and not inside a compiled function",
    checked(function()
      local a = shared { 1 }
      helpers.refuses("on its own queue", queue.acquire_external, queue.context:queue(), a)
      helpers.refuses(
        "before or after the call",
        cl.compile(function(x)
          queue:acquire_external(x)
        end),
        a
      )
    end)
  )
end)
