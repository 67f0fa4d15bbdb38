--- The source of the kernels that read and write an Array at a list of indices. Pure.

local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

--- What decides the source of `gather` and `scatter`.
---@class luacl.Gathering
---@field dtype luacl.DType
---@field indices luacl.DType
---@field index "int"|"long"
---@field leading integer how many axes an index counts through
---@field trailing integer how many axes a picked row has

local gathers = {}

--- `check` reports a bad index by the block of this many that it lies in, so that 32 bits suffice.
gathers.BLOCK = 4096

--- The offset that an index stands for, which is `length` or more if it is out of range.
local PLACE = {
  int = "ulong place_of(long index, long length) { return index < 0 ? index + length : index - 1; }",
  uint = "ulong place_of(ulong index, long length) { return index - 1; }",
}

--- A table with open addressing, whose slots hold 0 or the last `k + 1` that names some place. With a slot
--- for each place nothing collides; otherwise it is at most half full.
local SLOTS = [[
  ulong first_slot(ulong place, long length, long slots) {
    return slots == length ? place : mul_hi(place * 0x9E3779B97F4A7C15UL, (ulong)slots);
  }
  bool is_same(global const $K *indices, uint held, ulong place, long length, long slots) {
    return slots == length || place_of(indices[held - 1], length) == place;
  }]]

local CHECKS = [[
  kernel void check(global const $K *indices, long count, long length, global uint *first_bad) {
    const long first = get_global_id(0) * $span, last = min(first + $span, count);
    int bad = 0;
    for (long k = first; k < last; k++) bad |= place_of(indices[k], length) >= length;
    if (bad) atomic_min(first_bad, (uint)(first / $block));
  }
  kernel void claim(global const $K *indices, long count, long length, global uint *claims, long slots) {
    // The last indices go first, so that most of their rivals see at once that they have lost.
    const long k = count - 1 - (long)get_global_id(0);
    if (k < 0) return;
    const ulong place = place_of(indices[k], length);
    for (ulong slot = first_slot(place, length, slots);; slot = slot + 1 < slots ? slot + 1 : 0) {
      const uint held = atomic_cmpxchg(claims + slot, 0, (uint)(k + 1));
      if (held == 0) return;
      if (is_same(indices, held, place, length, slots)) {
        if (held <= k) atomic_max(claims + slot, (uint)(k + 1));
        return;
      }
    }
  }]]

local MOVES = [[
  bool is_last(global const $K *indices, long k, long length, global const uint *claims, long slots) {
    const ulong place = place_of(indices[k], length);
    ulong slot = first_slot(place, length, slots);
    while (claims[slot] != k + 1 && !is_same(indices, claims[slot], place, length, slots)) {
      slot = slot + 1 < slots ? slot + 1 : 0;
    }
    return claims[slot] == k + 1;
  }
  kernel void gather(global $T *restrict out, global const $T *restrict array, $parameters) {
    $gather
  }
  kernel void scatter(global const $T *restrict values, $index step, global const uint *claims, long slots,
      global $T *restrict array, $parameters) {
    $scatter
  }]]

--- A unit is element `j` of the row that index `k` picks.
local EACH_UNIT = {
  gpu = [[
    const $index unit = get_global_id(0);
    if (unit >= units) return;
    const $index k = unit / width, j = unit - k * width;
    $row
    $statement]],
  cpu = [[
    $index unit = get_global_id(0) * span, k = unit / width, j = unit - k * width;
    for (const $index last = unit + min(span, units - unit); unit < last; k++, j = 0) {
      $row
      for (const $index end = j + min(width - j, last - unit); j < end; j++, unit++) {
        $statement
      }
    }]],
}

--- Statements that find the offset `name` of place `place` of some axes, whose parameters they add.
---@param index string
---@param name string
---@param place string
---@param axes integer
---@param parameters string[]
---@return string
local function locate(index, name, place, axes, parameters)
  local holes = { index = index, name = name, place = place }
  local lines = { template("$index $name = 0, rest_$name = $place;", holes) }
  for axis = 1, axes do
    holes.axis = name .. axis
    parameters[#parameters + 1] = template("$index count_$axis, $index stride_$axis", holes)
    local split = axis == 1 and "$name += rest_$name * stride_$axis;"
      or "$name += rest_$name % count_$axis * stride_$axis; rest_$name /= count_$axis;"
    table.insert(lines, 2, template(split, holes))
  end
  return table.concat(lines, "\n")
end

--- The kernels `check`, which finds the first block with an index out of range, and `claim`, which fills the
--- table of each place's last index.
---@param indices luacl.DType
---@param target luacl.Target
---@return string source
---@return integer span how many indices a work-item of `check` takes
function gathers.checks(indices, target)
  local span = target.kind == "cpu" and gathers.BLOCK or 1
  local text = table.concat({ PLACE[indices.kind], SLOTS, CHECKS }, "\n")
  return render.indent(template(text, { K = indices.stored, span = span, block = gathers.BLOCK })), span
end

--- The kernels `gather` and `scatter`, for indices that are in range. After the array they take the
--- `indices`, the `length` that those count through, `units`, the `width` of a row, the `span` of units for a
--- work-item of a CPU, the array's `offset`, and each axis's count and stride. With no `slots`, every index
--- writes.
---@param how luacl.Gathering
---@param target luacl.Target
---@return string
function gathers.moves(how, target)
  local holes = { index = how.index, T = how.dtype.stored, K = how.indices.stored }
  local shared =
    "global const $K *indices, long length, $index units, $index width, $index span, $index offset"
  local parameters = { template(shared, holes) }
  local row = locate(how.index, "row", "place_of(indices[k], length)", how.leading, parameters)
  local column = locate(how.index, "column", "j", how.trailing, parameters)
  holes.parameters = table.concat(parameters, ", ")
  holes.gather = template(EACH_UNIT[target.kind], {
    index = how.index,
    row = row,
    statement = { column, "out[unit] = array[offset + row + column];" },
  })
  local writes = target.kind == "gpu" and "if (slots == 0 || is_last(indices, k, length, claims, slots)) "
    or ""
  holes.scatter = template(EACH_UNIT[target.kind], {
    index = how.index,
    row = row,
    statement = { column, writes .. "array[offset + row + column] = values[unit * step];" },
  })
  return render.preamble({ steps = {}, leaves = {}, constants = {} }, 1, { how.dtype })
    .. "\n"
    .. render.indent(template(table.concat({ PLACE[how.indices.kind], SLOTS, MOVES }, "\n"), holes))
end

return gathers
