--- Launches that have been worked out before, by the layouts of their operands.
---
--- Choosing a kernel and its sizes takes much longer than sending it. Programs repeat themselves, so that is
--- done once, and a later launch only fills in its buffers, offsets and constants.

local follow = require("luacl.base.trie").follow
local NARROW_LIMIT = require("luacl.graph.layout").NARROW_LIMIT

--- Empty until its first launch has been worked out. `kernel` is set last.
---@class luacl.Prepared
---@field kernel? luacl.Kernel
---@field arguments luacl.Arguments
---@field [string] any what else its user needs

--- No choice depends on an alignment past this many elements.
local ALIGNMENT = 16
--- A script whose shapes keep changing starts afresh after so many launches.
local MAX_PREPARED = 4096

--- The launch for some work on the first `count` of `operands`.
---@param stream luacl.Stream
---@param work any what is done, such as an expression
---@param how any and whatever else the choices depend on
---@param shape luacl.Shape
---@param operands (luacl.Node|luacl.View)[]
---@param count integer
---@return luacl.Prepared
return function(stream, work, how, shape, operands, count)
  local cache = stream.cache
  if cache.prepared_count > MAX_PREPARED then
    cache.prepared, cache.prepared_count = {}, 0
  end
  local path = cache.prepared[work] or follow(cache.prepared, work)
  path = path[how] or follow(path, how)
  path = path[shape] or follow(path, shape)
  for i = 1, count do
    local operand = operands[i]
    local storage, place = operand.storage, operand.offset % ALIGNMENT
    place = storage and storage.size >= NARROW_LIMIT and place + ALIGNMENT or place
    path = path[operand.shape] or follow(path, operand.shape)
    path = path[operand.strides] or follow(path, operand.strides)
    path = path[place] or follow(path, place)
  end
  if not path.kernel then
    cache.prepared_count = cache.prepared_count + 1
  end
  return path
end
