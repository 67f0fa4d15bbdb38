local cl = require "luacl"
local programs = require "bench.suites.kernels.programs"

local cases = require "bench.suites.kernels.works"(function(_, work, checked)
  return cl.kernel(work.fn, { checked = checked }), work.range, work.arguments
end)

local function each(count, fn, ...)
  cl.kernel(fn)(count, ...)
end

local function collect(count, fn, argument)
  local results = { cl.generate(count, fn, argument) }
  for position, array in ipairs(results) do
    results[position] = array:totable()
  end
  return results[1]
end

for name, case in pairs(programs.plain_cases(each, collect)) do
  cases[name] = case
end

local copies = 0

--- A case that compiles a function that no cache has seen. `body` calls the programs, which are its upvalues.
local function compiling(names, body)
  return function()
    local parts, source = {}, nil
    for i, name in ipairs(names) do
      parts[i] = ("local %s = (function()\n%s\nend)()\n"):format(name, programs.text(name))
    end
    local text = table.concat(parts) .. "return function(i, out, grid, flock)\n" .. body .. "\nend --"
    local Boid =
      cl.struct("Boid", { { "x", "float" }, { "y", "float" }, { "vx", "float" }, { "vy", "float" } })
    local out, grid, flock = cl.eval(cl.zeros(65536), cl.zeros(65536, "uchar"), cl.zeros(65536, Boid))
    local function run(repeats)
      for _ = 1, repeats do
        copies = copies + 1
        source = cl.kernel(programs.run(text .. copies)):explain(65536, out, grid, flock)
      end
    end
    local function check()
      return source:find "sqrt" ~= nil
    end
    return { run = run, check = check }
  end
end

cases.compile = compiling(
  { "mandelbrot", "life", "boids" },
  "boids.step(i, flock, flock, 0.1) out[i] = mandelbrot.pixel(i) + life.cell(i, grid)"
)
cases["compile-raymarch"] = compiling({ "raymarch" }, "out[i] = raymarch.pixel(i, out[i])")

require("bench.worker.worker").serve(cases)
