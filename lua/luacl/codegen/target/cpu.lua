--- What suits a CPU: a few long loops of explicit vectors. Groups have one work-item, since PoCL compiles a
--- kernel anew for each size of group. luacl.Target describes the fields.

local ceil, min = math.ceil, math.min

---@type table<string, any>
local cpu = {
  kind = "cpu",
  defines = "",
  aligns = false,
  pins = false,
  prefers_atomics = false,
  vector_bytes = 64,
  max_lanes = 16,
  shuffled_stride = 12,
  joining = { add = 4, minimum = 16, maximum = 16, index = 32 },
  group = 1,
  span = 8192,
  costly_span = 256,
  tile = 32,
  tile_rows = 1,
  reduce_block = 32,
  reduce_rows = 32,
  matmul = {
    vector_bytes = 32,
    skinny = 8,
    small = 8,
    widths = { 1, 4 },
    sums = 12,
    solo_rows = 4,
    items = 4,
    sweep_bytes = 16384,
    block_bytes = 524288,
    depth = 256,
    -- Only registers of 64 bytes are sure to number 32.
    panels = {
      [16] = { rows = 6, height = 24 },
      [32] = { rows = 6, height = 24 },
      [64] = { rows = 8, height = 16 },
    },
    sharing_cost = 2 ^ 21,
    long_row = 512,
  },
  binning = {
    search_span = 2048,
    search_ways = 8,
    tally_bytes = 262144,
    chunk = 32768,
    groups_per_unit = 4,
  },
  sort = {
    short = 160,
    short_shrinks = true,
    batch = 8192,
    tile = 8192,
    most_tiles = 2 ^ 17,
    groups_per_unit = 4,
    select_from = 1024,
    select_span = 2048,
  },
  scan_bytes = 64,
  reduce_streams = 4,
  streamed_bytes = 2 ^ 24,
  launch_seconds = 10e-6,
  unit_rates = { bytes = 6e9, operations = 3e10 },
  small_product = 2 ^ 16,
}

cpu.each_unit = [[
  const $index first = get_global_id(0) * batch, last = min(first + batch, units);
  for ($index unit = first; unit < last; unit++) {
    $body
  }]]

function cpu:batch(length)
  return ceil(self.span / length)
end

function cpu:split(length, lanes)
  local chunk = lanes * self.reduce_block * self.reduce_block
  return chunk, self:batch(min(chunk, length))
end

function cpu:reduce_chunk(count, length, is_along, is_streamed)
  local units = is_along and count or ceil(count / self.max_lanes)
  if not is_along and is_streamed and count >= 32 and length > 128 and count * length > 2 ^ 17 then
    -- So many rows at once are as many as a cache can prefetch.
    return math.max(self.reduce_rows, math.floor(2 ^ 14 / count))
  end
  return (length > 2 ^ 18 or units < 4 * self.compute_units and length > 2 ^ 15) and 16384 or nil
end

function cpu.items(_, units, batch)
  return ceil(units / batch), 1
end

return cpu
