--- The kernels of a sort along rows, and how they share out the work. Pure.
---
--- Short rows take one kernel. Others take a radix pass for each byte of the keys, in which a group counts
--- the digits in a chunk of a row, and then scatters it.

local DType = require "luacl.graph.dtype"
local Kernel = require "luacl.codegen.kernel"
local keys = require "luacl.codegen.sort.keys"
local passes = require "luacl.codegen.sort.passes"
local template = require "luacl.base.template"

local cpu, gpu = require "luacl.codegen.sort.cpu", require "luacl.codegen.sort.gpu"
local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min
local named = DType.named

--- The sizes that suit a device: `target.sort`.
---@class luacl.SortSizes
---@field short integer the longest row that is sorted without radix passes
---@field short_shrinks? boolean whether that is less for keys under 4 bytes, which need fewer passes
---@field batch integer elements of short rows that a group takes
---@field tile integer the most elements that a group scatters at once; on a CPU, the least
---@field indexed_tile integer the same for an argsort with PTX, so on a GPU only
---@field most_tiles integer in the chunk of a row that one group takes
---@field groups_per_unit integer
---@field select_from integer a radix select beats a sort on rows that are longer than this
---@field select_span integer the elements that a work-item takes of a tile in a select

--- The templates for one kind of device.
---@class luacl.SortFamily
---@field group integer
---@field short string
---@field radix string
---@field scans boolean whether a kernel scans the chunks' counts. If not, `scatter` adds them up.

---@class luacl.SortSpec
---@field dtype luacl.DType
---@field indexed boolean whether it gives the indices in place of the elements
---@field index luacl.DType the unsigned type of an index into a row

local sort = {}

--- How many values a digit has, and so how many counts a chunk.
sort.DIGITS = 256

--- The local memory that the GPU's `scatter` needs beside its tile, with room for the driver's own.
local TABLE_BYTES, PTX_TABLE_BYTES = 17 * 1024, 8 * 1024

local PREAMBLE = [[
#define INDEXED $indexed
#define TILE $tile
#define SHORT $short
#define PTX $ptx

typedef $place place;
typedef $result result;

]]

--- The type of an index into a row. The margin keeps an index plus a chunk from wrapping around.
---@param length integer
---@return luacl.DType
function sort.index_type(length)
  return length > 2 ^ 31 and named.ulong or named.uint
end

--- The type in which a key goes from one radix pass to the next, and whether its origin is packed into that.
--- It always fits an element of the result. Packing also halves the scattered writes, which cost the most.
---@param spec luacl.SortSpec
---@return luacl.DType
---@return boolean
function sort.carried(spec)
  local bits = spec.dtype.bits
  if not spec.indexed then
    return bits, false
  end
  return bits.size <= 2 and named.uchar or named.ulong, bits.size == 4
end

--- The CPU's kernels also serve a GPU whose groups are too small for the others.
---@param target luacl.Target
---@return luacl.SortFamily
local function choose_family(target)
  local has_room = target.group >= gpu.group and target.local_memory >= 32 * 1024
  return target.kind == "gpu" and has_room and gpu or cpu
end

---@param spec luacl.SortSpec
---@param target luacl.Target
---@return boolean
local function uses_ptx(spec, target)
  return target.ptx and choose_family(target) == gpu and spec.index.size == 4
end

--- How many elements a group scatters at once.
---@param spec luacl.SortSpec
---@param target luacl.Target
---@return integer
local function tile_size(spec, target)
  local tile, key_bytes = target.sort.tile, max(spec.dtype.size, 4)
  if choose_family(target) == cpu then
    return tile
  end
  local bytes = key_bytes + (spec.indexed and spec.index.size or 0)
  local local_bytes = min(target.local_memory - TABLE_BYTES, 4 * tile)
  if spec.indexed and uses_ptx(spec, target) then
    -- Registers limit the groups on a unit before local memory does, and longer runs are quicker to write.
    tile, local_bytes = target.sort.indexed_tile, target.local_memory - PTX_TABLE_BYTES
  end
  -- A work-item holds a key and a rank for each of its elements, and needs as much again to move them.
  local items = min(local_bytes / bytes / gpu.group, target.private_bytes / 2 / (key_bytes + 4))
  return min(tile, max(floor(items), 1) * gpu.group)
