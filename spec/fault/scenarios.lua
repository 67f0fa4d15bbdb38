-- The Array API as scenarios, in the form that harness.lua describes.
local checked = require "spec.support.checked"
local cl = require "luacl"

local scenarios = {}

local function vector()
  return cl.array { 3, 1, 4, 1.5 }
end

local function matrix()
  return cl.array { { 1, 2 }, { 3, 5 }, { 8, 7 } }
end

local function indices()
  return cl.array({ 3, 1 }, "int")
end

local negate = cl.kernel "kernel void negate(global float *x) { x[get_global_id(0)] *= -1; }"
local SIGNS = { -1, 1 }
local function flipped(i, x)
  return x[i] * SIGNS[i % 2 + 1]
end
local flip = cl.kernel(function(i, x)
  x[i] = flipped(i, x)
end)
local function pick(i, x, from)
  return x[from[i]]
end
local SNIPPETS = { parameters = "const float *x", neutral = 0, reduce = "a + b" }
local total = cl.reduction(SNIPPETS)
local running = cl.scan { parameters = SNIPPETS.parameters, neutral = 0, scan = "a + b" }
local function smooth(a)
  a[{ { 2, 4 } }] = a[{ { 1, 3 } }] + a:sum()
  return a * 2
end
local function poke(a, at)
  a[at] = 9
end
local compiled_smooth, compiled_poke = cl.compile(smooth), cl.compile(poke)
local twice = cl.elementwise("float *x", "x[i] *= 2")

-- Each gets a vector `a`, and what a scenario is given.
-- stylua: ignore
local WRITES = {
  ["a:set(0)"] = function(a) return function() a:set(0) end end,
  ["a:set(a + 1)"] = function(a) return function() a:set(a + 1) end end,
  ["a:set(b)"] = function(a, given) local b = given.array(cl.ones(4)) return function() a:set(b) end end,
  ["a:set(list)"] = function(a) return function() a:set { 5, 6, 7, 8 } end end,
  ["a[i] = x"] = function(a) return function() a[2] = 9 end end,
  ["a[range] = a[other range]"] = function(a) return function() a[{ { 2, 4 } }] = a[{ { 1, 3 } }] end end,
  ["a[mask] = x"] = function(a) return function() a[a:gt(2)] = 0 end end,
  ["a[indices] = values"] = function(a) local at = indices() return function() a[at] = { 7, 8 } end end,
  ["put_along_axis"] = function(a) local at = indices() return function() a:put_along_axis(at, 7) end end,
  ["a:view(type)[i] = x"] = function(a) local bytes = a:view "uchar" return function() bytes[8] = 9 end end,
  ["a.buffer"] = function(a) return function() return a.buffer.size end end,
  ["a write after a.buffer"] = function(a) local _ = a.buffer return function() a:set(a + 1) end end,
  ["a kernel"] = function(a, given) given.not_atomic() return function() negate(4, a) end end,
  ["a kernel on a view"] = function(a, given)
    given.not_atomic()
    return function() negate(2, a[{ { 1, 4, 2 } }]) end
  end,
  ["a kernel on another queue"] = function(a, given)
    given.not_atomic()
    local queue = given.queue()
    return function() queue:run(negate, 4, a) end
  end,
  ["a Lua kernel"] = function(a, given) given.not_atomic() return function() flip(4, a) end end,
  ["a replay"] = function(a) return function() return compiled_smooth(a) end end,
  ["a replay that writes in place"] = function(a) return function() compiled_poke(a, cl.scalar(2)) end end,
  ["cl.elementwise"] = function(a, given) given.not_atomic() return function() twice(a) end end,
}

for name, make in pairs(WRITES) do
  scenarios[name] = function(given)
    return make(given.array(vector()), given)
  end
  scenarios[name .. ", under expressions"] = function(given)
    local a = given.array(vector())
    given.expression(a + 1)
    given.expression(a[{ { 2, 3 } }] + 1)
    return make(a, given)
  end
end

scenarios["a write that moves one leaf"] = function(given)
  local a = given.array(matrix())
  given.expression(a[{ {}, 2 }] + 1)
  return function()
    a[2] = 0
  end
end

scenarios["a write that moves many leaves"] = function(given)
  local a = given.array(cl.range(1, 64))
  local parts = {}
  for i = 1, 32 do
    parts[i] = a[{ { 20 + i } }] + 1
  end
  given.expression(parts[1])
  given.expression(parts[32])
  -- The next write has passed over too many.
  for _ = 1, 16 do
    a[2] = 0
  end
  return function()
    a[1] = #parts
  end
end

scenarios["a write to an expression"] = function(given)
  local a = given.array(given.array(vector()) + 1)
  given.expression(a + 1)
  return function()
    a[1] = 0
  end
end

scenarios["a trace"] = function(given)
  local a = given.array(vector())
  given.expression(a + 1)
  return function()
    cl.compile(poke)(a, 2)
  end
end

scenarios["a write under a gather"] = function(given)
  local a = given.array(vector())
  given.expression(a[indices()] + 1)
  return function()
    a[1] = 0
  end
