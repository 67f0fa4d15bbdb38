--- Readies a compiled Lua function to be launched, or to be a step of an expression. Pure.

local Kernel = require "luacl.codegen.kernel"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local simplify = require "luacl.codegen.ir.simplify"
local structure = require "luacl.codegen.ir.structure"
local sweep = require "luacl.codegen.ir.sweep"

local elements = {}

--- The keys of the buffers for the inputs, of their offsets, and of the buffers for the results.
elements.INPUT, elements.OFFSET, elements.RESULT =
  Kernel.numbered "input", Kernel.numbered "offset", Kernel.numbered "result"

--- A kernel that loads each input from packed memory, and stores each result likewise.
---@param program luacl.ir.Program
---@param aliased? boolean
---@return luacl.ir.Program
function elements.as_kernel(program, aliased)
  local kernel, body, item = ir.with_body(program, {}), {}, nil
  kernel.parameters, kernel.memories = merge({}, program.parameters), merge({}, program.memories)
  kernel.body, kernel.aliased, kernel.inputs, kernel.results = body, aliased, nil, nil
  local function global(key, name, dtype)
    kernel.memories[#kernel.memories + 1] = { dtype = dtype, name = name, space = "global", key = key }
    return kernel.memories[#kernel.memories]
  end
  for _, axis in ipairs(program.axes) do
    table.insert(kernel.parameters, axis.count)
    kernel.parameters[#kernel.parameters + 1] = axis.origin
    local position = ir.apply(body, "sub", axis.index, ir.constant(ir.LONG, 1))
    item = item and ir.apply(body, "add", ir.apply(body, "mul", item, axis.count), position) or position
  end
  for number, input in ipairs(program.inputs) do
    local offset = { dtype = ir.LONG, name = input.name .. "_offset", key = elements.OFFSET[number] }
    local memory = global(elements.INPUT[number], input.name .. "_array", input.dtype)
    table.insert(kernel.parameters, offset)
    ir.append(
      body,
      "load",
      { variable = input, memory = memory, operands = { ir.apply(body, "add", offset, item) } }
    )
  end
  for _, statement in ipairs(program.body) do
    body[#body + 1] = statement
  end
  for number, result in ipairs(program.results) do
    local memory =
      global(elements.RESULT[number], program.results[2] and "result" .. number or "result", result.dtype)
    ir.append(body, "store", { memory = memory, operands = { item, result } })
  end
  return kernel
end

--- The function without the checks that always hold, and without what it does not need.
---@param program luacl.ir.Program
---@return luacl.ir.Program
function elements.as_step(program)
  local body = merge({}, program.body)
  -- The passes keep a statement that they do not know, and rename its operands.
  ir.append(body, "results", { operands = program.results })
  local step = sweep(simplify(structure(ir.with_body(program, body))))
  local last = step.body[#step.body]
  if last.kind ~= "results" then
    return program
  end
  step.results, step.axes = table.remove(step.body).operands, nil
  return step
end

return elements
