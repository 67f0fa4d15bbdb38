--- What suits a device: the sizes of generated kernels, and how their loops map to work-items. The files
--- beside this one have the values for CPUs and for GPUs, and this one fits them to a device's limits.
---
--- Work is cut into units. A CPU's work-item loops over a `batch` of them. On a GPU, `batch` work-items share
--- one.

local internal = require("luacl.core").internal
local merge = require "luacl.base.merge"

--- Gives the elements in a chunk of an axis, and the `batch` for such chunks. A GPU's work-item takes up to
--- `most` elements of its chunk, and shares it once there are more than `least` for each.
---@alias luacl.Split
---| fun(self: luacl.Target, length: integer, lanes: integer, least: integer, most: integer): integer, integer

--- Gives the length of the chunks in which a fused kernel should do `count` reductions, or nil to do them
--- whole. Their elements may lie along memory, and may each be read from it.
---@alias luacl.ReduceChunk
---| fun(self: luacl.Target, count: integer, length: integer, along: boolean, streamed: boolean): integer?

--- A GPU's sizes for fused kernels.
---@class luacl.FusedSizes
---@field items integer the work-items that keep a compute unit busy
---@field row_elements integer how many elements of a row a work-item should take
---@field held_elements integer and how many it can hold in registers
---@field sector integer the fewest neighbours that are worth reading together
---@field attention_tiles luacl.AttentionTile[] the quickest first

---@class luacl.Target
---@field kind "cpu"|"gpu" which picks a kernel's template. Only generators read it.
---@field options string for the compiler
---@field aligns boolean whether vectors are worth aligning
---@field pins boolean whether pinned host memory is quicker to read into
---@field prefers_atomics boolean whether writes that may collide take atomics, or else go to one work-item
---@field each_unit string a template that runs `$body` for each `unit` that falls to a work-item
---@field batch fun(self: luacl.Target, length: integer): integer units of that length for a work-item
---@field split luacl.Split
---@field items fun(self: luacl.Target, units: integer, batch: integer): integer, integer in all, and a unit's
---@field local_memory integer
---@field max_group integer the most work-items that the device allows in a group
---@field max_group_sizes integer[] and along each dimension
---@field max_parameter_bytes integer
---@field has_double boolean
---@field has_long_atomics boolean
---@field ptx boolean whether kernels may hold NVIDIA's inline PTX
---@field compute_capability integer an NVIDIA GPU's, as 90 for 9.0; otherwise 0
---@field proves fun(spec: luacl.MatmulSpec): boolean whether a kernel for tensor cores works, by its stream
---@field compute_units integer
---@field vector_bytes integer how much of the widest operand one step takes
---@field max_lanes integer
---@field shuffled_stride integer lanes up to so far apart are moved in whole vectors, and shuffled
---@field joining table<string, number> how many loads it costs to join the lanes and the work-items that
--- share a reduction, by its operation or for an "index". Any other costs as much as "add".
---@field group integer work-items in a group of an elementwise kernel
---@field span integer elements that one work-item takes; 0 for one vector
---@field costly_span integer the same for an expression that calls a costly function
---@field turns? integer vectors per work-item if no memory is read, as starting one then costs most
---@field tile integer the side of a transposed tile
---@field tile_rows integer how many of a tile's rows a group moves at once
---@field reduce_block integer how many vectors a reduction adds up in a row
---@field reduce_streams integer how many parts of a chunk a reduction reads side by side
---@field streamed_bytes number a result this large is stored past the caches, which saves reading it first
---@field reduce_rows integer how many rows a reduction goes down in one pass
---@field binning luacl.BinningSizes
---@field sort luacl.SortSizes
---@field fft? luacl.FftSizes unless the host transforms the device's memory
---@field scan_bytes integer how much of a scan a work-item takes in a row, at most 128
---@field register_bytes integer the size of a CPU's vector registers
---@field private_bytes integer how much data a work-item of a GPU can hold before its registers spill
---@field matmul luacl.MatmulSizes
---@field linalg? luacl.LinalgSizes absent if the host factors matrices more quickly
---@field launch_seconds number what fusion takes a launch to cost
---@field byte_rate number and the bytes that the device moves in a second
---@field operation_rate number and its operations
---@field small_product number a product with no more multiplications is fused as a sum, without the template
---@field reduce_chunk luacl.ReduceChunk
---@field fused luacl.FusedSizes

local KINDS = { cpu = require "luacl.codegen.target.cpu", gpu = require "luacl.codegen.target.gpu" }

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

--- `LUACL_TUNING` forces "cpu" or "gpu", so that both can be tested on one device. `LUACL_VENDOR_CODE=0`
--- keeps to plain OpenCL C.
---@param device any
---@return luacl.Target
return function(device)
  local forced = os.getenv "LUACL_TUNING"
  ---@type table<string, any>
  local target = {
    compute_units = device.max_compute_units,
    local_memory = device.local_mem_size,
    max_group = device.max_work_group_size,
    max_group_sizes = device.max_work_item_sizes,
    max_parameter_bytes = device.max_parameter_size,
    has_double = device:has "cl_khr_fp64",
    has_long_atomics = device:has "cl_khr_int64_base_atomics",
  }
  merge(target, KINDS[forced] or device.type == "cpu" and KINDS.cpu or KINDS.gpu)
  local is_exact = table.concat(device.single_fp_config, " "):find "correctly_rounded_divide_sqrt"
  target.options = (is_exact and "-w -cl-fp32-correctly-rounded-divide-sqrt" or "-w") .. target.defines
  target.compute_capability = device:has "cl_nv_device_attribute_query"
      and internal.traits(device).compute_capability
    or 0
  -- Other drivers run NVIDIA's GPUs too, but only NVIDIA's own compiler has these options.
  target.ptx = target.kind == "gpu"
    and os.getenv "LUACL_VENDOR_CODE" ~= "0"
    and target.compute_capability >= MAXWELL
    and device:has "cl_nv_compiler_options"
    and device.address_bits == 64
  target.register_bytes = math.max(16, math.min(64, 4 * device.native_vector_width_float))
  target.private_bytes = private_bytes(device, target.compute_capability)
  target.byte_rate = target.compute_units * target.unit_rates.bytes
  target.operation_rate = target.compute_units * target.unit_rates.operations
  fit_groups(target, device)
  return target
end
