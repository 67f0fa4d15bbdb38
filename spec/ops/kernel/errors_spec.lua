local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.ops.kernel.support"

local raises, run = support.raises, support.run

describe("A failed check in a Lua kernel #kernels", function()
  it("names the line, the index and the first work-item, and the others go on", function()
    local x, y = cl.range(1, 100, 1, "float"), cl.zeros(100)
    local line = debug.getinfo(1, "l").currentline + 2
    local function left(list, i)
      return list[i - 1]
    end
    raises(
      function()
        cl.kernel(function(i, to, from)
          to[i] = left(from, i)
        end)(100, y, x)
      end,
      ("errors_spec.lua:%d: index 0 is out of range for 'list' (1 to 100), in work-item 1"):format(line),
      "in 'left', called from"
    )
    assert.equal(99 * 100 / 2, y:sum())
  end)

  it("names each index of a work-item of several", function()
    raises(function()
      cl.kernel(function(i, j, a)
        a[i][j + i] = 1
      end)({ 3, 2 }, cl.zeros { 3, 4 })
    end, "index 5 is out of range for 'a[i]' (1 to 4), in work-item (3, 2)")
  end)

  it("spoils a result for every read", function()
    local table9 = { 1, 2, 3 }
    local results = {
      cl.generate(4, function(i)
        return table9[i]
      end),
      cl.map(function(v)
        return table9[v]
      end, cl.range(1, 4, 1, "int")),
    }
    for _, result in ipairs(results) do
      for _ = 1, 2 do
        raises(function()
          return (result + 1):sum()
        end, "index 4 is out of range for 'table9' (1 to 3)")
      end
    end
    assert.equal(3, cl.ones(3):sum())
  end)

  it("raises from the call if plain tables were written, which keep the other items' work", function()
    local out = { 0, 0, 0 }
    local ok, problem = pcall(
      cl.kernel(function(i, list)
        list[i + 1] = i
      end),
      3,
      out
    )
    assert.is_false(ok)
    helpers.contains(problem, "index 4 is out of range for 'list' (1 to 3), in work-item 3")
    assert.same({ 0, 1, 2 }, out)
  end)

  it("has Lua's own messages", function()
    local kernel = run [[
      local records = { { size = 1 }, {} }
      local function need(ok) if not ok then error("needed", 2) end end
      return cl.kernel(function(i, which, out, zeros)
        local zero, maybe = zeros[1], records[i].size
        if which == 1 then out[i] = maybe + 1
        elseif which == 2 then out[i] = i % zero
        elseif which == 3 then assert(i < 2, "too far: " .. i .. " and " .. i / 4)
        elseif which == 4 then error(("%d costs $1"):format(i))
        elseif which == 5 then out[i] = math.floor(i / (zero + 0.0) + 0.5) % 2
        elseif which == 6 then out[i / 2] = 0
        elseif which == 7 then out[i] = undefined(i)
        elseif which == 8 then out[i] = math.sqrt(maybe)
        elseif which == 9 then out[i] = math.random(i, 1)
        elseif which == 10 then assert(maybe)
        elseif which == 11 then out[i] = maybe
        elseif which == 12 then out[-i] = 0
        else need(false) end
      end)]]
    for which, message in ipairs {
      ":5: attempt to perform arithmetic on a nil value ('maybe'), in work-item 2",
      ":6: attempt to perform 'n%%0', in work-item 1",
      ":7: too far: 2 and 0.5, in work-item 2",
      ":8: 1 costs $1, in work-item 1",
      ":9: number has no integer representation",
      ":10: the index of 'out' is not a whole number, in work-item 1",
      ":11: attempt to call a nil value ('undefined')",
      ":12: bad argument #1 to 'sqrt' (number expected, got nil), in work-item 2",
      ":13: bad argument #2 to 'random' (interval is empty), in work-item 2",
      ":14: assertion failed!, in work-item 2",
      ":15: attempt to store a nil value in 'out', which holds long, in work-item 2",
      ":16: index -1 is out of range for 'out' (1 to 2)",
      ":17: needed, in work-item 1",
    } do
      raises(function()
        kernel(2, which, cl.zeros(2, "long"), cl.zeros(1, "long"))
      end, message)
    end
  end)

  it("is absent from an unchecked kernel, and from one whose indices are proved", function()
    local function gather(i, y, x, indices)
      y[i] = x[indices[i]]
    end
    local x, indices = cl.zeros(8), cl.ones(8, "int")
    assert.truthy(cl.kernel(gather):explain(8, x, x, indices):find "luacl_fail")
    assert.falsy(cl.kernel(gather, { checked = false }):explain(8, x, x, indices):find "luacl_fail")
    local stencil = cl.kernel(function(i, y, from)
      y[i] = i > 1 and i < #from and from[i - 1] + from[i + 1] or 0
    end)
    assert.falsy(stencil:explain(8, cl.zeros(8), x):find "luacl_fail")
  end)
end)

