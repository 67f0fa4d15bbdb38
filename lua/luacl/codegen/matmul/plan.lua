--- Chooses the kernel for a product, and cuts the work into units: one block of the result, for a part of
--- the depth. Pure.

local DType = require "luacl.graph.dtype"
local blocked_body = require "luacl.codegen.matmul.blocked_cpu"
local dimensions = require "luacl.codegen.matmul.dimensions"
local skinny = require "luacl.codegen.matmul.skinny"
local tensor_plan = require "luacl.codegen.matmul.tensor_plan"
local tiled_body = require "luacl.codegen.matmul.tiled_gpu"

local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min

--- The sizes that suit a device: `target.matmul`.
---@class luacl.MatmulSizes
---@field vector_bytes integer
---@field skinny integer a product with no more rows or columns than this is bound by memory
---@field small integer so is one with no more rows and columns than this
---@field widths integer[] how many columns of a skinny product are made at once
---@field sums integer how many sums a work-item holds there
---@field solo_rows integer the most rows there for a work-item that is not in a team
---@field items integer the work-items that keep a compute unit busy
---@field tiles? table[] GPU: a group's sizes, a work-item's, groups to a compute unit, and relative speed
---@field sweep_bytes? integer CPU: the sums of a skinny product that stay in the L1 cache
---@field block_bytes? integer CPU: the most of the right factor that stays in the L2 cache
---@field depth? integer CPU: the most terms in that block
---@field panels? table[] CPU, by a register's bytes: the `rows` of sums in registers, and the `height` of a
--- panel, which is a multiple of those and of the lanes
---@field sharing_cost? number CPU: the multiplications that one core does while the others wake

---@class luacl.MatmulPlan
---@field spec luacl.MatmulSpec
---@field height integer the rows of a block
---@field width integer its columns
---@field chunk integer the terms in a part
---@field hook_seconds? number what a hook for a factor would add, apart from its own work

--- The most terms that a skinny product adds up in a row. Longer sums are split, which keeps them accurate.
local LONGEST_RUN = 4096
--- The fewest terms that are worth a part of their own.
local SHORTEST_RUN = 64
--- A product of fewer multiplications is not worth a second launch.
local SMALL = 2 ^ 16

---@param count number
---@param multiple integer
---@return integer
local function round_up(count, multiple)
  return ceil(count / multiple) * multiple
end

--- The length of the parts that bring `blocks` up to `wanted` units, where none is under `shortest`.
---@param dims luacl.MatmulDimensions
---@param blocks number in one matrix
---@param wanted number
---@param shortest integer
---@return integer
local function split_depth(dims, blocks, wanted, shortest)
  local parts = floor(min(wanted / blocks / dims.matrices, dims.depth / shortest))
  local work = (dims.depth + 0.0) * dims.a.lines * dims.b.lines * dims.matrices
  return (parts < 2 or work < SMALL) and dims.depth or ceil(dims.depth / parts)
end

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
  local copy_pays = a.lines >= 8 * b.lines and (dims.depth + 0.0) * a.lines >= SMALL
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
  local chunk = split_depth(dims, blocks * team, target.compute_units * sizes.items, SHORTEST_RUN * team)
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
    chunk = round_up(min(chunk, LONGEST_RUN * team * sum_lanes), lanes),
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
  local chunk = split_depth(dims, blocks, target.compute_units * target.matmul.items, SHORTEST_RUN)
  return { spec = spec, height = spec.height, width = spec.width, chunk = min(chunk, LONGEST_RUN) }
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

---@param factor luacl.Factor
---@param depth integer
---@return string
local function access(factor, depth)
  local along = dimensions.runs_along(factor)
  local aligned = dimensions.is_aligned(factor, along, 4) and (not along or depth % 4 == 0)
  local spacing = aligned and "aligned"
    or (along and factor.depth_stride or factor.line_stride) == 1 and "adjacent"
    or "strided"
  return (along and "along " or "across ") .. spacing
end

--- How many elements a work-item of a tile holds: its sums, one or two terms of each factor, and its share
--- of the next slabs, which it fetches in fours.
---@param tile table<string, any>
---@return integer
local function private_elements(tile)
  local group = tile.height * tile.width / (tile.rows * tile.columns)
  local fetches = ceil(tile.height * tile.depth / 4 / group) + ceil(tile.width * tile.depth / 4 / group)
  return tile.rows * tile.columns + (tile.lean and 1 or 2) * (tile.rows + tile.columns) + 4 * fetches
end

--- The GPU's tile that should finish first, given what it wastes at the edges and how many units it fills.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType
---@return luacl.MatmulPlan?
local function plan_tiled(dims, target, dtype)
  local best, best_chunk, best_cost = nil, 0, math.huge
  for _, tile in ipairs(target.matmul.tiles) do
    local fits = tile.height * tile.width <= target.group * tile.rows * tile.columns
      and private_elements(tile) * dtype.size <= target.private_bytes
      and 2 * tile.depth * (tile.height + tile.width + 8) * dtype.size <= target.local_memory
    if fits then
      local blocks = ceil(dims.a.lines / tile.height) * ceil(dims.b.lines / tile.width)
      local chunk = split_depth(dims, blocks, target.compute_units * tile.resident, 4 * SHORTEST_RUN)
      chunk = round_up(chunk, tile.depth)
      local parts = ceil(dims.depth / chunk)
      local waves = max(ceil(blocks * parts * dims.matrices / target.compute_units), tile.resident / 2)
      local cost = waves * tile.height * tile.width * (chunk + (parts > 1 and 128 or 32)) / tile.speed
      if cost < best_cost then
        best, best_chunk, best_cost = tile, chunk, cost
      end
    end
  end
  if not best then
    return nil
  end
  local group = floor(best.height * best.width / best.rows / best.columns)
  local spec = {
    dtype = dtype,
    body = tiled_body,
    takes_hooks = true,
    group = group,
    team = group,
    lanes = 4,
    height = best.height,
    width = best.width,
    depth = best.depth,
    rows = best.rows,
    columns = best.columns,
    -- A slab that is deeper than the matrix starts before it, and cannot be fetched again.
    refetches = best.refetches and dims.depth >= best.depth,
    lean = best.lean,
    a_access = access(dims.a, dims.depth),
    b_access = access(dims.b, dims.depth),
  }
  return { spec = spec, height = best.height, width = best.width, chunk = best_chunk }
