-- Products that NVIDIA's tensor cores can take. A case's name has its type and its sizes, as `half:MxKxN`.

local LIBRARIES = { "CuPy", "PyTorch", "JAX" }

local rows = {}

---@param row table
local function add(row)
  row.unit, row.only, row.size, row.processes, row.rounds = "time", "gpu", 1, 1, 9
  row.peers = row.peers or LIBRARIES
  row.targets = { { peers = row.against or row.peers, at_most = row.at_most } }
  rows[#rows + 1] = row
end

for _, row in ipairs {
  { "half", "a:matmul(b), with a side of 4096", repeats = 50, at_most = 1.25 },
  { "mma", "the same with mma.sync alone", repeats = 50, at_most = 1.8 },
  { "double", "the same in double", repeats = 5, at_most = 1.25 },
  { "tf32", 'the same in float, with precision = "tf32"', repeats = 25, at_most = 1.8 },
} do
  row.name, row.title, row.case = "square/" .. row[1], row[2], row[1] .. ":4096x4096x4096"
  add(row)
end

add {
  name = "attention",
  title = "64 heads of 1024 x 64 in half, compiled, beside the peers' own kernels",
  case = "attention",
  repeats = 120,
  peers = { "PyTorch", "JAX" },
  at_most = 2,
}

--- A product that must be no slower than with the portable kernels.
---@param type string
---@param size integer[] its rows, depth and columns
---@param repeats? integer
local function add_size(type, size, repeats)
  local sides = ("%dx%dx%d"):format(size[1], size[2], size[3])
  add {
    name = ("sizes/%s-%s"):format(type, sides),
    title = "rows x depth x columns",
    case = type .. ":" .. sides,
    repeats = repeats or math.max(1, math.min(400, math.floor(2 ^ 38 / size[1] / size[2] / size[3]))),
    peers = { "portable", "CuPy", "PyTorch" },
    against = { "portable" },
    at_most = 1,
  }
end

for _, type in ipairs { "half", "double", "tf32" } do
  for _, side in ipairs { 64, 128, 256, 512, 1024, 2048, 4095, 8192 } do
    add_size(type, { side, side, side })
  end
  add_size(type, { 1000, 3000, 77 })
end
add_size("half", { 1, 16384, 16384 }, 60)
add_size("half", { 16384, 16384, 1 }, 60)

return {
  title = "Products on tensor cores",
  peers = {
    { name = "CuPy", file = "cupy_worker.py", module = "cupy scipy" },
    { name = "PyTorch", file = "torch_worker.py", module = "torch" },
    { name = "JAX", file = "jax_worker.py", module = "jax" },
    { name = "portable", file = "portable_worker.lua" },
  },
  rows = rows,
}
