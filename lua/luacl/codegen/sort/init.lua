--- Chooses the shapes of a sort's kernels, and renders their source.

local import = require "luacl.base.import"
local template = require "luacl.base.template"

---@class luacl.SortTuning
---@field short integer the longest row of 4-byte keys that is sorted without radix passes
---@field batch integer elements of short rows that a group takes
---@field tile integer the most elements that a group scatters at once; on a CPU, the least
---@field most_tiles integer in the chunk of a row that one group takes
---@field groups_per_unit integer

---@class luacl.SortPlan
---@field kind "cpu"|"gpu"
---@field dtype luacl.DType
---@field indexed boolean
---@field place_size integer the bytes of a place in a row
---@field ptx boolean
---@field group integer
---@field short integer
---@field batch integer
---@field tile integer
---@field most_tiles integer
---@field kernels table<string, table<string, any>> those built so far, by part

local source = {}

local UNSIGNED = { [1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong" }
local INFINITY = { half = "0x7c00", float = "0x7f800000", double = "0x7ff0000000000000" }

--- A GPU's group has a work-item for each digit.
local GROUP = 256
--- The local memory that `scatter` needs beside its tile, with room for the driver's own.
local TABLE_BYTES = 17 * 1024

local PREAMBLE = [[
#define INDEXED $indexed
#define TILE $tile
#define SHORT $short
#define PTX $ptx
#define DIGITS 256

// Elements are moved as bits, so that every NaN and zero arrives as it was.
typedef $word word;
typedef $place place;
typedef $result result;
#define BITS (8 * (uint)sizeof(word))
#define SIGN ((word)((word)1 << (BITS - 1)))

// A key whose order as an unsigned number is the one wanted. In `order`, 1 is descending and 2 is signed.
word ordered(word bits, uint order) {
  word flip = order & 1 ? ~(word)0 : 0;
$ordered
}

uint digit_of(word bits, uint shift, uint order) {
  return (uint)(ordered(bits, order) >> shift) & (DIGITS - 1);
}

// Writes one element of a radix pass. Of an argsort's last pass, only the indices are wanted.
void deliver(global word *to, global place *places, ulong row, place at,
             word bits, place origin, uint shift) {
  if (INDEXED && shift == BITS - 8) {
    ((global long *)places + row)[at] = (long)origin + 1;
  } else {
    (to + row)[at] = bits;
    if (INDEXED) (places + row)[at] = origin;
  }
}

]]

local ORDERED_INTEGER = [[
  return bits ^ (word)(flip ^ (order & 2 ? SIGN : 0));]]

local ORDERED_FLOAT = [[
  word size = bits & ~SIGN;
  word key = bits & SIGN ? SIGN - size : SIGN + size;
  return (key ^ flip) | -(word)(size > $infinity);]]

---@param dtype luacl.DType
---@param indexed boolean
---@param wide boolean whether places need 64 bits
---@param target luacl.Target
---@param local_memory integer
---@return luacl.SortPlan
function source.plan(dtype, indexed, wide, target, local_memory)
  local shapes, place_size = target.sort, wide and 8 or 4
  local plan = {
    kind = "cpu",
    dtype = dtype,
    indexed = indexed,
    place_size = place_size,
    ptx = false,
    group = 1,
    short = shapes.short,
    batch = shapes.batch,
    tile = shapes.tile,
    most_tiles = shapes.most_tiles,
    kernels = {},
  }
  -- The CPU's kernels also serve a GPU whose groups are too small for the others.
  if target.kind == "gpu" and target.group >= GROUP and local_memory >= 32 * 1024 then
    local bytes = math.max(dtype.size, 4) + (indexed and place_size or 0)
    local room = math.min(local_memory - TABLE_BYTES, 4 * shapes.tile)
    -- A work-item holds a key and a rank for each of its elements, and needs as much again to move them.
    local items = math.min(room / bytes / GROUP, target.private_bytes / 2 / (math.max(dtype.size, 4) + 4))
    plan.tile = math.min(shapes.tile, math.max(math.floor(items), 1) * GROUP)
    plan.kind, plan.group, plan.ptx = "gpu", GROUP, target.ptx and not wide or false
  elseif target.kind == "cpu" then
    -- Narrow keys need fewer radix passes.
    plan.short = math.floor(shapes.short * math.min(dtype.size, 4) / 4)
  end
  return plan
end

---@param plan luacl.SortPlan
---@param part "short"|"radix"
---@return string
function source.render(plan, part)
  local dtype = plan.dtype
  local infinity = INFINITY[dtype.name]
  return template(PREAMBLE .. import("luacl.codegen.sort." .. plan.kind)[part], {
    indexed = plan.indexed and 1 or 0,
    tile = plan.tile,
    short = plan.short,
    ptx = plan.ptx and 1 or 0,
    word = UNSIGNED[dtype.size],
    place = UNSIGNED[plan.place_size],
    result = plan.indexed and "long" or "word",
    lane = dtype.size == 8 and "long" or "int",
    lanes = dtype.size == 8 and "long8" or "int8",
    filler = infinity and "~(word)0" or "~ordered(0, order)",
    ordered = infinity and template(ORDERED_FLOAT, { infinity = infinity }) or ORDERED_INTEGER,
  })
end

return source
