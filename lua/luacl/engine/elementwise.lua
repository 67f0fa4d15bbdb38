--- Picks the loop for an expression and its output, and launches its kernel.

local Kernel = require "luacl.codegen.kernel"
local Lowering = require "luacl.codegen.lowering"
local generators = require "luacl.codegen.elementwise"
local layout = require "luacl.graph.layout"
local prepared = require "luacl.engine.prepared"
local strided = require "luacl.codegen.strided"
local unpack = require("luacl.base.check").unpack

--- Shorter axes than this gain nothing from tiles.
local SHORTEST_TILED = 16

local packed_arguments = Kernel.reusable_arguments()

--- Moves the axis along which some leaves are contiguous next to the last, if they are strided there.
---@param target luacl.Target
---@param axes luacl.Axis[]
---@param operands luacl.Node[]
---@return integer? side of the tiles, if they pay
---@return boolean[]? turned
local function plan_tiles(target, axes, operands)
  local inner = axes[#axes]
  for number = inner.count >= SHORTEST_TILED and #axes - 1 or 0, 1, -1 do
    local axis, turned, bytes = axes[number], { false }, 0
    for operand = 2, axis.count >= SHORTEST_TILED and #operands or 0 do
      local leaf = operands[operand]
      turned[operand] = math.abs(axis[operand]) == 1
        and math.abs(inner[operand]) > 1
        and leaf.storage ~= nil
        and not leaf.gather
      bytes = bytes + (turned[operand] and math.max(leaf.dtype.size, 4) or 0)
    end
    local side = target.tile
    while side >= SHORTEST_TILED and bytes * side * (side + 1) > target.local_memory / 2 do
      side = math.ceil(side / 2)
    end
    if bytes > 0 and side >= SHORTEST_TILED then
      table.insert(axes, #axes - 1, (table.remove(axes, number)))
      return side, turned
    end
  end
  return nil, nil
end

---@param launch luacl.Prepared
---@param stream luacl.Stream
---@param linear luacl.Linearized
---@param output luacl.View|luacl.Node
local function prepare_strided(launch, stream, linear, output)
  local target, operands = stream.target, { output, unpack(linear.leaves, 1, linear.leaf_count) }
  local axes = layout.collapse(layout.order(layout.axes(output.shape, operands), 1))
  local inner, index = axes[#axes], layout.index_type(output.shape.size, operands)
  local spec = { expression = linear.expression, index = index, axes = #axes }
  local arguments = Kernel.reusable_arguments()
  local kernel
  spec.tile, spec.turned = plan_tiles(target, axes, operands)
  arguments.n = inner.count
  if spec.tile then
    arguments.m = axes[#axes - 1].count
    strided.bind_rows(arguments, operands, axes, #axes - 2)
    strided.bind_strides(arguments, generators.DOWN, axes[#axes - 1])
    strided.bind_strides(arguments, generators.ACROSS, inner)
    kernel = stream:kernels(generators.tiles, spec).tiles
  else
    local lanes = target.aligns and Lowering.lanes(linear.expression, target) or nil
    spec.accesses = layout.accesses(axes, inner, operands, lanes)
    strided.bind_rows(arguments, operands, axes, #axes - 1)
    strided.bind_strides(arguments, generators.STEP, inner)
    kernel = stream:kernels(generators.rows, spec).rows
  end
  prepared.keep(launch, stream, kernel, arguments)
end

--- The kernel for an expression whose operands are all packed alike, if they are. It suits every size.
---@param stream luacl.Stream
---@param linear luacl.Linearized
---@param size integer
---@return luacl.Kernel?
local function packed_kernel(stream, linear, size)
  if not (linear.flat and size < layout.NARROW_LIMIT) then
    return nil
  end
  local expression = linear.expression
  local access = size * expression.dtype.size < stream.target.streamed_bytes and "aligned" or "streamed"
  expression[access] = expression[access]
    or stream:kernels(generators.packed, { expression = expression, output = access }).rows
  return expression[access]
end

local elementwise = {}

--- Works out a launch. The parameters after the first are those of `elementwise.launch`.
---@param launch luacl.Prepared
---@param stream luacl.Stream
---@param linear luacl.Linearized
---@param output luacl.View|luacl.Node
---@param packed boolean
function elementwise.prepare(launch, stream, linear, output, packed)
  local kernel = packed and packed_kernel(stream, linear, output.shape.size)
  if not kernel then
    return prepare_strided(launch, stream, linear, output)
  end
  local arguments = Kernel.reusable_arguments()
  arguments.n = output.shape.size
  prepared.keep(launch, stream, kernel, arguments)
end

--- Computes an expression into `output`, which no leaf of it overlaps.
---@param stream luacl.Stream
---@param linear luacl.Linearized
---@param output luacl.View|luacl.Node
---@param packed boolean whether the output is all of its storage, and as large as the expression
---@param storages? luacl.Storage[] for each of several results, which all lie as `output` does
function elementwise.launch(stream, linear, output, packed, storages)
  local kernel, arguments = packed and packed_kernel(stream, linear, output.shape.size), packed_arguments
  arguments.n = output.shape.size
  if not kernel then
    local launch = prepared.of_expression(stream, linear, "store", output.shape, output)
    if not launch.kernel then
      prepare_strided(launch, stream, linear, output)
    end
    kernel, arguments = launch.kernel, launch.arguments
    arguments.offset1 = output.offset
  end
  strided.bind_inputs(arguments, linear, output.storage.buffer)
  for result = 2, storages and #storages or 0 do
    arguments[strided.OUTPUT[result]] = assert(storages)[result].buffer
  end
  stream:launch(kernel --[[@as luacl.Kernel]], arguments)
end

return elementwise
