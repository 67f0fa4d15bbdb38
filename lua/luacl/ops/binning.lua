--- What searching, histograms and `index_add` share.

local home = require "luacl.engine.stream"
local node = require "luacl.graph.node"
local run = require "luacl.engine.eval"
local schedule = require "luacl.graph.linearize"

local ceil, floor = math.ceil, math.floor

---@class luacl.BinningTuning
---@field search_span integer values that a work-item searches for
---@field search_ways integer how many of them at once
---@field tally_bytes integer the local memory in which a group counts or adds
---@field chunk integer the fewest elements that are worth a group
---@field groups_per_unit integer

local binning = {}

--- The kernel that `make` renders, kept under the keys that decide it.
---@param at luacl.Home
---@param keys any[]
---@param make fun(): string
---@return any
function binning.find(at, keys, make)
  local form = schedule.follow(at.forms, binning)
  for _, key in ipairs(keys) do
    form = schedule.follow(form, key)
  end
  form.kernel = form.kernel or home.build(at, make()).run
  return form.kernel
end

---@param at luacl.Home
---@param of luacl.Element
---@param counts luacl.Shape
---@param value number|string
---@return luacl.View
function binning.filled(at, of, counts, value)
  local made = run.allocate(at, of, counts)
  run.into(at, node.constant(of, value), made)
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
---@param at luacl.Home
---@param bytes integer
---@return integer
function binning.tally_room(at, bytes)
  return floor(math.min(at.tuning.binning.tally_bytes, at.local_memory / 2) / bytes)
end

--- How many groups share `count` elements, if each should have at least `least`.
---@param at luacl.Home
---@param count integer
---@param least integer
---@return integer
function binning.groups_for(at, count, least)
  local sizes = at.tuning.binning
  return math.min(ceil(count / math.max(sizes.chunk, least)), at.tuning.units * sizes.groups_per_unit)
end

return binning
