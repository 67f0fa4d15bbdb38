--- Compiles a Lua function to the kernel IR, for the values of one call. docs/compiler.md describes how.

local Array = require "luacl.frontend.container.array"
local Compiler = require "luacl.frontend.compiler"
local Heap = require "luacl.frontend.heap"
local Host = require "luacl.frontend.container.host"
local Value = require "luacl.frontend.value"
local aliases = require "luacl.frontend.heap.aliases"
local binder = require "luacl.frontend.heap.binder"
local complex = require "luacl.frontend.complex"
local diagnostics = require "luacl.frontend.diagnostics"
local ir = require "luacl.codegen.ir"
local number = require "luacl.frontend.number"
local union = require "luacl.frontend.value.union"

Compiler.call = require "luacl.frontend.call"
Compiler.spawn = require("luacl.frontend.container.spawn").copy
Compiler.index = require("luacl.frontend.index").get

--- How a function is called, apart from the values.
---@class luacl.CompileOptions
---@field name string
---@field node luacl.syntax.Node that of the function, or one that stands for a function without text
---@field rank integer how many indices it gets before its arguments. A function of elements gets none.
---@field count integer of its arguments
---@field elements? table<integer, luacl.DType> the arguments for which it gets one element. For structs
--- and vectors, the call's value is a flat Array.
---@field returns? boolean whether its results are wanted
---@field has_origins? boolean whether its indices may start elsewhere than at 1
---@field checked? boolean
---@field real? luacl.DType

--- A compiled function, with what a launch needs to know of the host's side. It holds none of the user's
--- data.
---@class luacl.Compiled
---@field program luacl.ir.Program which has `axes`, but does not list their parameters
---@field bind luacl.Binder
---@field pins luacl.Parameter[]
---@field arrays luacl.HostClass[]
---@field memories luacl.HostMemory[] those for plain tables
---@field columns luacl.Column[] those that it writes
---@field spawned luacl.HostClass[]
---@field log? luacl.Log
---@field real luacl.DType
---@field joins table<integer, boolean> the results that are real parts, each before its imaginary one

--- Each pass but the last widens a type or learns a lesson, and real programs need a few.
local MAX_PASSES = 100

