-- The rows, written as a user of luacl would write them.

local arrays = require "bench.worker.arrays"
local cl = require "luacl"
local internal = require("luacl.core").internal
local worker = require "bench.worker.worker"

local ROW = 64
--- The most device memory that a sort may take, result included, over that of its input. Of
--- `argsort`'s, the tenth is for the tables of counts.
local MEMORY = { sort = 2.5, argsort = 4.1 }

local fill_keys = cl.kernel [[
  // MurmurHash3's finalizer, which gives each index a key of its own.
  kernel void fill_keys(global uint *keys) {
    uint x = get_global_id(0);
    x = (x ^ x >> 16) * 0x85ebca6bu;
    x = (x ^ x >> 13) * 0xc2b2ae35u;
    keys[get_global_id(0)] = x ^ x >> 16;
  }]]

---@param shape integer[]
---@return any array
local function random_keys(shape)
  local keys = cl.empty(shape, "uint")
  fill_keys(keys.size, keys)
  cl.finish()
  return keys
end

---@param keys any
---@param method "sort"|"argsort"
---@return boolean
local function is_within_memory(keys, method)
  collectgarbage()
  internal.reset_peak()
  local before = cl.memory().live
  keys[method](keys):release()
  return cl.memory().peak - before <= MEMORY[method] * keys.nbytes
end

---@param shape integer[] rows and their length
---@return bench.Case
local function sort(shape)
  local keys = random_keys(shape)
  return arrays.case(function()
    return keys:sort()
  end, function(result)
    local rises = result[{ {}, { 2, -1 } }]:gt(result[{ {}, { 1, -2 } }]):all()
    return rises and result:sum(2):eq(keys:sum(2)):all() and is_within_memory(keys, "sort")
  end)
end

---@param keys any
---@return bench.Case
local function argsort(keys)
  return arrays.case(function()
    return keys:argsort()
  end, function(order)
    local sorted, earlier, later = keys[order]:eval(), { { 1, -2 } }, { { 2, -1 } }
    local is_tied = sorted[later]:eq(sorted[earlier])
    local rises = cl.where(is_tied, order[later]:gt(order[earlier]), sorted[later]:gt(sorted[earlier]))
    return rises:all() and is_within_memory(keys, "argsort")
  end)
end

local cases = {}

function cases.sort(size)
  return sort { 1, size }
end

function cases.rows(size)
  return sort { math.floor(size / ROW), ROW }
end

function cases.argsort(size)
  return argsort(random_keys { size })
end

function cases.argsort_floats(size)
  return argsort(arrays.random { size })
end

worker.serve(cases)
