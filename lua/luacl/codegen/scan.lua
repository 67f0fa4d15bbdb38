--- The generator of scan kernels. Pure.
---
--- The input is packed, and cut into chunks along the scanned axis. One kernel gives each chunk's total. Once
--- those are scanned, another scans each chunk on from its carry. Operands are never swapped, the order of
--- the steps is fixed, and no group waits for another.

local DType = require "luacl.graph.dtype"
local Kernel = require "luacl.codegen.kernel"
local reduce_body = require "luacl.codegen.reduce_body"
local render = require "luacl.codegen.render"
local strided = require "luacl.codegen.strided"
local template = require "luacl.base.template"
local workgroup = require "luacl.codegen.workgroup"

---@class luacl.ScanSpec
---@field reducer luacl.Reducer
---@field expression? luacl.Expression
---@field map? luacl.SnippetMap for a user's snippets, in place of an expression
---@field index "int"|"long"
---@field lanes integer vectors must be aligned if the target `aligns`
---@field across? boolean whether other axes follow the scanned one
---@field streamed? boolean whether the results are aligned, and should go past the caches
---@field exclusive? boolean needs one lane, and not `across`
---@field segmented? boolean whether it starts afresh wherever `starts` is true; needs one lane

local scan = {}

local JOIN = "$V luacl_join$lanes(const $V a, const $V b) { return $joined; }"
--- For an operation that takes some of the kernel's parameters.
local JOIN_IN_SCOPE = "#define luacl_join$lanes(a, b) $joined"

