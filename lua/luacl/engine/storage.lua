--- Device memory under Arrays, and its order with other queues.

local check = require "luacl.base.check"
local internal = require("luacl.core").internal
local shape = require "luacl.graph.shape"

---@class luacl.Storage
---@field buffer any
---@field size integer its count of elements
---@field readers? table<luacl.Node, true> the leaves of expressions that may still be wanted, weakly
---@field visits? table<lightuserdata, luacl.Visit> the last use by each other queue
---@field exposed? boolean whether the user has the Buffer

---@class luacl.Visit
---@field queue any
---@field wrote boolean
---@field event? any ends after the use; absent until its commands are known to be enqueued

local storage = {}

local lease = internal.lease

---@param at luacl.Home
---@param of luacl.Element
---@param counts luacl.Shape
---@return luacl.Storage
function storage.new(at, of, counts)
  local size = counts.size
  if size > at.max_allocation / of.size then
    local format = "shape %s takes %.0f bytes, and the largest allocation of %s is %.0f"
    local bytes = size * (of.size + 0.0)
    check.fail("Array of " .. of.name, format, shape.show(counts), bytes, at.device_name, at.max_allocation)
  end
  return { buffer = at.rehearse and true or lease(at.queue, size * of.size), size = size }
end

--- Makes `queue` wait for the other queues' writes and, if it is about to write, for their reads.
---@param held luacl.Storage
---@param queue any
---@param writes boolean
---@return table? visits those that it did not have to wait for
local function follow_visits(held, queue, writes)
  local left
  for key, visit in pairs(held.visits) do
    if writes or visit.wrote then
      internal.barrier(queue, visit.event or internal.marker(visit.queue))
    else
      left = left or {}
      left[key] = visit
    end
  end
  return left
end

--- Readies the storage for a command of its own queue.
---@param held luacl.Storage
---@param at luacl.Home
---@param writes boolean
function storage.sync(held, at, writes)
  if held.visits then
    held.visits = follow_visits(held, at.queue, writes)
  end
end

--- Readies the storage for commands of another `queue` of its context.
---@param held luacl.Storage
---@param at luacl.Home
---@param queue any
---@param writes boolean
---@return fun() done to call once they are enqueued
function storage.lend(held, at, queue, writes)
  internal.leave_pool(held.buffer)
  if held.visits then
    follow_visits(held, queue, writes)
  end
  internal.barrier(queue, internal.marker(at.queue))
  local private, key = internal.private(queue)
  local function note_visit(event)
    held.visits = held.visits or {}
    local earlier = held.visits[key]
    held.visits[key] = { queue = private, event = event, wrote = writes or earlier ~= nil and earlier.wrote }
  end
  -- An error may come after the commands, and before `done`.
  note_visit()
  return function()
    note_visit(internal.marker(private))
  end
end

return storage