end

--- The kernel whose block fits a CPU's L2 cache. PoCL gives that cache's size as its local memory, and half
--- is left to what passes through. A local memory of 64 KiB or less is only a driver's limit.
---@param target luacl.Target
---@param dtype luacl.DType
---@return luacl.MatmulSpec
local function blocked_spec(target, dtype)
  local sizes, memory = target.matmul, target.local_memory
  local lanes, panel = floor(target.register_bytes / dtype.size), sizes.panels[target.register_bytes]
  local bytes = min(sizes.block_bytes, max(memory / 2, min(memory, 65536)))
  local depth = min(sizes.depth, round_up(bytes / dtype.size / 128, lanes))
  -- The kernel pads the panel by a vector, and the block by a term.
  local room = memory - panel.height * (depth + lanes) * dtype.size
  local strips = floor(min(bytes / depth, room / (depth + 1)) / (2 * target.register_bytes))
  return {
    dtype = dtype,
    body = blocked_body,
    accumulates = true,
    takes_hooks = true,
    group = 1,
    team = 1,
    lanes = lanes,
    height = panel.height,
    width = strips * 2 * lanes,
    depth = depth,
    rows = panel.rows,
  }
end

--- The blocks that a CPU's cores should finish first. Copying its factors costs a block as much as 32 more
--- rows and 16 more columns would, and one core is taken to be late by a quarter of a block.
---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType
---@return luacl.MatmulPlan? plan none if the local memory holds no strip
local function plan_blocked(dims, target, dtype)
  local rows, columns, cores = dims.a.lines, dims.b.lines, target.compute_units
  local spec = blocked_spec(target, dtype)
  -- A result is not worth cutting much finer than 128 by 128 while the depth can be cut.
  local chunk = split_depth(dims, ceil(rows / 128) * ceil(columns / 128), 2 * cores, 4 * spec.depth)
  chunk = min(chunk, LONGEST_RUN * spec.depth)
  local layers, strip = dims.matrices * ceil(dims.depth / chunk), 2 * spec.lanes
  local best, best_cost = nil, math.huge
  for width = strip, min(spec.width, round_up(columns, strip)), strip do
    local bands = ceil(columns / width) * layers
    -- Each core takes a block in each wave. With none, the rows are not cut.
    for waves = 0, 4 do
      local height = round_up(rows / max(1, floor(waves * cores / bands)), spec.rows)
      local units = bands * ceil(rows / height)
      local cost = (ceil(units / cores) + 0.25) * (height + 32) * (width + 16) * chunk
        + (units > 1 and target.matmul.sharing_cost or 0)
      if cost < best_cost then
        best, best_cost = { spec = spec, height = height, width = width, chunk = chunk }, cost
      end
    end
  end
  return best
end

--- The planners of each kind of device. `plan_dots` takes the products that they do not.
local FAMILIES = {
  cpu = { large = plan_blocked, column_major = plan_sweeps },
  gpu = { large = plan_tiled, column_major = plan_columns },
}

---@param dims luacl.MatmulDimensions
---@param target luacl.Target
---@param dtype luacl.DType
---@param precision? string
---@return luacl.MatmulPlan
local function choose(dims, target, dtype, precision)
  local rows, columns = dims.a.lines, dims.b.lines
  local sizes, family = target.matmul, FAMILIES[target.kind]
  local is_thin = min(rows, columns) <= sizes.skinny or max(rows, columns) <= sizes.small
  local plan = tensor_plan.choose(dims, target, is_thin, precision)
  if plan or not is_thin then
    return plan or family.large(dims, target, dtype) or plan_dots(dims, target, dtype)
  elseif columns > rows and columns > sizes.small or rows == 1 then
    dims.a, dims.b, dims.swapped = dims.b, dims.a, true
  end
  return not dimensions.runs_along(dims.a) and family.column_major(dims, target, dtype)
    or plan_dots(dims, target, dtype)
end

--- A skinny product may have its factors swapped, so that the larger is on the left. A factor may be replaced
--- by a copy that is yet to be made.
---@param dims luacl.MatmulDimensions whose factors have one type, but that a `float` may meet a `half`
---@param target luacl.Target
---@param precision? string "tf32" lets floats be rounded to that
---@return luacl.MatmulPlan
return function(dims, target, precision)
  local plan = choose(dims, target, DType.named[dims.a.dtype.computed], precision)
  plan.spec.a_dtype, plan.spec.b_dtype = dims.a.dtype, dims.b.dtype
  return plan
end