describe("A refusal", function()
  it("gives the place, the reason, the line and the calls", function()
    local problem = raises(function()
      run [[local function count(t)
          local n = 0
          for _ in pairs(t) do n = n + 1 end
          return n
        end
        local function outer(t) return count(t) end
        cl.generate(2, function(i) return outer { i } end)]]
    end)
    local chunk = problem:match "^(.-):3: "
    assert.same({
      chunk
        .. ":3: a kernel cannot call pairs: it cannot go through a table's keys; "
        .. "use ipairs or a numeric for, or name the fields",
      "  3 | for _ in pairs(t) do n = n + 1 end",
      "  in 'count', called from " .. chunk .. ":6",
      "  in 'outer', called from " .. chunk .. ":7",
    }, { problem:match "^([^\n]*)\n([^\n]*)\n([^\n]*)\n([^\n]*)$" })
  end)

  for _, case in ipairs {
    { "local function f(n) return n < 2 and 1 or n * f(n - 1) end return f(i)", "recursion", "write a loop" },
    { "return fib(i)", "recursion", "'fib'" },
    { "total = total + i return 1", "the upvalue 'total'", "cl.atomic_add" },
    { "some_global = i return 1", "the global 'some_global'" },
    { "local t = {} for j = 1, i do t[#t + 1] = j end return #t", "cannot grow" },
    { "local t = {} for j = 1, i do t[j] = j end return t[1]", "cannot grow" },
    { "return #('a' .. i)", "string" },
    { "return #('abc'):sub(i)", "only on constants" },
    { "return ('a'):rep(i)", "string.rep" },
    { "return coroutine.wrap(print)", "coroutine.wrap", "write a loop" },
    { "return os.clock()", "os.clock", "written in C" },
    { "return pcall(math.abs, i)", "pcall" },
    { "table.sort(list) return 1", "table.sort" },
    { "return cl.zeros(i)", "cl.zeros" },
    { "return host[i]", "cl.array(host)" },
    { "return array:sum()", "shape and size", "'sum'" },
    { "return array * 2", "index it" },
    {
      "local function f() if i > 1 then return 1, 2 end return 3 end return math.max(f())",
      "their number varies",
    },
    { "return select('#', select(i, 1, 2))", "their number varies" },
    { "return { i }", "result 1 is a table" },
    { "return i > 1 and i", "a number or a boolean" },
    { "local x = i", "returns nothing" },
    { "while true do end", "never returns" },
    { "return math.sqr(i)", "attempt to call a nil value ('math.sqr')" },
    { "return list.size + 1", "arithmetic on a nil value ('list.size')" },
    { "if i > 1 then cl.barrier() end return 1", "cl.barrier must be reached by all" },
    { "return cl.local_array(i)[1]", "cl.local_array", "the same for all work-items" },
    { "return cl.local_array(2 ^ 23)[i]", "local memory" },
    { "return scattered[i]", "'scattered' span more than" },
  } do
    it("meets " .. case[1], function()
      local problem = raises(function()
        run(
          [[local total, list, array, host, scattered = 0, { 1 }, cl.ones(2), cl.host("int", 1), { [1e9] = 1 }
          local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
          cl.generate(4, function(i) ]]
            .. case[1]
            .. " end)"
        )
      end, helpers.unpack(case, 2))
      assert.truthy(problem:find ":3: " or case[1]:find "fib", problem)
    end)
  end

  it("meets a kernel that inlining makes too large, or too deep", function()
    raises(function()
      run [[local f = function(x) return x + 1 end
        for _ = 1, 40 do local g = f f = function(x) return g(g(x)) end end
        cl.generate(1, f)]]
    end, "past the limit of 50000 operations")
    raises(function()
      run [[local f = function(x) return x + 1 end
        for _ = 1, 300 do local g = f f = function(x) return g(x) end end
        cl.generate(1, f)]]
    end, "nest deeper here than the limit of 100")
  end)

  it("meets bad arguments and options at the caller's line", function()
    local function fill(i, x)
      x[i] = i
    end
    local kernel, x = cl.kernel(fill), cl.zeros(4)
    -- stylua: ignore
    for message, call in pairs {
      ["real: expected 'float' or 'double'"] = function() cl.kernel(fill, { real = "half" }) end,
      ["unknown option 'check'"] = function() cl.kernel(fill, { check = false }) end,
      ["random: expected a Random"] = function() cl.kernel(fill, { random = 42 }) end,
      ["fill: range: expected a count or a list of counts"] = function() kernel(x) end,
      ["fill: range: expected a whole number, 0 or more"] = function() kernel(-1, x) end,
      ["fill: group: expected 2 sizes"] = function() kernel({ 2, 2, group = 2 }, x) end,
      ["unknown option 'groups'"] = function() kernel({ 4, groups = 2 }, x) end,
      ["has more than the device's"] = function() kernel({ 4, group = 2 ^ 20 }, x) end,
      ["cl.generate: expected a function"] = function() cl.generate(4, "i * 2") end,
      ["cl.map: expected an Array among the arguments"] = function() cl.map(math.abs, { 1 }) end,
      ["only a kernel has work-groups"] = function() cl.barrier() end,
    } do
      helpers.fails(call, message)
    end
    raises(function()
      kernel(4)
    end, "attempt to index a nil value ('x')")
    kernel:release()
    helpers.fails(function()
      kernel(4, x)
    end, "the LuaKernel has been released")
  end)
end)

-- These race on purpose, so Oclgrind, which runs what is tagged "kernels", must not see them.
describe("A checked Lua kernel", function()
  it("catches work-items that update one place, but not one that does so alone", function()
    local stats = { total = 0 }
    local function tally(i, bins, first, last)
      if i >= first and i <= last then
        stats.total = stats.total + i
      elseif bins and i > last then
        bins[i % 2 + 1] = bins[i % 2 + 1] + 1
      end
    end
    local bins = { 0, 0 }
    cl.kernel(tally)(5, bins, 3, 3)
    assert.same({ 3, 1, 1 }, { stats.total, bins[1], bins[2] })
    raises(function()
      cl.kernel(tally)(5, bins, 3, 4)
    end, "several work-items update 'stats.total'", "cl.atomic_add")
    raises(function()
      cl.kernel(tally)(6, bins, 3, 3)
    end, "several work-items update 'bins[...]'")
    local scratch = { x = 0 }
    raises(function()
      cl.generate(2, function(i)
        scratch.x = i
        return scratch.x
      end)
    end, "several work-items update 'scratch.x'")
    local highest = cl.kernel(function(i, best)
      best[1] = math.max(best[1], i)
    end)
    local best = cl.zeros(1)
    highest(1, best)
    highest({ 1, offset = 6 }, best)
    assert.equal(7, best[1])
    raises(function()
      highest(2, best)
    end, "several work-items update 'best[1]'")
  end)
end)
