local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

--- Runs an example from an empty folder, after `setup`, and gives its output. Each checks its own results.
local function run(name, argument, setup)
  local path = ("%s/examples/%s.lua"):format(shell.run "pwd", name)
  local given = argument and ("%q"):format(argument) or ""
  local source = ("%s arg = { [0] = %q, %s } dofile(arg[0])"):format(setup or "", path, given)
  local result = shell.lua(helpers.PRELUDE .. source, { cwd = shell.folder() })
  assert.message(result.output).equal(0, result.status)
  helpers.contains(result.output, "The results are right")
  return result.output
end

--- What some examples must also print, and the argument that keeps them short.
local CASES = {
  black_scholes = { "10.450", "[float {5, 4} on ", "1000000 pairs" },
  clblast = { "(complete)", argument = "32" },
  conjugate_gradient = { "500 unknowns", argument = "500" },
  digits = { "Epoch 12 of 12", "of 357 new digits" },
  edges = { "320 x 240" },
  fit = { "256 synthetic observations", argument = "256" },
  fluid = { "64 x 64", argument = "64" },
  frames = { "4 pictures", argument = "4" },
  image_product = { "{64, 64}", argument = "64" },
  mandelbrot = { ("#"):rep(50) },
  nbody = { argument = "256" },
  stream = { "Gain: ", argument = "5" },
}

--- Notes the count of builds and the device's memory before each of the example's assignments.
local WATCH_STEPS = [[
  local cl, Cache = require "luacl", require "luacl.engine.cache"
  local step = 0
  local metatable = getmetatable(cl.empty(1))
  local index = metatable.__index
  function metatable.__index(array, key)
    if key == "set" then
      step = step + 1
      if step == 5 or step % 1000 == 0 then
        print(("watch %d %d %d"):format(step, Cache.builds, cl.memory().peak))
      end
    end
    return index(array, key)
  end
]]

describe("the example", function()
  it("heat.lua compiles nothing after its first steps, and holds its memory flat", function()
    local builds, peak = {}, {}
    for step, built, bytes in run("heat", nil, WATCH_STEPS):gmatch "watch (%d+) (%d+) (%d+)" do
      builds[tonumber(step)], peak[tonumber(step)] = tonumber(built), tonumber(bytes)
    end
    assert.is_true(builds[5] > 0)
    assert.equal(builds[5], builds[10000])
    -- The peak depends on the collector's beat, but a leak would hold a plate for each step.
    assert.is_true(peak[10000] <= 500 * 4 * 129 ^ 2, peak[10000] .. " bytes are more than 500 plates")
  end)

  for _, path in ipairs(shell.files "examples") do
    local name = path:match "^examples/([%w_]+)%.lua$" -- An example in a folder has a spec of its own.
    if name and name ~= "heat" then
      it(name .. ".lua checks its own answer", function()
        local case = CASES[name] or {}
        if name == "clblast" and not (jit and pcall(require("ffi").load, "libclblast.so.1")) then
          pending "needs LuaJIT and CLBlast"
        end
        helpers.contains(run(name, case.argument), helpers.unpack(case))
      end)
    end
  end
end)
