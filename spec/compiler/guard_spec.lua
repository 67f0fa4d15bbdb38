-- Nothing that a function has captured goes stale, and a trace changes none of it.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local holds = require("spec.support.arrays").holds

local fails = helpers.fails

describe("a compiled function's captures", function()
  local x = cl.array { 1, 2 }

  it("are read live if they are Arrays", function()
    local w = cl.array { 1, 1 }
    local f = cl.compile(function(a)
      w:set(w * 2)
      return a * w
    end)
    holds(f(x), { 2, 4 })
    w[2] = 10
    holds(f(x), { 4, 40 })
    assert.equal(1, f.traces)
  end)

  it("are traced again when an upvalue is replaced", function()
    local scale, w = 2, cl.array { 1, 1 }
    local function helper(a)
      return a * scale
    end
    local f = cl.compile(function(a)
      return helper(a) + w
    end)
    holds(f(x), { 3, 5 })
    scale = 3
    holds(f(x), { 4, 7 })
    w = cl.array { 0, 0 }
    holds(f(x), { 3, 6 })
    assert.equal(3, f.traces)
  end)

  it("or a field, at any depth or behind a metatable", function()
    local defaults = { shift = 1 }
    local settings = { inner = setmetatable({ scales = { 2 } }, { __index = defaults }) }
    local f = cl.compile(function(a)
      return a * settings.inner.scales[#settings.inner.scales] + settings.inner.shift
    end)
    holds(f(x), { 3, 5 })
    settings.inner.scales[2] = 3
    holds(f(x), { 4, 7 })
    defaults.shift = 0
    holds(f(x), { 3, 6 })
    settings.inner.scales[2] = nil
    holds(f(x), { 2, 4 })
    setmetatable(settings.inner, { __index = { shift = 5 } })
    holds(f(x), { 7, 9 })
  end)

  it("or two fields change places", function()
    local pair = { cl.array { 1, 1 }, cl.array { 5, 5 } }
    local f = cl.compile(function()
      return pair[1] - pair[2]
    end)
    holds(f(), { -4, -4 })
    pair[1], pair[2] = pair[2], pair[1]
    holds(f(), { 4, 4 })
  end)

  it("or a global that it names", function()
    local said = helpers.child [[
      RATE, OTHER = 2, 1
      local f, a = cl.compile(function(v) return v * RATE + (LATER or 0) end), cl.array { 1 }
      say(f(a)[1] == 2) OTHER = 2 say(f(a)[1] == 2, f.traces)
      RATE = 3 say(f(a)[1] == 3)
      LATER = 1 say(f(a)[1] == 4)
      local hidden = { LATER = 2 }
      LATER = nil setmetatable(_G, { __index = function(_, name) return hidden[name] end })
      f(a) hidden.LATER = 5 say(f(a)[1] == 8)]]
    assert.same({ "true", "true", "1", "true", "true", "true" }, said)
  end)

  it("or what a function among its arguments, a kernel or a Host holds", function()
    local by_argument, by_kernel, host = 1, 1, cl.host("float", { 1, 1 })
    local function apply(a)
      return a * by_argument
    end
    local scale = cl.kernel(function(i, a)
      a[i] = a[i] * by_kernel
    end)
    local f = cl.compile(function(a, fn)
      local result = fn(a) + cl.array(host)
      scale(2, result)
      return result
    end)
    holds(f(x, apply), { 2, 3 })
    by_argument = 2
    holds(f(x, apply), { 3, 5 })
    by_kernel = 10
    holds(f(x, apply), { 30, 50 })
    host[1] = 0
    holds(f(x, apply), { 20, 50 })
  end)

  it("are not used once they are released", function()
    local w = cl.array { 1, 1 }
    local f = cl.compile(function()
      return w + 1
    end)
    f()
    w:release()
    helpers.contains(select(2, pcall(f)), "the Array was released")
  end)

  it("have a bound, which guard = false lifts", function()
    local large = helpers.list(10001, tonumber)
    local function fn(a)
      return a * large[2]
    end
    fails(function()
      cl.compile(fn)(x)
    end, "'large'", 10000, "guard = false")
    holds(cl.compile(fn, { guard = false })(x), { 2, 4 })
  end)

  it("are checked even then if they are arguments too", function()
    local settings = { rate = 2 }
    local f = cl.compile(function(a, given)
      return a * (given == settings and given.rate or 0)
    end, { guard = false })
    holds(f(x, settings), { 2, 4 })
    settings.rate = 3
    holds(f(x, settings), { 3, 6 })
  end)

  it("may not be changed by a trace, which leaves them as they were", function()
    local t, state, p = 0, { w = x, log = {} }, { w = x }
    for name, fn in pairs {
      ["'t'"] = function()
        t = t + 1
      end,
      ["'state.w'"] = function()
        state.w = state.w - 1
      end,
      ["'state.log[1]'"] = function()
        table.insert(state.log, 1)
      end,
      ["'argument 1.w'"] = function(given)
        given.w = given.w - 1
      end,
    } do
      fails(function()
        cl.compile(fn)(p)
      end, name, ":set", "return")
    end
    assert.is_true(t == 0 and rawequal(state.w, x) and rawequal(p.w, x) and state.log[1] == nil)
  end)

  it("may not include math.random", function()
    local original, random = math.random, math.random
    for _, fn in ipairs {
      function(a)
        return a * math.random()
      end,
      function(a)
        return a * random()
      end,
      function(a, given)
        return a * given()
      end,
    } do
      local ok, problem = pcall(cl.compile(fn), x, random)
      assert.is_false(ok)
      helpers.contains(problem, "math.random", "cl.random")
    end
    assert.is_true(math.random == original and random == original)
  end)

  it("are gone through in one order, whatever order pairs has", function()
    local f = cl.compile(function(terms)
      local total = 0
      for _, term in pairs(terms) do
        total = total * 10 + term
      end
      return total
    end)
    holds(f { d = cl.array { 4 }, b = cl.array { 2 }, a = cl.array { 1 }, c = cl.array { 3 } }, { 1234 })
    local hidden = { cl.array { 5 }, cl.array { 6 } }
    local proxy = setmetatable({}, {
      __pairs = function()
        return next, hidden
      end,
    })
    assert.equal(select(2, pairs(proxy)) == hidden and "56" or "0", (tostring(f(proxy)):match "%d+"))
  end)
end)
