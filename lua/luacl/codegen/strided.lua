--- How a kernel finds the elements of strided operands: the source, and the arguments that it takes. Pure.
---
--- Operand 1 is the output, and operand `n + 1` is leaf `n` of the expression.

local Kernel = require "luacl.codegen.kernel"
local check = require "luacl.base.check"

local strided = {}

local INPUT, CONSTANT = Kernel.numbered "in", Kernel.numbered "k"
local OFFSET, COUNT, STRIDE =
  Kernel.numbered "offset", Kernel.numbered "count", Kernel.numbered("stride", true)

--- The parameters for each operand's offset.
strided.OFFSET = OFFSET

--- The parameters for each result's memory.
strided.OUTPUT = Kernel.numbered "out"
strided.OUTPUT[1] = "out"

--- Sets the arguments for `Lowering:parameters` of an expression, its leaves' offsets, and its output.
---@param arguments luacl.Arguments
---@param linear luacl.Linearized
---@param out any
function strided.bind_inputs(arguments, linear, out)
  local leaves, constants = linear.leaves, linear.constants
  arguments.out = out
  for leaf = 1, linear.leaf_count do
    local node = leaves[leaf]
    arguments[INPUT[leaf]], arguments[OFFSET[leaf + 1]] = node.storage and node.storage.buffer, node.offset
  end
  for constant = 1, linear.constant_count do
    arguments[CONSTANT[constant]] = constants[constant]
  end
end

--- The declarations of a reduction's or a scan's inputs, its output, its `others`, its `sizes`, and then what
--- its operation captures.
---@param body luacl.ReduceBody
---@param index string the type of the sizes
---@param sizes string[] their names
---@param others string
---@return string[]
function strided.parameters(body, index, sizes, others)
  local parameters = { check.unpack(body.parameters) }
  parameters[#parameters + 1] = ("global %s *restrict out"):format(body.dtype.stored)
  parameters[#parameters + 1] = others
  for _, size in ipairs(sizes) do
    parameters[#parameters + 1] = index .. " " .. size
  end
  for _, declaration in ipairs(body.captures or {}) do
    parameters[#parameters + 1] = declaration
  end
  return parameters
end

--- Splits `row` over the `outer` axes, and gives each operand's offset there.
---@param builder luacl.Builder
---@param row? luacl.ir.Operand if there are such axes
---@param operands integer
---@param outer integer
---@return luacl.ir.Operand[] offsets
---@return luacl.ir.Operand[] indices by axis
function strided.row_offsets(builder, row, operands, outer)
  local offsets, counts, strides, indices = {}, {}, {}, {}
  for operand = 1, operands do
    offsets[operand] = builder:size(OFFSET[operand])
    strides[operand] = {}
  end
  for axis = 1, outer do
    counts[axis] = builder:size(COUNT[axis])
    for operand = 1, operands do
      strides[operand][axis] = builder:size(STRIDE[operand][axis])
    end
  end
  for axis = outer, 2, -1 do
    ---@cast row -?
    indices[axis] = builder:mod(row, counts[axis], "x")
    row = builder:idiv(row, counts[axis])
  end
  indices[1] = row
  for operand = 1, operands do
    for axis = 1, outer do
      local along = builder:mul(indices[axis], strides[operand][axis])
      offsets[operand] = builder:add(offsets[operand], along, axis == outer and "at" or nil)
    end
  end
  return offsets, indices
end

--- Sets the arguments of `row_offsets` for the first `outer` axes, and `rows` to the count of rows in them.
---@param arguments luacl.Arguments
---@param operands { offset: integer }[]
---@param axes luacl.Axis[]
---@param outer integer
function strided.bind_rows(arguments, operands, axes, outer)
  local rows = 1
  for operand = 1, #operands do
    arguments[OFFSET[operand]] = operands[operand].offset
  end
  for number = 1, outer do
    local axis = axes[number]
    arguments[COUNT[number]] = axis.count
    rows = rows * axis.count
    for operand = 1, #operands do
      arguments[STRIDE[operand][number]] = axis[operand]
    end
  end
  arguments.rows = rows
end

--- Sets the arguments `names` to each operand's stride along an axis.
---@param arguments luacl.Arguments
---@param names string[]
---@param axis luacl.Axis
function strided.bind_strides(arguments, names, axis)
  for operand = 1, #axis do
    arguments[names[operand]] = axis[operand]
  end
end

return strided
