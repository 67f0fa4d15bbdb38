--- `cl.grad` and `cl.custom_grad`.

local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local Tape = require "luacl.grad.tape"
local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local custom = require "luacl.grad.custom"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local next = require "luacl.base.next"
local scalar = require "luacl.engine.scalar"
local tracing = require "luacl.engine.tracing"
local transfer = require "luacl.engine.transfer"
local values = require "luacl.compiler.values"
local with_math = require "luacl.grad.math"

require "luacl.grad.backward"
require "luacl.grad.commands"
require "luacl.grad.numbers"
require "luacl.grad.rules"

local CALLER, ONE, MAX_DEPTH = "cl.grad", Shape.unchecked { 1 }, 64

--- Nested tables in the same form, with what `leaf` gives for each other value.
---@param value any
---@param leaf fun(value: any): any
---@param depth? integer
---@return any
local function map_leaves(value, leaf, depth)
  if not values.is_table(value) then
    return leaf(value)
  elseif depth == MAX_DEPTH then
    check.fail(CALLER, "the first argument contains itself, or is nested more than %d tables deep", MAX_DEPTH)
  end
  local mapped = {}
  for _, key in ipairs(values.sorted_keys(value)) do
    mapped[key] = map_leaves(rawget(value, key), leaf, (depth or 0) + 1)
  end
  return setmetatable(mapped, debug.getmetatable(value))
end

--- Whether a gradient can be taken for a value: a number, or an Array of floats.
---@param value any
---@return boolean
local function is_parameter(value)
  local dtype = handle.peek(value) ~= nil and handle.view(CALLER, value).dtype
  return type(value) == "number"
    or cdata.is_integer(value)
    or scalar.peek(value) ~= nil
    or dtype and (dtype.part or dtype).kind == "float"
end

--- The stream of the first Array among the parameters, or else of the other arguments, or the default one.
---@param parameters any
---@param ... any
---@return luacl.Stream
local function find_stream(parameters, ...)
  local stream, count = nil, 0
  map_leaves(parameters, function(value)
    count = count + (is_parameter(value) and 1 or 0)
    stream = stream or handle.peek(value) and handle.view(CALLER, value).stream
  end)
  if count == 0 and not values.is_table(parameters) then
    local view = handle.peek(parameters)
    local found = view and "an Array of " .. view.dtype.name or check.describe(parameters)
    check.fail(
      CALLER,
      "the first argument must be an Array of floats, a number or a table of those, not %s",
      found
    )
  end
  for i = 1, select("#", ...) do
    local view = handle.peek((select(i, ...)))
    stream = stream or view and view.stream
  end
  return stream or Stream.default(CALLER)
end

--- The twin of the one number that a function gave, or nil if that depends on no parameter.
---@param tape luacl.Tape
---@param loss any
---@return luacl.View?
local function read_loss(tape, loss)
  local state, view = scalar.peek(loss), handle.peek(loss)
  if state or type(loss) == "number" or cdata.is_integer(loss) then
    return state and state.trace == tape and state.view or nil
  elseif not view then
    check.mismatch(CALLER .. ": the function's first result", "a real number", loss)
  elseif view.shape.size ~= 1 or view.dtype.kind ~= "float" then
    local format = "the function's first result must be one real number, not an Array of %s with shape %s; "
      .. "take its sum or its mean"
    check.fail(CALLER, format, view.dtype.name, Shape.show(view.shape))
  end
  return tape:is_active(view) and view or nil
end

--- A result, in which the numbers of the closed tape have become those of the stream beneath.
---@param tape luacl.Tape
---@param value any
---@param seen table<table, boolean>
---@return any
local function lower_numbers(tape, value, seen)
  local state = scalar.peek(value)
  if state and state.trace == tape then
    return tape:lower_element(state.view, 0)
  elseif values.is_table(value) and not seen[value] then
    seen[value] = true
    for key, field in next, value do
      rawset(value, key, lower_numbers(tape, field, seen))
    end
  end
  return value
end

--- The gradient for a parameter, once the backward pass is done.
---@param tape luacl.Tape
---@param twin luacl.View
---@return luacl.View
local function gradient_for(tape, twin)
  local found = tape:gradient_of(twin)
  local view = found and lazy.convert(CALLER, handle.view(CALLER, found), twin.dtype)
    or lazy.constant(CALLER, tape.lower, twin.dtype, twin.shape, 0)
  eval.view(view)
  return view
end

--- A message of Lua's or of luacl's where it needed a number and got one of a tape, with what to do about
--- that.
---@param problem any
---@return any
local function with_advice(problem)
  local advice = "; a number that depends on a parameter is no plain Lua number: "
    .. "x.value gives that, without its gradient"
  local is_refused = type(problem) == "string" and problem:find "got a Scalar"
  return (is_refused or scalar.is_mistaken_in(problem)) and problem .. advice or problem
end

---@param fn function
---@param parameters any
---@param ... any
---@return any ...
local function differentiate(fn, parameters, ...)
  local tape, twins, call = Tape.new(find_stream(parameters, ...)), {}, check.pack(fn, parameters, ...)
  call[2] = map_leaves(parameters, function(value)
    if not is_parameter(value) then
      return value
    end
    local view = handle.peek(value)
    local lower = view
      or lazy.constant(CALLER, tape.lower, tape:float_dtype(), ONE, handle.operand(CALLER, value))
    twins[#twins + 1] = tape:on(lower.stream):parameter(lower)
    return view and handle.wrap(twins[#twins]) or tape:number_of(twins[#twins])
  end)
  local results, loss, done = {}, nil, 0
  local ok, problem = with_math(call, function()
    tracing.run(tape, function()
      results = check.pack(call[1](check.unpack(call, 2, call.n)))
      loss = read_loss(tape, results[1])
    end)
  end)
  tape:close()
  if not ok then
    error(tape.compiling and problem or with_advice(problem), 0)
  elseif loss then
    tape:backward(loss)
  end
  local gradients = map_leaves(parameters, function(value)
    if is_parameter(value) then
      done = done + 1
      local view = gradient_for(tape, twins[done])
      return handle.peek(value) and handle.wrap(view) or transfer.element(view, 0)
    end
  end)
  return gradients, check.unpack(lower_numbers(tape, results, {}), 1, results.n)
end

--- The function of a compiled one, or any other function itself.
---@param caller string
---@param fn any
---@return function
local function read_function(caller, fn)
  fn = check.class_of(fn) == "Compiled" and tracing.functions_of[fn][1] or fn
  if type(fn) ~= "function" then
    check.mismatch(caller, "a function", fn)
  end
  return fn
end

local functions = {}

---@param fn function
---@return function
function functions.grad(fn)
  fn = read_function(CALLER, fn)
  local function gradient(...)
    return differentiate(fn, ...)
  end
  tracing.functions_of[gradient] = { fn }
  return gradient
end

---@param fn function
---@param backward function
---@return function
function functions.custom_grad(fn, backward)
  local caller = "cl.custom_grad"
  read_function(caller, fn)
  read_function(caller .. ": backward", backward)
  local function call(...)
    if tracing.trace and tracing.trace.lower then
      return custom(tracing.trace --[[@as luacl.Tape]], fn, backward, ...)
    end
    return fn(...)
  end
  tracing.functions_of[call] = { fn, backward }
  return call
end

return functions