--- Appends a block to `into`, without the splices by which the compiler has filled in earlier places.
---@param block luacl.ir.Block
---@param into luacl.ir.Block
---@return luacl.ir.Block
local function flatten(block, into)
  for _, statement in ipairs(block) do
    if statement.kind == "splice" then
      flatten(statement.body, into)
    else
      statement.body = statement.body and flatten(statement.body, {})
      statement.otherwise = statement.otherwise and flatten(statement.otherwise, {})
      into[#into + 1] = statement
    end
  end
  return into
end

---@param options luacl.CompileOptions
---@return luacl.ir.Axis[]
local function new_axes(options)
  local axes = {}
  for axis = 1, math.max(options.rank, 1) do
    local suffix = options.rank > 1 and axis or ""
    axes[axis] = {
      index = { dtype = ir.LONG },
      count = { dtype = ir.LONG, name = "count" .. suffix, key = "count" .. axis },
      origin = options.has_origins and { dtype = ir.LONG, name = "origin" .. suffix, key = "origin" .. axis }
        or nil,
    }
  end
  return axes
end

--- An element that the function gets. A complex one is two inputs.
---@param compiler luacl.Compiler
---@param dtype luacl.DType
---@param name string
---@return luacl.Value
local function read_input(compiler, dtype, name)
  if dtype.part then
    local re = read_input(compiler, dtype.part, name .. "_re")
    return complex.new(compiler, re.operand, read_input(compiler, dtype.part, name .. "_im").operand)
  end
  local input = { dtype = dtype, name = name }
  table.insert(compiler.program.inputs, input)
  return Array.element(compiler, dtype, input)
end

--- The indices, and then the arguments.
---@param compiler luacl.Compiler
---@return luacl.Value[]
local function read_arguments(compiler)
  local options, program, root, values = compiler.options, compiler.program, compiler.heap.root, {}
  for axis = 1, options.rank do
    values[axis] = Value.scalar(program.axes[axis].index)
  end
  for position = 1, options.count do
    local dtype = options.elements and options.elements[position]
    local name = (options.node.parameters[#values + 1] or {}).name or ("argument" .. position)
    if dtype and dtype.kind ~= "opaque" then
      values[#values + 1] = read_input(compiler, dtype, name)
    else
      compiler.heap:column(root, position + 1, name)
      local value = Host.field(compiler, Value.of(root), position + 1)
      values[#values + 1] = dtype and compiler:index(value, Value.scalar(program.axes[1].index)) or value
    end
  end
  return values
end

---@param compiler luacl.Compiler
---@param value luacl.Value
---@param position integer
---@return luacl.ir.Operand
local function result_operand(compiler, value, position)
  local result = union.apply(compiler, function(_, variant)
    if variant.kind == "nil" then
      compiler:fail(("result %d of the function is nil, which an Array cannot hold"):format(position))
    elseif variant.type ~= Value.NUMBER and variant.kind ~= "boolean" then
      local format = "result %d is a %s, and an Array holds numbers or booleans; "
        .. "return those, as several results if need be"
      compiler:refuse(format, position, Value.lua_type(variant))
    end
    return variant
  end, value)
  if result.kind == "union" then
    compiler:refuse(
      "result %d may be a number or a boolean, and an Array holds only one of the two",
      position
    )
  end
  return result.kind == "integer" and number.long(compiler, result) or result.operand
end

--- Adds a value to the program's results. One that may be complex is two of them.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@param position integer
local function add_result(compiler, value, position)
  local results, is_complex = assert(compiler.program.results), false
  for _, variant in ipairs(Value.variants(value)) do
    is_complex = is_complex or complex.is(compiler, variant)
  end
  if not is_complex then
    table.insert(results, result_operand(compiler, value, position))
    return
  end
  compiler.joins[#results + 1] = true
  local parts = union.dispatch(compiler, value, function(variant)
    local re, im = complex.operands(compiler, variant)
    return { Value.scalar(re), Value.scalar(im) }
  end)
  table.insert(results, parts[1].operand)
  table.insert(results, parts[2].operand)
end

--- Compiles the whole call once.
---@param compiler luacl.Compiler
local function run_pass(compiler)
  local options, program, heap = compiler.options, compiler.program, compiler.heap
  program.name, program.axes, program.inputs, program.results = options.name, new_axes(options), {}, {}
  local arguments = read_arguments(compiler)
  heap:column(heap.root, 1, options.name)
  local results = compiler:call(Host.field(compiler, Value.of(heap.root), 1), arguments)
  compiler.node = options.node
  if options.returns and #results == 0 then
    compiler:refuse "the function returns nothing; return each element, or use cl.kernel to write into Arrays"
  end
  for position, value in ipairs(options.returns and results or {}) do
    add_result(compiler, value, position)
  end
end

--- Why a function is refused that has no way to its end, unless it is meant to fail.
---@param compiler luacl.Compiler
---@return string?
local function explain_dead_end(compiler)
  if not compiler.failure then
    return diagnostics.report(compiler:site "the function never returns")
  elseif compiler.options.returns or not compiler.raises then
    return diagnostics.report(
      compiler.failure,
      (compiler.failure.message:gsub("%$[fd]?(.)", { ["$"] = "$", ["1"] = "?", ["2"] = "?" }))
    )
  end
  return nil
end

---@param compiler luacl.Compiler
---@param rivals luacl.HostClass[][]
---@return luacl.Compiled
local function finish(compiler, rivals)
  local heap, program = compiler.heap, compiler.program
  local compiled =
    { program = program, pins = compiler.pins, arrays = {}, columns = {}, spawned = {}, real = heap.real }
  compiled.joins = compiler.joins
  program.body, program.contracts = flatten(program.body, {}), true
  for _, class in ipairs(heap.classes) do
    compiled.arrays[#compiled.arrays + 1] = class.array and class or nil
    compiled.spawned[#compiled.spawned + 1] = class.spawned and class.spawned.pass == compiler and class
      or nil
    if class.array then
      class.array.is_written = class.array.written == compiler
    end
  end
  compiled.memories = {}
  for _, memory in ipairs(program.memories) do
    compiled.memories[#compiled.memories + 1] = (memory --[[@as luacl.HostMemory]]).column and memory or nil
  end
  for _, class in ipairs(compiled.spawned) do
    table.insert(compiled.memories, class.spawned.counter)
  end
  for _, column in ipairs(heap.columns) do
    compiled.columns[#compiled.columns + 1] = column.written and column or nil
  end
  compiled.log = heap.log and heap.log.class.spawned.pass == compiler and heap.log or nil
  compiled.bind = binder(heap, rivals)
  heap.snapshot, heap.singles, heap.lessons, heap.policy = nil, nil, nil, nil
  return compiled
end

--- Compiles a call, or else gives the reason. A call that is past a limit raises instead.
---@param values any[] the function, and then its arguments
---@param options luacl.CompileOptions
---@param policy luacl.PinPolicy
---@return luacl.Compiled?
---@return string? refusal
return function(values, options, policy)
  local lessons, heap, states = { real = options.real, groups = {}, lists = {} }, nil, {}
  for pass = 1, math.huge do
    if not heap or heap.is_outdated then
      heap, states = Heap.new(values, lessons, policy), {}
    end
    local compiler = Compiler.new(heap, options, states)
    local completed = compiler:try(run_pass, compiler)
    local rivals = not (compiler.stale or heap.is_outdated) and aliases.resolve(heap)
    if rivals and not heap.is_outdated then
      local refusal = compiler.refusal or not completed and explain_dead_end(compiler) or nil
      return not refusal and finish(compiler, rivals) or nil, refusal
    elseif pass == MAX_PASSES then
      compiler:exceed(
        "the types of this function's values have not settled after the limit of %d passes",
        MAX_PASSES
      )
    end
  end
end
