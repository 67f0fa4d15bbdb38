--- The generator of reduction kernels. Pure.
---
--- One kernel reduces each chunk of one axis to an element of its output, in a fixed order. Chunks are
--- short and their results are reduced again, which keeps float sums accurate and the same on each run.

local Kernel = require "luacl.codegen.kernel"
local reduce_body = require "luacl.codegen.reduce_body"
local render = require "luacl.codegen.render"
local scaled_sum = require "luacl.codegen.scaled_sum"
local strided = require "luacl.codegen.strided"
local template = require "luacl.base.template"
local workgroup = require "luacl.codegen.workgroup"

---@class luacl.ReduceSpec
---@field reducer luacl.Reducer
---@field expression? luacl.Expression
---@field body? luacl.ReduceBody for a user's snippets, in place of an expression
---@field index "int"|"long"
---@field lanes integer
---@field axes integer how many are kept, and one more that counts the chunks
---@field accesses luacl.Access[] by operand, along the axis that vectors lie along
---@field across boolean whether that is a kept axis, and not the reduced one

local reduce = {}

--- The parameters for each operand's stride: along the reduced axis, and along a kept one that vectors lie
--- along.
reduce.ALONG, reduce.ACROSS = Kernel.numbered "along", Kernel.numbered "across"

--- What profiles call a reduction by each operation.
local NAMES = { add = "sum", mul = "prod", minimum = "min", maximum = "max" }

--- Vectors lie along the reduced axis. On a GPU, `batch` work-items share a chunk. A CPU reads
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
    $group_reduce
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

--- Statements that reduce the lanes of `totals` to `total`, by halves.
---@param body luacl.ReduceBody
---@param lanes integer
---@return string
local function reduce_lanes(body, lanes)
  local lines, value = {}, "totals"
  while lanes > 1 do
    lanes = math.floor(lanes / 2)
    local joined = body.combine(value .. ".lo", value .. ".hi", lanes)
    value = "totals" .. lanes
    lines[#lines + 1] = ("const %s %s = %s;"):format(render.type(body.dtype, lanes), value, joined)
  end
  lines[#lines + 1] = ("total = %s;"):format(value)
  return table.concat(lines, "\n")
end

--- Where each operand's elements are. Adds the names of the strides to `sizes`.
---@param spec luacl.ReduceSpec
---@param sizes string[]
---@return luacl.Place[]
local function locate_operands(spec, sizes)
  local places, across = {}, spec.across
  for operand = 2, #spec.accesses do
    sizes[#sizes + 1] = reduce.ALONG[operand]
  end
  sizes[#sizes + 1] = across and "m" or nil
  sizes[#sizes + 1] = across and "spans" or nil
  for operand, access in ipairs(spec.accesses) do
    local stride = (across and reduce.ACROSS or reduce.ALONG)[operand]
    local offset = "at" .. operand .. (across and operand > 1 and " + i * " .. reduce.ALONG[operand] or "")
    places[operand] = strided.place(operand, access, offset, across and "j" or "i", stride)
    sizes[#sizes + 1] = across and stride or nil
  end
  return places
end

local UNSCALED = { open = "", close = "", finish = "" }

--- The statements for one unit, or for the units of one group. Adds the names of their parameters to `sizes`.
---@param spec luacl.ReduceSpec
---@param body luacl.ReduceBody
---@param target luacl.Target
---@param sizes string[]
---@return string
local function statements(spec, body, target, sizes)
  local dtype, lanes, rules = body.dtype, spec.lanes, spec.reducer.scaling
  local locate_row = strided.locate_row(spec.index, #spec.accesses, spec.axes, sizes)
  local places = locate_operands(spec, sizes)
  local for_scalar = rules and scaled_sum.statements(rules, dtype, 1, "total") or UNSCALED
  local for_vector = rules and scaled_sum.statements(rules, dtype, lanes, "totals") or UNSCALED
  local joined = rules and scaled_sum.fill(rules.join, dtype, 1, "total", "other")
    or body.combine("total", "other", 1)
  local function accumulate(variable, count)
    local lines, value = body.values(count, function(leaf)
      return places[leaf + 1]
    end)
    value = rules and scaled_sum.fill(rules.term, dtype, count, value) or value
    return ("%s\n%s = %s;"):format(lines, variable, body.combine(variable, value, count))
  end
  return template(spec.across and ACROSS or ALONG[target.kind], {
    index = spec.index,
    T = dtype.computed,
    V = render.type(dtype, lanes),
    lanes = lanes,
    group = target.group,
    streams = target.reduce_streams,
    block = lanes * math.ceil(target.reduce_block / target.reduce_streams),
    locate = ("%s\nconst %s length = min(chunk, n - x%d * chunk);"):format(locate_row, spec.index, spec.axes),
    vector = accumulate("totals", lanes),
    scalar = accumulate("total", 1),
    gather = reduce_lanes(body, lanes),
    open = for_scalar.open,
    close = for_scalar.close,
    finish = for_scalar.finish,
    open_vector = for_vector.open,
    close_vector = for_vector.close,
    finish_vector = for_vector.finish,
    group_reduce = workgroup.reduce { T = dtype.computed, width = "batch", rank = "part", joined = joined },
    blocks = body.combine("blocks", "totals", lanes),
    store_vector = render.store(dtype, lanes, places[1], "totals"),
    store_scalar = render.store(dtype, 1, places[1], "total"),
  })
end

--- The kernel's `chunk` and `batch` for an axis of `length`.
---@param target luacl.Target
---@param length integer
---@param lanes integer
---@param across boolean
---@return integer chunk
---@return integer batch
function reduce.split(target, length, lanes, across)
  if across then
    return target.reduce_rows, target:batch(lanes)
  end
  return target:split(length, lanes, 4 * lanes, lanes * target.reduce_block)
end

--- The kernel `fold`. It takes the `neutral` value, any `scaled_sum.parameters`, the reduced axis's length
--- `n`, `reduce.split`, `strided.bind_rows` and `ALONG`. To go across, it also takes that axis's length `m`
--- and `ACROSS`.
---@param spec luacl.ReduceSpec
---@param target luacl.Target
---@return luacl.Description
function reduce.generate(spec, target)
  local body = spec.body or reduce_body(spec, target)
  local sizes, lanes, across = { "units", "batch", "n", "chunk" }, spec.lanes, spec.across
  local text = statements(spec, body, target, sizes)
  if across or target.kind == "cpu" then
    text = template(target.each_unit, { index = spec.index, body = text })
  end
  local scaling = spec.reducer.scaling and ", " .. scaled_sum.parameters(body.dtype) or ""
  local parameters = strided.parameters(body, spec.index, sizes, body.dtype.computed .. " neutral" .. scaling)
  local function geometry(arguments)
    arguments.spans = across and math.ceil(arguments.m / lanes) or 1
    arguments.units = arguments.rows * arguments.spans
    return (target:items(arguments.units, arguments.batch))
  end
  return Kernel.describe {
    name = spec.expression and (not spec.reducer.op.program and NAMES[spec.reducer.op.name] or "reduce"),
    expression = spec.expression,
    source = body.preamble() .. "\n" .. Kernel.define("fold", target.group, parameters, text),
    kernels = { fold = { group = target.group, geometry = geometry, sites = body.sites } },
  }
end

return reduce
