--- The generators of elementwise kernels: loops around an expression, as IR. Pure.

local rows = require "luacl.codegen.elementwise.rows"
local tiles = require "luacl.codegen.elementwise.tiles"

---@class luacl.ElementwiseSpec
---@field expression luacl.Expression
---@field index "int"|"long"
---@field axes integer how many
---@field accesses luacl.Access[] by operand, along the last axis
---@field tile? integer the side of a tile
---@field turned? boolean[] by operand, whether it goes through a tile

return {
  packed = rows.packed,
  rows = rows.strided,
  STEP = rows.STEP,
  tiles = tiles.generate,
  DOWN = tiles.DOWN,
  ACROSS = tiles.ACROSS,
}
