-- The kinds of fault, in the form that harness.lua describes.
local Cache = require "luacl.engine.cache"
local Stream = require "luacl.engine.stream"
local cl = require "luacl"
local harness = require "spec.fault.harness"

local faults = {}

--- 1, 2, 3 and so on, until an operation ends before its fault.
local function every_point()
  local point = 0
  return function()
    point = point + 1
    return point
  end
end

--- Calls `work` with `hook` after every `count` instructions, as the interpreter does on Ctrl-C.
local function hooked(work, hook, count)
  local ok, outcome = pcall(function()
    debug.sethook(hook, "", count)
    local results = work()
    debug.sethook()
    return results
  end)
  debug.sethook()
  return ok, outcome
end

local function interrupt(point, work)
  local came = false
  local ok, outcome = hooked(work, function()
    debug.sethook()
    came = true
    error("interrupted!", 2)
  end, point)
  return came, ok, outcome
end

--- Each trial runs the whole scenario, so only a wide run tries a long one at every instruction.
local IS_WIDE = (os.getenv "LUACL_TEST_WIDE" or "") ~= ""
local MOST_POINTS = IS_WIDE and math.huge or 2000

--- Every instruction, or evenly spaced ones.
local function spread_points(trial)
  local count, next_point = 0, every_point()
  assert(hooked(trial(), function()
    count = count + 1
  end, 1))
  local spacing = math.max(1, math.ceil(count / MOST_POINTS))
  return function()
    return next_point() * spacing
  end
end

faults["an error at any instruction"] = { points = spread_points, inject = interrupt }

local tried = {}

--- The first run of each instruction that no scenario has reached yet, as generating source takes so many.
--- Unless the run is wide, it is only the first instruction of each line.
local function new_instructions(trial)
  local points, count, line, step = {}, 0, nil, 0
  assert(hooked(trial(), function()
    local frame = debug.getinfo(2, "Sl")
    local here = frame.source .. frame.currentline
    count, step, line = count + 1, here == line and step + 1 or 1, here
    points[#points + 1] = (IS_WIDE or step == 1) and not tried[here .. ":" .. step] and count or nil
    tried[here .. ":" .. step] = true
  end, 1))
  return function()
    return table.remove(points, 1)
  end
end

faults["an error while kernels are generated"] = {
  points = new_instructions,
  inject = interrupt,
  -- The programs are kept, which spares the driver's compiler.
  prepare = function()
    local stream = Stream.default ""
    stream.cache, stream.hosts = Cache.new(stream.cache), {}
  end,
}

faults["a failed command ahead"] = {
  points = every_point,
  inject = function(point, work)
    if point == 1 then
      cl.queue():call(error)
    end
    return point == 1, pcall(work)
  end,
}

local REFUSE, EXHAUST, DROP = 1, 2, 3

local function driver(name)
  return assert(package.loadlib(os.getenv "OPENCL_DYLIB_PATH", "failing_" .. name))
end

--- Injects a fault of spec/support/failing.c. If `held`, the commands first wait behind a `queue:call`.
local function fail_driver(mode, held)
  return function(point, work)
    local function arm()
      driver "arm"(mode, point)
    end
    if held then
      cl.queue():call(arm)
    else
      arm()
    end
    local ok, outcome = pcall(work)
    if held or mode == DROP then
      harness.drain()
    end
    return driver "disarm"(), ok, outcome
  end
end

faults["a refused driver call"] = { points = every_point, inject = fail_driver(REFUSE) }
faults["no memory"] =
  { points = every_point, inject = fail_driver(EXHAUST), prepare = require("luacl.core").internal.trim }
faults["a refused call of a held command"] =
  { points = every_point, inject = fail_driver(REFUSE, true), may_lose = true }
faults["a command that fails on the device"] =
  { points = every_point, inject = fail_driver(DROP), may_lose = true }

faults["a refused driver call in a build"] = {
  points = every_point,
  inject = fail_driver(REFUSE),
  prepare = cl.trim,
  -- Every kernel is built in the same way, and building is slow.
  only = { ["a:set(a + 1), under expressions"] = true, ["a[indices] = values, under expressions"] = true },
}

return faults
