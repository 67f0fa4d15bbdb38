--- What searching, histograms and `index_add` share.

local Node = require "luacl.graph.node"
local Stream = require "luacl.engine.stream"
local eval = require "luacl.engine.eval"
local trie = require "luacl.base.trie"

local ceil, floor = math.ceil, math.floor

---@class luacl.BinningTuning
---@field search_span integer values that a work-item searches for
---@field search_ways integer how many of them at once
---@field tally_bytes integer the local memory in which a group counts or adds
---@field chunk integer the fewest elements that are worth a group
---@field groups_per_unit integer

local binning = {}

--- The kernel that `make` renders, kept under the keys that decide it.
---@param stream luacl.Stream
---@param keys any[]
---@param make fun(): string
---@return any
function binning.find(stream, keys, make)
  local form = trie.follow(stream.cache.specs, binning)
  for _, key in ipairs(keys) do
    form = trie.follow(form, key)
  end
  form.kernel = form.kernel or Stream.build(stream, make(), "binning").run
  return form.kernel
end

---@param stream luacl.Stream
---@param dtype luacl.DType
---@param shape luacl.Shape
---@param value number|string
---@return luacl.View
function binning.filled(stream, dtype, shape, value)
  local made = eval.allocate(stream, dtype, shape)
  eval.into(stream, Node.constant(dtype, value), made)
  return made
end

--- Frees `used` if it is a copy that was made from `given`.
---@param used luacl.View
---@param given? luacl.Operand
function binning.release_copy(used, given)
  if type(given) ~= "table" or used.storage ~= given.storage then
    used.storage.buffer:release()
  end
end

--- How many items of `bytes` fit in a group's tally.
---@param stream luacl.Stream
---@param bytes integer
---@return integer
function binning.tally_room(stream, bytes)
  return floor(math.min(stream.target.binning.tally_bytes, stream.target.local_memory / 2) / bytes)
end

--- How many groups share `count` elements, if each should have at least `least`.
---@param stream luacl.Stream
---@param count integer
---@param least integer
---@return integer
function binning.groups_for(stream, count, least)
  local sizes = stream.target.binning
  return math.min(
    ceil(count / math.max(sizes.chunk, least)),
    stream.target.compute_units * sizes.groups_per_unit
  )
end

return binning
