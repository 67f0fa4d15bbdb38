-- The rows' work, which every contestant does from Hosts to Hosts.

local cl = require "luacl"
local devices = require "bench.suites.team.devices"

-- Each process starts with no history.
require("luacl.core").internal.cache_dir = function() end

local SOURCE = "bench/suites/team/kernels.cl"
--- With the run that the harness checks, three runs come before the first sample.
local LEARNING_RUNS = 2

local cases = {}

---@alias bench.Digest fun(count: integer, results: any, words: any, width: integer, rounds: integer)

---@param members any[]
---@return bench.Digest
function cases.team(members)
  local digest = cl.team(members):kernel_file(SOURCE)
  return function(count, results, words, width, rounds)
    digest(count, cl.share(results), cl.share(words, width), width, rounds)
  end
end

--- One device, through the core, with buffers that are made once.
---@param device any
---@return bench.Digest
function cases.alone(device)
  local ctx = cl.context(device)
  local queue, digest, to, from = ctx:queue(), ctx:program_file(SOURCE):kernel(), nil, nil
  return function(count, results, words, width, rounds)
    to, from = to or ctx:buffer(results), from or ctx:buffer(words)
    queue:write(to, results)
    queue:write(from, words)
    queue:run(digest, count, to, from, width, rounds)
    queue:read(to, results)
  end
end

--- Fills a Host from a short random list, whose length shares no factor with a piece's.
---@param count integer
---@return any
local function random_words(count)
  local list = {}
  for i = 1, 4099 do
    list[i] = math.random(0, 2 ^ 31 - 1)
  end
  return cl.host("uint", cl.host("uint", list):bytes():rep(math.ceil(count / #list)):sub(1, count * 4))
end

---@param digest bench.Digest
---@param count integer
---@param width integer
---@param rounds integer
---@return bench.Case
local function case(digest, count, width, rounds)
  local results, words = cl.host("uint", count), random_words(count * width)
  local function run(repeats)
    for _ = 1, repeats do
      digest(count, results, words, width, rounds)
    end
  end
  run(LEARNING_RUNS)
  return {
    run = run,
    check = function(repeats)
      -- A sample of the items, done again by the core on the default device.
      local step, items = math.floor(count / 255), 256
      local expected, few = cl.host("uint", items), cl.host("uint", items * width)
      for i = 0, items - 1 do
        local at = math.min(i * step, count - 1) * width
        few:sub(i * width + 1, (i + 1) * width):set(words:sub(at + 1, at + width))
      end
      local reference = cases.alone(cl.device())
      for _ = 1, LEARNING_RUNS + repeats do
        reference(items, expected, few, width, rounds)
      end
      for i = 0, items - 1 do
        if results[math.min(i * step, count - 1) + 1] ~= expected[i + 1] then
          return false
        end
      end
      return true
    end,
  }
end

--- The cases of a contestant that makes its `digest` from a row's two devices.
---@param make fun(pair: any[]): bench.Digest
---@return table<string, fun(size: integer): bench.Case>
function cases.of(make)
  return {
    halves = function(size)
      local pair = assert(devices.equal())
      return case(make(pair), size * pair[1].max_compute_units, 1, 500)
    end,
    compute = function(size)
      return case(make(devices.unequal()), size, 1, cl.device().type == "cpu" and 500 or 50000)
    end,
    transfer = function(size)
      return case(make(devices.unequal()), size, 1, 1)
    end,
    both = function(size)
      return case(make(devices.unequal()), size, 64, 6)
    end,
    level = function(size)
      return case(make(devices.unequal()), size, 4, 2)
    end,
    skipped = function()
      return {
        run = function()
          return 0
        end,
        check = function()
          return not (devices.equal() and devices.unequal())
        end,
      }
    end,
  }
end

return cases
