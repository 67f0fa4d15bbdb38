--- The operations that reductions and scans combine elements with.

local exact = require "luacl.graph.exact"
local primitives = require "luacl.graph.primitives"

--- An associative operation. For a reduction it must be commutative too.
---@class luacl.Reducer
---@field op luacl.Primitive
---@field neutral fun(dtype: luacl.DType): number|string the value that `op` ignores
---@field preamble? string the OpenCL C of a user's operation, which takes no vectors
---@field scaling? luacl.Scaling for a sum that must stay in range
---@field rest? luacl.Reducer what reduces its partial results, if not itself

---@param op luacl.Primitive
---@param for_floats number
---@param for_others integer|fun(dtype: luacl.DType): number|string
---@return luacl.Reducer
local function define(op, for_floats, for_others)
  local function neutral(dtype)
    return dtype.kind == "float" and for_floats
      or type(for_others) == "function" and for_others(dtype)
      or for_others
  end
  return { op = op, neutral = neutral }
end

---@type table<string, luacl.Reducer>
return {
  sum = define(primitives.add, 0, 0),
  -- Only -0 leaves every float as it is: 0 + -0 is 0.
  running_sum = define(primitives.add, -1 / math.huge, 0),
  prod = define(primitives.mul, 1, 1),
  min = define(primitives.minimum, math.huge, function(dtype)
    return exact.LIMITS[dtype.name][2]
  end),
  max = define(primitives.maximum, -math.huge, function(dtype)
    return exact.LIMITS[dtype.name][1]
  end),
}
