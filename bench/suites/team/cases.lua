-- The rows' work, which every contestant does from Hosts to Hosts.

local cl = require "luacl"
local devices = require "bench.suites.team.devices"

-- Each process starts with no history.
require("luacl.core").internal.cache_dir = function() end

---@alias bench.Work { source: string, group?: integer }

---@type bench.Work, bench.Work
local PLAIN, SERIAL =
  { source = "bench/suites/team/kernels.cl" }, { source = "bench/suites/team/serial.cl", group = 1 }
--- With the run that the harness checks, three runs come before the first sample.
local LEARNING_RUNS = 2

local cases = {}

---@alias bench.Digest fun(count: integer, results: any, words: any, width: integer, rounds: integer)

---@param members any[]
---@param work bench.Work
---@return bench.Digest
function cases.team(members, work)
  local digest = cl.team(members):kernel_file(work.source)
  return function(count, results, words, width, rounds)
    digest({ count, group = work.group }, cl.share(results), cl.share(words, width), width, rounds)
  end
end

--- One device, through the core, with buffers that are made once.
---@param device any
---@param work bench.Work
---@return bench.Digest
function cases.alone(device, work)
  local ctx = cl.context(device)
  local queue, digest, to, from = ctx:queue(), ctx:program_file(work.source):kernel(), nil, nil
  return function(count, results, words, width, rounds)
    to, from = to or ctx:buffer(results), from or ctx:buffer(words)
    queue:write(to, results)
    queue:write(from, words)
    queue:run(digest, { count, group = work.group }, to, from, width, rounds)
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
---@param work bench.Work
---@param count integer
---@param width integer
---@param rounds integer
---@return bench.Case
local function case(digest, work, count, width, rounds)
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
      local reference = cases.alone(cl.device(), work)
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
---@param make fun(pair: any[], work: bench.Work): bench.Digest
---@return table<string, fun(size: integer): bench.Case>
function cases.of(make)
  return {
    halves = function(size)
      local pair = assert(devices.equal())
      return case(make(pair, PLAIN), PLAIN, size * pair[1].max_compute_units, 1, 500)
    end,
    compute = function(size)
      return case(make(devices.unequal(), PLAIN), PLAIN, size, 1, cl.device().type == "cpu" and 500 or 50000)
    end,
    transfer = function(size)
      return case(make(devices.unequal(), PLAIN), PLAIN, size, 1, 1)
    end,
    both = function(size)
      return case(make(devices.unequal(), PLAIN), PLAIN, size, 64, 6)
    end,
    level = function(size)
      return case(make(devices.unequal(), PLAIN), PLAIN, size, 4, 2)
    end,
    serial = function(size)
      return case(make(devices.unequal(), SERIAL), SERIAL, size, 1, 10000)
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
