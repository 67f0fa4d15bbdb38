--- Plans the products whose time is that of reading the left factor once. Pure.

local dimensions = require "luacl.codegen.matmul.dimensions"
local skinny = require "luacl.codegen.matmul.skinny"
local split = require "luacl.codegen.matmul.plan.split"

local ceil, floor, max, min, round_up = math.ceil, math.floor, math.max, math.min, split.round_up

---@param dims luacl.MatmulDimensions
---@param widths integer[]
---@return integer
local function skinny_width(dims, widths)
  for _, width in ipairs(widths) do
    if dims.b.lines <= width then
      return width
    end
  end
  return widths[#widths]
end

--- The elements in a vector of a skinny product. A GPU's vectors are only for loading, so it has more halves.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType
---@return integer
local function skinny_lanes(dims, target, dtype)
  return floor(target.matmul.vector_bytes / (target.aligns and dims.a.dtype or dtype).size)
end

--- How many work-items share rows of so many vectors. A whole group pays only if the rows are few.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param steps number
---@return integer
local function dots_team(dims, target, steps)
  local are_few = dims.a.lines * dims.matrices < 16 * target.compute_units
  local team = steps <= 8 and 1 or steps < 128 and 8 or steps < 512 and 32 or 64
  return are_few and steps >= 2048 and target.group or min(target.group, team)
end

--- For rows that run along memory, and for whatever suits no other kernel.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType
---@return luacl.MatmulPlan
local function plan_dots(dims, target, dtype)
  local a, b, sizes = dims.a, dims.b, target.matmul
  local lanes, width = skinny_lanes(dims, target, dtype), skinny_width(dims, sizes.widths)
  local alignment = target.aligns and lanes or 1
  local repacks = not dimensions.is_aligned(b, true, alignment)
  local copy_pays = a.lines >= 8 * b.lines and (dims.depth + 0.0) * a.lines >= split.SMALL
  if dims.depth < 2 * lanes or not dimensions.is_aligned(a, true, alignment) or repacks and not copy_pays then
    lanes = 1
  elseif repacks then
    dims.b = dimensions.repacked(dims, b, true, lanes)
  end
  local team = dots_team(dims, target, dims.depth / lanes)
  local height = a.lines == 1 and 1 or min(team > 1 and 4 or sizes.solo_rows, floor(sizes.sums / width))
  -- A team adds up its sums in local memory.
  while team > 1 and height > 1 and height * width * (target.group + 1) * dtype.size > target.local_memory do
    height = floor(height / 2)
  end
  local blocks = ceil(a.lines / height) * ceil(b.lines / width)
  local chunk =
    split.depth(dims, blocks * team, target.compute_units * sizes.items, split.SHORTEST_RUN * team)
  -- Where vectors are aligned, they are only for loading, and each sum is a scalar.
  local sum_lanes = target.aligns and 1 or lanes
  local repeats = max(1, ceil(min(target.span / dims.depth, a.lines / target.compute_units) / height))
  return {
    spec = {
      dtype = dtype,
      body = skinny.dots,
      group = target.group,
      team = team,
      lanes = lanes,
      aligned = target.aligns,
      height = height,
      width = width,
    },
    height = height * repeats,
    width = width,
    chunk = round_up(min(chunk, split.LONGEST_RUN * team * sum_lanes), lanes),
  }
end

--- Completes the spec of a skinny product in which each work-item takes a block by itself.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param spec table<string, any>
---@return luacl.MatmulPlan
local function plan_solo(dims, target, spec)
  spec.group, spec.team = target.group, 1
  local blocks = ceil(dims.a.lines / spec.height) * ceil(dims.b.lines / spec.width)
  local chunk = split.depth(dims, blocks, target.compute_units * target.matmul.items, split.SHORTEST_RUN)
  return { spec = spec, height = spec.height, width = spec.width, chunk = min(chunk, split.LONGEST_RUN) }
end

--- For columns that run along memory, on a GPU.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType
---@return luacl.MatmulPlan
local function plan_columns(dims, target, dtype)
  local sizes = target.matmul
  local lanes, width = skinny_lanes(dims, target, dtype), skinny_width(dims, sizes.widths)
  lanes = dimensions.is_aligned(dims.a, false, lanes) and lanes or 1
  width = skinny.AHEAD * width * dtype.size > target.private_bytes and sizes.skinny or width
  local spec =
    { dtype = dtype, body = skinny.columns, lanes = lanes, aligned = true, height = lanes, width = width }
  return plan_solo(dims, target, spec)
end

--- For columns that run along memory, on a CPU.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType
---@return luacl.MatmulPlan?
local function plan_sweeps(dims, target, dtype)
  local sizes = target.matmul
  local lanes, width = skinny_lanes(dims, target, dtype), skinny_width(dims, sizes.widths)
  if dims.a.line_stride ~= 1 or dims.a.lines < lanes then
    return nil
  end
  local height = floor(sizes.sweep_bytes / dtype.size / width)
  local spec = { dtype = dtype, body = skinny.sweeps, lanes = lanes, height = height, width = width }
  return plan_solo(dims, target, spec)
end

return { dots = plan_dots, columns = plan_columns, sweeps = plan_sweeps }
