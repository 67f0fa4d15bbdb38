--- The generators of the kernels that check indices, and that write an Array at a list of indices. Pure.

local Kernel = require "luacl.codegen.kernel"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

---@class luacl.ScatterSpec
---@field dtype luacl.DType
---@field indices luacl.DType
---@field index "int"|"long"
---@field outer integer how many axes come before those that an index counts through
---@field leading integer how many axes an index counts through
---@field trailing integer how many axes a picked row has

local scatter = {}

--- `check` reports a bad index by the block of this many that it lies in, so that 32 bits suffice.
scatter.BLOCK = 4096

--- The parameters for the count and stride of each outer axis, each that an index counts through, and each of
--- a row.
scatter.OUTER = { count = Kernel.numbered "count_outer", stride = Kernel.numbered "stride_outer" }
scatter.LEADING = { count = Kernel.numbered "count_row", stride = Kernel.numbered "stride_row" }
scatter.TRAILING = { count = Kernel.numbered "count_column", stride = Kernel.numbered "stride_column" }

--- The offset that an index stands for, which is `length` or more if it is out of range.
local OFFSET_OF = {
  int = "ulong place_of(long index, long length) { return index < 0 ? index + length : index - 1; }",
  uint = "ulong place_of(ulong index, long length) { return index - 1; }",
}

--- A table with open addressing, whose slots hold 0 or the last `k + 1` that names some row. With a slot
--- for each row nothing collides; otherwise it is at most half full.
local HASH_TABLE = [[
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

local SCATTER = [[
  bool is_last(global const $K *indices, long k, long length, global const uint *claims, long slots) {
    const ulong place = place_of(indices[k], length);
    ulong slot = first_slot(place, length, slots);
    while (claims[slot] != k + 1 && !is_same(indices, claims[slot], place, length, slots)) {
      slot = slot + 1 < slots ? slot + 1 : 0;
    }
    return claims[slot] == k + 1;
  }
  kernel void scatter(global const $T *restrict values, $index step, global const uint *claims, long slots,
      global $T *restrict array, $parameters) {
    $scatter
  }]]

--- A unit is element `j` of the row that index `k` picks. With outer axes, `k` goes through the `count`
--- indices once for each place on those.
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

--- Statements that find the offset `name` of element `position` of some axes, whose parameters they add.
---@param index string
---@param name string
---@param position string
---@param axes integer
---@param parameters string[]
---@return string
local function locate(index, name, position, axes, parameters)
  local holes = { index = index, name = name, position = position }
  local lines = { template("$index $name = 0, rest_$name = $position;", holes) }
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
--- hash table of each row's last index.
---@param spec { indices: luacl.DType }
---@param target luacl.Target
---@return luacl.Description
function scatter.checks(spec, target)
  -- A work-item that loops takes a whole block.
  local span = target.span > 0 and scatter.BLOCK or 1
  local text = table.concat({ OFFSET_OF[spec.indices.kind], HASH_TABLE, CHECKS }, "\n")
  local function kernel(indices_per_item)
    local function geometry(arguments)
      return math.ceil(arguments.count / indices_per_item)
    end
    return { group = target.group, geometry = geometry }
  end
  return Kernel.describe {
    name = "gather",
    source = render.indent(template(text, { K = spec.indices.stored, span = span, block = scatter.BLOCK })),
    kernels = { check = kernel(span), claim = kernel(1) },
  }
end

--- The kernel `scatter`, for indices that are in range and count through `length` rows of
--- `width`. Where indices may repeat, it needs the `claims` if the target prefers atomics, and
--- otherwise to be `serial`. With no `slots`, every index writes.
---@param spec luacl.ScatterSpec
---@param target luacl.Target
---@return luacl.Description
function scatter.generate(spec, target)
  local index, group = spec.index, target.group
  local holes = { index = index, T = spec.dtype.stored, K = spec.indices.stored }
  local shared =
    "global const $K *indices, long length, $index units, $index width, $index span, $index offset"
  local parameters = { template(shared, holes) }
  local has_outer = spec.outer > 0
  local pick = has_outer and "k % count" or "k"
  local row = { locate(index, "row", "place_of(indices[" .. pick .. "], length)", spec.leading, parameters) }
  if has_outer then
    parameters[#parameters + 1] = index .. " count"
    row[2], row[3] = locate(index, "outer", "k / count", spec.outer, parameters), "row += outer;"
  end
  local column = locate(index, "column", "j", spec.trailing, parameters)
  local function each_unit(statement)
    return template(EACH_UNIT[target.kind], { index = index, row = row, statement = { column, statement } })
  end
  local guard = target.prefers_atomics
      and ("if (slots == 0 || is_last(indices, %s, length, claims, slots)) "):format(pick)
    or ""
  holes.parameters = table.concat(parameters, ", ")
  holes.scatter = each_unit(guard .. "array[offset + row + column] = values[unit * step];")
  local function geometry(arguments)
    arguments.span = arguments.serial and arguments.units or target:batch(1)
    return math.ceil(arguments.units / arguments.span)
  end
  local preamble = render.type_preamble({ spec.dtype })
  local text = table.concat({ OFFSET_OF[spec.indices.kind], HASH_TABLE, SCATTER }, "\n")
  return Kernel.describe {
    name = "gather: scatter",
    source = preamble .. "\n" .. render.indent(template(text, holes)),
    kernels = { scatter = { group = group, geometry = geometry } },
  }
end

return scatter