end

scenarios["cl.eval of two that share work"] = function(given)
  local shared = given.array(vector()) + 1
  local b, c = given.array(shared * 2), given.array(shared * 3)
  return function()
    return cl.eval(b, c)
  end
end

scenarios["a complex product"] = function(given)
  local z = given.array(cl.complex(matrix(), 1):eval())
  return function()
    return z:transpose():matmul(z) * cl.complex(0, 1)
  end
end

scenarios["cl.generate"] = function(given)
  local a = given.array(vector())
  return function()
    return cl.generate(4, flipped, a)
  end
end

scenarios["b:eval()"] = function(given)
  local b = given.array(given.array(vector()) + 1)
  given.expression(b + 1)
  return function()
    b:eval()
  end
end

scenarios["(a + a):eval()"] = function(given)
  local a = given.array(vector())
  given.expression(a + a)
  local b, c = given.array(a + a), given.array(a + a)
  return function()
    return b:eval(), (c + 1):eval()
  end
end

scenarios["a step that is needed a third time"] = function(given)
  local step = given.array(given.array(vector()) + 1)
  cl.eval(step + 1)
  cl.eval(step + 1)
  return function()
    return (step + 1):eval()
  end
end

scenarios["an expression that is cut"] = function(given)
  local sum = given.array(vector())
  for _ = 1, 11 do
    sum = sum + vector()
  end
  local last = given.array(vector())
  given.array(sum)
  return function()
    return (sum + last):eval()
  end
end

scenarios["an operand from another queue"] = function(given)
  local a, b = given.array(vector()), given.array(vector():to(given.queue()))
  return function()
    return (a + b):eval()
  end
end

-- Each gets a vector and a matrix, which it must leave as they are.
-- stylua: ignore
local READS = {
  ["cl.array"] = function() return cl.array { { 1, 2 }, { 3, 4 } }, cl.array(cl.host("int", { 1, 2 })) end,
  ["cl.zeros, cl.full"] = function() return cl.zeros(3), cl.full(2, 5, "int") end,
  ["cl.range and kin"] = function() return cl.eval(cl.range(1, 3), cl.linspace(0, 1, 3), cl.eye(2)) end,
  ["cl.concat"] = function(a) return cl.concat { a, a } end,
  ["cl.random"] = function() return cl.random(7):uniform(4):eval() end,
  ["a[i], totable"] = function(a, m) return a[2], m:totable() end,
  ["transpose, reshape"] = function(_, m) return m:transpose():reshape(-1) end,
  ["where, astype"] = function(a) return cl.where(a:gt(2), a, 0):astype("int"):eval() end,
  ["sum"] = function(a, m) return (a + 1):sum(), m:sum(1) end,
  ["var"] = function(a) return a:var() end,
  ["argmax"] = function(a) return a:argmax() end,
  ["cumsum"] = function(a) return a:cumsum() end,
  ["a[mask]"] = function(a) return a[a:gt(2)] end,
  ["a[indices]"] = function(a) return a[indices()] end,
  ["sort, argsort"] = function(a) return a:sort(), a:argsort() end,
  ["a[{{}, indices}]"] = function(_, m) return m:transpose()[{ {}, indices() }] end,
  ["topk, median"] = function(a) return a:topk(2), a:median() end,
  ["unique"] = function(a) return a:unique() end,
  ["searchsorted"] = function(_, m) return m[{ {}, 1 }]:searchsorted(4) end,
  ["histogram"] = function(a) return (a:histogram(2)) end,
  ["index_add"] = function(a) return a:index_add(indices(), 1) end,
  ["matmul"] = function(_, m) return m:matmul(m:transpose()) end,
  ["rfft"] = function(a) return cl.fft.rfft(a):real() end,
  ["solve, svdvals"] = function(_, m) return cl.linalg.solve(m[{ { 1, 2 } }], m[3]), cl.linalg.svdvals(m) end,
  ["a check, and a wait"] = function(a) return cl.generate(2, pick, a, indices()), cl.finish() end,
  ["tostring"] = function(a) return tostring(a + 1) end,
}

-- These run the user's own code, or the core's commands.
-- stylua: ignore
local CANCELLABLE = {
  ["cl.reduction"] = function(a) return total(a) end,
  ["cl.scan"] = function(a) return running(a) end,
}

for _, group in ipairs { READS, CANCELLABLE } do
  for name, operation in pairs(group) do
    scenarios[name] = function(given)
      local a, m = given.array(vector()), given.array(matrix())
      if group == CANCELLABLE then
        given.not_atomic()
      end
      return function()
        return operation(a, m)
      end
    end
  end
end

scenarios["a:to(queue)"] = function(given)
  local a, queue = given.array(given.array(vector()) + 1), given.queue()
  return function()
    return a:to(queue)
  end
end

scenarios["a launch with checks, and work on its result"] = function(given)
  local a = given.array(cl.array({ 3, 1, 4 }, "int"))
  return function()
    return (checked.result(checked.result(a)) + a):host():totable()
  end
end

return scenarios
