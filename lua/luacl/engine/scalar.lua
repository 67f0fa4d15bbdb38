--- The objects of `cl.scalar`, and the numbers of a trace. Both do a Lua number's arithmetic.

local DType = require "luacl.graph.dtype"
local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"

--- A number that has a `value`, or else one that a `trace` knows how to compute.
---@class luacl.Scalar
---@field value? number
---@field is_integer boolean
---@field trace? luacl.Trace|luacl.Tape
---@field word? luacl.HostNumber if the host computes it
---@field ref? luacl.Ref if the device does
---@field view? luacl.View if it is on a tape
---@field element? luacl.View what Lua kernels are given for it
---@field origin? luacl.DType the type of the element that it is

local scalar = {}

local STATE, NO_STATE = {}, {}
---@type table<string, any>
local metatable = { __name = "luacl.Scalar" }

--- What to do in place of whatever needs a traced number's value.
scalar.ADVICE = "a traced number has no value until the function runs: choose with cl.where on Arrays "
  .. "({keep = true} keeps a reduction an Array), take x ^ 0.5 for a root, "
  .. "or return the number and use it outside"

---@param state luacl.Scalar
---@return any
function scalar.wrap(state)
  return setmetatable({ [STATE] = state }, metatable)
end

---@param value any
---@return luacl.Scalar?
function scalar.peek(value)
  return getmetatable(value) == metatable and value[STATE] or nil
end

--- The number in a `cl.scalar`, or in a 64-bit integer of LuaJIT's that a number holds. Any other value stays
--- as it is.
---@param value any
---@return any
function scalar.unwrap(value)
  local own = getmetatable(value)
  return own == metatable and value[STATE].value or own == "ffi" and cdata.narrow(value) or value
end

--- The innermost trace or tape that one of some values is a number of.
---@param ... any
---@return any
function scalar.trace_of(...)
  local innermost
  for i = 1, select("#", ...) do
    local trace = (scalar.peek((select(i, ...))) or NO_STATE).trace
    innermost = trace and not (innermost and (innermost.depth or 0) >= (trace.depth or 0)) and trace
      or innermost
  end
  return innermost
end

--- Whether an error is Lua's own, where it needed a number and got one of these objects.
---@param problem any
---@return any
function scalar.is_mistaken_in(problem)
  return type(problem) == "string"
    and (
      problem:find "number expected, got table"
      or problem:find "luacl%.Scalar"
      or problem:find "attempt to compare %a+ with %a+" and problem:find "table" and problem:find "number"
      or problem:find "'for' %a+ ?%a* must be a number"
    )
end

--- The value of a `cl.scalar`, or of a number on a tape if it has one yet.
---@param state luacl.Scalar
---@return number?
function scalar.value_of(state)
  local tape = state.trace --[[@as luacl.Tape]]
  return state.value or state.view and tape:value_of(state)
end

--- As `unwrap`, but a number of a tape loses its gradient, and a traced one is an error.
---@param value any
---@param caller? string
---@return any
local function known(value, caller)
  local state = scalar.peek(value)
  local found = state and scalar.value_of(state)
  return state and (found or check.fail(caller or "cl.compile", scalar.ADVICE)) or value
end

--- As `known`, where the number goes on into a computation, and so must not lose a gradient.
---@param value any
---@param caller? string
---@return any
local function constant(value, caller)
  if (scalar.peek(value) or NO_STATE).view then
    local format = "this number depends on a parameter, and its gradient cannot follow it here; "
      .. "pass x.value to use it as a constant"
    check.fail(caller or "cl.grad", format)
  end
  return known(value, caller)
end

--- As `cdata.narrow`, but an integer that no Lua number holds is an error.
---@param value any
---@return any
local function narrow(value)
  if type(value) ~= "cdata" then
    return value
  end
  value = cdata.narrow(value)
  if cdata.is_integer(value) then
    local format = "it holds a Lua number, which would round %s; use that with an Array instead"
    check.fail("cl.scalar", format, check.describe(value))
  end
  return value
end

---@param value number
---@param type_arg? any
---@return any
function scalar.new(value, type_arg)
  local caller, state = "cl.scalar", scalar.peek(value)
  if state and state.trace and type_arg == nil then
    return value
  end
  value = narrow(constant(value, caller))
  if type(value) ~= "number" then
    check.mismatch(caller, "a number", value)
  elseif type_arg == nil then
    return scalar.wrap { value = value, is_integer = check.is_integer(value) }
  end
  local dtype = DType.of(caller, type_arg)
  if dtype.kind == "opaque" or dtype.kind == "bool" or dtype.part then
    check.fail(caller, "expected a type of number, got %s", dtype.name)
  end
  value = tonumber(check.within(caller, dtype.type, value).value) --[[@as number]]
  return scalar.wrap { value = value, is_integer = dtype.kind ~= "float" }
end

local load = rawget(_G, "loadstring") or load

-- stylua: ignore
for name, code in pairs {
  add = "a + b", sub = "a - b", mul = "a * b", div = "a / b", mod = "a % b", pow = "a ^ b", idiv = "a // b",
  band = "a & b", bor = "a | b", bxor = "a ~ b", shl = "a << b", shr = "a >> b", unm = "-a", bnot = "~a",
} do
  local chunk, event = load("return function(a, b) return " .. code .. " end"), "__" .. name
  local apply = chunk and chunk()
  metatable[event] = apply and function(a, b)
    b = narrow(b)
    local x, y, theirs = scalar.peek(a), scalar.peek(b), getmetatable(b)
    local trace = scalar.trace_of(a, b)
    if not y and type(theirs) == "table" and (theirs.__name == "luacl.Array" or theirs.__cl_complex) then
      return theirs[event](a, b)
    elseif trace then
      return trace:arithmetic(name, apply, a, b)
    end
    local value = apply(scalar.unwrap(a), scalar.unwrap(b))
    local stays_float = name == "div" or name == "pow" or x and not x.is_integer or y and not y.is_integer
    return scalar.wrap { value = value, is_integer = check.is_integer(value) and not stays_float }
  end
end

--- The core calls this for a kernel's argument.
metatable.__cl_number = constant

function metatable.__lt(a, b)
  return known(a) < known(b)
end

function metatable.__le(a, b)
  return known(a) <= known(b)
end

function metatable.__eq(a, b)
  return scalar.peek(a) and scalar.peek(b) and known(a) == known(b) or false
end

function metatable.__concat(a, b)
  return known(a) .. known(b)
end

function metatable.__index(self, key)
  if key ~= "value" then
    check.fail(
      "Scalar",
      "there is no property or method %s; it is a number, and has only value",
      check.describe(key)
    )
  end
  return known(self)
end

function metatable.__newindex(_, key)
  check.fail("Scalar", "cannot assign to %s: properties are read-only", check.describe(key))
end

function metatable.__tostring(self)
  local state = self[STATE]
  local value = not (state.trace and state.trace.is_closed) and scalar.value_of(state)
  return ("Scalar (%s)"):format(tostring(value or "traced"))
end

return scalar
