--- Plans a large product for a CPU. Pure.

local blocked_body = require "luacl.codegen.matmul.blocked_cpu"
local split = require "luacl.codegen.matmul.plan.split"

local ceil, floor, max, min, round_up = math.ceil, math.floor, math.max, math.min, split.round_up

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
return function(dims, target, dtype)
  local rows, columns, cores = dims.a.lines, dims.b.lines, target.compute_units
  local spec = blocked_spec(target, dtype)
  -- A result is not worth cutting much finer than 128 by 128 while the depth can be cut.
  local chunk = split.depth(dims, ceil(rows / 128) * ceil(columns / 128), 2 * cores, 4 * spec.depth)
  chunk = min(chunk, split.LONGEST_RUN * spec.depth)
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
