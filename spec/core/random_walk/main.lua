-- A seeded random walk over the API, checked against a model. It prints "ok" or raises.
-- usage: [LUACL_WALK_SEED=N] [LUACL_WALK_STEPS=N] scripts/lua INTERPRETER spec/core/random_walk/main.lua
-- LUACL_WALK_TRACE=1 prints each step before it runs.
local World = require "spec.core.random_walk.world"
local cl = require "luacl"
local commands = require "spec.core.random_walk.commands"
local internal = require("luacl.core").internal
local misuse = require "spec.core.random_walk.misuse"
local random = require "spec.support.random"
local steps = require "spec.core.random_walk.steps"

local SEED = tonumber(os.getenv "LUACL_WALK_SEED" or 1)
local STEPS = tonumber(os.getenv "LUACL_WALK_STEPS" or 25000)
local TRACE = os.getenv "LUACL_WALK_TRACE"
--- How long one world lasts. After it, all that it made must be gone.
local LIFETIME = 2500

-- stylua: ignore
local WEIGHTS = {
  { "write", 10 }, { "read", 12 }, { "fill", 8 }, { "copy", 8 }, { "run", 12 }, { "native", 3 },
  { "map", 5 }, { "unmap", 5 }, { "mark", 5 }, { "call", 4 }, { "queue", 2 }, { "buffer", 5 },
  { "kernel", 1 }, { "open_gate", 4 }, { "close_gate", 5 }, { "finish", 3 }, { "wait", 4 },
  { "await", 1 }, { "poll", 3 }, { "collect", 2 }, { "inspect", 4 }, { "settle", 2 }, { "throw", 1 },
  { "misuse", 12 }, { "image", 3 }, { "svm", 2 },
}

local deck = {}
for _, entry in ipairs(WEIGHTS) do
  for _ = 1, entry[2] do
    deck[#deck + 1] = entry[1]
  end
end

local place = "at the start"

local function walk(first, last)
  local world = World.new()
  for step = first, last do
    local name = random.pick(deck)
    place = ("step %d (%s)"):format(step, name)
    if TRACE then
      io.stderr:write(place, "\n")
    end
    local take = commands[name] or steps[name] or misuse
    take(world)
  end
  world:settle()
end

--- The handles and device bytes in use, once all garbage is gone.
local function holdings()
  -- LuaJIT's traces keep closures alive.
  if jit then
    jit.flush()
  end
  for _ = 1, 4 do
    collectgarbage()
    cl.finish()
    cl.poll()
  end
  return ("%d handles and %d bytes"):format(internal.handles(), cl.memory().live)
end

local function main()
  random.seed(SEED)
  cl.queue()
  local baseline = holdings()
  for first = 1, STEPS, LIFETIME do
    walk(first, math.min(first + LIFETIME - 1, STEPS))
    -- A forgotten mapping's queue goes only once its unmap has run.
    local deadline = cl.clock() + 10
    while holdings() ~= baseline do
      assert(cl.clock() < deadline, ("%s are left, not %s"):format(holdings(), baseline))
    end
  end
end

local ok, err = xpcall(main, debug.traceback)
if not ok then
  error(("seed %d, %s: %s"):format(SEED, place, tostring(err)), 0)
end
print(("ok: seed %d, %d steps"):format(SEED, STEPS))
