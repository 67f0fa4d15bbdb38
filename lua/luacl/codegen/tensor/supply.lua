--- The ways in which a kernel for tensor cores can get its factors: as they lie, or from copies. Pure.

local DType = require "luacl.graph.dtype"
local Slab = require "luacl.codegen.tensor.slab"
local dimensions = require "luacl.codegen.matmul.dimensions"
local merge = require "luacl.base.merge"

---@class luacl.TensorSupply
---@field a luacl.Factor
---@field b luacl.Factor
---@field a_access string see `Slab.layout`
---@field b_access string
---@field is_rounded? boolean whether both are copies, in TF32 and with their lines along memory
---@field a_stalls boolean whether its slabs go through registers, and so are waited for
---@field b_stalls boolean
---@field seconds number what the copies take

local FLOAT, HALF = DType.named.float, DType.named.half

--- The elements that a compute unit copies in a second.
local COPY_RATE = 2e9

--- Rounds a float to the 11 bits of TF32: to the nearest, and a tie to the even one.
---@type luacl.Primitive
local ROUND_TO_TF32 = {
  name = "tf32",
  arity = 1,
  code = { float = "isnan($a) ? ($T)NAN : as_$T((as_$U($a) + 0xfff + (as_$U($a) >> 13 & 1)) & 0xffffe000)" },
}

---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType
---@param provide fun(factor: luacl.Factor): luacl.Factor gives the factor, or a copy of it
---@return luacl.TensorSupply
local function new_supply(dims, target, dtype, provide)
  ---@type table<string, any>
  local supply = { a = provide(dims.a), b = provide(dims.b), seconds = 0 }
  for _, name in ipairs { "a", "b" } do
    local factor = supply[name]
    local layout = Slab.layout(factor, dims.depth, dtype)
    supply[name .. "_access"] = layout
    supply[name .. "_stalls"] = factor.dtype ~= dtype or dtype == HALF and layout:find "strided" ~= nil
    if factor.repacking then
      local elements = factor.repacking.padded.size
      supply.seconds = supply.seconds + target.launch_seconds + elements / (COPY_RATE * target.compute_units)
    end
  end
  return supply
end

--- Factors can always be read as they lie. But halves that are not aligned are slow to read again and again,
--- and some engines take floats only once they are rounded.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType the type that tensor cores are to get
---@return luacl.TensorSupply[]
return function(dims, target, dtype)
  local lanes = Slab.lanes(dtype)
  local direct = new_supply(dims, target, dtype, function(factor)
    return factor
  end)
  local stalls = direct.a_stalls or direct.b_stalls
  if dtype == HALF and stalls then
    local aligned = new_supply(dims, target, dtype, function(factor)
      local along = dimensions.runs_along(factor)
      return dimensions.starts_aligned(factor, along, lanes) and factor
        or dimensions.repacked(dims, factor, along, lanes)
    end)
    return { direct, aligned }
  elseif dtype == FLOAT and not stalls then
    local rounded = new_supply(dims, target, dtype, function(factor)
      return dimensions.repacked(dims, factor, true, lanes, ROUND_TO_TF32)
    end)
    return { direct, merge(rounded, { is_rounded = true }) }
  end
  return { direct }
end
