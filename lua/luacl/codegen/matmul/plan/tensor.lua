--- Plans a product for tensor cores: the tile that should finish first, of those that prove to work.

local DType = require "luacl.graph.dtype"
local Slab = require "luacl.codegen.tensor.slab"
local supplies_for = require "luacl.codegen.tensor.supply"
local tensor = require "luacl.codegen.tensor"
local tensor_gpu = require "luacl.codegen.matmul.tensor_gpu"

local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min

local FLOAT, HALF = DType.named.float, DType.named.half

--- One way to do a product.
---@class luacl.TensorChoice
---@field format luacl.TensorFormat
---@field tile luacl.TensorTile
---@field supply luacl.TensorSupply
---@field resident integer the groups that a compute unit holds
---@field parts integer of the depth
---@field slabs integer in a part
---@field seconds number what it should take
---@field stall_seconds number and what it adds to that if slabs go through registers

local tensor_plan = {}

--- Tensor cores round their sums towards zero, so the error grows with the terms in a part.
local LONGEST_RUN = 65536
--- The seconds that a load from global memory takes.
local LATENCY = 0.6e-6
--- A slab that goes through registers waits for about so many loads, one after the other, and a compute unit
--- moves so many of its elements in a second.
local STALL_LOADS, STALLED_RATE = 2, 4e9
--- With more lines than this, such a slab spills registers.
local STALLED_LINES = 64
--- Storing a tile takes about as long as multiplying so many slabs.
local STORE_SLABS = 3
--- Matrices with no more multiplications leave most of a tile empty, as do thin ones with a shorter side.
local SMALLEST, SHORTEST_THIN = 2 ^ 13, 64
--- With fewer terms, a product of floats is bound by its stores, and TF32 gains nothing.
local FEWEST_TF32_TERMS = 16

--- How many groups with a tile a compute unit holds, which may be none.
---@param target luacl.Target
---@param format luacl.TensorFormat
---@param tile luacl.TensorTile
---@param supply luacl.TensorSupply
---@return integer
local function count_resident(target, format, tile, supply)
  local engine = tile.engine
  if engine.only and engine.only ~= target.compute_capability then
    return 0
  elseif format.dtype == FLOAT and engine.needs_rounded ~= supply.is_rounded then
    return 0
  elseif
    supply.a_stalls and tile.height > STALLED_LINES or supply.b_stalls and tile.width > STALLED_LINES
  then
    return 0
  end
  local bytes = tensor_gpu.local_bytes(format, tile, supply.a_access, supply.b_access)
  return min(tile.resident, floor(tensor.local_memory(target) / bytes))
end

--- Completes a choice, with at most so many `parts`.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param choice table<string, any>
---@param parts integer
---@return luacl.TensorChoice
local function estimate(dims, target, choice, parts)
  local format, tile, supply = choice.format, choice.tile, choice.supply
  local terms = Slab.panel(format.dtype)
  local slabs = ceil(dims.depth / parts / terms)
  parts = ceil(dims.depth / (slabs * terms))
  local units = ceil(dims.a.lines / tile.height) * ceil(dims.b.lines / tile.width) * dims.matrices * parts
  local queued = ceil(units / target.compute_units)
  local waves = ceil(queued / choice.resident)
  local busy = queued * tile.height * tile.width * terms / (format.rate * tile.speed)
  local stalled = waves * STALL_LOADS * LATENCY
  local slow_lines = (supply.a_stalls and tile.height or 0) + (supply.b_stalls and tile.width or 0)
  local slab_seconds = slow_lines > 0 and busy + stalled + queued * slow_lines * terms / STALLED_RATE
    or max(busy, waves * LATENCY / (tile.stages - 1))
  local seconds = supply.seconds + slabs * slab_seconds + STORE_SLABS * busy + waves * LATENCY
  if parts > 1 then
    local bytes = 2.0 * parts * dims.a.lines * dims.b.lines * dims.matrices * format.dtype.accumulator.size
    seconds = seconds + 2 * target.launch_seconds + bytes / target.byte_rate
  end
  choice.parts, choice.slabs, choice.seconds, choice.stall_seconds = parts, slabs, seconds, slabs * stalled
  return choice
end

