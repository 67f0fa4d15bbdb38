-- Kernels written in Lua, beside the same algorithms in OpenCL C, and beside plain Lua.

local C, PLAIN = "OpenCL C", "plain Lua"

--- Each has a name, a title, and its size and repeats on a GPU and on a CPU.
-- stylua: ignore
local WORKS = {
  { "saxpy", "y + a * x", 2 ^ 26, 40, 2 ^ 23, 4 },
  { "stencil", "five points on a square", 8192, 40, 2048, 8 },
  { "nbody", "the forces between all pairs", 65536, 3, 4096, 1 },
  { "matmul", "a product in tiles of local memory", 2048, 5, 384, 1 },
  { "histogram", "256 bins in local memory", 2 ^ 27, 40, 2 ^ 22, 1 },
  { "sparse", "a matrix in CSR with 8 to 23 entries a row, by a vector", 2 ^ 21, 20, 2 ^ 18, 2 },
  { "mandelbrot", "plain/mandelbrot.lua, by the picture's width", 4096, 20, 960, 1 },
  { "raymarch", "plain/raymarch.lua, by the picture's width", 2560, 8, 320, 1 },
  { "life", "plain/life.lua, by the grid's side", 8192, 30, 2048, 3 },
  { "boids", "plain/boids.lua, on Arrays of structs", 65536, 2, 4096, 1 },
}

local rows = {}

for _, mode in ipairs { { "checked", "", 1.5 }, { "unchecked", "-unchecked", 1.2 } } do
  for _, work in ipairs(WORKS) do
    rows[#rows + 1] = {
      name = mode[1] .. "/" .. work[1],
      title = work[2],
      case = work[1] .. mode[2],
      unit = "time",
      size = { gpu = work[3], cpu = work[5] },
      repeats = { gpu = work[4], cpu = work[6] },
      processes = 2,
      peers = { C },
      targets = { { peers = { C }, at_most = mode[3] } },
      mean = mode[1],
    }
  end
end

rows[#rows + 1] = {
  name = "launch",
  title = "a launch with 3 Arrays, a number and 4 upvalues",
  case = "launch",
  unit = "time",
  size = 64,
  repeats = 2000,
  peers = { C },
  targets = { { peers = { C }, at_most = 1.3 } },
}

for _, row in ipairs {
  {
    "compile",
    "from the text of Mandelbrot, Life and boids, 108 lines, to OpenCL C",
    { { at_most = 0.02 } },
  },
  { "compile-raymarch", "the same for the ray marcher, whose 64 lines inline a vector class", {} },
} do
  rows[#rows + 1] = {
    name = row[1],
    title = row[2],
    case = row[1],
    unit = "time",
    size = 1,
    repeats = 3,
    peers = {},
    targets = row[3],
  }
end

for _, name in ipairs { "mandelbrot", "raymarch", "life", "boids" } do
  rows[#rows + 1] = {
    name = "plain/" .. name,
    title = "at its own size, from plain tables to plain tables",
    case = "plain-" .. name,
    unit = "time",
    size = 1000,
    repeats = 1,
    rounds = 3,
    processes = 2,
    peers = { PLAIN },
    targets = { { peers = { PLAIN }, at_least = 1 } },
  }
end

return {
  title = "Kernels written in Lua",
  peers = { { name = C, file = "opencl_worker.lua" }, { name = PLAIN, file = "plain_worker.lua" } },
  rows = rows,
  means = { { name = "checked", at_most = 1.15 }, { name = "unchecked", at_most = 1.05 } },
}