end

--- The longest row that `sort.short` takes.
---@param dtype luacl.DType
---@param target luacl.Target
---@return integer
function sort.longest_short(dtype, target)
  local sizes = target.sort
  return sizes.short_shrinks and floor(sizes.short * min(dtype.size, 4) / 4) or sizes.short
end

---@param spec luacl.SortSpec
---@param target luacl.Target
---@param body string
---@param kernels table<string, luacl.Kernel>
---@return luacl.Description
local function describe(spec, target, body, kernels)
  local dtype, infinity = spec.dtype, spec.dtype.infinity_bits
  local carried, is_packed = sort.carried(spec)
  local source = template(keys.source(dtype) .. PREAMBLE .. body, {
    carried = carried.name,
    packed = is_packed and 1 or 0,
    indexed = spec.indexed and 1 or 0,
    tile = tile_size(spec, target),
    short = sort.longest_short(dtype, target),
    ptx = uses_ptx(spec, target) and 1 or 0,
    place = spec.index.name,
    result = spec.indexed and "long" or "word",
    lane = dtype.size == 8 and "long" or "int",
    lanes = dtype.size == 8 and "long8" or "int8",
    filler = infinity and "~(word)0" or "~ordered(0, order)",
  })
  return Kernel.describe { name = "sort", source = source, kernels = kernels }
end

--- The kernel `sort_short`, in which a group takes a batch of whole rows.
---@param spec luacl.SortSpec
---@param target luacl.Target
---@return luacl.Description
function sort.short(spec, target)
  local family = choose_family(target)
  local function geometry(arguments)
    arguments.batch = floor(target.sort.batch / arguments.length)
    return ceil(arguments.rows / arguments.batch) * family.group
  end
  return describe(spec, target, family.short, { sort_short = { group = family.group, geometry = geometry } })
end

--- How the radix passes of one sort run.
---@class luacl.RadixPlan
---@field chunk integer the elements of a row that one group takes
---@field chunks integer in a row
---@field counts boolean whether `count` runs. A lone work-item that has a whole row counts it by itself.
---@field scans boolean whether `scan` runs

---@class luacl.ScatterKernel: luacl.Kernel
---@field plan fun(rows: integer, length: integer): luacl.RadixPlan

--- The kernels of a radix pass: `count`, `scatter` and, in a family that scans, `scan`.
---@param spec luacl.SortSpec
---@param target luacl.Target
---@return luacl.Description
function sort.radix(spec, target)
  local family, tile, sizes = choose_family(target), tile_size(spec, target), target.sort
  local function plan(rows, length)
    local even_chunk = ceil(length / ceil(target.compute_units * sizes.groups_per_unit / rows))
    local chunk = min(ceil(even_chunk / tile), sizes.most_tiles) * tile
    local chunks = ceil(length / chunk)
    return {
      chunk = chunk,
      chunks = chunks,
      counts = family.scans or chunks > 1,
      scans = family.scans and chunks > 1,
    }
  end
  local function group_per_chunk(arguments)
    return arguments.rows * arguments.chunks * family.group
  end
  local function share_digits(arguments)
    local sharers = 1
    while sharers < 64 and sharers * 8 < arguments.chunks do
      sharers = sharers * 2
    end
    arguments.sharers = sharers
    return arguments.rows * sharers * family.group
  end
  local kernels = {
    count = { group = family.group, geometry = group_per_chunk },
    scan = family.scans and { group = family.group, geometry = share_digits } or nil,
    scatter = { group = family.group, geometry = group_per_chunk, plan = plan },
  }
  return describe(spec, target, passes .. family.radix, kernels)
end

return sort
