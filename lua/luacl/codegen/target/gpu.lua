--- What suits a GPU: many small work-items, next to one another in memory. luacl.Target describes the fields.

---@type table<string, any>
local gpu = {
  kind = "gpu",
  defines = " -DLUACL_GPU",
  aligns = true,
  pins = true,
  prefers_atomics = true,
  vector_bytes = 16,
  shuffled_stride = 0,
  joining = { add = 8 },
  max_lanes = 8,
  group = 256,
  span = 0,
  costly_span = 0,
  turns = 8,
  tile = 64,
  tile_rows = 8,
  reduce_block = 16,
  reduce_rows = 64,
  matmul = {
    vector_bytes = 16,
    skinny = 4,
    small = 8,
    widths = { 1, 4, 8 },
    sums = 16,
    solo_rows = 1,
    items = 1024,
    tiles = {
      {
        height = 128,
        width = 128,
        depth = 8,
        rows = 16,
        columns = 8,
        resident = 2,
        speed = 1,
        refetches = true,
      },
      {
        height = 128,
        width = 64,
        depth = 16,
        rows = 8,
        columns = 8,
        resident = 3,
        speed = 0.93,
        refetches = true,
      },
      { height = 64, width = 64, depth = 8, rows = 8, columns = 4, resident = 4, speed = 0.83 },
      { height = 128, width = 16, depth = 8, rows = 4, columns = 4, resident = 6, speed = 0.43 },
      { height = 16, width = 128, depth = 8, rows = 4, columns = 4, resident = 6, speed = 0.43 },
      { height = 32, width = 32, depth = 16, rows = 4, columns = 4, resident = 8, speed = 0.65 },
      -- For elements of 8 bytes where registers are few.
      { height = 32, width = 32, depth = 8, rows = 4, columns = 4, resident = 8, speed = 0.5, lean = true },
    },
  },
  linalg = { small = 64, block = 128, panel = 32, triangle = 64, sides = 16, least_group = 64, tall = 4096 },
  binning = { search_span = 4, search_ways = 4, tally_bytes = 16384, chunk = 4096, groups_per_unit = 8 },
  sort = {
    short = 2048,
    batch = 2048,
    tile = 6144,
    indexed_tile = 4096,
    most_tiles = 4,
    groups_per_unit = 8,
    select_from = 2048,
    select_span = 32,
  },
  fft = { group = 128, held = 16, segment_costs = { [8] = 6, [16] = 2.9, [32] = 0.8, [64] = 0.2 } },
  scan_bytes = 64,
  reduce_streams = 1,
  streamed_bytes = math.huge,
  launch_seconds = 5e-6,
  unit_rates = { bytes = 3e10, operations = 1.5e11 },
  small_product = 2 ^ 25,
  fused = {
    items = 2048,
    row_elements = 16,
    held_elements = 32,
    sector = 8,
    attention_tiles = {
      { across = 8, down = 16, each = 4, keys = 6 },
      { across = 16, down = 8, each = 8, keys = 3 },
      { across = 16, down = 8, each = 4, keys = 2 },
      { across = 8, down = 8, each = 2, keys = 2 },
    },
  },
}

gpu.each_unit = [[
  const $index unit = get_global_id(0);
  if (unit < units) {
    $body
  }]]

function gpu.batch()
  return 1
end

function gpu:split(length, _, least, most)
  local width = 1
  while width < self.group and width * least < length do
    width = width * 2
  end
  return width * most, width
end

function gpu:reduce_chunk(count, length, is_along, is_streamed)
  local columns = is_along and 1 or self.fused.sector
  local groups, elements = math.ceil(count / columns), length * columns
  if not is_along and is_streamed and length >= 1024 and count >= 1024 and count * length >= 2 ^ 24 then
    return 256
  elseif
    length > 2 ^ 18
    or groups < 4 * self.compute_units
      and elements > 2 ^ 15
      and (is_streamed or groups < self.compute_units)
  then
    return math.floor(
      math.max(4096, math.min(2 ^ 15, elements * groups / (8 * self.compute_units))) / columns
    )
  end
  return nil
end

function gpu.items(_, units, batch)
  return units * batch, batch
end

return gpu
