-- cl.reduction and cl.scan of Lua functions, against loops of the same functions in plain Lua.
local Cache = require "luacl.engine.cache"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local contains = helpers.contains

local function list(count, element)
  local items = {}
  for i = 1, count do
    items[i] = element(i)
  end
  return items
end

--- Each running result of the options over the lists, or the numbers among them.
local function plain(options, first, second)
  local results, total = {}, options.neutral
  for i, item in ipairs(first) do
    if options.map then
      item = options.map(item, type(second) == "table" and second[i] or second)
    end
    local before = total
    total = (options.reduce or options.scan)(total, item)
    if options.exclusive then
      results[i] = before
    else
      results[i] = total
    end
  end
  return results, total
end

local function plain_total(...)
  return (select(2, plain(...)))
end

local function add(a, b)
  return a + b
end

--- Enough for several chunks on every device, and no whole number of vectors.
local COUNT = 20011
local numbers = list(COUNT, function(i)
  return i * 7919 % 1009 - 500
end)

describe("cl.reduction of Lua functions #kernels", function()
  it("maps elements and numbers, in the reduction's own kernel", function()
    local options = {
      map = function(v, limit)
        if v > limit then
          return v * v
        end
        return -1
      end,
      reduce = add,
      neutral = 0,
    }
    local reduction, x = cl.reduction(options), cl.array(numbers, "int")
    local report, total = cl.profile(function()
      return reduction(x, 100)
    end)
    assert.equal(plain_total(options, numbers, 100), total)
    for _, row in ipairs(report.rows) do
      assert.is_true(not row.generated or row.name:find "^reduce%(" ~= nil, row.name)
    end
    assert.equal(0, reduction(cl.zeros(0, "int"), 100))
    assert.equal("Reduction (Lua)", tostring(reduction))
  end)

  it("reads captured values at each call, and does not keep building", function()
    local modulus
    local options = {
      reduce = function(a, b)
        return (a + b) % modulus
      end,
      neutral = 0,
    }
    local reduction, x, builds = cl.reduction(options), cl.array(numbers, "int"), nil
    for turn, value in ipairs { 97, 101, 103, 107, 109, 113 } do
      modulus, builds = value, turn == 4 and Cache.builds or builds
      assert.equal(plain_total(options, numbers), reduction(x))
    end
    assert.equal(builds, Cache.builds)
  end)

  it("takes a combiner with a loop", function()
    local options = {
      reduce = function(a, b)
        while b ~= 0 do
          a, b = b, a % b
        end
        return a
      end,
      neutral = 0,
    }
    local multiples = list(300, function(i)
      return (i + 5) * 42
    end)
    assert.equal(42, plain_total(options, multiples))
    assert.equal(42, cl.reduction(options)(cl.array(multiples, "int")))
  end)

  it("raises a check that fails in the combiner, and works afterwards", function()
    local reduction = cl.reduction {
      reduce = function(a, b)
        if b < 0 then
          error "a negative element"
        end
        return a + b
      end,
      neutral = 0,
    }
    local x = cl.ones(COUNT, "int")
    x[777] = -COUNT
    local ok, problem = pcall(reduction, x)
    assert.is_false(ok)
    contains(problem, "fold_spec.lua:", "a negative element")
    assert.is_nil(problem:find "work%-item")
    x[777] = 1
    assert.equal(COUNT, reduction(x))
  end)

  it("takes a map that cannot fuse", function()
    local weights = { 1, 10, 100 }
    local options = {
      map = function(i)
        return weights[i]
      end,
      reduce = add,
      neutral = 0,
    }
    assert.equal(221, cl.reduction(options)(cl.array({ 3, 2, 1, 2, 3 }, "int")))
  end)

  it(
    "gives floats if the combiner does, booleans for booleans, and else the type that is asked for",
    function()
      local norm = cl.reduction {
        reduce = function(a, b)
          return math.sqrt(a * a + b * b)
        end,
        neutral = 0,
      }
      assert.near(math.sqrt(14), norm(cl.array({ 1, 2, 3 }, "int")), 1e-5)
      local all = cl.reduction {
        map = function(v, least)
          return v >= least
        end,
        reduce = function(a, b)
          return a and b
        end,
        neutral = true,
      }
      local x = cl.array(numbers, "int")
      assert.is_true(all(x, -500))
      assert.is_false(all(x, -499))
      assert.equal(300 % 256, cl.reduction { reduce = add, neutral = 0, type = "uchar" }(cl.ones(300, "int")))
    end
  )
end)

