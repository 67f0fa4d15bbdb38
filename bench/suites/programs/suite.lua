-- Whole programs, compiled and eager. A row's size is what the program's long sides are divided by.

local COMPILED = { gpu = { "torch.compile", "JAX" }, cpu = { "JAX" } }
local EAGER = { gpu = { "CuPy", "PyTorch" }, cpu = { "NumPy" } }
local SHRINK, TOKENS = { gpu = 1, cpu = 16 }, 64

--- Each has a name, a title, and how often a compiled sample repeats it on a GPU and on a CPU.
-- stylua: ignore
local PROGRAMS = {
  { "expr", "a * b + 2 * sin(c) - a / (b + 1), of 2^28 elements", 10, 1 },
  { "softmax", "of 65536 rows of 1024", 60, 5 },
  { "layernorm", "of 65536 rows of 1024", 60, 5 },
  { "jacobi_large", "10 sweeps of a five-point stencil on 8192 x 8192, in place", 6, 1 },
  { "jacobi_small", "200 sweeps on 256 x 256", 4, 2 },
  { "options", "the prices of 2^26 calls and puts", 30, 1 },
  { "nbody", "the forces between 8192 bodies, by broadcasting", 60, 5 },
  { "kmeans", "one step for 2^20 points of 16 coordinates, and 64 centres", 40, 4 },
  { "mlp", "20 training steps of a network of 784, 256 and 10, on a batch of 128", 10, 1 },
  { "attention", "64 heads of 1024 x 64", 20, 2 },
  { "blur", "25 shifted views of a picture of 4096 x 4096 x 3", 60, 4 },
  { "gather", "the sums of 2^18 rows picked from 50000 x 256", 120, 6 },
}

local rows = {}

---@param mode string
---@param program any[]
---@param peers table
---@param at_most number
---@return bench.Row
local function add(mode, program, peers, at_most)
  local is_decoder, slowdown = program[1] == "gpt2", mode == "eager" and 6 or 1
  local function repeats(count)
    return math.max(2, math.floor(count / slowdown))
  end
  rows[#rows + 1] = {
    name = mode .. "/" .. program[1],
    title = program[2],
    case = (mode == "eager" and "eager/" or "compiled/") .. program[1],
    unit = is_decoder and "time per element" or "time",
    size = is_decoder and TOKENS or SHRINK,
    only = is_decoder and "gpu" or nil,
    processes = { gpu = 1, cpu = 2 },
    repeats = program[3] and { gpu = repeats(program[3]), cpu = repeats(program[4]) },
    rounds = 9,
    peers = peers,
    targets = { { peers = peers, at_most = at_most } },
  }
  return rows[#rows]
end

local GPT2 = { "gpt2", "a token of GPT-2, decoded with a cache" }

for _, program in ipairs(PROGRAMS) do
  add("compiled", program, COMPILED, 1.15).mean = "compiled"
end
add("compiled", GPT2, { "torch.compile" }, 1)
for _, program in ipairs(PROGRAMS) do
  add("eager", program, EAGER, 1)
end
add("eager", GPT2, { "PyTorch" }, 1)

for _, program in ipairs { PROGRAMS[2], PROGRAMS[9], GPT2 } do
  local first = add("first-call", program, { "torch.compile" }, 1)
  local second = add("second-process", program, { "torch.compile" }, 0.1)
  first.empty_caches, second.primed = true, true
  for _, row in ipairs { first, second } do
    row.unit, row.only, row.first_run, row.repeats = "time", "gpu", true, 1
  end
end

return {
  title = "Whole programs",
  peers = {
    { name = "torch.compile", file = "compiled_torch_worker.py", module = "torch scipy" },
    { name = "JAX", file = "jax_worker.py", module = "jax", install = "jax" },
    { name = "PyTorch", file = "torch_worker.py", module = "torch scipy" },
    { name = "CuPy", file = "cupy_worker.py", module = "cupy scipy" },
    { name = "NumPy", file = "numpy_worker.py", module = "numpy scipy", install = "numpy scipy" },
  },
  rows = rows,
  means = { { name = "compiled", at_most = { gpu = 0.7, cpu = 0.5 } } },
}
