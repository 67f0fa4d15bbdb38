-- Segmented scans, against loops in plain Lua.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local fails, holds, list = helpers.fails, support.holds, helpers.list

--- Segments of one element, and some that span several chunks.
local LENGTH = 1500
local STARTS = list(LENGTH, function(i)
  return i == 3 or i == 4 or i == 257 or i == 1400
end)
local VALUES = list(LENGTH, function(i)
  return i * 37 % 11
end)

local function scanned(join, exclusive)
  local total = 0
  return list(LENGTH, function(i)
    local before = STARTS[i] and 0 or total
    total = join(before, VALUES[i])
    return exclusive and before or total
  end)
end

local function add(a, b)
  return a + b
end

describe("a segmented scan #kernels", function()
  local values, starts

  before_each(function()
    values, starts = cl.array(VALUES, "int"), cl.array(STARTS)
  end)

  it("has the same options under the standard's name", function()
    local options = { starts = starts, type = "int" }
    holds(values:cumsum(options), scanned(add), "int")
    holds(values:cumulative_sum(options), scanned(add), "int")
    fails(function()
      values:cumulative_sum { starts = starts, include_initial = true }
    end, "array:cumulative_sum: include_initial cannot go with starts")
  end)

  it("starts afresh where its mask is true, along any axis", function()
    local expected = scanned(add)
    holds(values:cumsum { starts = starts }, expected, "long")
    local columns = cl.array({ VALUES, VALUES }, "int"):transpose()
    holds(columns:cumsum(1, { starts = starts:reshape(-1, 1) }):transpose(), { expected, expected })
    holds(cl.empty(0):cumsum { starts = cl.empty(0, "bool") }, {})
  end)

  it("forgets a NaN of an earlier segment", function()
    local products = cl.array({ 0 / 0, 2, 3, 4 }):cumprod { starts = cl.array { false, false, true, false } }
    holds(products[{ { 3, 4 } }], { 3, 12 })
  end)

  it("takes the user's own operation, in OpenCL C or in Lua", function()
    local function latest(a, b)
      return b ~= 0 and b or a
    end
    local options = { parameters = "const int *x", scan = "b != 0 ? b : a", neutral = 0, type = "int" }
    options.segmented, options.exclusive = true, true
    holds(cl.scan(options)(starts, values), scanned(latest, true))
    holds(cl.scan { scan = latest, neutral = 0, segmented = true }(starts, values), scanned(latest))
  end)

  it("names a mistake in its mask", function()
    fails(function()
      values:cumsum { starts = values }
    end, "array:cumsum: starts: expected an Array of bool, got one of int")
    fails(function()
      values:cumprod { starts = cl.array { true, false } }
    end, "starts: shape {2} does not broadcast to shape {1500}")
    fails(function()
      cl.scan { scan = add, neutral = 0, segmented = true }(nil, values)
    end, "scan: starts: expected an Array")
  end)
end)