describe("cl.scan of Lua functions #kernels", function()
  local function fill_gaps(a, b)
    return b ~= 0 and b or a
  end
  local function keep_large(v, least)
    return v > least and v or 0
  end

  for _, exclusive in ipairs { false, true } do
    it("keeps the order of the elements" .. (exclusive and ", without each one's own" or ""), function()
      local options = { map = keep_large, scan = fill_gaps, neutral = 0, exclusive = exclusive }
      local result = cl.scan(options)(cl.array(numbers, "int"), 480)
      assert.equal("long", result.type)
      assert.same(plain(options, numbers, 480), result:totable())
    end)
  end

  it("broadcasts, and gives a flat Array", function()
    local scan = cl.scan { map = add, scan = add, neutral = 0 }
    local column, row = cl.array { { 10 }, { 20 } }, cl.array { 1, 2, 3 }
    assert.same({ 11, 23, 36, 57, 79, 102 }, scan(column, row):totable())
    assert.same({}, scan(cl.zeros(0), 1):totable())
  end)

  it("passes captured values to each pass, and loses its result if a check fails", function()
    local modulus = 1000003
    local options = {
      scan = function(a, b)
        return (a + b) % modulus
      end,
      neutral = 0,
    }
    local scan, x = cl.scan(options), cl.array(numbers, "int")
    assert.same(plain(options, numbers), scan(x):totable())
    modulus = 0
    local ok, problem = pcall(function()
      return scan(x):totable()
    end)
    assert.is_false(ok)
    contains(problem, "fold_spec.lua:")
  end)
end)

describe("cl.reduction and cl.scan refuse", function()
  local function refused(expected, action, ...)
    local ok, problem = pcall(action, ...)
    assert.is_false(ok)
    contains(problem, expected)
  end

  it("a mix of Lua and OpenCL C", function()
    refused(
      "reduce: expected a function, as map is",
      cl.reduction,
      { map = add, reduce = "a + b", neutral = 0 }
    )
    refused("map: expected a function, as scan is", cl.scan, { map = "x[i]", scan = add, neutral = 0 })
    refused("parameters is for OpenCL C", cl.reduction, { parameters = "int *x", reduce = add, neutral = 0 })
    refused("preamble is for OpenCL C", cl.scan, { preamble = "", scan = add, neutral = 0 })
  end)

  it("options that are missing or wrong", function()
    refused("the option neutral is missing", cl.reduction, { reduce = add })
    refused("the option scan is missing", cl.scan, { map = add, neutral = 0 })
    refused("neutral: expected a number or a boolean", cl.scan, { scan = add, neutral = {} })
    refused("cl.scan: neutral", cl.scan, { scan = add, neutral = 0.5, type = "int" })
  end)

  it("arguments that no map takes", function()
    local sum, x = cl.reduction { reduce = add, neutral = 0 }, cl.ones(3)
    refused("reduction: expected 1 Array", sum, x, x)
    refused("expected an Array", sum, 1)
  end)

  it("functions that give the wrong results, or use memory", function()
    local x = cl.ones(3)
    local function both(a, b)
      return a, b
    end
    local function less(a, b)
      return a < b
    end
    local function lookup(a, b)
      return a + b + x[1]
    end
    refused(
      "map: expected a function that returns 1 value",
      cl.scan { map = both, scan = add, neutral = 0 },
      x,
      x
    )
    refused(
      "reduce: expected a function that returns 1 value",
      cl.reduction { reduce = both, neutral = 0 },
      x
    )
    refused("takes numbers but returns booleans", cl.reduction { reduce = less, neutral = 0 }, x)
    refused("must only compute with a, b", cl.reduction { reduce = lookup, neutral = 0 }, x)
  end)
end)