--- The quickest choice whose tile is not `refuted`. A depth is split so as to give each compute unit one
--- group, or two, and so on.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param format luacl.TensorFormat
---@param refuted table<luacl.TensorTile, boolean>
---@return luacl.TensorChoice?
local function find_quickest(dims, target, format, refuted)
  local best = nil
  for _, supply in ipairs(supplies_for(dims, target, format.dtype)) do
    for _, tile in ipairs(format.tiles) do
      local resident, tried = refuted[tile] and 0 or count_resident(target, format, tile, supply), 0
      local blocks = ceil(dims.a.lines / tile.height) * ceil(dims.b.lines / tile.width) * dims.matrices
      for groups = 0, resident do
        local parts = max(floor(groups * target.compute_units / blocks), ceil(dims.depth / LONGEST_RUN))
        if resident > 0 and parts > tried then
          local choice = { format = format, tile = tile, supply = supply, resident = resident }
          choice, tried = estimate(dims, target, choice, parts), parts
          best = best and best.seconds <= choice.seconds and best or choice
        end
      end
    end
  end
  return best
end

---@param format luacl.TensorFormat
---@param tile luacl.TensorTile
---@param supply luacl.TensorSupply
---@param parts integer
---@return luacl.MatmulSpec
local function spec_for(format, tile, supply, parts)
  return {
    dtype = format.dtype.accumulator,
    a_dtype = supply.a.dtype,
    b_dtype = supply.b.dtype,
    out_dtype = format.dtype == HALF and parts == 1 and HALF or nil,
    body = tensor_gpu.body,
    takes_hooks = true,
    format = format,
    tile = tile,
    group = 32 * tile.down * tile.across,
    team = 32 * tile.down * tile.across,
    lanes = Slab.lanes(format.dtype),
    depth = Slab.panel(format.dtype),
    a_access = supply.a_access,
    b_access = supply.b_access,
  }
end

--- The format in which tensor cores should do a product, if any. Of the thin products they take those of
--- aligned halves, which they read at the memory's speed. So does the portable kernel, for rows times a
--- vector.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param is_thin boolean
---@param precision? string
---@return luacl.TensorFormat?
local function choose_format(dims, target, is_thin, precision)
  local a, b, depth = dims.a, dims.b, dims.depth
  local format = tensor.format(target, DType.promote(a.dtype, b.dtype))
  if not format or (depth + 0.0) * a.lines * b.lines <= SMALLEST then
    return nil
  elseif is_thin then
    local larger = a.lines > b.lines and a or b
    local is_long = format.dtype == HALF and min(larger.lines, depth) >= SHORTEST_THIN
    local layout = Slab.layout(larger, depth, format.dtype)
    local is_of_dots = layout:find "along" and min(a.lines, b.lines) == 1
    return is_long and not (is_of_dots or layout:find "strided") and format or nil
  end
  return (format.dtype ~= FLOAT or precision == "tf32" and depth >= FEWEST_TF32_TERMS) and format or nil
end

--- The plan, or nil if the product is not for tensor cores. The factors in `dims` may be replaced by copies.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param is_thin boolean
---@param precision? string
---@return luacl.MatmulPlan?
function tensor_plan.choose(dims, target, is_thin, precision)
  local format, refuted = choose_format(dims, target, is_thin, precision), {}
  local choice = format and find_quickest(dims, target, format, refuted)
  while choice do
    local tile, spec = choice.tile, spec_for(choice.format, choice.tile, choice.supply, choice.parts)
    if target.proves(spec) then
      dims.a, dims.b = choice.supply.a, choice.supply.b
      local plan = { spec = spec, height = tile.height, width = tile.width }
      plan.chunk, plan.hook_seconds = choice.slabs * spec.depth, choice.stall_seconds
      return plan
    end
    refuted[tile] = true
    choice = find_quickest(dims, target, choice.format, refuted)
  end
  return nil
end

--- Two matrices of halves as they usually lie.
---@type table<string, any>
local PACKED_HALVES =
  { a = { dtype = HALF }, b = { dtype = HALF }, a_access = "along aligned", b_access = "across aligned" }

--- Whether `mma.sync` proves to work on halves, in a kernel with at least so much local memory.
---@param target luacl.Target
---@param bytes integer
---@return boolean
function tensor_plan.has_mma(target, bytes)
  local format, supply = tensor.format(target, HALF), PACKED_HALVES
  for number = format and #format.tiles or 0, 1, -1 do
    ---@cast format -?
    local tile = format.tiles[number]
    if
      not tile.engine.only
      and tensor_gpu.local_bytes(format, tile, supply.a_access, supply.b_access) >= bytes
    then
      return count_resident(target, format, tile, supply) > 0
        and target.proves(spec_for(format, tile, supply, 1))
    end
  end
  return false
end

return tensor_plan
