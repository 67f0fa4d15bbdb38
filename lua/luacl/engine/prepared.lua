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

local CONSTANT, WEAK_KEYS = {}, { __mode = "k" }

local prepared = {}

--- Follows an operand's layout. That of one which is all of its storage is just its shape.
---@param path luacl.Trie
---@param operand luacl.Node|luacl.View
---@return luacl.Trie
local function follow_operand(path, operand)
  local shape = operand.shape or CONSTANT
  path = path[shape] or follow(path, shape)
  if operand.packed or shape == CONSTANT then
    return path
  end
  local storage, place = operand.storage, operand.offset % ALIGNMENT
  place = storage and storage.bytes >= NARROW_LIMIT * operand.dtype.size and place + ALIGNMENT or place
  path = path[operand.strides] or follow(path, operand.strides)
  return path[place] or follow(path, place)
end

--- The launch for some work on one or two operands.
---@param stream luacl.Stream
---@param work any what is done, such as an expression
---@param how any and whatever else the choices depend on
---@param shape luacl.Shape
---@param a? luacl.Node|luacl.View
---@param b? luacl.Node|luacl.View
---@return luacl.Prepared
function prepared.of_pair(stream, work, how, shape, a, b)
  local path = stream.cache.prepared[work]
  if not path then
    -- A script may make the same `cl.reduction` again and again.
    path = setmetatable({}, WEAK_KEYS)
    stream.cache.prepared[work] = path
  end
  path = path[how] or follow(path, how)
  path = path[shape] or follow(path, shape)
  path = a and follow_operand(path, a) or path
  return b and follow_operand(path, b) or path
end

--- As `of_pair`, for the leaves of an expression and perhaps its output.
---@param stream luacl.Stream
---@param linear luacl.Linearized
---@param how any
---@param shape luacl.Shape
---@param output? luacl.Node|luacl.View
---@return luacl.Prepared
function prepared.of_expression(stream, linear, how, shape, output)
  local path, leaves = prepared.of_pair(stream, linear.expression, how, shape, output), linear.leaves
  for i = 1, linear.leaf_count do
    path = follow_operand(path, leaves[i])
  end
  return path
end

--- Completes a launch.
---@param launch luacl.Prepared
---@param stream luacl.Stream
---@param kernel luacl.Kernel
---@param arguments luacl.Arguments which must keep no buffer alive
function prepared.keep(launch, stream, kernel, arguments)
  local cache = stream.cache
  cache.prepared_count = cache.prepared_count % MAX_PREPARED + 1
  cache.prepared = cache.prepared_count < MAX_PREPARED and cache.prepared or {}
  launch.arguments, arguments.work_items = arguments, kernel.geometry(arguments)
  launch.kernel = kernel
end

return prepared