--- On a GPU, `batch` work-items share a chunk. They move it through local memory, so that each can take a
--- run of neighbours. A spare slot after every 32 spreads the runs over the banks.
local ALONG = {
  gpu = [[
    local $T tile[$group * $run + $group * $run / 32], sums[2][$group];
    const int item = get_local_id(0), part = item & (batch - 1), base = (item - part) * $run;
    const $index unit = get_global_id(0) >> (31 - clz((int)batch));
    const $index row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
    const int length = unit < units ? min(chunk, n - piece * chunk) : 0;
    $carry
    if (length == chunk) {
      #pragma unroll
      for (int k = 0; k < $run; k += $lanes) {
        const int i = k * batch + part * $lanes, slot = base + i + ((base + i) >> 5);
        $vector
        $stash
      }
    } else {
      #pragma unroll 2
      for (int i = part; i < chunk; i += batch) {
        $T value = neutral;
        if (i < length) {
          $scalar
          value = next;
        }
        tile[base + i + ((base + i) >> 5)] = value;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const int mine = item * $run + ((item * $run) >> 5);
    $T own[$run + 1];
    own[0] = neutral;
    #pragma unroll
    for (int k = 0; k < $run; k++) own[k + 1] = luacl_join1(own[k], tile[mine + k]);
    $T total = own[$run];
    int side = 0;
    $group_scan
    $finish]],
  -- Sums start afresh in each block, which keeps them accurate.
  cpu = [[
    const $index row = unit / chunks, piece = unit - row * chunks, start = row * n + piece * chunk;
    const $index length = min(chunk, n - piece * chunk);
    $carry
    $T blocks = neutral;
    for ($index i = 0; i < length;) {
      const $index end = min(i + $block, length);
      $T total = neutral;
      $before
      $vectors
      for (; i < end; i++) {
        $scalar
        const $T earlier = total;
        total = luacl_join1(earlier, next);
        $store
      }
      blocks = luacl_join1(blocks, total);
    }
    $finish]],
}

local CARRY = "const $T carry = piece > 0 && length > 0 ? carries[unit - 1] : neutral;"

local GROUP_RESULTS = [[
  barrier(CLK_LOCAL_MEM_FENCE);
  const $T before = part > 0 ? luacl_join1(carry, sums[side][item - 1]) : carry;
  #pragma unroll
  for (int k = 0; k < $run; k++) tile[mine + k] = luacl_join1(before, own[k + $inclusive]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (length == chunk) {
    #pragma unroll
    for (int k = 0; k < $run; k += $lanes) {
      const int i = k * batch + part * $lanes, slot = base + i + ((base + i) >> 5);
      const $V results = ($V)($slots);
      $store
    }
  } else {
    for (int i = part; i < length; i += batch) out[start + i] = tile[base + i + ((base + i) >> 5)];
  }]]

local VECTORS = [[
  $V totals = ($V)neutral;
  for (; i + $lanes <= end; i += $lanes) {
    $vector
    $V sums = next;
    $shifts
    $store
    totals = luacl_join$lanes(totals, ($V)$last);
  }
  total = totals.s0;]]

--- Vectors lie along the `m` elements that follow the scanned axis, and each goes down its own columns.
local ACROSS = [[
  const $index line = unit / spans, row = line / chunks, piece = line - row * chunks;
  const $index start = (row * n + piece * chunk) * m, length = min(chunk, n - piece * chunk);
  $index j = (unit - line * spans) * $lanes;
  if (j + $lanes <= m) {
    $vector
  } else {
    #pragma unroll 1
    for (; j < m; j++) {
      $scalar
    }
  }]]

local COLUMNS = [[
  $carry
  $V total = ($V)neutral;
  #pragma unroll 4
  for ($index i = 0; i < length; i++) {
    $next
    total = luacl_join$lanes(total, next);
    $store
  }
  $finish]]

--- A work-item takes a chunk of one column. Its total is that since its last start, and whether it has one
--- goes to `started`, so the totals are a segmented scan again.
local SEGMENTS = [[
  const $index line = unit / m, j = unit - line * m, row = line / chunks, piece = line - row * chunks;
  const $index start = (row * n + piece * chunk) * m + j, length = min(chunk, n - piece * chunk);
  $T carry = $carried, total = neutral;
  uchar has_start = 0;
  #pragma unroll 4
  for ($index i = 0; i < length; i++) {
    $next
    if (starts[start + i * m]) carry = total = neutral, has_start = 1;
    const $T earlier = total;
    total = luacl_join1(earlier, next);
    $store
  }
  $finish]]

--- What the parts of one kernel are rendered from.
---@class luacl.ScanParts
---@field body luacl.ReduceBody
---@field spec luacl.ScanSpec
---@field target luacl.Target
---@field access luacl.Access
---@field stores boolean whether the kernel gives the results, and not the totals

--- How many neighbours a work-item of a GPU takes.
---@param dtype luacl.DType
---@param target luacl.Target
---@return integer
local function run_length(dtype, target)
  return math.floor(target.scan_bytes / math.max(dtype.size, 4))
end

--- Fills a template for `lanes` elements at a time, with the holes that they all share.
---@param parts luacl.ScanParts
---@param lanes integer
---@param text string
---@param holes? table<string, any>
---@return string
local function fill(parts, lanes, text, holes)
  local dtype, target = parts.body.dtype, parts.target
  holes = holes or {}
  holes.T, holes.V, holes.lanes, holes.index =
    dtype.computed, render.type(dtype, lanes), lanes, parts.spec.index
  holes.group, holes.run, holes.block = target.group, run_length(dtype, target), lanes * target.reduce_block
  return template(text, holes)
end

--- Statements that leave the input's elements at `offset` in `next`.
---@param parts luacl.ScanParts
---@param lanes integer
---@param offset string
---@return string
local function read(parts, lanes, offset)
  local printer, block = parts.body.printer, {}
  local result = parts.body.compute(block, lanes, function(leaf)
    local start = parts.spec.expression and strided.OFFSET[leaf + 1] .. " + " or ""
    return { index = printer:external(DType.named[parts.spec.index], start .. offset), access = parts.access }
  end)
  local lines, values = printer:block(block, { result })
  return fill(parts, lanes, "$statements\nconst $V next = $value;", { statements = lines, value = values[1] })
end

---@param parts luacl.ScanParts
---@param lanes integer
---@param offset string
---@param value string
---@return string
local function write(parts, lanes, offset, value)
  local access = parts.stores and parts.spec.streamed and "streamed" or parts.access
  return render.store(parts.body.dtype, lanes, { pointer = "out", offset = offset, access = access }, value)
end

--- The loop that scans whole vectors, by joining each to itself shifted by 1, 2, 4 and 8 lanes.
---@param parts luacl.ScanParts
---@return string
local function vectors(parts)
  local lanes, shifts, reach = parts.spec.lanes, {}, 1
  while reach < lanes do
    local items = {}
    for lane = 0, lanes - 1 do
      items[lane + 1] = lane < reach and "neutral" or render.lane("sums", lane - reach, lanes)
    end
    shifts[#shifts + 1] = fill(
      parts,
      lanes,
      "sums = luacl_join$lanes(($V)($items), sums);",
      { items = table.concat(items, ", ") }
    )
    reach = reach * 2
  end
  local results = fill(parts, lanes, "luacl_join$lanes(($V)before, luacl_join$lanes(totals, sums))")
  return fill(parts, lanes, VECTORS, {
    vector = read(parts, lanes, "start + i"),
    shifts = shifts,
    store = parts.stores and write(parts, lanes, "start + i", results) or "",
    last = render.lane("sums", lanes - 1, lanes),
  })
end

---@type table<string, fun(parts: luacl.ScanParts): string>
local along = {}

function along.cpu(parts)
  local spec, stores = parts.spec, parts.stores
  local result = ("luacl_join1(before, %s)"):format(spec.exclusive and "earlier" or "total")
  return fill(parts, spec.lanes, ALONG.cpu, {
    carry = stores and fill(parts, 1, CARRY) or "",
    before = stores and fill(parts, 1, "const $T before = luacl_join1(carry, blocks);") or "",
    vectors = spec.lanes > 1 and vectors(parts) or "",
    scalar = read(parts, 1, "start + i"),
    store = stores and write(parts, 1, "start + i", result) or "",
    finish = stores and "" or "out[unit] = blocks;",
  })
end

function along.gpu(parts)
  local lanes, slots, stash = parts.spec.lanes, {}, {}
  for lane = 0, lanes - 1 do
    slots[lane + 1] = ("tile[slot + %d]"):format(lane)
    stash[lane + 1] = ("%s = %s;"):format(slots[lane + 1], render.lane("next", lane, lanes))
  end
  return fill(parts, lanes, ALONG.gpu, {
    carry = parts.stores and fill(parts, 1, CARRY) or "",
    vector = read(parts, lanes, "start + i"),
    stash = stash,
    group_scan = workgroup.scan("batch", "part", "total = luacl_join1($earlier, total)"),
    scalar = read(parts, 1, "start + i"),
    finish = parts.stores and fill(parts, lanes, GROUP_RESULTS, {
      inclusive = parts.spec.exclusive and 0 or 1,
      slots = table.concat(slots, ", "),
      store = write(parts, lanes, "start + i", "results"),
    }) or "if (part == batch - 1 && unit < units) out[unit] = total;",
  })
end

---@param parts luacl.ScanParts
---@param lanes integer
---@return string
local function columns(parts, lanes)
  local offset, stores = "start + i * m + j", parts.stores
  local carries = { pointer = "carries", offset = "(line - 1) * m + j", access = parts.access }
  local carry = fill(parts, lanes, "$V carry = ($V)neutral;\nif (piece > 0) carry = $loaded;", {
    loaded = render.load(parts.body.dtype, lanes, carries),
  })
  return fill(parts, lanes, COLUMNS, {
    carry = stores and carry or "",
    next = read(parts, lanes, offset),
    store = stores and write(parts, lanes, offset, ("luacl_join%d(carry, total)"):format(lanes)) or "",
    finish = stores and "" or write(parts, lanes, "line * m + j", "total"),
  })
end

---@param parts luacl.ScanParts
---@return string
local function segments(parts)
  local offset, stores = "start + i * m", parts.stores
  local result = ("luacl_join1(carry, %s)"):format(parts.spec.exclusive and "earlier" or "total")
  return fill(parts, 1, SEGMENTS, {
    carried = stores and "piece > 0 ? carries[unit - m] : neutral" or "neutral",
    next = read(parts, 1, offset),
    store = stores and write(parts, 1, offset, result) or "",
    finish = stores and "" or "out[unit] = total, started[unit] = has_start;",
  })
end

---@param parts luacl.ScanParts
---@return string
local function statements(parts)
  local spec, kind = parts.spec, parts.target.kind
  if spec.segmented then
    return fill(parts, 1, parts.target.each_unit, { body = segments(parts) })
  elseif not spec.across and kind == "gpu" then
    return along.gpu(parts)
  end
  local unit = spec.across
      and fill(parts, spec.lanes, ACROSS, {
        vector = columns(parts, spec.lanes),
        scalar = spec.lanes > 1 and columns(parts, 1) or "",
      })
    or along.cpu(parts)
  return fill(parts, 1, parts.target.each_unit, { body = unit })
end

--- The kernels' `chunk` and `batch` for an axis of `length`.
---@param target luacl.Target
---@param dtype luacl.DType
---@param length integer
---@param spec luacl.ScanSpec
---@return integer chunk
---@return integer batch
function scan.split(target, dtype, length, spec)
  if spec.across then
    return target.reduce_rows, target:batch(spec.lanes)
  end
  local each = run_length(dtype, target)
  if spec.segmented then
    local chunk = target.kind == "gpu" and each or each * target.reduce_block
    return chunk, target:batch(math.min(chunk, length))
  end
  return target:split(length, spec.lanes, each, each)
end

--- The kernels `luacl_totals` and `luacl_scan`, for an input of `rows` × `n` × `m` elements. Each takes
--- those, `scan.split`, the count of `chunks`, the scanned totals as `carries`, the `neutral` value, and
--- `strided.bind_inputs`.
---@param spec luacl.ScanSpec
---@param target luacl.Target
---@return luacl.Description
function scan.generate(spec, target)
  local body, lanes = reduce_body(spec, target), spec.lanes
  local sizes = { "units", "batch", "n", "chunk", "chunks", "m", "spans" }
  for leaf = 1, spec.expression and #spec.expression.leaves or 0 do
    sizes[#sizes + 1] = strided.OFFSET[leaf + 1]
  end
  local access = target.aligns and "aligned" or "unit"
  local parts = { body = body, spec = spec, target = target, access = access, stores = false }
  local source, kernels = "", {}
  for _, count in ipairs { 1, lanes > 1 and lanes or nil } do
    local join = body.captures and JOIN_IN_SCOPE or JOIN
    source = source .. "\n" .. fill(parts, count, join, { joined = body.combine("a", "b", count) })
  end
  local carries = fill(parts, 1, "global const $T *restrict carries, $T neutral")
  carries = spec.segmented and "global const uchar *starts, global uchar *started, " .. carries or carries
  local parameters = strided.parameters(body, spec.index, sizes, carries)
  local function geometry(arguments)
    arguments.spans = math.ceil(arguments.m / lanes)
    arguments.units = arguments.rows * arguments.chunks * arguments.spans
    return (target:items(arguments.units, arguments.batch))
  end
  for _, name in ipairs { "luacl_totals", "luacl_scan" } do
    parts.stores = name == "luacl_scan"
    source = source .. "\n" .. Kernel.define(name, target.group, parameters, statements(parts))
    kernels[name] = { group = target.group, geometry = geometry, sites = body.sites }
  end
  local name = spec.expression and "scan"
  source = body.preamble() .. source
  return Kernel.describe { name = name, expression = spec.expression, source = source, kernels = kernels }
end

return scan
