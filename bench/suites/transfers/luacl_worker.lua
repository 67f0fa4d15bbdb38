-- The rows, written as a user of luacl would write them.

local arrays = require "bench.worker.arrays"
local cl = require "luacl"
local worker = require "bench.worker.worker"

--- An Array's bytes, by way of pinned memory, which is not the path that the rows time.
---@param array any
---@return string
local function bytes_of(array)
  return array:host({ into = cl.host("float", array.size, { pinned = worker.queue().context }) }):bytes()
end

local cases = {}

function cases.upload(size)
  local host = cl.host("float", bytes_of(arrays.random(size)))
  return arrays.case(function()
    return cl.array(host)
  end, function(result)
    return bytes_of(result) == host:bytes()
  end)
end

function cases.download(size)
  local a = arrays.random(size)
  -- Python frees each result inside the timing, so Lua collects inside it.
  return arrays.case(function()
    return a:host()
  end, function(result)
    return not result.pinned and result:bytes() == bytes_of(a)
  end, true)
end

worker.serve(cases)
