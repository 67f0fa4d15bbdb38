--- Norms of vectors and matrices, and condition numbers.

local DType = require "luacl.graph.dtype"
local Problem = require "luacl.ops.linalg.problem"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local matrices = require "luacl.ops.linalg.matrices"
local primitives = require "luacl.ops.linalg.primitives"
local reduction = require "luacl.ops.reduction"

local HUGE, KEEP = math.huge, { keep = true }
local OPTIONS = { ord = "any", keep = "boolean" }

local functions = {}

--- The greatest of some magnitudes, or for a negative `ord` the least. The greatest of none is 0.
---@param caller string
---@param magnitudes any
---@param axes any
---@param ord number
---@return any
local function extreme(caller, magnitudes, axes, ord)
  local shape = handle.view(caller, magnitudes).shape
  if Shape.count(shape, type(axes) == "number" and Shape.axis(caller, shape, axes) or axes) > 0 then
    return magnitudes[ord > 0 and "max" or "min"](magnitudes, axes, KEEP)
  elseif ord < 0 then
    check.fail(caller, "a norm of order %s is a minimum, and there is nothing to choose from", tostring(ord))
  end
  return magnitudes:sum(axes, KEEP)
end

---@param caller string
---@param x any
---@param axes any
---@param ord number
---@return any
local function vector_norm(caller, x, axes, ord)
  if ord == 2 then
    return x:norm(axes, KEEP)
  elseif ord == 0 then
    return x:count_nonzero(axes, KEEP)
  elseif ord == 1 then
    return x:abs():sum(axes, KEEP)
  end
  local scale = extreme(caller, x:abs(), axes, ord)
  if math.abs(ord) == HUGE then
    return scale
  end
  -- No power of these ratios overflows.
  scale = scale:isfinite():band(scale:ne(0)):where(scale, 1)
  return ((x:abs() / scale) ^ ord):sum(axes, KEEP) ^ (1 / ord) * scale
end

---@param call luacl.ReduceCall
---@return luacl.View
---@return luacl.DType
local function reduce_to_norm(call)
  local caller, ord, dtype = call.caller, call.options.ord, DType.floating(call.source.dtype)
  if ord ~= nil and (type(ord) ~= "number" or ord ~= ord) then
    check.mismatch(caller .. ": ord", "a number", ord)
  end
  local x, real = handle.wrap(lazy.coerce(caller, call.source, dtype.accumulator)), dtype.part or dtype
  local norms = vector_norm(caller, x, call.axis, ord or 2):astype(real.name, { copy = false })
  return handle.view(caller, norms:eval()), real
end

functions.vector_norm = reduction.define("cl.linalg.vector_norm", reduce_to_norm, OPTIONS, reduce_to_norm)

--- For the norms that are the greatest or least sum of magnitudes, the axis of those sums.
local SUMMED = { [1] = -2, [-1] = -2, [HUGE] = -1, [-HUGE] = -1 }
local SPECTRAL = { [2] = true, [-2] = true, nuc = true }

---@param caller string
---@param ord any
local function check_order(caller, ord)
  if not (ord == "fro" or SUMMED[ord] or SPECTRAL[ord]) then
    check.mismatch(
      caller .. ": ord",
      '"fro", "nuc", 1, 2, math.huge or the negative of one of those numbers',
      ord
    )
  end
end

--- A norm from singular values, along a last axis of length 1.
---@param caller string
---@param values any
---@param ord any
---@return any
local function spectral_norm(caller, values, ord)
  return ord == "nuc" and values:sum(-1, KEEP) or extreme(caller, values, -1, ord)
end

--- The norm of each matrix, along a last axis of length 1.
---@param caller string
---@param a any
---@param ord any
---@return any
local function matrix_norm(caller, a, ord)
  if SPECTRAL[ord] then
    return spectral_norm(caller, primitives.svd(caller, a, "values"), ord)
  elseif SUMMED[ord] then
    return extreme(caller, a:abs():sum(SUMMED[ord]), -1, ord)
  end
  return a:norm({ -2, -1 }, KEEP):squeeze(-1)
end

---@param a luacl.Array
---@param options? { ord?: number|string, keep?: boolean }
---@return any
function functions.matrix_norm(a, options)
  local problem = Problem.new("cl.linalg.matrix_norm", a)
  options = check.options(problem.caller, options, OPTIONS)
  local ord = options.ord == nil and "fro" or options.ord
  check_order(problem.caller, ord)
  local norms = matrix_norm(problem.caller, problem.a, ord)
  return options.keep and problem:result(norms):expand_dims(-1) or problem:each(norms)
end

--- The norms of the inverses, which are infinite for singular matrices. The order of an inverse's columns
--- does not change its norm, so the order of the pivots is not undone.
---@param caller string
---@param a any
---@param ord any
---@return any
local function inverse_norm(caller, a, ord)
  local factors, identity = primitives.lu(caller, a), matrices.identity(a, a.shape):eval()
  local is_singular = matrices.diagonal(factors):eq(0):any(-1, KEEP)
  factors = is_singular:expand_dims(-1):where(identity, factors)
  local halfway = primitives.solve_triangular(caller, factors, identity, { upper = false, unit = true })
  local inverse = primitives.solve_triangular(caller, factors, halfway, { upper = true, unit = false })
  return is_singular:where(HUGE, matrix_norm(caller, inverse, ord))
end

---@param a luacl.Array
---@param options? { ord?: number|string }
---@return any
function functions.cond(a, options)
  local caller = "cl.linalg.cond"
  local ord = check.options(caller, options, { ord = "any" }).ord
  ord = ord == nil and 2 or ord
  check_order(caller, ord)
  local problem = Problem.new(caller, a, ord ~= 2 and ord ~= -2)
  local _, m, n = matrices.dimensions(a)
  if m * n == 0 then
    check.fail(caller, "an empty matrix has no condition number")
  end
  local scaled = matrices.shrink(problem.a)
  local norms, inverse_norms
  if SPECTRAL[ord] then
    local values = primitives.svd(caller, scaled, "values")
    -- Scaling leaves the result as it is, and keeps the reciprocals of tiny values from overflowing.
    local greatest = matrices.narrow(values, -1, 1, 1)
    values = values / greatest:gt(0):where(greatest, 1)
    norms, inverse_norms = spectral_norm(caller, values, ord), spectral_norm(caller, 1 / values, ord)
  else
    norms, inverse_norms = matrix_norm(caller, scaled, ord), inverse_norm(caller, scaled, ord)
  end
  return problem:each(inverse_norms:isinf():where(HUGE, norms * inverse_norms))
end

return functions
