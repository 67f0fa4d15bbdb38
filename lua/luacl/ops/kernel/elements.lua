--- Functions of elements: those of `cl.map`, and those that reductions and scans take.

local Node = require "luacl.graph.node"
local Range = require "luacl.ops.kernel.range"
local Shape = require "luacl.graph.shape"
local as_step = require("luacl.codegen.ir.elements").as_step
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local launch = require "luacl.ops.kernel.launch"
local lazy = require "luacl.engine.lazy"
local map = require "luacl.engine.map"
local settings = require "luacl.ops.kernel.settings"
local transfer = require "luacl.engine.transfer"

local elements = {}

---@param given luacl.Settings
---@param values any[] the function, and then the arguments that are not elements
---@param count integer
---@param dtypes table<integer, luacl.DType>
---@return luacl.Specialization
---@return luacl.Snapshot
local function choose(given, values, count, dtypes)
  local how = { rank = 0, count = count, elements = dtypes, returns = true }
  local form, snapshot = settings.specializations(given, how):choose(values)
  form.step = form.step or as_step(form.program)
  return form, snapshot
end

--- Compiles a function whose arguments are all elements.
---@param caller string
---@param fn function
---@param dtypes luacl.DType[]
---@return luacl.ir.Program
---@return table<string, number> values those of its parameters, by key
function elements.compile(caller, fn, dtypes)
  local given = settings.read(caller, fn)
  local form = choose(given, { given.fn }, #dtypes, dtypes)
  return form.step, form.arguments
end

--- Runs a function that cannot be part of an expression, as one with checks or lists, in a kernel of its own.
---@param call table a `luacl.Call` that lacks its range and its inputs
---@param views luacl.View[]
---@return luacl.View[]
local function run_alone(call, views)
  local stream, shape = lazy.broadcast(call.caller, views)
  call.range, call.inputs = Range.read(call.caller, Shape.copy(shape), {}), {}
  for number, view in ipairs(views) do
    view = transfer.near(call.caller, view, stream)
    call.inputs[number] = view.shape.size == shape.size and eval.packed(view)
      or eval.aside(stream, Node.leaf(eval.packed(view)), shape)
  end
  return (select(2, launch.run(call)))
end

--- Applies a function to the elements of the Arrays among `arguments`. It gets the others as they are.
---@param caller string
---@param fn any
---@param arguments { n: integer }
---@param options? table<string, any>
---@return luacl.View[]
function elements.map(caller, fn, arguments, options)
  local given = settings.read(caller, fn, options)
  local values, views, dtypes = { given.fn }, {}, {}
  for position = 1, arguments.n do
    if handle.peek(arguments[position]) ~= nil then
      views[#views + 1] = handle.scalars(caller, arguments[position])
      dtypes[position] = views[#views].dtype
    else
      values[position + 1] = arguments[position]
    end
  end
  if #views == 0 then
    check.fail(caller, "expected an Array among the arguments; cl.array makes one of a list")
  end
  local form, snapshot = choose(given, values, arguments.n, dtypes)
  if map.fuses(form.step) and not given.random then
    return map.apply(caller, form.step, views, form.arguments)
  end
  return run_alone({ caller = caller, form = form, snapshot = snapshot, random = given.random }, views)
end

return elements
