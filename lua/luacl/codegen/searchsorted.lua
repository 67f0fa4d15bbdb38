--- The generator of binary searches. Pure.

local binning = require "luacl.codegen.binning"
local mixed_compare = require "luacl.codegen.mixed_compare"
local template = require "luacl.base.template"

--- Every search takes the same steps, without a branch, so several can wait for memory together.
local SEARCH = {
  parameters = [[global const $S *restrict sorted, long offset, long stride, $index n,
    global const $V *restrict values, long start, long count, global long *restrict out]],
  body = [[
    const long first = get_group_id(0) * (long)($group * $span) + get_local_id(0);
    const long last = min(first + $group * $span, count);
    sorted += offset, values += start;
    for (long i = first; i < last; i += $group * $ways) {
      $Y wanted[$ways];
      $index place[$ways];
      #pragma unroll
      for (int way = 0; way < $ways; way++) {
        wanted[way] = $value, place[way] = 0;
      }
      for ($index rest = n; rest > 0; rest /= 2) {
        const $index step = rest - rest / 2;
        #pragma unroll
        for (int way = 0; way < $ways; way++) {
          const $X x = $item;
          const $Y y = wanted[way];
          place[way] += step & -($index)($before);
        }
      }
      #pragma unroll
      for (int way = 0; way < $ways; way++) {
        if (i + way * $group < last) out[i + way * $group] = place[way] + 1;
      }
    }]],
}

--- Whether `x` goes before the position for `y`, with NaN last. Of a mixed pair, only one can be NaN.
local BEFORE = {
  left = { integer = "x < y", float = "!(x >= y) & (x == x)", mixed = "($difference < 0) | (y != y)" },
  right = { integer = "x <= y", float = "(x <= y) | (y != y)", mixed = "($difference <= 0) | (y != y)" },
}

--- The kernel `run`, which finds the positions of `count` values among `n` sorted elements.
---@param spec { sorted: luacl.DType, values: luacl.DType, side: "left"|"right", index: "int"|"long" }
---@param target luacl.Target
---@return luacl.Description
return function(spec, target)
  local sorted, values = spec.sorted, spec.values
  local group, span = target.group, target.binning.search_span
  local common, op = mixed_compare.between(sorted, values)
  local x, y = op and op.takes[1] or common, op and op.takes[2] or common
  ---@cast x luacl.DType
  ---@cast y luacl.DType
  local before = BEFORE[spec.side]
  local holes = {
    S = sorted.stored,
    V = values.stored,
    X = x.computed,
    Y = y.computed,
    index = spec.index,
    group = group,
    span = span,
    ways = target.binning.search_ways,
    helpers = op and { op.preamble(1)[1] },
    value = binning.load(values, y, "values", ("min(i + way * %d, count - 1)"):format(group)),
    item = binning.load(sorted, x, "sorted", ("(place[way] + step - 1) * (%s)stride"):format(spec.index)),
    before = op and template(before.mixed, { difference = op.render(1, { "x", "y" }) })
      or before[x.kind == "float" and "float" or "integer"],
  }
  return binning.describe(SEARCH, holes, { sorted, values }, function(arguments)
    return math.ceil(arguments.count / (group * span)) * group
  end)
end
