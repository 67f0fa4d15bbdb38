-- What a trace refuses, and what it leaves behind when it fails.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local holds = require("spec.support.arrays").holds

local fails = helpers.fails

local function problem_of(fn, ...)
  local ok, problem = pcall(cl.compile(fn), ...)
  assert.is_false(ok)
  return problem
end

describe("cl.compile", function()
  it("checks its arguments", function()
    fails(function()
      cl.compile {}
    end, "cl.compile: expected a function")
    fails(function()
      cl.compile(print, { gaurd = false })
    end, "unknown option", "guard")
  end)

  it("raises eager code's errors at the line that has the mistake", function()
    local line = debug.getinfo(1, "l").currentline + 2
    local problem = problem_of(function(a, b)
      return a + b
    end, cl.zeros(2), cl.zeros(3))
    helpers.contains(problem, "errors_spec.lua:" .. line, "shapes {2} and {3} do not broadcast")
  end)

  it("leaves everything as it was after an error", function()
    local a, random, token = cl.array { 1, 2 }, cl.random(3), {}
    local function fn(x, is_wrong)
      x:set(x + random:integers(1, 9, 2))
      return is_wrong and error(token)
    end
    local f, handles = cl.compile(fn), helpers.handles()
    assert.equal(token, select(2, pcall(f, a, true)))
    assert.equal(handles, helpers.handles())
    holds(a + 0, { 1, 2 })
    f(a, false)
    holds(a, (cl.array { 1, 2 } + cl.random(3):integers(1, 9, 2)):totable())
  end)

  it("refuses a value that has left its trace", function()
    local leaked = {}
    local function keep(value)
      debug.getregistry()[leaked] = value
    end
    cl.compile(function(x)
      keep(x + 1)
    end)(cl.array { 1 })
    local value = debug.getregistry()[leaked]
    keep(nil)
    for _, use in ipairs { value.totable, value.exp, cl.compile(cl.exp) } do
      helpers.contains(select(2, pcall(use, value)), "exists only there")
    end
  end)

  it("refuses commands that would run only once", function()
    local buffer, queue = cl.queue().context:buffer(4), cl.queue()
    helpers.contains(
      problem_of(function()
        queue:fill(buffer, cl.type "float"(1))
      end),
      "before or after the call"
    )
    helpers.contains(
      problem_of(function(x)
        return x.buffer
      end, cl.array { 1 }),
      "no Buffer"
    )
  end)

  it("refuses a yield, and works after it", function()
    local f = cl.compile(function(x)
      coroutine.yield()
      return x
    end)
    assert.is_false((coroutine.resume(coroutine.create(function()
      f(cl.array { 1 })
    end))))
    holds(cl.array { 1 } + 1, { 2 })
  end)

  it("raises for an index out of range before it writes", function()
    local total = cl.zeros(2)
    local f = cl.compile(function(rows, at)
      total:set(total + rows[at])
    end)
    local rows = cl.array { 10, 20, 30 }
    f(rows, cl.array({ 3, -3 }, "int"))
    local ok, problem = pcall(f, rows, cl.array({ 1, 0 }, "int"))
    assert.is_false(ok)
    helpers.contains(problem, "index 0 is out of range 1 to 3")
    holds(total, { 30, 10 })
  end)

  it("even if the write does not depend on it, or its row is not used", function()
    local rows, other, at = cl.array { 10, 20 }, cl.zeros(2), cl.array({ 1, 9 }, "int")
    local problem = problem_of(function()
      local picked = rows[at]
      other[2] = 5
      return picked * 2
    end)
    helpers.contains(problem, "index 9 is out of range")
    holds(other, { 0, 0 })
    problem = problem_of(function()
      return rows[at][1]
    end)
    helpers.contains(problem, "index 9 is out of range")
  end)

  it("raises for one in a result when that is read", function()
    local picked = cl.compile(function(rows, at)
      return rows[at]
    end)(cl.array { 10, 20 }, cl.array({ 3 }, "int"))
    helpers.contains(select(2, pcall(picked.totable, picked)), "index 3 is out of range 1 to 2")
    assert.is_false((pcall(picked.totable, picked)))
  end)

  it("has limits on its arguments and on its operations", function()
    local deep, Trace = {}, require "luacl.compiler.trace"
    for _ = 1, 70 do
      deep = { deep }
    end
    helpers.contains(problem_of(type, deep), "nested more than 64")
    helpers.contains(problem_of(type, helpers.list(10001, tonumber)), "more than 10000 values")
    local most = Trace.MAX_NODES
    finally(function()
      Trace.MAX_NODES = most
    end)
    Trace.MAX_NODES = 100
    local problem = problem_of(function(x)
      while true do
        x = x + 1
      end
    end, cl.array { 1 })
    helpers.contains(problem, "more than 100 operations", "body of its loop")
  end)

  it("takes a long chain of operations, with few kernels to build #anylua", function()
    local f = cl.compile(function(x)
      for _ = 1, 10000 do
        x = x + 1
      end
      return x
    end)
    holds(f(cl.array { 0, 1 }), { 10000, 10001 })
  end)
end)
