--- What all elementwise kernels share while they are written: their operands, and the way to compute and
--- store elements. Pure.
---
--- Operand 1 is the output, and operand `n + 1` is leaf `n` of the expression.

local Builder = require "luacl.codegen.builder"
local Kernel = require "luacl.codegen.kernel"
local Lowering = require "luacl.codegen.lowering"
local Node = require "luacl.graph.node"
local strided = require "luacl.codegen.strided"

---@class luacl.ElementwiseFrame
---@field builder luacl.Builder
---@field lowering luacl.Lowering
---@field outputs luacl.ir.Memory[] one for each result. They all lie alike.
---@field tiles luacl.ir.Memory[] the kernel's local memory
local Frame = {}
Frame.__index = Frame

---@param expression luacl.Expression
---@param target luacl.Target
---@param index "int"|"long"
---@return luacl.ElementwiseFrame
function Frame.new(expression, target, index)
  local lowering = Lowering.new(expression, target)
  local last, outputs = expression.steps[#expression.steps], {}
  ---@type { dtype: luacl.DType }[]
  local results = last.op and last.op.program and last.op.program.results or { expression }
  for number, slot in ipairs(last.op == Node.TOGETHER and last.operands or {}) do
    results[number] = expression.steps[slot]
  end
  for number, result in ipairs(results) do
    outputs[number] = { dtype = result.dtype, name = strided.OUTPUT[number], space = "global" }
    lowering.printer:bind(outputs[number], outputs[number].name)
  end
  local builder = Builder.new(lowering.printer, index)
  return setmetatable({ builder = builder, lowering = lowering, outputs = outputs, tiles = {} }, Frame)
end

--- Computes and stores `lanes` elements.
---@param lanes integer
---@param place fun(operand: integer): luacl.ir.Place
function Frame:compute(lanes, place)
  local results = self.lowering:compute(self.builder.block, lanes, function(leaf)
    return place(leaf + 1)
  end)
  local output = place(1)
  for number, memory in ipairs(self.outputs) do
    self.builder:emit {
      kind = "store",
      memory = memory,
      operands = { output.index, results[number], lanes > 1 and output.stride or nil },
      access = output.access,
      lanes = lanes > 1 and lanes or nil,
    }
  end
end

--- Prints the kernel.
---@param name string
---@param kernel luacl.Kernel
---@return luacl.Description
function Frame:describe(name, kernel)
  local builder, printer = self.builder, self.lowering.printer
  local lines, parameters = {}, self.lowering:parameters()
  for number, tile in ipairs(self.tiles) do
    lines[number] = printer:declare(tile)
  end
  lines[#lines + 1] = printer:block(builder.block)
  for _, subjects in ipairs { self.outputs, builder.sizes } do
    for _, subject in ipairs(subjects) do
      parameters[#parameters + 1] = printer:declare(subject)
    end
  end
  local definition = Kernel.define(name, kernel.group, parameters, table.concat(lines, "\n"))
  return Kernel.describe {
    expression = self.lowering.expression,
    source = printer:preamble() .. "\n" .. definition,
    kernels = { [name] = kernel },
  }
end

return Frame
