-- Runs in a child: makes each step fail at each point in turn, and checks what is left.
local cl = require "luacl.core"

local sweep = {}

--- What hooks and finalizers raise.
local FAULT = "the injected fault"

--- A new object that calls `finalizer` when it is collected.
function sweep.doomed(finalizer)
  if not newproxy then
    return setmetatable({}, { __gc = finalizer })
  end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = finalizer
  return proxy
end

--- Whether a finalizer's error reaches the running code. From Lua 5.4 on, it is only a warning.
function sweep.finalizers_raise()
  return not pcall(function()
    sweep.doomed(function()
      error(FAULT, 0)
    end)
    collectgarbage()
    collectgarbage()
  end)
end

--- Sets a parameter of the collector, and gives its old value.
local function tune(name, value)
  if _VERSION == "Lua 5.5" then
    return collectgarbage("param", name, value)
  end
  return collectgarbage("set" .. name, value)
end

--- `fault` with the collector stopped. Lua forgets a finalizer that it has no memory or stack to call, and no
--- module can help that leak.
local function without_collector(fault)
  return function(step, n)
    collectgarbage "stop"
    local problem, succeeded, reached = fault(step, n)
    collectgarbage "restart"
    return problem, succeeded, reached
  end
end

-- A fault runs `step` so that it fails at point `n`. It gives the error, whether the step succeeded even
-- so, and whether it came as far as that point.

--- Refuses `count` allocations in a row.
function sweep.no_memory(host, count)
  local capped = host.capped
  return without_collector(function(step, n)
    return capped(step, n, n + count - 1)
  end)
end

--- A hook raises, at a call or a return.
function sweep.hook(step, n)
  local succeeded, problem = pcall(function()
    debug.sethook(function()
      n = n - 1
      if n == 0 then
        debug.sethook()
        error(FAULT, 0)
      end
    end, "cr")
    step()
    debug.sethook()
  end)
  return problem, succeeded, n == 0
end

--- A finalizer raises, while the collector makes a whole cycle whenever it runs.
function sweep.finalizer(step, n)
  -- LuaJIT itself crashes when a finalizer raises inside compiled code.
  if jit then
    jit.off()
    jit.flush()
  end
  local armed = true
  local function finalize()
    n = armed and n - 1 or n
    if armed and n == 0 then
      error(FAULT, 0)
    elseif armed then
      sweep.doomed(finalize)
    end
  end
  pcall(collectgarbage, "incremental")
  local pause, speed = tune("pause", 0), tune("stepmul", 100000)
  collectgarbage()
  local succeeded, problem = pcall(function()
    sweep.doomed(finalize)
    step()
    armed = false
  end)
  armed = false
  tune("pause", pause)
  tune("stepmul", speed)
  return problem, succeeded, n == 0
end

--- Runs `step` under `depth` calls. Lua limits how deeply C calls nest, and LuaJIT the size of its stack.
local function dive(depth, step)
  if depth == 0 then
    step()
  elseif jit then
    dive(depth - 1, step)
  else
    -- Unlike pcall, gsub passes errors on.
    string.gsub("x", "x", function()
      dive(depth - 1, step)
    end)
  end
end

--- There is room for only `n` more calls.
function sweep.overflow()
  local limit, stride = 0, jit and 2 ^ 16 or 2 ^ 8
  while stride >= 1 do
    limit = pcall(dive, limit + stride, os.clock) and limit + stride or limit
    stride = stride / 2
  end
  return without_collector(function(step, n)
    local succeeded, problem = pcall(dive, limit + 1 - n, step)
    return problem, succeeded, not succeeded
  end)
end

local function is_injected(problem)
  problem = tostring(problem)
  return problem:find(FAULT) or problem:find "not enough memory" or problem:find "stack overflow"
end

--- Tries `fault` at each point of `step`, and gives how many of them made it fail.
local function sweep_step(fault, step, settle)
  local failures = 0
  for n = 1, math.huge do
    local problem, succeeded, reached = fault(step, n)
    assert(succeeded or is_injected(problem), ("at point %d: %s"):format(n, tostring(problem)))
    failures = failures + (succeeded and 0 or 1)
    settle()
    if not reached then
      return failures
    end
  end
end

--- Sweeps every step, and gives the count of failures. `blocks` counts Rust's allocations.
function sweep.run(fault, blocks)
  local subject = require "spec.unwind.steps"
  local failures = 0
  for name, step in pairs(subject.steps) do
    local function usage()
      -- The step must still work, and what it keeps from its first time is no leak.
      subject.clean()
      step()
      subject.clean()
      return ("%d handles, %d bytes and %d blocks"):format(cl.internal.handles(), cl.memory().live, blocks())
    end
    local succeeded, problem = pcall(function()
      local before = usage()
      failures = failures + sweep_step(fault, step, subject.settle)
      local after = usage()
      -- Nor is the room that a list gains the first time that work is left over. A leak grows each time.
      if after ~= before then
        sweep_step(fault, step, subject.settle)
        before, after = after, usage()
      end
      assert(after == before, ("%s became %s"):format(before, after))
    end)
    assert(succeeded, ("%s: %s"):format(name, tostring(problem)))
  end
  return failures
end

return sweep
