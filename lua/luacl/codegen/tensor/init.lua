--- Which of NVIDIA's GPUs have tensor cores for which types, and the tiles that suit them. Pure.

local DType = require "luacl.graph.dtype"
local merge = require "luacl.base.merge"
local mma = require "luacl.codegen.tensor.mma"
local wgmma = require "luacl.codegen.tensor.wgmma"

--- The part of a product that one group takes.
---@class luacl.TensorTile
---@field engine luacl.TensorEngine
---@field height integer
---@field width integer
---@field down integer the warps along its height
---@field across integer and along its width
---@field stages integer the pairs of slabs in local memory
---@field resident integer the groups that a compute unit's registers hold
---@field speed number its rate on a full device, over the best tile's

--- What tensor cores make of the elements of one type.
---@class luacl.TensorFormat
---@field dtype luacl.DType
---@field rate number the multiplications that a compute unit does in a second
---@field tiles luacl.TensorTile[]
---@field only? table<integer, boolean> the compute capabilities on which it is worth while, if not all

local tensor = {}

local AMPERE = 80

--- The KiB of local memory that a kernel can declare, by compute capability. The device reports 48.
local LOCAL_KIB, USUAL_KIB = { [80] = 163, [87] = 163, [90] = 227, [100] = 227, [103] = 227 }, 99

---@param engine luacl.TensorEngine
---@param size integer[] the height and the width
---@param warps integer[] down and across
---@param fields { stages: integer, resident: integer, speed: number }
---@return luacl.TensorTile
local function tile(engine, size, warps, fields)
  return merge(
    { engine = engine, height = size[1], width = size[2], down = warps[1], across = warps[2] },
    fields
  )
end

--- For `half` and TF32, the largest of each engine first. The speeds are an H200's.
local TILES = {
  tile(wgmma, { 128, 256 }, { 8, 1 }, { stages = 4, resident = 1, speed = 1 }),
  tile(wgmma, { 128, 128 }, { 8, 1 }, { stages = 5, resident = 1, speed = 0.87 }),
  tile(wgmma, { 64, 128 }, { 4, 1 }, { stages = 4, resident = 2, speed = 0.68 }),
  tile(mma, { 128, 256 }, { 2, 4 }, { stages = 3, resident = 1, speed = 0.64 }),
  tile(mma, { 128, 128 }, { 2, 2 }, { stages = 3, resident = 2, speed = 0.57 }),
  tile(mma, { 64, 128 }, { 2, 2 }, { stages = 3, resident = 3, speed = 0.49 }),
  tile(mma, { 64, 64 }, { 2, 2 }, { stages = 4, resident = 3, speed = 0.4 }),
  tile(mma, { 16, 64 }, { 1, 4 }, { stages = 4, resident = 4, speed = 0.19 }),
  tile(mma, { 64, 16 }, { 4, 1 }, { stages = 4, resident = 4, speed = 0.19 }),
  tile(mma, { 32, 32 }, { 2, 2 }, { stages = 4, resident = 4, speed = 0.2 }),
}

local DOUBLE_TILES = {
  tile(mma, { 64, 128 }, { 2, 2 }, { stages = 4, resident = 2, speed = 1 }),
  tile(mma, { 64, 64 }, { 2, 2 }, { stages = 4, resident = 3, speed = 0.98 }),
  tile(mma, { 16, 64 }, { 1, 4 }, { stages = 4, resident = 4, speed = 0.56 }),
  tile(mma, { 64, 16 }, { 4, 1 }, { stages = 4, resident = 4, speed = 0.56 }),
  tile(mma, { 32, 32 }, { 2, 2 }, { stages = 4, resident = 4, speed = 0.7 }),
}

--- The other GPUs multiply doubles no quicker on tensor cores than without them.
local FOR_DOUBLES = { [80] = true, [90] = true, [100] = true }

--- `float` stands for TF32.
---@type table<string, luacl.TensorFormat>
tensor.FORMATS = {
  half = { dtype = DType.named.half, rate = 3.1e12, tiles = TILES },
  float = { dtype = DType.named.float, rate = 1.5e12, tiles = TILES },
  double = { dtype = DType.named.double, rate = 2.3e11, tiles = DOUBLE_TILES, only = FOR_DOUBLES },
}

--- The format for elements of a type, if the device has one.
---@param target luacl.Target
---@param dtype luacl.DType
---@return luacl.TensorFormat?
function tensor.format(target, dtype)
  local format, capability = tensor.FORMATS[dtype.name], target.compute_capability
  local has = format and target.ptx and capability >= AMPERE and (not format.only or format.only[capability])
  return has and format or nil
end

--- The most bytes of local memory that a group can have.
---@param target luacl.Target
---@return integer
function tensor.local_memory(target)
  return (LOCAL_KIB[target.compute_capability] or USUAL_KIB) * 1024 - 1024
end

return tensor
