--- The source of scan kernels. Pure.
---
--- The input is packed, and cut into chunks along the scanned axis. One kernel gives each chunk's total. Once
--- those are scanned, another scans each chunk on from its carry. Operands are never swapped, the order of
--- the steps is fixed, and no group waits for another.

local loops = require "luacl.codegen.elementwise"
local render = require "luacl.codegen.render"
local template = require "luacl.base.template"

--- What decides a scan's source, besides its operation and its input.
---@class luacl.ScanLoop
---@field index "int"|"long"
---@field lanes integer
---@field leaves integer how many offsets the kernels take
---@field across? boolean whether other axes follow the scanned one
---@field streamed? boolean whether the results are aligned, and should go past the caches
---@field exclusive? boolean needs one lane, and not `across`

local scans = {}

local JOIN = "$V luacl_join$lanes(const $V a, const $V b) { return $joined; }"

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
    sums[0][item] = total;
    for (int reach = 1; reach < batch; reach *= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (part >= reach) total = luacl_join1(sums[side][item - reach], total);
      side ^= 1;
      sums[side][item] = total;
    }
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

--- What the parts of one kernel are rendered from.
---@class luacl.ScanParts
---@field folding luacl.Folding
---@field loop luacl.ScanLoop
---@field target luacl.Target
---@field access luacl.Access
---@field stores boolean whether the kernel gives the results, and not the totals

--- How many neighbours a work-item of a GPU takes.
---@param dtype luacl.DType
---@param target luacl.Target
---@return integer
function scans.run(dtype, target)
  return math.floor(target.scan_bytes / math.max(dtype.size, 4))
end

--- Fills a template for `lanes` elements at a time, with the holes that they all share.
---@param parts luacl.ScanParts
---@param lanes integer
---@param text string
---@param holes? table<string, any>
---@return string
local function fill(parts, lanes, text, holes)
  local dtype, target = parts.folding.dtype, parts.target
  holes = holes or {}
  holes.T, holes.V, holes.lanes, holes.index =
    dtype.computed, render.type(dtype, lanes), lanes, parts.loop.index
  holes.group, holes.run, holes.block = target.group, scans.run(dtype, target), lanes * target.fold_block
  return template(text, holes)
end

--- Statements that leave the input's elements at `offset` in `next`.
---@param parts luacl.ScanParts
---@param lanes integer
---@param offset string
---@return string
local function read(parts, lanes, offset)
  local statements, value = parts.folding.values(lanes, function(leaf)
    local start = parts.loop.leaves > 0 and ("offset%d + "):format(leaf) or ""
    return { pointer = "in" .. leaf, at = start .. offset, access = parts.access }
  end)
  return fill(
    parts,
    lanes,
    "$statements\nconst $V next = $value;",
    { statements = statements, value = value }
  )
end

---@param parts luacl.ScanParts
---@param lanes integer
---@param offset string
---@param value string
---@return string
local function write(parts, lanes, offset, value)
  local access = parts.stores and parts.loop.streamed and "streamed" or parts.access
  return render.store(parts.folding.dtype, lanes, { pointer = "out", at = offset, access = access }, value)
end

--- The loop that scans whole vectors, by joining each to itself shifted by 1, 2, 4 and 8 lanes.
---@param parts luacl.ScanParts
---@return string
local function vectors(parts)
  local lanes, shifts, reach = parts.loop.lanes, {}, 1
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
  local loop, stores = parts.loop, parts.stores
  local result = ("luacl_join1(before, %s)"):format(loop.exclusive and "earlier" or "total")
  return fill(parts, loop.lanes, ALONG.cpu, {
    carry = stores and fill(parts, 1, CARRY) or "",
    before = stores and fill(parts, 1, "const $T before = luacl_join1(carry, blocks);") or "",
    vectors = loop.lanes > 1 and vectors(parts) or "",
    scalar = read(parts, 1, "start + i"),
    store = stores and write(parts, 1, "start + i", result) or "",
    finish = stores and "" or "out[unit] = blocks;",
  })
end

function along.gpu(parts)
  local lanes, slots, stash = parts.loop.lanes, {}, {}
  for lane = 0, lanes - 1 do
    slots[lane + 1] = ("tile[slot + %d]"):format(lane)
    stash[lane + 1] = ("%s = %s;"):format(slots[lane + 1], render.lane("next", lane, lanes))
  end
  return fill(parts, lanes, ALONG.gpu, {
    carry = parts.stores and fill(parts, 1, CARRY) or "",
    vector = read(parts, lanes, "start + i"),
    stash = stash,
    scalar = read(parts, 1, "start + i"),
    finish = parts.stores and fill(parts, lanes, GROUP_RESULTS, {
      inclusive = parts.loop.exclusive and 0 or 1,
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
  local carries = { pointer = "carries", at = "(line - 1) * m + j", access = parts.access }
  local carry = fill(parts, lanes, "$V carry = ($V)neutral;\nif (piece > 0) carry = $loaded;", {
    loaded = render.load(parts.folding.dtype, lanes, carries),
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
local function body(parts)
  local loop, kind = parts.loop, parts.target.kind
  if not loop.across and kind == "gpu" then
    return along.gpu(parts)
  end
  local unit = loop.across
      and fill(parts, loop.lanes, ACROSS, {
        vector = columns(parts, loop.lanes),
        scalar = loop.lanes > 1 and columns(parts, 1) or "",
      })
    or along.cpu(parts)
  return fill(parts, 1, loops.EACH_UNIT[kind], { body = unit })
end

--- The kernels `luacl_totals` and `luacl_scan`. After the folding's parameters and the output, each takes the
--- scanned totals as `carries`, the `neutral` value, `units`, `batch`, the scanned axis's length `n`, its
--- `chunk` and its count of `chunks`, `m`, the `spans` in that, and each leaf's offset.
--- On a GPU, vectors must be aligned.
---@param folding luacl.Folding
---@param loop luacl.ScanLoop
---@param target luacl.Target
---@return string
function scans.source(folding, loop, target)
  local sizes, source = { "units", "batch", "n", "chunk", "chunks", "m", "spans" }, folding.preamble
  for leaf = 1, loop.leaves do
    sizes[#sizes + 1] = "offset" .. leaf
  end
  local access = target.kind == "gpu" and "aligned" or "unit"
  local parts = { folding = folding, loop = loop, target = target, access = access, stores = false }
  for _, lanes in ipairs { 1, loop.lanes > 1 and loop.lanes or nil } do
    source = source .. "\n" .. fill(parts, lanes, JOIN, { joined = folding.combine("a", "b", lanes) })
  end
  for _, name in ipairs { "luacl_totals", "luacl_scan" } do
    parts.stores = name == "luacl_scan"
    source = loops.kernel {
      preamble = source,
      name = name,
      group = target.group,
      dtype = folding.dtype,
      parameters = folding.parameters,
      extra = fill(parts, 1, "global const $T *restrict carries, $T neutral"),
      index = loop.index,
      sizes = sizes,
      body = body(parts),
    }
  end
  return source
end

return scans
