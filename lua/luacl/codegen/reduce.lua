--- The source of reduction kernels. Pure.
---
--- One kernel folds each chunk of one axis into an element of its output, in a fixed order. Chunks are
--- short and their results are folded again, which keeps float sums accurate and the same on each run.

local loops = require "luacl.codegen.elementwise"
local render = require "luacl.codegen.render"
local scaled_sum = require "luacl.codegen.scaled_sum"
local template = require "luacl.base.template"

--- What a fold's source is made of, besides its loop.
---@class luacl.Folding
---@field dtype luacl.DType
---@field combine fun(a: string, b: string, lanes: integer): string
---@field values fun(lanes: integer, place: fun(leaf: integer): luacl.Place): string, string
---@field parameters string[] those that `values` uses
---@field preamble string
---@field scaling? luacl.Scaling for a sum that must stay in range

local folds = {}

--- Vectors lie along the folded axis. On a GPU, `batch` work-items share a chunk. A CPU reads
--- several parts of it at once, which keeps more of memory busy.
local ALONG = {
  gpu = [[
    local $T shared[$group];
    const int item = get_local_id(0), part = item & (batch - 1);
    const $index unit = get_group_id(0) * ($group / batch) + item / batch;
    $T total = neutral;
    $index target = 0;
    if (unit < units) {
      $open
      $index row = unit, i = part * $lanes;
      $locate
      $V totals = ($V)neutral;
      #pragma unroll 4
      for (; i + $lanes <= length; i += batch * $lanes) {
        $vector
      }
      $gather
      #pragma unroll 1
      for (; i < length; i++) {
        $scalar
      }
      $close
      target = at1;
    }
    shared[item] = total;
    for (int half_way = batch / 2; half_way > 0; half_way /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (part < half_way) {
        const $T other = shared[item + half_way];
        shared[item] = total = $joined;
      }
    }
    if (part == 0 && unit < units) {
      $finish
      out[target] = total;
    }]],
  cpu = [[
    $index row = unit;
    $locate
    const $index whole = length - length % $lanes;
    const $index apart = (length / $lanes + $streams - 1) / $streams * $lanes;
    $open
    $V blocks = ($V)neutral;
    for ($index start = 0; start < apart;) {
      $V totals = ($V)neutral;
      for (const $index end = min(start + $block, apart); start < end; start += $lanes) {
        for ($index i = start; i < whole; i += apart) {
          $vector
        }
      }
      blocks = $blocks;
    }
    $index i = whole;
    const $V totals = blocks;
    $T total;
    $gather
    #pragma unroll 1
    for (; i < length; i++) {
      $scalar
    }
    $close
    $finish
    out[at1] = total;]],
}

--- Vectors lie along a kept axis of length `m`, and each work-item goes down its own columns.
local ACROSS = [[
  $index row = unit / spans, j = (unit - row * spans) * $lanes;
  $locate
  if (j + $lanes <= m) {
    $open_vector
    $V totals = ($V)neutral;
    #pragma unroll 4
    for ($index i = 0; i < length; i++) {
      $vector
    }
    $close_vector
    $finish_vector
    $store_vector
  } else {
    #pragma unroll 1
    for (; j < m; j++) {
      $open
      $T total = neutral;
      for ($index i = 0; i < length; i++) {
        $scalar
      }
      $close
      $finish
      $store_scalar
    }
  }]]

--- Statements that fold the lanes of `totals` into `total`, by halves.
---@param folding luacl.Folding
---@param lanes integer
---@return string
local function gather(folding, lanes)
  local lines, value = {}, "totals"
  while lanes > 1 do
    lanes = math.floor(lanes / 2)
    local joined = folding.combine(value .. ".lo", value .. ".hi", lanes)
    value = "totals" .. lanes
    lines[#lines + 1] = ("const %s %s = %s;"):format(render.type(folding.dtype, lanes), value, joined)
  end
  lines[#lines + 1] = ("total = %s;"):format(value)
  return table.concat(lines, "\n")
end

local UNSCALED = { open = "", close = "", finish = "" }

--- A kernel `fold`. After the folding's parameters and the output it takes the `neutral` value, any
--- `scaled_sum.parameters`, `units`, `batch`, the folded axis's length `n` and its `chunk`, the parameters of
--- `loops.locate_row`, whose last axis counts chunks, and each leaf's stride along the folded axis. To go
--- `across` it then takes `m`, `spans` in it, and each operand's stride along that.
---@param folding luacl.Folding
---@param loop luacl.Loop whose `axes` are those of `loops.locate_row`
---@param across boolean
---@param target luacl.Target
---@return string
function folds.source(folding, loop, across, target)
  local dtype, lanes, sizes, places = folding.dtype, loop.lanes, { "units", "batch", "n", "chunk" }, {}
  local locate = loops.locate_row(loop, loop.axes, sizes)
    .. ("\nconst %s length = min(chunk, n - x%d * chunk);"):format(loop.index, loop.axes)
  for operand = 2, #loop.accesses do
    sizes[#sizes + 1] = "along" .. operand
  end
  sizes[#sizes + 1] = across and "m" or nil
  sizes[#sizes + 1] = across and "spans" or nil
  for operand, access in ipairs(loop.accesses) do
    local stride = (across and "across" or "along") .. operand
    local offset = "at" .. operand .. (across and operand > 1 and " + i * along" .. operand or "")
    places[operand] = loops.place(operand, access, offset, across and "j" or "i", stride)
    sizes[#sizes + 1] = across and stride or nil
  end
  local rules = folding.scaling
  local for_scalar = rules and scaled_sum.statements(rules, dtype, 1, "total") or UNSCALED
  local for_vector = rules and scaled_sum.statements(rules, dtype, lanes, "totals") or UNSCALED
  local function accumulate(variable, count)
    local statements, value = folding.values(count, function(leaf)
      return places[leaf + 1]
    end)
    value = rules and scaled_sum.fill(rules.term, dtype, count, value) or value
    return ("%s\n%s = %s;"):format(statements, variable, folding.combine(variable, value, count))
  end
  local body = template(across and ACROSS or ALONG[target.kind], {
    index = loop.index,
    T = dtype.computed,
    V = render.type(dtype, lanes),
    lanes = lanes,
    group = target.group,
    streams = target.fold_streams,
    block = lanes * math.ceil(target.fold_block / target.fold_streams),
    locate = locate,
    vector = accumulate("totals", lanes),
    scalar = accumulate("total", 1),
    gather = gather(folding, lanes),
    open = for_scalar.open,
    close = for_scalar.close,
    finish = for_scalar.finish,
    open_vector = for_vector.open,
    close_vector = for_vector.close,
    finish_vector = for_vector.finish,
    joined = rules and scaled_sum.fill(rules.join, dtype, 1, "total", "other")
      or folding.combine("total", "other", 1),
    blocks = folding.combine("blocks", "totals", lanes),
    store_vector = render.store(dtype, lanes, places[1], "totals"),
    store_scalar = render.store(dtype, 1, places[1], "total"),
  })
  if across or target.kind == "cpu" then
    body = template(loops.EACH_UNIT[target.kind], { index = loop.index, body = body })
  end
  return loops.kernel {
    preamble = folding.preamble,
    name = "fold",
    group = target.group,
    dtype = dtype,
    parameters = folding.parameters,
    extra = dtype.computed .. " neutral" .. (rules and ", " .. scaled_sum.parameters(dtype) or ""),
    index = loop.index,
    sizes = sizes,
    body = body,
  }
end

return folds
