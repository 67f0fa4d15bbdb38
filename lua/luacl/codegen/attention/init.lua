--- The kernel for two matrix products in a row, with a hook between them. Its sizes are compiled in. Pure.
---
--- For each row, it weighs the rows of `value` by what the hook makes of the products of `query` and `key`,
--- and adds them up. It also adds up the weights. If it `is_shifted`, a weight is `exp(score - max(score))`.

local Kernel = require "luacl.codegen.kernel"
local template = require "luacl.base.template"

---@class luacl.AttentionSizes
---@field dtype luacl.DType the operands': `float`, or `half` for tensor cores. The result is `float`.
---@field matrices integer
---@field rows integer
---@field depth integer the terms of the first product
---@field length integer and of the second
---@field width integer
---@field is_shifted boolean

--- An operand's lines, which are the rows of `query` and `value`, and the columns of `key`.
---@class luacl.AttentionOperand
---@field name string
---@field ref luacl.Ref
---@field line integer the stride from one to the next
---@field step integer and along one

---@class luacl.AttentionBody
---@field tile fun(sizes: luacl.AttentionSizes, target: luacl.Target): { rows: integer, group: integer }?
---@field render fun(sizes: luacl.AttentionSizes, tile: any, operands: table[], hook: luacl.Hook): string

local attention = {}

--- By the operands' type, and the kind of device.
---@type table<string, table<string, luacl.AttentionBody>>
local BODIES = {
  float = { cpu = require "luacl.codegen.attention.cpu", gpu = require "luacl.codegen.attention.gpu" },
  half = { gpu = require "luacl.codegen.attention.tensor_gpu" },
}

local NAMES = { "query", "key", "value" }
local MOST_TERMS, FEWEST_LINES = 256, 16

local FRAME = [[
#pragma OPENCL FP_CONTRACT ON
enum { ROWS = $rows, DEPTH = $depth, LENGTH = $length, WIDTH = $width, BLOCK = $block, SHIFTED = $shifted };
enum { BLOCKS = (ROWS + BLOCK - 1) / BLOCK };
const int matrix = get_group_id(0) / BLOCKS, top = get_group_id(0) % BLOCKS * BLOCK;
global float *totals = out + $totals + (long)matrix * ROWS;
out += (long)matrix * ROWS * WIDTH;
$locate
$body]]

--- Whether there is such a kernel, and the product has enough rows to fill the device with it.
---@param sizes luacl.AttentionSizes
---@param dtype luacl.DType
---@param target luacl.Target
---@return boolean
function attention.suits(sizes, dtype, target)
  local body = BODIES[dtype.name][target.kind]
  local tile = body
    and math.max(sizes.depth, sizes.width) <= MOST_TERMS
    and math.min(sizes.rows, sizes.length) >= FEWEST_LINES
    and body.tile(sizes, target)
  return tile and 4 * sizes.matrices * math.ceil(sizes.rows / tile.rows) >= target.compute_units or false
end

--- The statement that moves an operand's pointer to its matrix.
---@param name string
---@param ref luacl.Ref
---@return string
local function locate(name, ref)
  local terms, inner = { ("%dL"):format(ref.offset) }, 1
  for axis = #ref.shape - 2, 1, -1 do
    terms[#terms + 1] = ("matrix / %d %% %d * %dL"):format(inner, ref.shape[axis], ref.strides[axis])
    inner = inner * ref.shape[axis]
  end
  return ("%s += %s;"):format(name, table.concat(terms, " + "))
end

--- Adds the kernel to a module. It takes its result, the three operands, and the hook's parameters.
---@param name string
---@param sizes luacl.AttentionSizes
---@param refs luacl.Ref[]
---@param hook luacl.Hook
---@return table<string, any> geometry
function attention.define(name, sizes, refs, hook)
  local target = hook.module.printer.target
  local body = BODIES[sizes.dtype.name][target.kind]
  local parameters, operands, moves = { "global float *out" }, {}, {}
  local tile = assert(body.tile(sizes, target))
  for i, operand in ipairs(NAMES) do
    local strides = refs[i].strides --[[@as integer[] ]]
    local down, across = strides[#strides - 1], strides[#strides]
    operands[i] = { name = operand, ref = refs[i] }
    operands[i].line, operands[i].step = i == 2 and across or down, i == 2 and down or across
    parameters[i + 1] = ("global const %s *restrict %s"):format(sizes.dtype.stored, operand)
    moves[i] = locate(operand, refs[i])
  end
  parameters[#parameters + 1] = hook.declarations[1] and table.concat(hook.declarations, ", ")
  local text = template(FRAME, {
    rows = sizes.rows,
    depth = sizes.depth,
    length = sizes.length,
    width = sizes.width,
    block = tile.rows,
    shifted = sizes.is_shifted and 1 or 0,
    totals = ("%dL"):format(sizes.matrices * sizes.rows * sizes.width),
    locate = moves,
    body = body.render(sizes, tile, operands, hook),
  })
  hook.module:add(Kernel.without_macros(Kernel.define(name, tile.group, parameters, text)))
  return { items = sizes.matrices * math.ceil(sizes.rows / tile.rows) * tile.group, group = tile.group }
end

return attention
