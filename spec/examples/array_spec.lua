local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

--- Runs an example from an empty folder, after `setup`, and gives its output. Each checks its own results.
local function run(name, setup)
  local path = ("%s/examples/%s.lua"):format(shell.run "pwd", name)
  local source = ("%s arg = { [0] = %q } dofile(arg[0])"):format(setup or "", path)
  local result = shell.lua(helpers.PRELUDE .. source, { cwd = shell.folder() })
  assert.message(result.output).equal(0, result.status)
  helpers.contains(result.output, "The results are right")
  return result.output
end

--- Notes the count of builds and the device's memory before each of the example's assignments.
local WATCH_STEPS = [[
  local cl, home = require "luacl", require "luacl.array.home"
  local step = 0
  local metatable = getmetatable(cl.empty(1))
  local index = metatable.__index
  function metatable.__index(array, key)
    if key == "set" then
      step = step + 1
      if step == 5 or step % 1000 == 0 then
        print(("watch %d %d %d"):format(step, home.builds, cl.memory().peak))
      end
    end
    return index(array, key)
  end
]]

describe("the example", function()
  it("heat.lua compiles nothing after its first steps, and holds its memory flat", function()
    local builds, peak = {}, {}
    for step, built, bytes in run("heat", WATCH_STEPS):gmatch "watch (%d+) (%d+) (%d+)" do
      builds[tonumber(step)], peak[tonumber(step)] = tonumber(built), tonumber(bytes)
    end
    assert.is_true(builds[5] > 0)
    assert.equal(builds[5], builds[10000])
    -- The collector does not keep an exact beat.
    assert.is_true(peak[10000] <= 1.25 * peak[1000], peak[1000] .. " bytes grew to " .. peak[10000])
  end)

  it("black_scholes.lua prints a table of prices", function()
    helpers.contains(run "black_scholes", "10.450", "[float {5, 4} on ", "1000000 pairs")
  end)

  it("mandelbrot.lua draws the set", function()
    helpers.contains(run "mandelbrot", ("#"):rep(50))
  end)
end)
