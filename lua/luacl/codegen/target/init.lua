--- The shapes of generated kernels, for CPUs and for GPUs.

local internal = require("luacl.core").internal

---@class luacl.Target
---@field kind "cpu"|"gpu"
---@field ptx boolean whether kernels may hold NVIDIA's inline PTX
---@field compute_capability integer an NVIDIA GPU's, as 90 for 9.0; otherwise 0
---@field units integer compute units
---@field vector_bytes integer how much of the widest operand one step takes
---@field max_lanes integer
---@field group integer work-items in a group of an elementwise kernel
---@field span integer elements that one work-item takes; 0 for one vector
---@field unread_turns? integer vectors per work-item if no memory is read, as starting one then costs most
---@field tile integer the side of a transposed tile
---@field tile_rows integer how many of a tile's rows a group moves at once
---@field fold_block integer how many vectors a reduction adds up in a row
---@field fold_streams integer how many parts of a chunk a reduction reads side by side
---@field streamed_bytes number a result this large is stored past the caches, which saves reading it first
---@field fold_run integer how many rows a reduction goes down in one pass
---@field binning luacl.BinningTuning
---@field sort luacl.SortTuning
---@field scan_bytes integer how much of a scan a work-item takes in a row, at most 128
---@field register_bytes integer the size of a CPU's vector registers
---@field private_bytes integer how much data a work-item of a GPU can hold before its registers spill
---@field matmul luacl.ProductTuning

---@class luacl.ProductTuning
---@field vector_bytes integer
---@field thin integer a product with no more rows or columns than this is bound by memory
---@field small integer so is one with no more rows and columns than this
---@field widths integer[] how many columns of a thin product are made at once
---@field sums integer how many sums a work-item holds there
---@field items integer the work-items that keep a compute unit busy
---@field tiles? table[] GPU: a group's sizes, a work-item's, groups to a compute unit, and relative speed
---@field sweep_bytes? integer CPU: the sums of a thin product that stay in the first cache
---@field block_bytes? integer CPU: the copies that stay in the second cache
---@field depth? integer CPU: the most terms in those copies
---@field width? integer CPU: the most columns that a work-item takes
---@field rows? integer CPU: the rows of sums in registers

--- A GPU wants many small work-items, next to one another in memory. A CPU wants a few long loops of
--- explicit vectors, in groups of one, since PoCL compiles a kernel anew for each size of group.
local SHAPES = {
  gpu = {
    vector_bytes = 16,
    max_lanes = 8,
    group = 256,
    span = 0,
    unread_turns = 8,
    tile = 64,
    tile_rows = 8,
    fold_block = 16,
    fold_run = 64,
    matmul = {
      vector_bytes = 16,
      thin = 4,
      small = 8,
      widths = { 1, 4, 8 },
      sums = 16,
      items = 1024,
      tiles = {
        {
          height = 128,
          width = 128,
          depth = 8,
          rows = 16,
          columns = 8,
          resident = 2,
          speed = 1,
          refetches = true,
        },
        { height = 64, width = 64, depth = 8, rows = 8, columns = 4, resident = 4, speed = 0.83 },
        { height = 128, width = 16, depth = 8, rows = 4, columns = 4, resident = 6, speed = 0.43 },
        { height = 16, width = 128, depth = 8, rows = 4, columns = 4, resident = 6, speed = 0.43 },
        { height = 32, width = 32, depth = 16, rows = 4, columns = 4, resident = 8, speed = 0.65 },
        -- For elements of 8 bytes where registers are few.
        { height = 32, width = 32, depth = 8, rows = 4, columns = 4, resident = 8, speed = 0.5, lean = true },
      },
    },
    binning = { search_span = 4, search_ways = 4, tally_bytes = 16384, chunk = 4096, groups_per_unit = 8 },
    sort = { short = 2048, batch = 2048, tile = 6144, most_tiles = 4, groups_per_unit = 8 },
    scan_bytes = 64,
    fold_streams = 1,
    streamed_bytes = math.huge,
  },
  cpu = {
    vector_bytes = 64,
    max_lanes = 16,
    group = 1,
    span = 8192,
    tile = 32,
    tile_rows = 1,
    fold_block = 32,
    fold_run = 32,
    matmul = {
      vector_bytes = 32,
      thin = 8,
      small = 8,
      widths = { 1, 4 },
      sums = 12,
      items = 4,
      sweep_bytes = 16384,
      block_bytes = 229376,
      depth = 256,
      width = 512,
      rows = 6,
    },
    binning = {
      search_span = 2048,
      search_ways = 8,
      tally_bytes = 262144,
      chunk = 32768,
      groups_per_unit = 4,
    },
    sort = { short = 160, batch = 8192, tile = 8192, most_tiles = 2 ^ 17, groups_per_unit = 4 },
    scan_bytes = 64,
    fold_streams = 4,
    streamed_bytes = 2 ^ 24,
  },
}

--- The local memory that a kernel may take for each work-item without a check of its own. A scan takes most.
local LOCAL_BYTES_PER_ITEM = 96
--- The oldest compute capability for which the inline PTX is checked.
local MAXWELL = 50

--- OpenCL has no query for registers. NVIDIA's GPUs from Maxwell on and AMD's have about 256 words for each
--- work-item. Intel's have 128 at best, half of which go to addresses, and others are taken to be like them.
---@param device any
---@param compute_capability integer
---@return integer
local function private_bytes(device, compute_capability)
  local has_many = compute_capability >= MAXWELL or device:has "cl_amd_device_attribute_query"
  return has_many and 1024 or 256
end

--- Shrinks the work-groups to what the device allows.
---@param target table<string, any>
---@param device any
local function fit_groups(target, device)
  local most = math.min(device.max_work_group_size, device.max_work_item_sizes[1])
  while target.group > math.max(1, math.min(most, device.local_mem_size / LOCAL_BYTES_PER_ITEM)) do
    target.group = math.ceil(target.group / 2)
  end
  if target.kind == "gpu" and most < 1024 then
    target.tile, target.tile_rows = math.min(32, target.group), math.ceil(target.group / 32)
  end
end

--- `LUACL_TUNING` forces "cpu" or "gpu", so that both can be tested on one device.
---@param device any
---@return luacl.Target
return function(device)
  local forced = os.getenv "LUACL_TUNING"
  local kind = SHAPES[forced] and forced or device.type == "cpu" and "cpu" or "gpu"
  ---@type table<string, any>
  local target = { kind = kind, units = device.max_compute_units }
  for name, value in pairs(SHAPES[kind]) do
    target[name] = value
  end
  target.compute_capability = device:has "cl_nv_device_attribute_query"
      and internal.traits(device).compute_capability
    or 0
  -- Other drivers run NVIDIA's GPUs too, but only NVIDIA's own compiler has these options.
  target.ptx = kind == "gpu"
    and target.compute_capability >= MAXWELL
    and device:has "cl_nv_compiler_options"
    and device.address_bits == 64
  target.register_bytes = math.max(16, math.min(64, 4 * device.native_vector_width_float))
  target.private_bytes = private_bytes(device, target.compute_capability)
  fit_groups(target, device)
  return target
end
