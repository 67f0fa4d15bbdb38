--- Eigenvalues, singular values, and what follows from those: ranks, pseudo-inverses and least squares.

local DType = require "luacl.graph.dtype"
local Problem = require "luacl.ops.linalg.problem"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local handle = require "luacl.engine.handle"
local matrices = require "luacl.ops.linalg.matrices"
local pairs = require "luacl.base.pairs"
local primitives = require "luacl.ops.linalg.primitives"
local tracing = require "luacl.engine.tracing"

local adjoint = matrices.adjoint

local KEEP = { keep = true }
local OPTIONS = { eig = {}, eigh = { upper = "boolean" } }

local functions = {}

for name, variant in pairs { eig = "eig", eigvals = "eig", eigh = "eigh", eigvalsh = "eigh" } do
  local caller, has_vectors = "cl.linalg." .. name, name == variant
  functions[name] = function(a, options)
    local problem = Problem.new(caller, a, true)
    local lower = check.options(caller, options, OPTIONS[variant]).upper and adjoint(problem.a) or problem.a
    local values, vectors = primitives.eigen(caller, variant, lower, has_vectors)
    if has_vectors then
      return problem:result(values), problem:result(vectors)
    end
    return problem:result(values)
  end
end

---@param a luacl.Array
---@param options? { full_matrices?: boolean }
---@return luacl.Array u
---@return luacl.Array values
---@return luacl.Array vh
function functions.svd(a, options)
  local problem = Problem.new("cl.linalg.svd", a)
  local is_full = check.options(problem.caller, options, { full_matrices = "boolean" }).full_matrices ~= false
  local values, u, vh = primitives.svd(problem.caller, problem.a, is_full and "complete" or "reduced")
  return problem:result(u), problem:result(values), problem:result(vh)
end

---@param a luacl.Array
---@return luacl.Array
function functions.svdvals(a)
  local problem = Problem.new("cl.linalg.svdvals", a)
  return problem:result((primitives.svd(problem.caller, problem.a, "values")))
end

---@param dtype luacl.DType
---@return number
local function epsilon(dtype)
  return 2 ^ (1 - (dtype.part or dtype).precision)
end

--- The option `rtol`, as a number or with one for each matrix along a last axis.
---@param problem luacl.Problem
---@param options any
---@param default? number else the standard's
---@return any
local function read_tolerance(problem, options, default)
  local caller, batch, m, n = problem.caller .. ": rtol", matrices.dimensions(problem.a)
  local rtol = check.options(problem.caller, options, { rtol = "any" }).rtol
  if rtol == nil then
    return default or math.max(m, n) * epsilon(problem.dtype)
  elseif handle.peek(rtol) == nil then
    if not (type(rtol) == "number" and rtol >= 0 or check.class_of(rtol) == "Scalar") then
      check.mismatch(caller, "a number that is not negative, or an Array", rtol)
    end
    return rtol
  end
  local shape = handle.scalars(caller, rtol).shape
  if not Shape.equal(Shape.broadcast(caller, batch, shape) or {}, batch) or #batch == 0 then
    check.fail(caller, "shape %s does not broadcast to the batch's, %s", Shape.show(shape), Shape.show(batch))
  end
  return rtol:expand_dims(-1)
end

--- Which singular values are more than `rtol` times the greatest.
---@param values any
---@param rtol any
---@return any
local function is_significant(values, rtol)
  return values:gt(values.size > 0 and matrices.narrow(values, -1, 1, 1) * rtol or 0)
end

--- Divides the rows of matrices by their singular values, or makes zeros of those whose values are not
--- `kept`.
---@param rows any
---@param values any
---@param kept any
---@return any
local function divide_rows(rows, values, kept)
  return kept:expand_dims(-1):where(rows / values:expand_dims(-1), 0)
end

--- The pseudo-inverses of `a` times `b`, or else those themselves.
---@param caller string
---@param a any
---@param b? any
---@param rtol any
---@return any
---@return any kept which of the singular values count
---@return any values
local function least_squares(caller, a, b, rtol)
  local values, u, vh = primitives.svd(caller, a, "reduced")
  local kept, rows = is_significant(values, rtol), b and adjoint(u):matmul(b) or adjoint(u)
  return adjoint(vh):matmul(divide_rows(rows, values, kept)), kept, values
end
least_squares = tracing.differentiable("least_squares", least_squares)

---@param a luacl.Array
---@param options? { rtol?: number|luacl.Array }
---@return any
function functions.matrix_rank(a, options)
  local problem = Problem.new("cl.linalg.matrix_rank", a)
  local rtol = read_tolerance(problem, options)
  local values = primitives.svd(problem.caller, matrices.shrink(problem.a), "values")
  return problem:each(is_significant(values, rtol):count_nonzero(-1, KEEP))
end

---@param a luacl.Array
---@param options? { rtol?: number|luacl.Array }
---@return luacl.Array
function functions.pinv(a, options)
  local problem = Problem.new("cl.linalg.pinv", a)
  local rtol = read_tolerance(problem, options)
  local scaled, factors = matrices.shrink(problem.a)
  return problem:result(least_squares(problem.caller, scaled, nil, rtol) * factors)
end

---@param a luacl.Array
---@param b luacl.Array
---@param options? { rtol?: number|luacl.Array }
---@return luacl.Array x
---@return any residuals
---@return any rank
---@return luacl.Array values
function functions.lstsq(a, b, options)
  local problem = Problem.system("cl.linalg.lstsq", a, b)
  local _, m, n = matrices.dimensions(a)
  -- The decomposition is in double precision. Counting a float's roundings for each of a million rows would
  -- drop every direction that is a tenth as strong as the first.
  local default =
    math.max(math.min(m, n) * epsilon(problem.dtype), math.max(m, n) * epsilon(DType.named.double))
  local rtol = read_tolerance(problem, options, default)
  local scaled, factors = matrices.shrink(problem.a)
  local x, kept, values = least_squares(problem.caller, scaled, problem.b * factors, rtol)
  local residuals = (problem.b - problem.a:matmul(x)):abs():square():sum(-2)
  return problem:solution(x),
    problem.is_vector and problem:each(residuals) or problem:result(residuals),
    problem:each(kept:count_nonzero(-1, KEEP)),
    problem:result(values / factors:squeeze(-1))
end

return functions
