--- Chooses the kernel for a product, and cuts the work into units: one block of the result, for a part of
--- the depth.

local problem = require "luacl.codegen.matmul.dimensions"
local thin = require "luacl.codegen.matmul.skinny"

local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min

---@class luacl.ProductPlan
---@field form luacl.ProductForm
---@field height integer the rows of a block
---@field width integer its columns
---@field chunk integer the terms in a part
---@field repacks? boolean whether the right factor must first be copied, to be read in vectors

--- The most terms that a thin product adds up in a row. Longer sums are split, which keeps them accurate.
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
---@param job luacl.Product
---@param blocks number in one matrix
---@param wanted number
---@param shortest integer
---@return integer
local function chunk_for(job, blocks, wanted, shortest)
  local parts = floor(min(wanted / blocks / job.matrices, job.depth / shortest))
  local work = (job.depth + 0.0) * job.a.lines * job.b.lines * job.matrices
  return (parts < 2 or work < SMALL) and job.depth or ceil(job.depth / parts)
end

---@param job luacl.Product
---@param widths integer[]
---@return integer
local function thin_width(job, widths)
  for _, width in ipairs(widths) do
    if job.b.lines <= width then
      return width
    end
  end
  return widths[#widths]
end

--- For rows that run along memory, and for whatever suits no other kernel.
---@param job luacl.Product
---@param target luacl.Target
---@param size integer
---@param local_memory integer
---@return luacl.ProductPlan
local function dots(job, target, size, local_memory)
  local a, b, shapes, gpu = job.a, job.b, target.matmul, target.kind == "gpu"
  local lanes, width = floor(shapes.vector_bytes / size), thin_width(job, shapes.widths)
  local alignment = gpu and lanes or 1
  local repacks = not problem.is_aligned(b, true, alignment)
  local copy_pays = a.lines >= 8 * b.lines and (job.depth + 0.0) * a.lines >= SMALL
  if job.depth < 2 * lanes or not problem.is_aligned(a, true, alignment) or repacks and not copy_pays then
    lanes, repacks = 1, false
  end
  local steps, team = job.depth / lanes, 1
  if gpu and steps > 8 then
    team = min(target.group, steps < 128 and 8 or steps < 2048 and 32 or target.group)
  end
  local height = (a.lines == 1 or gpu and team == 1) and 1 or min(4, floor(shapes.sums / width))
  -- A team adds up its sums in local memory.
  while team > 1 and height > 1 and height * width * (target.group + 1) * size > local_memory do
    height = floor(height / 2)
  end
  local blocks = ceil(a.lines / height) * ceil(b.lines / width)
  local chunk = chunk_for(job, blocks * team, target.compute_units * shapes.items, SHORTEST_RUN * team)
  return {
    form = {
      body = "dots",
      group = target.group,
      team = team,
      lanes = lanes,
      aligned = gpu,
      height = height,
      width = width,
    },
    height = gpu and height
      or height * ceil(min(target.span / job.depth, a.lines / target.compute_units) / height),
    width = width,
    chunk = round_up(min(chunk, LONGEST_RUN * team * (gpu and 1 or lanes)), lanes),
    repacks = repacks,
  }
end

--- For columns that run along memory.
---@param job luacl.Product
---@param target luacl.Target
---@param size integer
---@param local_memory integer
---@return luacl.ProductPlan
local function columns(job, target, size, local_memory)
  local a, shapes = job.a, target.matmul
  local lanes, width = floor(shapes.vector_bytes / size), thin_width(job, shapes.widths)
  if target.kind == "gpu" and thin.AHEAD * width * size > target.private_bytes then
    width = shapes.thin
  end
  local form = { body = "sweeps", group = target.group, team = 1, lanes = lanes, width = width }
  if target.kind == "gpu" then
    form.body, form.aligned, form.lanes = "columns", true, problem.is_aligned(a, false, lanes) and lanes or 1
    form.height = form.lanes
  elseif a.line == 1 and a.lines >= lanes then
    form.height = floor(shapes.sweep_bytes / size / width)
  else
    return dots(job, target, size, local_memory)
  end
  local blocks = ceil(a.lines / form.height) * ceil(job.b.lines / width)
  local chunk = chunk_for(job, blocks, target.compute_units * shapes.items, SHORTEST_RUN)
  return { form = form, height = form.height, width = width, chunk = min(chunk, LONGEST_RUN) }
end

---@param factor luacl.Factor
---@param depth integer
---@return string
local function access(factor, depth)
  local along = problem.runs_along(factor)
  local aligned = problem.is_aligned(factor, along, 4) and (not along or depth % 4 == 0)
  local spacing = aligned and "aligned"
    or (along and factor.step or factor.line) == 1 and "adjacent"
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
---@param job luacl.Product
---@param target luacl.Target
---@param size integer
---@param local_memory integer
---@return luacl.ProductPlan?
local function tiled(job, target, size, local_memory)
  local best, best_chunk, least = nil, 0, math.huge
  for _, tile in ipairs(target.matmul.tiles) do
    local fits = tile.height * tile.width <= target.group * tile.rows * tile.columns
      and private_elements(tile) * size <= target.private_bytes
      and 2 * tile.depth * (tile.height + tile.width + 8) * size <= local_memory
    if fits then
      local blocks = ceil(job.a.lines / tile.height) * ceil(job.b.lines / tile.width)
      local chunk = chunk_for(job, blocks, target.compute_units * tile.resident, 4 * SHORTEST_RUN)
      chunk = round_up(chunk, tile.depth)
      local parts = ceil(job.depth / chunk)
      local turns = max(ceil(blocks * parts * job.matrices / target.compute_units), tile.resident / 2)
      local cost = turns * tile.height * tile.width * (chunk + (parts > 1 and 128 or 32)) / tile.speed
      if cost < least then
        best, best_chunk, least = tile, chunk, cost
      end
    end
  end
  if not best then
    return nil
  end
  local group = floor(best.height * best.width / best.rows / best.columns)
  local form = { body = "tiled", group = group, team = group, lanes = 4, height = best.height }
  form.width, form.depth, form.rows, form.columns = best.width, best.depth, best.rows, best.columns
  -- A slab that is deeper than the matrix starts before it, and cannot be fetched again.
  form.refetches = best.refetches and job.depth >= best.depth
  form.lean = best.lean
  form.a_access, form.b_access = access(job.a, job.depth), access(job.b, job.depth)
  return { form = form, height = best.height, width = best.width, chunk = best_chunk }
end

--- Blocks for a CPU's caches, of even sizes, and enough of them for its cores.
---@param job luacl.Product
---@param target luacl.Target
---@param size integer
---@param local_memory integer
---@return luacl.ProductPlan
local function blocked(job, target, size, local_memory)
  local shapes, rows, count = target.matmul, job.a.lines, job.b.lines
  local lanes, room = floor(target.register_bytes / size), min(local_memory, shapes.block_bytes)
  local depth = min(shapes.depth, floor(room / size / 128))
  local tallest = floor((room / size / depth - 2 * lanes) / shapes.rows) * shapes.rows
  local down, across = ceil(rows / tallest), ceil(count / shapes.width)
  while down * across * job.matrices < 4 * target.compute_units and max(rows / down, count / across) > 128 do
    if rows / down > count / across then
      down = down + 1
    else
      across = across + 1
    end
  end
  local form = { body = "blocked", group = 1, team = 1, lanes = lanes, height = tallest }
  form.depth, form.rows = depth, shapes.rows
  return {
    form = form,
    height = round_up(rows / down, shapes.rows),
    width = round_up(count / across, 2 * lanes),
    chunk = min(chunk_for(job, down * across, 2 * target.compute_units, 4 * depth), LONGEST_RUN * depth),
  }
end

--- A thin product may have its factors swapped, so that the larger is on the left.
---@param job luacl.Product
---@param target luacl.Target
---@param size integer of an element
---@param local_memory integer
---@return luacl.ProductPlan
return function(job, target, size, local_memory)
  local rows, count, shapes = job.a.lines, job.b.lines, target.matmul
  if min(rows, count) > shapes.thin and max(rows, count) > shapes.small then
    local wide = (target.kind == "gpu" and tiled or blocked)(job, target, size, local_memory)
    return wide or dots(job, target, size, local_memory)
  elseif count > rows and count > shapes.small or rows == 1 then
    job.a, job.b = job.b, job.a
  end
  return (problem.runs_along(job.a) and dots or columns)(job, target, size, local_memory)
end
